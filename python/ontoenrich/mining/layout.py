"""The arrays that the miner's kernels read."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontoenrich.mining.sequences import Integers, Ints, Sequences, changes, spread

Steps = NDArray[np.uint32]  # Unsigned, so that indexing by them needs no check for a negative index.

PREVIOUS = 0  # The cell before this one in its run, or -1.
JOINABLE = 1  # As `next_joinable`, but this cell counts too.
LATER, LATER_STOP = 2, 3  # The range of `last_cell` that lies in the later itemsets of this sequence.


class Layout(NamedTuple):
    """The database, indexed by cell unless noted. A run is the cells of one item in one sequence."""

    item: Ints
    time: Ints
    itemset_stop: Ints  # With a last entry of 0, for the origin -1 that precedes the first sequence.
    sequence_stop: Ints
    next_joinable: Ints  # The next cell of the run that has more items after it in its itemset, or -1.
    by_item: Ints  # All cells, run after run.
    rank: Ints  # The cell's index in `by_item`.
    run_rank: Ints  # That of its run's first cell.
    last_cell: Ints  # The last cell of each run, in order of cell.
    last_step: Steps  # The step that opens an itemset with that cell's item.
    links: Ints  # Four columns, side by side so that one fetch from memory usually serves a match.

    @classmethod
    def of(cls, sequences: Sequences) -> "Layout":
        cells = np.arange(len(sequences.item), dtype=np.int32)
        by_item = sequences.by_item()
        rank = np.empty_like(by_item)
        rank[by_item] = cells
        run_begins = changes(sequences.item[by_item]) | changes(sequences.unit[by_item])
        run_stop = stops(run_begins)
        itemset_stop = stops(changes(sequences.time))
        joinable = (itemset_stop > cells + 1)[by_item]
        next_rank = stops(joinable)
        next_joinable = np.where(next_rank < run_stop, by_item.take(next_rank, mode="clip"), np.int32(-1))
        is_last = run_stop[rank] == rank + 1
        sequence_stop, lasts_before = stops(changes(sequences.unit)), offsets(is_last)
        links = np.empty((len(cells), 4), np.int32)
        links[:, PREVIOUS] = np.where(run_begins, -1, np.roll(by_item, 1))[rank]
        links[:, JOINABLE] = np.where(joinable, by_item, next_joinable)[rank]
        links[:, LATER], links[:, LATER_STOP] = lasts_before[itemset_stop], lasts_before[sequence_stop]
        return cls(
            sequences.item,
            sequences.time,
            np.append(itemset_stop, np.int32(0)),
            sequence_stop,
            next_joinable[rank],
            by_item,
            rank,
            starts(run_begins)[rank],
            cells[is_last],
            (2 * sequences.item[is_last] + 1).astype(np.uint32),
            links,
        )


class Batch(NamedTuple):
    """Patterns of one length, as rows of steps. The matches of n are match_start[n]..match_start[n + 1].

    Without limits there is one match for each sequence that holds the pattern: `cell` holds its last item,
    and `origin` is where the itemsets before its last one first end. With limits there is one for every
    cell at which the pattern can end, and `origin` is the latest time at which it then begins.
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
