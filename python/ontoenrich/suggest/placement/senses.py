"""Signals from WordNet: whether it has a term as a kind of a name, and what the two have in common."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain

import numpy as np
from scipy import sparse

from ontoenrich.model.suggestions import plain
from ontoenrich.ranking.similarity import Rows, Scores, products
from ontoenrich.suggest.placement.wording import Words
from ontoenrich.suggest.wordnet import CATEGORIES, WordNet

PER_STEP = 0.85  # What remains of a sense's weight one hypernym up.
DEEPEST = 19
FIELD_SMOOTHING = 0.01


class Senses:
    """Names as rows over synsets. A name that WordNet lacks has the senses of its head."""

    def __init__(self, lookup: "SenseLookup", texts: Sequence[str], words: Sequence[Words]) -> None:
        found = [lookup.entry(text, own) for text, own in zip(texts, words, strict=True)]
        self.is_whole = np.array([whole for _, whole in found], np.float32)
        self.own = lookup.weighted([synsets for synsets, _ in found])
        self.is_known = np.diff(self.own.indptr) > 0
        self.above, self.lineage = lookup.ancestors(self.own)
        shares = _scaled(self.own, 1 / np.maximum(self.own.sum(axis=1), 1e-6))
        self.categories: Scores = (shares @ lookup.categories).toarray()
        self.specificity: Scores = shares @ lookup.information
        self.is_instance: Scores = shares @ lookup.instances * self.is_whole

    def scores(self, terms: "Senses", rows: slice = slice(None)) -> dict[str, Scores]:
        """Of some terms against these names."""
        own, whole = terms.own[rows], sparse.diags_array(terms.is_whole[rows])
        holders, above_holders, kin = self._by_synset
        same, above = own @ holders, terms.above[rows] @ holders
        of_whole, whole_names = whole @ same, sparse.diags_array(self.is_whole)
        return {
            "WordNet kind": _capped((above + (same - of_whole)) @ whole_names),
            "WordNet head": _capped((above + same) @ sparse.diags_array(1 - self.is_whole)),
            "WordNet synonym": _capped(of_whole @ whole_names),
            "WordNet narrower": _capped(whole @ own @ above_holders),
            "WordNet kin": products(Rows.of(terms.lineage[rows]), kin, len(self.is_whole)),
        }

    @cached_property
    def _by_synset(self) -> tuple[sparse.csr_array, sparse.csr_array, Rows]:
        return self.own.T.tocsr(), self.above.T.tocsr(), Rows.of(self.lineage.T.tocsr())


class SenseLookup:
    """Senses weigh by their rank in WordNet, and by their likeness to those of an ontology's labels."""

    def __init__(self, wordnet: WordNet, labels: Sequence[str], words: Sequence[Words]) -> None:
        self._senses, size = wordnet.senses, len(wordnet.hypernyms)
        self._up = _matrix(wordnet.hypernyms, size)
        self.categories = _matrix([(category,) for category in wordnet.categories], len(CATEGORIES))
        self.instances = np.isin(np.arange(size), list(wordnet.instances)).astype(np.float32)
        below = level = np.ones(size, np.float32)
        for _ in range(DEEPEST):
            below = below + (level := level @ self._up)
        # Intrinsic information content (Seco et al., 2004): 1 for a leaf, 0 for "entity".
        self.information = np.maximum(1 - np.log(below) / np.log(np.float32(size + 2)), 0)
        self._fit = np.ones(size, np.float32)
        if wordnet:
            field = Senses(self, labels, words).lineage
            fit = level = np.asarray(field.mean(axis=0), np.float32) * self.information
            for _ in range(DEEPEST):
                fit = fit + (level := self._up @ level)
            self._fit = np.sqrt(fit + FIELD_SMOOTHING)

    def entry(self, text: str, words: Words) -> tuple[tuple[int, ...], bool]:
        """The synsets of a name or else of its longest ending, and whether they are the whole name's."""
        for spelling in (" ".join(words), plain(text), "".join(words)):
            if synsets := self._senses.get(spelling):
                return synsets, True
        endings = (self._senses.get(" ".join(words[start:])) for start in range(1, len(words)))
        return next(filter(None, endings), ()), False

    def weighted(self, synsets: list[tuple[int, ...]]) -> sparse.csr_array:
        """Each name's likeliest sense weighs 1."""
        matrix = _matrix(synsets, len(self._fit))
        row = np.repeat(np.arange(len(synsets)), np.diff(matrix.indptr))
        weights = self._fit[matrix.indices] / (np.arange(len(row)) - matrix.indptr[row] + 1)
        most = np.zeros(len(synsets))
        np.maximum.at(most, row, weights)
        matrix.data = (weights / most[row]).astype(np.float32)
        return matrix

    def ancestors(self, own: sparse.csr_array) -> tuple[sparse.csr_array, sparse.csr_array]:
        """The proper ancestors, weighing less with each step; and all as unit vectors, by information."""
        above, lineage, level = own * 0, own, own
        for step in range(DEEPEST):
            level = level @ self._up
            if not level.nnz:
                break
            above, lineage = above.maximum(level * np.float32(PER_STEP**step)), lineage.maximum(level)
        informed = np.minimum(lineage.data, 1) * self.information[lineage.indices]
        lineage = sparse.csr_array((informed, lineage.indices, lineage.indptr), lineage.shape)
        lengths = np.sqrt(lineage.power(2).sum(axis=1))
        return above.minimum(1), _scaled(lineage, 1 / np.maximum(lengths, 1e-6))


def _matrix(rows: Sequence[tuple[int, ...]], width: int) -> sparse.csr_array:
    columns = np.fromiter(chain.from_iterable(rows), np.int32)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return sparse.csr_array((np.ones(len(columns), np.float32), columns, starts), (len(rows), width))


def _capped(matrix: sparse.csr_array) -> Scores:
    np.minimum(matrix.data, 1, out=matrix.data)
    scores: Scores = matrix.toarray()
    return scores


def _scaled(matrix: sparse.csr_array, by_row: Scores) -> sparse.csr_array:
    values = matrix.data * np.repeat(by_row.astype(np.float32), np.diff(matrix.indptr))
    return sparse.csr_array((values, matrix.indices, matrix.indptr), matrix.shape)
