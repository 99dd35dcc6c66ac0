"""The representation matrix: how often each word stands near each term."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ontoenrich.corpus.arrays import Corpus, Mentions, Tag

Indices = NDArray[np.intp]


def collocations(corpus: Corpus, mentions: Mentions, window: int) -> tuple[Indices, Indices]:
    """Pairs of a mention and a token: the words of its sentence at most `window` words before or after it."""
    is_word = corpus.tag != Tag.PUNCTUATION
    words = np.flatnonzero(is_word)
    words_before = np.concatenate(([0], np.cumsum(is_word)))
    sentence = corpus.sentence[mentions.first]
    sentence_first = words_before[corpus.sentence_start[sentence]]
    sentence_stop = words_before[corpus.sentence_start[sentence + 1]]
    first, stop = words_before[mentions.first], words_before[mentions.stop]
    left = first - np.maximum(first - window, sentence_first)
    right = np.minimum(stop + window, sentence_stop) - stop

    sizes = left + right
    mention = np.repeat(np.arange(len(sizes)), sizes)
    offset = np.arange(len(mention)) - (np.cumsum(sizes) - right)[mention]
    return mention, words[np.where(offset < 0, first[mention], stop[mention]) + offset]


def count_collocators(corpus: Corpus, mentions: Mentions, terms: int, window: int) -> sparse.csr_array:
    """A row for each term and a column for each lemma."""
    mention, token = collocations(corpus, mentions, window)
    cells = mentions.term[mention], corpus.lemma[token]
    return sparse.csr_array((np.ones(len(token), np.int32), cells), shape=(terms, len(corpus.lemmas)))


def commonest(counts: sparse.csr_array, lemmas: list[str], limit: int) -> Indices:
    """The lemmas that stand near the most of these terms."""
    spread = np.bincount(counts.indices, minlength=len(lemmas)).tolist()
    seen = sorted(np.flatnonzero(spread).tolist(), key=lambda lemma: (-spread[lemma], lemmas[lemma]))
    return np.array(seen[:limit], dtype=np.intp)
