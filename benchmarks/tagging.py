"""How well tags, lemmas and sentence ends agree with Universal Dependencies treebanks.

python benchmarks/tagging.py en_gum-ud-test.conllu de_gsd-ud-test.conllu fr_gsd-ud-test.conllu
"""

import argparse
from collections import Counter
from pathlib import Path

from ontoenrich.corpus.arrays import Tag
from ontoenrich.corpus.building import analysed
from ontoenrich.corpus.documents import Document, Library

OPEN_CLASSES = {
    Tag.NOUN: "NOUN",
    Tag.PROPER: "PROPN",
    Tag.ADJECTIVE: "ADJ",
    Tag.VERB: "VERB",
    Tag.PARTICIPLE: "VERB",
    Tag.GERUND: "VERB",
}
SENTENCES_A_DOCUMENT = 40


def read_treebank(path):
    """Each document's text, its words as {(start, end): (lemma, tag)} and where its sentences end."""
    blocks = path.read_text(encoding="utf-8").strip().split("\n\n")
    for first in range(0, len(blocks), SENTENCES_A_DOCUMENT):
        text, words, ends = "", {}, set()
        for block in blocks[first : first + SENTENCES_A_DOCUMENT]:
            lines = block.split("\n")
            at = len(text)
            text += next(line[9:] for line in lines if line.startswith("# text = "))
            covered = 0
            for number, form, lemma, tag, *_ in (line.split("\t") for line in lines if line[0] != "#"):
                if "-" in number or (number.isdigit() and int(number) > covered):
                    start = text.index(form, at)
                    at = start + len(form)
                    covered = int(number.split("-")[-1])
                    words[start, at] = lemma.lower(), tag
            ends.add(len(text))
            text += " " if text[-1] in ".!?" else "\n\n"
        yield text, words, ends


def measure(path, errors):
    texts, words, ends = zip(*read_treebank(path), strict=True)
    documents = Library(Document(str(n), text) for n, text in enumerate(texts))
    corpus = analysed(documents, path.name[:2])
    tags, lemmas, mistakes = Counter(), Counter(), Counter()
    for at, document in enumerate(corpus.sentence_document[corpus.sentence]):
        lemma, gold = words[document].get((corpus.start[at], corpus.end[at]), ("", ""))
        if gold in OPEN_CLASSES.values() and lemma not in ("be", "have", "do", "être", "avoir", "haben"):
            ours = OPEN_CLASSES.get(corpus.tag[at], Tag(corpus.tag[at]).name)
            tags[ours == gold] += 1
            lemmas[corpus.lemmas[corpus.lemma[at]] == lemma] += 1
            if ours != gold:
                mistakes[gold, ours] += 1
    found = set(zip(corpus.sentence_document, corpus.end[corpus.sentence_start[1:] - 1], strict=True))
    true = {(document, end) for document, offsets in enumerate(ends) for end in offsets}
    print(
        f"{path.name}: {tags.total()} content words, tags {tags[True] / tags.total():.1%}, "
        f"lemmas {lemmas[True] / lemmas.total():.1%}, "
        f"sentence ends F1 {2 * len(found & true) / (len(found) + len(true)):.1%}"
    )
    for (gold, ours), count in mistakes.most_common(errors):
        print(f"  {count:5} {gold} taken for {ours}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebanks", nargs="+", type=Path, help="named after their language, as en_*.conllu")
    parser.add_argument("--errors", type=int, default=0, help="list this many kinds of mistake")
    arguments = parser.parse_args()
    for treebank in arguments.treebanks:
        measure(treebank, arguments.errors)
