"""Choosing the sentences to show for a suggestion."""

from collections.abc import Collection, Mapping

import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus.arrays import Corpus, Mentions
from ontoenrich.model.suggestions import Evidence

PASSAGES = 3
READABLE_TOKENS = range(8, 60)

Marked = Mapping[int, Collection[tuple[int, int]]]


def quote(corpus: Corpus, marked: Marked) -> list[Evidence]:
    """The readable sentences with the most marks, each from another document. Marks are token spans."""

    def merit(sentence: int) -> tuple[bool, int, int]:
        length = int(corpus.sentence_start[sentence + 1] - corpus.sentence_start[sentence])
        return length not in READABLE_TOKENS, -min(len(marked[sentence]), 4), sentence

    best: dict[int, int] = {}
    for sentence in sorted(marked, key=merit):
        best.setdefault(int(corpus.sentence_unit[sentence]), sentence)
    return [corpus.evidence(sentence, marked[sentence]) for sentence in list(best.values())[:PASSAGES]]


def by_term(mentions: Mentions, terms: int) -> list[NDArray[np.intp]]:
    """For each term, the numbers of its mentions."""
    counts = np.bincount(mentions.term, minlength=terms)
    return np.split(np.argsort(mentions.term, kind="stable"), np.cumsum(counts))[:terms]
