"""Where the text says that one term has another: "the mass of a star", "a star's mass", "stars have mass"."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from ontoenrich.corpus.arrays import Corpus, Mentions, Span, Tag
from ontoenrich.languages import get_language

WIDEST = 4  # Tokens between the two terms.
FILLERS = Tag.DETERMINER, Tag.ADJECTIVE, Tag.NUMBER, Tag.ADVERB


class Having(NamedTuple):
    """`plain` is false for a bare "of", which as often names a material or a kind: "a cloud of gas"."""

    sentence: int
    marks: tuple[Span, Span]
    plain: bool


def havings(corpus: Corpus, mentions: Mentions) -> dict[tuple[int, int], list[Having]]:
    """By the term that has and the term that is had."""
    language, cues = get_language(corpus.language), corpus.grammar.cues
    of, of_the = frozenset(cues.get("OF", ())), language.words("of_the")
    has, relatives = language.words("having"), {*cues.get("WHICH", ()), *cues.get("THAT", ())}
    negations = frozenset(cues.get("NOT", ()))
    sentence = corpus.sentence[mentions.first]
    near = (np.diff(sentence) == 0) & (mentions.first[1:] - mentions.stop[:-1] <= WIDEST)
    first, stop, term = (column.tolist() for column in (mentions.first, mentions.stop, mentions.term))
    forms = [form.lower() for form in corpus.forms]
    found = defaultdict(list)
    for left in np.flatnonzero(near).tolist():
        right, between = left + 1, slice(stop[left], first[left + 1])
        words, tags = [forms[form] for form in corpus.form[between]], corpus.tag[between].tolist()
        owner = forms[corpus.form[stop[left] - 1]]
        link = " ".join(
            w for w, tag in zip(words, tags, strict=True) if tag not in FILLERS and w not in relatives
        )
        if not negations.isdisjoint(words):
            continue
        if words and words[0] in of | of_the and link in ("", words[0]):
            whole, part, plain = right, left, words[0] in of_the or Tag.DETERMINER in tags
        elif link in has or (not link and language.bare(owner) != owner):
            whole, part, plain = left, right, True
        else:
            continue
        marks = (first[whole], stop[whole]), (first[part], stop[part])
        found[term[whole], term[part]].append(Having(int(sentence[left]), marks, plain))
    return dict(found)
