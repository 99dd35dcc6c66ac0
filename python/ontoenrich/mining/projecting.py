"""Counting by lists of matches (after PrefixSpan), for any sequences and under any limits."""

import numpy as np

from ontoenrich.mining.extending import Extensions, Tally, extend
from ontoenrich.mining.growing import Brood, Grower
from ontoenrich.mining.layout import LATER_STOP, Batch, Layout, offsets, starts
from ontoenrich.mining.pruning import find_dead_ends
from ontoenrich.mining.sequences import NO_LIMITS, Integers, Ints, Limits, Sequences, changes
from ontoenrich.mining.threads import Scratch


class MatchGrower(Grower):
    """With `prune`, a pattern that cannot begin a maximal one is left out."""

    def __init__(
        self,
        sequences: Sequences,
        item_supports: Ints,
        min_support: int,
        max_length: int | None,
        limits: Limits,
        prune: bool,
    ) -> None:
        super().__init__(item_supports, min_support, max_length)
        self._words = 2 * len(item_supports) // 64 + 1
        self._limits = None if limits == NO_LIMITS else limits
        self._prune = prune
        self._extensions, self._matches, self._candidates = Scratch(), Scratch(), Scratch()
        self._by_item = sequences.by_item()
        self._layout = layout = Layout.of(sequences, self._by_item)
        self._sequence_start = starts(changes(sequences.unit))
        if self._limits is None:
            stop = layout.links[:, LATER_STOP]
            distinct = stop - np.append(0, stop)[self._sequence_start]
            joins = not changes(sequences.time).all()
            self._cell_cost = (distinct * (2 if joins else 1)).astype(np.int32)
        else:
            reach = np.searchsorted(sequences.time, sequences.time + np.int64(min(limits)), side="right")
            self._cell_cost = np.minimum(reach, layout.sequence_stop) - np.arange(len(reach))

    def singles(self) -> Brood:
        layout = self._layout
        if self._limits is None:
            cells = self._by_item[layout.previous[self._by_item] < 0]
            origins = self._sequence_start[cells] - 1
        else:
            cells, origins = self._by_item, layout.time[self._by_item]
        match_start = offsets(np.bincount(layout.item[cells]))
        found = Extensions(*self._singles, match_start, cells, origins)
        return self._brood(np.empty((1, 0), np.int32), found)

    def grow(self, batch: Batch, cost: Integers) -> Brood:
        with_matches = not self._is_last(batch.steps)
        total = int(cost.sum())
        most = total // self.min_support
        parent, step, support, match_start = self._extensions.rows(4, most + 1)
        match_start[0] = 0
        cell, origin = self._matches.rows(2, total * with_matches)
        out = Extensions(parent, step, support, match_start, cell, origin)
        tally = self._tally(int(cost.max()) + 1)  # A candidate is written down before it is judged.
        count = extend(self._layout, self._limits, batch, self.min_support, with_matches, tally, out)
        matches = match_start[count] if with_matches else 0
        sizes = count, count, count, count + 1, matches, matches
        found = Extensions(*(array[:size].copy() for array, size in zip(out, sizes, strict=True)))
        return self._brood(batch.steps, found)

    def _brood(self, parents: Ints, found: Extensions) -> Brood:
        parent, step, support = found[:3]
        steps = self._growing(parents, parent, step)
        growing = len(steps)
        batch = Batch(steps, found.match_start[: growing + 1], found.cell, found.origin)
        if self._prune and growing:
            dead = np.zeros(growing, np.bool_)
            find_dead_ends(self._layout, batch, self._tally(0), dead)
            fertile = np.flatnonzero(~dead)
            batch = batch.take(fertile)
        else:
            fertile = np.arange(growing)
        cost = np.add.reduceat(self._cell_cost.take(batch.cell), batch.match_start[:-1], dtype=np.int64)
        return Brood(parent, step, support, fertile, batch, np.minimum(cost, 2 * len(self._layout.item)))

    def _tally(self, candidates: int) -> Tally:
        steps = 64 * self._words
        support, slot = np.zeros((2, steps), np.int32)
        step, cell, origin = self._candidates.rows(3, candidates)
        seen, frequent = np.full(steps, -1, np.int32), np.zeros(self._words, np.int64)
        return Tally(support, seen, slot, frequent, step.view(np.uint32), cell, origin)
