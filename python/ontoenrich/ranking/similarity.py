"""Nearest neighbours, and tf-idf cosines between bags of hashed letters, words, sentences or contexts."""

import zlib
from collections.abc import Sequence
from itertools import chain
from operator import methodcaller
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ontoenrich.compiling.kernels import helper, kernel

Scores = NDArray[np.float32]
Numbers = NDArray[np.integer]
FEATURES = 1 << 20
LANES = 32  # Sums that are kept apart, so that they can be added at once.
STRETCH = 64  # Scores that are looked at together, in a few vector instructions.


class Bags(NamedTuple):
    """`size` bags, as parallel arrays that say which bag holds which feature."""

    bag: Numbers
    feature: Numbers
    size: int

    def matrix(self, width: int) -> sparse.csr_array:
        entries = np.ones(len(self.bag), np.float32), (self.bag, self.feature % width)
        return sparse.csr_array(entries, shape=(self.size, width))


def hashed(lists: Sequence[Sequence[str]]) -> Bags:
    texts = map(methodcaller("encode", "utf-8", "replace"), chain.from_iterable(lists))
    bag = np.repeat(np.arange(len(lists)), list(map(len, lists)))
    return Bags(bag, np.fromiter(map(zlib.crc32, texts), np.int64, len(bag)), len(lists))


class BagIndex:
    """An inverted index of bags that belong to concepts. A concept scores as its best bag."""

    def __init__(self, bags: Bags, owner: Numbers, concepts: int, width: int = FEATURES) -> None:
        self._owner, self._concepts, self._width = owner.astype(np.uint32), concepts, width
        matrix = bags.matrix(width)
        self._holders = np.bincount(matrix.indices, minlength=width).astype(np.int32)
        self._filled = np.count_nonzero(np.diff(matrix.indptr))
        self._postings = Rows.of(self._weighted(matrix).tocsc())

    def _weighted(self, matrix: sparse.csr_array) -> sparse.csr_array:
        # A feature of one bag weighs like a feature of none, so that holding a concept out changes little.
        rarity = np.log1p((self._filled + 1) / np.maximum(self._holders[matrix.indices], 2))
        weights = (1 + np.log(matrix.data)) * rarity
        rows = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
        matrix.data = (weights / np.sqrt(np.bincount(rows, weights**2))[rows]).astype(np.float32)
        return matrix

    def similarity(self, queries: Bags) -> Scores:
        weighted = Rows.of(self._weighted(queries.matrix(self._width)))
        scores = np.zeros((queries.size, self._concepts), np.float32)
        _best_products(weighted, self._postings, self._owner, np.zeros(len(self._owner), np.float32), scores)
        return scores


class Rows(NamedTuple):
    """A sparse matrix for compiled loops. Unsigned numbers spare them the test for a negative index."""

    starts: NDArray[np.uint32]
    columns: NDArray[np.uint32]
    values: Scores

    @classmethod
    def of(cls, matrix: sparse.csr_array) -> "Rows":
        values = matrix.data.astype(np.float32, copy=False)
        return cls(matrix.indptr.astype(np.uint32), matrix.indices.astype(np.uint32), values)


def products(left: Rows, right: Rows, width: int) -> Scores:
    """The product of two sparse matrices, as a dense one."""
    scores = np.zeros((len(left.starts) - 1, width), np.float32)
    _products(left, right, scores)
    return scores


@kernel
def _products(left: Rows, right: Rows, scores: Scores) -> None:
    for row in range(len(scores)):
        _add_product(left, row, right, scores[row])


def times_sparse(left: Scores, right: Rows, width: int) -> Scores:
    scores = np.zeros((len(left), width), np.float32)
    _times_sparse(left, right, scores)
    return scores


@kernel
def _times_sparse(left: Scores, right: Rows, scores: Scores) -> None:
    for row in range(len(left)):
        for shared in range(left.shape[1]):
            for other in range(right.starts[shared], right.starts[shared + 1]):
                scores[row, right.columns[other]] += left[row, shared] * right.values[other]


@helper
def _add_product(left: Rows, row: int, right: Rows, sums: Scores) -> int:
    """Returns the number of additions."""
    additions = 0
    for entry in range(left.starts[row], left.starts[row + 1]):
        shared, weight = left.columns[entry], left.values[entry]
        for other in range(right.starts[shared], right.starts[shared + 1]):
            sums[right.columns[other]] += weight * right.values[other]
        additions += int(right.starts[shared + 1] - right.starts[shared])
    return additions


@kernel
def _best_products(queries: Rows, postings: Rows, owner: Numbers, sums: Scores, scores: Scores) -> None:
    for query in range(len(scores)):
        if _add_product(queries, query, postings, sums) > len(sums):
            for bag in range(len(sums)):
                scores[query, owner[bag]] = max(scores[query, owner[bag]], sums[bag])
            sums[:] = 0
            continue
        for entry in range(queries.starts[query], queries.starts[query + 1]):
            feature = queries.columns[entry]
            for posting in range(postings.starts[feature], postings.starts[feature + 1]):
                holder = postings.columns[posting]
                scores[query, owner[holder]] = max(scores[query, owner[holder]], sums[holder])
                sums[holder] = 0


def paired_products(ones: Scores, rows: Numbers, others: Scores, other_rows: Numbers) -> Scores:
    """The dot product of each pair of rows, with no copy of them."""
    sums = np.zeros((len(rows), LANES), np.float32)
    _paired_products(ones, rows, others, other_rows, sums)
    return np.asarray(sums.sum(axis=1))


@kernel
def _paired_products(ones: Scores, rows: Numbers, others: Scores, other_rows: Numbers, sums: Scores) -> None:
    whole = ones.shape[1] - ones.shape[1] % LANES
    for pair in range(len(rows)):
        one, other, own = ones[rows[pair]], others[other_rows[pair]], sums[pair]
        for start in range(0, whole, LANES):
            for lane in range(LANES):
                own[lane] += one[np.uint64(start + lane)] * other[np.uint64(start + lane)]
        for rest in range(whole, len(one)):
            own[0] += one[rest] * other[rest]


def highest(scores: Scores, count: int) -> Numbers:
    """For each row, the columns of its highest positive scores, best first, then -1."""
    columns = np.full((len(scores), count), -1, np.int64)
    _highest(np.ascontiguousarray(scores), np.zeros(count, np.float32), columns)
    return columns


@kernel
def _highest(scores: Scores, best: Scores, columns: Numbers) -> None:
    count, width = len(best), scores.shape[1]
    for row in range(len(scores)):
        best[:] = 0
        lowest = np.float32(0)
        for start in range(0, width, STRETCH):
            if start + STRETCH <= width:
                higher = np.int32(0)
                for step in range(STRETCH):
                    higher = np.int32(higher + (scores[row, np.uint64(start + step)] > lowest))
                if not higher:
                    continue
            for column in range(start, min(start + STRETCH, width)):
                score = scores[row, np.uint64(column)]
                if score > lowest:
                    place = count - 1
                    while place > 0 and best[place - 1] < score:
                        best[place], columns[row, place] = best[place - 1], columns[row, place - 1]
                        place -= 1
                    best[place], columns[row, place] = score, column
                    lowest = best[count - 1]
