"""The representation matrix: how often each word stands near each term."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ontoenrich.corpus.arrays import Corpus, Mentions, Tag
from ontoenrich.mining.sequences import spread

Indices = NDArray[np.intp]

MENTIONS_AT_ONCE = 200_000
IN_NAME = 0  # As a window: the term's own words.


class Text:
    """A corpus as words, which punctuation is not, and where `terms` different terms stand among them."""

    def __init__(self, corpus: Corpus, mentions: Mentions, terms: int) -> None:
        self.corpus, self.mentions, self.terms = corpus, mentions, terms
        self.sentence = corpus.sentence[mentions.first]
        is_word = corpus.tag[:] != Tag.PUNCTUATION
        self._words = np.flatnonzero(is_word)
        self._words_before = np.concatenate(([0], np.cumsum(is_word)))

    def collocations(self, chosen: Indices, window: int) -> tuple[Indices, Indices]:
        """Pairs of a chosen mention and a token: the words of its sentence at most `window` words away."""
        if window == IN_NAME:
            lengths = self.mentions.stop[chosen] - self.mentions.first[chosen]
            return np.repeat(chosen, lengths), spread(self.mentions.first[chosen], lengths).astype(np.intp)
        position, bounds, sentence = self._words_before, self.corpus.sentence_start, self.sentence[chosen]
        first, stop = position[self.mentions.first[chosen]], position[self.mentions.stop[chosen]]
        left = np.minimum(window, first - position[bounds[sentence]])
        right = np.minimum(window, position[bounds[sentence + 1]] - stop)

        owner = np.repeat(np.arange(len(chosen)), left + right)
        offset = np.arange(len(owner)) - (np.cumsum(left + right) - right)[owner]
        return chosen[owner], self._words[np.where(offset < 0, first[owner], stop[owner]) + offset]

    def count_collocators(self, window: int, content_only: bool = False) -> sparse.csr_array:
        """A row for each term and a column for each lemma."""
        counts = sparse.csr_array((self.terms, len(self.corpus.lemmas)), dtype=np.int32)
        for start in range(0, len(self.sentence), MENTIONS_AT_ONCE):
            chosen = np.arange(start, min(start + MENTIONS_AT_ONCE, len(self.sentence)))
            mention, token = self.collocations(chosen, window)
            if content_only:
                is_content = self.corpus.tag[token] <= Tag.GERUND
                mention, token = mention[is_content], token[is_content]
            cells = self.mentions.term[mention], self.corpus.lemma[token]
            counts += sparse.csr_array((np.ones(len(token), np.int32), cells), shape=counts.shape)
        return counts


def commonest(counts: sparse.csr_array, lemmas: list[str], limit: int) -> Indices:
    """The lemmas that stand near the most of these terms."""
    terms = np.bincount(counts.indices, minlength=len(lemmas)).tolist()
    seen = sorted(np.flatnonzero(terms).tolist(), key=lambda lemma: (-terms[lemma], lemmas[lemma]))
    return np.array(seen[:limit], dtype=np.intp)
