"""The `costs` of a language's tagging.toml, counted in a Universal Dependencies treebank.

python benchmarks/transitions.py es_gsd-ud-dev.conllu

The file's `states` and `function_words` are read, and its `costs` are replaced.
"""

import argparse
import math
import re
from collections import Counter
from itertools import pairwise
from pathlib import Path

from ontoenrich import languages
from ontoenrich.languages.data import table
from ontoenrich.languages.tags import closed_classes

# For each universal tag, the tag whose states it may have, and the state of a word that is not listed.
UNIVERSAL = {
    "NOUN": ("NOUN", "NOUN"),
    "PROPN": ("PROPER", "NAME"),
    "ADJ": ("ADJECTIVE", "ADJ"),
    "VERB": ("AUXILIARY", "VERB"),
    "AUX": ("AUXILIARY", "VERB"),
    "ADV": ("ADVERB", "ADV"),
    "DET": ("DETERMINER", "DET"),
    "ADP": ("PREPOSITION", "PREP"),
    "CCONJ": ("CONJUNCTION", "AND"),
    "SCONJ": ("CONJUNCTION", "SUB"),
    "PRON": ("PRONOUN", "PRON"),
    "NUM": ("NUMBER", "NUM"),
    "PUNCT": ("PUNCTUATION", "MARK"),
    "SYM": ("PUNCTUATION", "MARK"),
}
VERB_FORMS = {
    "Tense=Pres|VerbForm=Part": "GER",
    "VerbForm=Ger": "GER",
    "VerbForm=Part": "PART",
    "=Inf": "INF",
}
SMOOTHING = 0.5  # Added to each count.


def words_of(sentence):
    """Each word's columns. A contraction such as "del" is one word, tagged as its first part."""
    rows = [line.split("\t") for line in sentence.split("\n") if line[0] != "#"]
    covered = 0
    for at, (number, form, *_) in enumerate(rows):
        if "-" in number:
            covered = int(number.split("-")[1])
            yield [rows[at + 1][0], form, *rows[at + 1][2:]]
        elif number.isdigit() and int(number) > covered:
            yield rows[at]


def state_of(word, listed, states):
    number, form, _, universal, _, features, head, relation, *_ = word
    tag, default = UNIVERSAL.get(universal, UNIVERSAL["NOUN"])
    odds = listed.get(form.lower().replace("’", "'"), {})
    if fitting := [state for state in odds if state in states[tag].split()]:
        return max(fitting, key=odds.get)
    if form == ",":
        return "COMMA"
    if universal == "ADJ" and relation == "amod" and int(head) > int(number):
        return "PRE"
    if default == "VERB":
        return next((state for mark, state in VERB_FORMS.items() if mark in features), default)
    return default


def cost_rows(treebank, code):
    listed, states = closed_classes(code), table(f"{code}/tagging.toml")["states"]
    pairs = Counter()
    for sentence in treebank.read_text(encoding="utf-8").strip().split("\n\n"):
        path = [state_of(word, listed, states) for word in words_of(sentence)]
        pairs.update(pairwise(["EDGE", *path, "EDGE"]))
    order = " ".join(states.values()).split()
    for state in order:
        counts = [pairs[state, following] + SMOOTHING for following in order]
        costs = " ".join(f"{math.log(sum(counts) / count):.0f}" for count in counts)
        yield f"    {state:5} {math.log(pairs.total() / sum(counts)):.1f} {costs}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path, help="named after its language, as es_*.conllu")
    treebank = parser.parse_args().treebank
    code = treebank.name.split("_")[0]
    file = Path(languages.__file__).with_name(code) / "tagging.toml"
    costs = 'costs = """\n' + "\n".join(cost_rows(treebank, code)) + '"""'
    old = file.read_text(encoding="utf-8")
    file.write_text(re.sub(r'costs = """.*?"""', costs, old, count=1, flags=re.S), encoding="utf-8")
