"""Counting by bitmaps (after SPAM), for few items that most sequences hold.

A bitmap has one bit for each itemset. It is indexed by word, then sequence, so that every inner loop runs
along the sequences and compiles to vector instructions.
"""

import math

import numpy as np
from numpy.typing import NDArray

from ontoenrich.compiling.kernels import helper, kernel
from ontoenrich.mining.growing import Brood, Grower
from ontoenrich.mining.layout import Batch, starts
from ontoenrich.mining.sequences import Integers, Ints, Sequences, changes

Bits = NDArray[np.int64]

WORDS_PER_COST = 8  # So many are tested in the time that it takes to list one candidate.
LOOP_COST = 8
LINE_WORDS = 8
ADVANCE_COST = 3  # Of making a pattern's bitmap, in tests of a candidate.


class BitmapGrower(Grower):
    """Keeps no matches: a pattern's bitmap is made again from the prefix it shares with the one before.

    In their place, a batch has one bit for each step that extends the pattern's parent. No other item can
    extend the pattern.
    """

    def __init__(
        self, sequences: Sequences, item_supports: Ints, min_support: int, max_length: int | None
    ) -> None:
        super().__init__(item_supports, min_support, max_length)
        sequence, place = _places(sequences)
        self._items = _aligned(len(item_supports), *_shape(sequence, place))
        np.bitwise_or.at(self._items, (sequences.item, place >> 6, sequence), np.int64(1) << (place & 63))
        self._test_cost = _test_cost(sequence, place)

    def singles(self) -> Brood:
        _, steps, item_supports = self._singles
        supports = self._blank_supports(1)
        supports[0, steps] = item_supports
        return self._brood(np.empty((1, 0), np.int32), supports)

    def grow(self, batch: Batch, cost: Integers) -> Brood:
        _, words, sequences = self._items.shape
        ends, later = _aligned(2, batch.steps.shape[1], words, sequences)
        supports = self._blank_supports(len(batch.steps))
        _count_extensions(self._items, batch, ends, later, _aligned(sequences), supports)
        return self._brood(batch.steps, supports)

    def _blank_supports(self, patterns: int) -> Ints:
        """By pattern and step, padded to whole words of 32 steps."""
        return np.zeros((patterns, (len(self._items) // 16 + 1) * 32), np.int32)

    def _brood(self, parents: Ints, supports: Ints) -> Brood:
        is_frequent = supports >= self.min_support
        parent, step = (index.astype(np.int32) for index in np.nonzero(is_frequent))
        steps = self._growing(parents, parent, step)
        growing = parent[: len(steps)]
        siblings = np.packbits(is_frequent, axis=1, bitorder="little").view("<i4")
        first_word = np.arange(len(steps) + 1, dtype=np.int32) * siblings.shape[1]
        bits = siblings[growing].ravel()
        cost = (np.bincount(parent)[growing] + ADVANCE_COST) * self._test_cost + supports.shape[1]
        fertile = np.arange(len(steps))
        return Brood(
            parent, step, supports[parent, step], fertile, Batch(steps, first_word, bits, bits), cost
        )


def pattern_cost(sequences: Sequences, items: int) -> int:
    """The most that growing one pattern costs."""
    return 2 * items * _test_cost(*_places(sequences))


def _test_cost(sequence: Ints, place: Ints) -> int:
    words, count = _shape(sequence, place)
    return words * (LOOP_COST + count // WORDS_PER_COST)


def _places(sequences: Sequences) -> tuple[Ints, Ints]:
    """For each cell, its sequence and its itemset's place there. Empty ones are not counted."""
    begins = changes(sequences.unit)
    itemset = np.cumsum(changes(sequences.time), dtype=np.int32)
    return np.cumsum(begins, dtype=np.int32) - 1, itemset - itemset[starts(begins)]


def _shape(sequence: Ints, place: Ints) -> tuple[int, int]:
    """Words, and sequences up to a whole line of memory."""
    return int(place.max(initial=0)) // 64 + 1, (int(sequence.max(initial=0)) // LINE_WORDS + 1) * LINE_WORDS


def _aligned(*shape: int) -> Bits:
    """Zeros that start a line of memory. A vector that lies across two takes twice as long to load."""
    size = math.prod(shape)
    space = np.zeros(size + LINE_WORDS, np.int64)
    return space[-space.ctypes.data // 8 % LINE_WORDS :][:size].reshape(shape)


@kernel
def _count_extensions(
    items: Bits, batch: Batch, ends: Bits, later: Bits, earlier: Bits, supports: Ints
) -> None:
    """For each prefix of the pattern at hand, `ends` has where it can end, and `later` what follows that.

    `earlier` carries a sequence's bits from word to word, and is left all zero.
    """
    patterns, last = batch.steps, batch.steps.shape[1] - 1
    for row in range(len(patterns)):
        shared = 0
        while row and shared < last and patterns[row, shared] == patterns[row - 1, shared]:
            shared += 1
        for position in range(shared, last + 1):
            step = patterns[row, position]
            item = items[step >> 1]
            allowed = (later if step & 1 else ends)[position - 1] if position else item
            _advance(allowed, item, ends[position], later[position], earlier)
        own = patterns[row, last]
        for candidate in range(len(items)):
            siblings = batch.cell[batch.match_start[row] + (candidate >> 4)] >> 2 * (candidate & 15)
            if siblings & 2:
                supports[row, 2 * candidate + 1] = _support(later[last], items[candidate], earlier)
            if candidate > own >> 1 and siblings >> (own & 1) & 1:
                supports[row, 2 * candidate] = _support(ends[last], items[candidate], earlier)


@helper
def _advance(allowed: Bits, item: Bits, ends: Bits, later: Bits, earlier: Bits) -> None:
    for word in range(len(item)):
        carries = -(word + 1 < len(item))
        for sequence in range(len(earlier)):
            bits = ends[word, sequence] = allowed[word, sequence] & item[word, sequence]
            later[word, sequence] = -1 if earlier[sequence] else bits ^ -bits  # All above the lowest bit.
            earlier[sequence] = (earlier[sequence] | bits) & carries


@helper
def _support(allowed: Bits, item: Bits, earlier: Bits) -> int:
    """The number of sequences in which the two bitmaps meet."""
    support = 0
    if len(item) == 1:
        for sequence in range(len(earlier)):
            support += allowed[0, sequence] & item[0, sequence] != 0
        return support
    for word in range(len(item)):
        for sequence in range(len(earlier)):
            earlier[sequence] |= allowed[word, sequence] & item[word, sequence]
    for sequence in range(len(earlier)):
        support += earlier[sequence] != 0
        earlier[sequence] = 0
    return support
