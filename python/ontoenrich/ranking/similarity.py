"""Nearest neighbours, and tf-idf cosines between bags of hashed letters, words, sentences or contexts."""

import zlib
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ontoenrich.compiling import compiled
from ontoenrich.shards import cores

Scores = NDArray[np.float32]
Numbers = NDArray[np.integer]
FEATURES = 1 << 20
THREADS = min(cores(), 4)


class Bags(NamedTuple):
    """`size` bags, as parallel arrays that say which bag holds which feature."""

    bag: Numbers
    feature: Numbers
    size: int

    def matrix(self, width: int) -> sparse.csr_array:
        entries = np.ones(len(self.bag), np.float32), (self.bag, self.feature % width)
        return sparse.csr_array(entries, shape=(self.size, width))


def hashed(lists: Sequence[Sequence[str]]) -> Bags:
    texts = list(chain.from_iterable(lists))
    hashes = {text: zlib.crc32(text.encode(errors="replace")) for text in set(texts)}
    bag = np.repeat(np.arange(len(lists)), list(map(len, lists)))
    return Bags(bag, np.fromiter(map(hashes.__getitem__, texts), np.int64, len(texts)), len(lists))


class BagIndex:
    """An inverted index of bags that belong to concepts. A concept scores as its best bag."""

    def __init__(self, bags: Bags, owner: Numbers, concepts: int, width: int = FEATURES) -> None:
        self._owner, self._concepts, self._width = owner.astype(np.int64), concepts, width
        matrix = bags.matrix(width)
        self._holders = np.bincount(matrix.indices, minlength=width).astype(np.int32)
        self._filled = np.count_nonzero(np.diff(matrix.indptr))
        self._postings = _arrays(self._weighted(matrix).tocsc())

    def _weighted(self, matrix: sparse.csr_array) -> sparse.csr_array:
        # A feature of one bag weighs like a feature of none, so that holding a concept out changes little.
        rarity = np.log1p((self._filled + 1) / np.maximum(self._holders[matrix.indices], 2))
        weights = (1 + np.log(matrix.data)) * rarity
        rows = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
        matrix.data = (weights / np.sqrt(np.bincount(rows, weights**2))[rows]).astype(np.float32)
        return matrix

    def similarity(self, queries: Bags) -> Scores:
        scores = np.zeros((queries.size, self._concepts), np.float32)
        _best_products(
            *_arrays(self._weighted(queries.matrix(self._width))), *self._postings, self._owner, scores
        )
        return scores


def _arrays(matrix: sparse.csr_array) -> tuple[NDArray[np.int32], NDArray[np.int32], Scores]:
    return matrix.indptr.astype(np.int32), matrix.indices.astype(np.int32), matrix.data


@compiled
def _best_products(
    starts: Numbers,
    features: Numbers,
    weights: Scores,
    posting_starts: Numbers,
    posting_bags: Numbers,
    posting_weights: Scores,
    owner: Numbers,
    scores: Scores,
) -> None:
    sums = np.zeros(len(owner), np.float32)
    for query in range(len(scores)):
        for entry in range(starts[query], starts[query + 1]):
            for posting in range(posting_starts[features[entry]], posting_starts[features[entry] + 1]):
                sums[posting_bags[posting]] += weights[entry] * posting_weights[posting]
        for entry in range(starts[query], starts[query + 1]):
            for posting in range(posting_starts[features[entry]], posting_starts[features[entry] + 1]):
                bag = posting_bags[posting]
                scores[query, owner[bag]] = max(scores[query, owner[bag]], sums[bag])
                sums[bag] = 0


@compiled
def highest(scores: Scores, count: int) -> Numbers:
    """For each row, the columns of its highest positive scores, best first, then -1."""
    columns = np.full((len(scores), count), -1, np.int64)
    best = np.zeros(count, np.float32)
    for row in range(len(scores)):
        best[:] = 0
        lowest = np.float32(0)
        for column in range(scores.shape[1]):
            score = scores[row, column]
            if score > lowest:
                place = count - 1
                while place > 0 and best[place - 1] < score:
                    best[place], columns[row, place] = best[place - 1], columns[row, place - 1]
                    place -= 1
                best[place], columns[row, place] = score, column
                lowest = best[count - 1]
    return columns
