"""The search space of the miner: where it starts, what a batch of patterns costs, and what it leads to."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ontoenrich.mining.extending import Extensions, Tally, extend
from ontoenrich.mining.layout import JOINABLE, LATER_STOP, Batch, Layout, offsets, starts
from ontoenrich.mining.pruning import find_dead_ends
from ontoenrich.mining.sequences import NO_LIMITS, Integers, Ints, Limits, Sequences, changes

# The most candidates in one call of the kernel. The last level keeps no matches, so it can take more.
PART_COST, LAST_PART_COST = 1 << 21, 1 << 23


class Brood(NamedTuple):
    """The frequent extensions of a batch. `batch` holds those that may grow, numbered in `fertile`."""

    parent: Ints
    step: Ints
    support: Ints
    fertile: Integers
    batch: Batch
    cost: Integers  # For each pattern of `batch`, a bound on its candidates.


class Grower:
    """Works on the frequent items alone, numbered anew; `items` gives their own numbers.

    With `prune`, a pattern that cannot begin a maximal one is left out.
    """

    def __init__(
        self, sequences: Sequences, min_support: int, max_length: int | None, limits: Limits, prune: bool
    ) -> None:
        supports = sequences.item_supports()
        frequent = supports >= min_support
        kept = sequences.where(frequent[sequences.item])
        kept.item = offsets(frequent)[kept.item]
        self.items = np.flatnonzero(frequent).astype(np.int32)
        self.min_support = min_support
        self._item_supports = supports[frequent].astype(np.int32)
        self._max_length = max_length
        self._limits = None if limits == NO_LIMITS else limits
        self._prune = prune
        self._layout = layout = Layout.of(kept)
        self._sequence_start = starts(changes(kept.unit))
        if self._limits is None:
            stop = layout.links[:, LATER_STOP]
            distinct = stop - np.append(0, stop)[self._sequence_start]
            joins = (layout.links[:, JOINABLE] >= 0).any()
            self._cell_cost = (distinct * (2 if joins else 1)).astype(np.int32)
        else:
            reach = np.searchsorted(kept.time, kept.time + np.int64(min(limits)), side="right")
            self._cell_cost = np.minimum(reach, layout.sequence_stop) - np.arange(len(reach))

    def singles(self) -> Brood:
        """The patterns of one item, as extensions of the empty pattern."""
        layout = self._layout
        if self._limits is None:
            cells = layout.by_item[layout.run_rank[layout.by_item] == np.arange(len(layout.by_item))]
            origins = self._sequence_start[cells] - 1
        else:
            cells, origins = layout.by_item, layout.time[layout.by_item]
        steps = 2 * np.arange(len(self.items), dtype=np.int32) + 1
        match_start = offsets(np.bincount(layout.item[cells]))
        found = Extensions(np.zeros_like(steps), steps, self._item_supports, match_start, cells, origins)
        return self._brood(np.empty((1, 0), np.int32), found)

    def parts(self, brood: Brood) -> list[tuple[int, int]]:
        """Cut a brood into ranges of patterns, each worth one call of the kernel."""
        size = LAST_PART_COST if brood.batch.steps.shape[1] + 1 == self._max_length else PART_COST
        cuts = np.flatnonzero(changes((np.cumsum(brood.cost) - brood.cost) // size))
        return list(pairwise([*cuts.tolist(), len(brood.cost)]))

    def grow(self, batch: Batch, cost: Integers) -> Brood:
        with_matches = batch.steps.shape[1] + 1 != self._max_length
        total = int(cost.sum())
        most = total // self.min_support
        parent, step, support, match_start = np.empty((4, most + 1), np.int32)
        match_start[0] = 0
        cell, origin = np.empty((2, total * with_matches), np.int32)
        out = Extensions(parent, step, support, match_start, cell, origin)
        tally = self._tally(int(cost.max()))
        count = extend(self._layout, self._limits, batch, self.min_support, with_matches, tally, out)
        matches = match_start[count] if with_matches else 0
        sizes = count, count, count, count + 1, matches, matches
        found = Extensions(*(array[:size].copy() for array, size in zip(out, sizes, strict=True)))
        return self._brood(batch.steps, found)

    def _brood(self, parents: Ints, found: Extensions) -> Brood:
        parent, step, support = found[:3]
        growing = 0 if parents.shape[1] + 1 == self._max_length else len(parent)
        steps = np.column_stack([parents[parent[:growing]], step[:growing]])
        batch = Batch(steps, found.match_start[: growing + 1], found.cell, found.origin)
        if self._prune and growing:
            dead = np.zeros(growing, np.bool_)
            find_dead_ends(self._layout, batch, self._tally(0), dead)
            fertile = np.flatnonzero(~dead)
            batch = batch.take(fertile)
        else:
            fertile = np.arange(growing)
        cost = np.add.reduceat(self._cell_cost[batch.cell], batch.match_start[:-1], dtype=np.int64)
        return Brood(parent, step, support, fertile, batch, np.minimum(cost, 2 * len(self._layout.item)))

    def _tally(self, candidates: int) -> Tally:
        steps = 2 * len(self.items)
        support, slot = np.zeros((2, steps), np.int32)
        cell, origin = np.empty((2, candidates), np.int32)
        seen, frequent = np.full(steps, -1, np.int32), np.zeros(steps // 64 + 1, np.int64)
        return Tally(support, seen, slot, frequent, np.empty(candidates, np.uint32), cell, origin)
