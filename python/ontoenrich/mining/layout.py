"""The arrays that the miner's kernels read."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontoenrich.mining.sequences import Integers, Ints, Sequences, changes, spread

Steps = NDArray[np.uint32]  # Unsigned, so that indexing by them needs no check for a negative index.

ITEMSET_STOP = 0
NEXT = 1  # The next cell of the run, or -1.
LATER, LATER_STOP = 2, 3  # The range of `last_step` that lies in the later itemsets of this sequence.


class Layout(NamedTuple):
    """The database, indexed by cell unless noted. A run is the cells of one item in one sequence."""

    item: Ints
    time: Ints
    itemset_stop: Ints  # With a last entry of 0, for the origin -1 that precedes the first sequence.
    sequence_stop: Ints
    previous: Ints  # The cell before this one in its run, or -1.
    last_step: Steps  # For the last cell of each run, in order: the step that opens an itemset with its item.
    links: Ints  # Four columns, side by side so that one fetch from memory usually serves a match.

    @classmethod
    def of(cls, sequences: Sequences, by_item: Ints) -> "Layout":
        """`by_item` is `sequences.by_item()`."""
        goes_on = ~(changes(sequences.item[by_item]) | changes(sequences.unit[by_item]))[1:]
        before, after = by_item[:-1][goes_on], by_item[1:][goes_on]
        previous, following = np.full((2, len(by_item)), -1, np.int32)
        previous[after], following[before] = before, after
        itemset_stop, sequence_stop = stops(changes(sequences.time)), stops(changes(sequences.unit))
        is_last = following < 0
        lasts_before = offsets(is_last)
        return cls(
            sequences.item,
            sequences.time,
            np.append(itemset_stop, np.int32(0)),
            sequence_stop,
            previous,
            (2 * sequences.item[is_last] + 1).astype(np.uint32),
            np.column_stack(
                [itemset_stop, following, lasts_before[itemset_stop], lasts_before[sequence_stop]]
            ),
        )


class Batch(NamedTuple):
    """Patterns of one length, as rows of steps. The matches of n are match_start[n]..match_start[n + 1].

    Without limits there is one match for each sequence that holds the pattern: `cell` is where it first
    ends, and `origin` is where the itemsets before its last one do. With limits there is one for every cell
    at which the pattern can end, and `origin` is the latest time at which it then begins.
    """

    steps: Ints
    match_start: Ints
    cell: Ints
    origin: Ints

    def part(self, first: int, stop: int) -> "Batch":
        return Batch(self.steps[first:stop], self.match_start[first : stop + 1], self.cell, self.origin)

    def take(self, chosen: Integers) -> "Batch":
        sizes = np.diff(self.match_start)[chosen]
        matches = spread(self.match_start[chosen], sizes)
        return Batch(self.steps[chosen], offsets(sizes), self.cell[matches], self.origin[matches])


def starts(begins: NDArray[np.bool_]) -> Ints:
    """For each index, the latest one up to it at which `begins` is true."""
    return np.maximum.accumulate(np.arange(len(begins), dtype=np.int32) * begins)


def stops(begins: NDArray[np.bool_]) -> Ints:
    """For each index, the next one after it at which `begins` is true, or the length."""
    marks = np.append(np.flatnonzero(begins), len(begins)).astype(np.int32)
    return marks[np.cumsum(begins, dtype=np.int32)]


def offsets(sizes: Integers | NDArray[np.bool_]) -> Ints:
    """Where blocks of these sizes start when laid end to end, and then the total."""
    result = np.zeros(len(sizes) + 1, np.int32)
    np.cumsum(sizes, out=result[1:])
    return result
