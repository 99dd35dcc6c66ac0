"""Counting by bitmaps (after SPAM), for few items that most sequences hold.

A bitmap has one bit for each itemset. It is indexed by word, then sequence, so that every inner loop runs
along the sequences and compiles to vector instructions.
"""

import numpy as np
from numpy.typing import NDArray

from ontoenrich.mining.growing import Brood, Grower
from ontoenrich.mining.kernels import helper, kernel
from ontoenrich.mining.layout import Batch, starts
from ontoenrich.mining.sequences import Integers, Ints, Sequences, changes

Bits = NDArray[np.int64]

WORDS_PER_COST = 8  # So many are tested in the time that it takes to list one candidate.
LOOP_COST = 8


class BitmapGrower(Grower):
    """Keeps no matches: a pattern's bitmap is made again from the prefix it shares with the one before."""

    def __init__(
        self, sequences: Sequences, item_supports: Ints, min_support: int, max_length: int | None
    ) -> None:
        super().__init__(item_supports, min_support, max_length)
        sequence, place = _places(sequences)
        self._items = np.zeros((len(item_supports), *_shape(sequence, place)), np.int64)
        np.bitwise_or.at(self._items, (sequences.item, place >> 6, sequence), np.int64(1) << (place & 63))
        self._cost = pattern_cost(sequences, len(item_supports))

    def singles(self) -> Brood:
        return self._brood(np.empty((1, 0), np.int32), *self._singles)

    def grow(self, batch: Batch, cost: Integers) -> Brood:
        items, words, sequences = self._items.shape
        ends, later = np.empty((2, batch.steps.shape[1], words, sequences), np.int64)
        supports = np.zeros((len(batch.steps), 2 * items), np.int32)
        _count_extensions(self._items, batch.steps, ends, later, np.zeros(sequences, np.int64), supports)
        parent, step = (index.astype(np.int32) for index in np.nonzero(supports >= self.min_support))
        return self._brood(batch.steps, parent, step, supports[parent, step])

    def _brood(self, parents: Ints, parent: Ints, step: Ints, support: Ints) -> Brood:
        steps = self._growing(parents, parent, step)
        count, none = len(steps), np.empty(0, np.int32)
        batch = Batch(steps, np.zeros(count + 1, np.int32), none, none)
        return Brood(parent, step, support, np.arange(count), batch, np.full(count, self._cost))


def pattern_cost(sequences: Sequences, items: int) -> int:
    """The cost of growing any one pattern."""
    words, count = _shape(*_places(sequences))
    return 2 * items * words * (LOOP_COST + count // WORDS_PER_COST)


def _places(sequences: Sequences) -> tuple[Ints, Ints]:
    """For each cell, its sequence and its itemset's place there. Empty ones are not counted."""
    begins = changes(sequences.unit)
    itemset = np.cumsum(changes(sequences.time), dtype=np.int32)
    return np.cumsum(begins, dtype=np.int32) - 1, itemset - itemset[starts(begins)]


def _shape(sequence: Ints, place: Ints) -> tuple[int, int]:
    return int(place.max(initial=0)) // 64 + 1, int(sequence.max(initial=0)) + 1


@kernel
def _count_extensions(
    items: Bits, patterns: Ints, ends: Bits, later: Bits, earlier: Bits, supports: Ints
) -> None:
    """For each prefix of the pattern at hand, `ends` has where it can end, and `later` what follows that.

    `earlier` carries a sequence's bits from word to word, and is left all zero.
    """
    last = patterns.shape[1] - 1
    for row in range(len(patterns)):
        shared = 0
        while row and shared < last and patterns[row, shared] == patterns[row - 1, shared]:
            shared += 1
        for position in range(shared, last + 1):
            step = patterns[row, position]
            item = items[step >> 1]
            allowed = (later if step & 1 else ends)[position - 1] if position else item
            _advance(allowed, item, ends[position], later[position], earlier)
        for candidate in range(len(items)):
            supports[row, 2 * candidate + 1] = _support(later[last], items[candidate], earlier)
            if candidate > patterns[row, last] >> 1:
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
