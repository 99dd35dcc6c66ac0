"""The support of given patterns, counted on demand, without mining the rest."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ontoenrich.compiling.kernels import helper, kernel, seek
from ontoenrich.mining.sequences import NO_LIMITS, Ints, Limits, Sequences, changes, steps_of


class SupportIndex:
    """For each item, the units that hold it, and for each such run, its times.

    A support below `min_support` reads as 0, as it would in a tree of frequent patterns.
    """

    def __init__(self, sequences: Sequences, min_support: int = 1, limits: Limits = NO_LIMITS) -> None:
        order = sequences.by_item()
        item, unit = sequences.item[order], sequences.unit[order]
        runs = np.flatnonzero(changes(item) | changes(unit))
        self._time = sequences.time[order]
        self._run_start = np.append(runs, len(order)).astype(np.int32)
        self._run_unit = unit[runs]
        # One item more than there are, with no runs, stands for all that never occur.
        self._item_start = np.searchsorted(item[runs], np.arange(item.max(initial=0) + 3)).astype(np.int32)
        self._longest_run = int(np.diff(self._run_start).max(initial=0))
        self._min_support = min_support
        self._limits = limits

    def support(self, *itemsets: Sequence[ArrayLike]) -> Ints:
        steps = steps_of(itemsets)
        items = np.minimum(steps >> 1, len(self._item_start) - 2)
        first, stop = self._item_start[items], self._item_start[items + 1]
        counts: Ints = (stop - first).min(axis=1)
        if steps.shape[1] > 1:
            rarest = (stop - first).argmin(axis=1)
            matches = np.empty((2, 2, self._longest_run), np.int32)
            index = self._run_unit, self._run_start, self._time
            _count(steps & 1, first, stop, rarest, *index, *self._limits, matches, counts)
        counts[counts < self._min_support] = 0
        return counts


@helper
def _gallop(values: Ints, low: int, stop: int, wanted: int) -> int:
    """Like `seek`, for an index that is usually near `low`."""
    high, stride = low, 1
    while high < stop and values[high] < wanted:
        low, high, stride = high + 1, high + stride, stride * 2
    return seek(values, low, min(high, stop), wanted)


@kernel
def _count(
    opens: Ints,
    run: Ints,
    stop: Ints,
    rarest: Ints,
    run_unit: Ints,
    run_start: Ints,
    time: Ints,
    gap: int,
    window: int,
    matches: Ints,
    counts: Ints,
) -> None:
    """In each unit of a pattern's rarest item, carry from step to step the times at which a match can end,
    each with the latest time at which that match can begin.
    """
    for row in range(len(opens)):
        counts[row] = 0
        for lead in range(run[row, rarest[row]], stop[row, rarest[row]]):
            found = 0
            for step in range(opens.shape[1]):
                here = run[row, step] = _gallop(run_unit, run[row, step], stop[row, step], run_unit[lead])
                earlier, found, passed = found, 0, 0
                if here == stop[row, step] or run_unit[here] != run_unit[lead]:
                    break
                new, old, least = step & 1, ~step & 1, opens[row, step]
                for cell in range(run_start[here], run_start[here + 1]):
                    end = begin = time[cell]
                    if step:
                        while passed < earlier and matches[old, 0, passed] <= end - least:
                            passed += 1
                        if not passed or end - matches[old, 0, passed - 1] > gap * least:
                            continue
                        begin = matches[old, 1, passed - 1]
                    if end - begin < window:
                        matches[new, 0, found], matches[new, 1, found] = end, begin
                        found += 1
                if not found:
                    break
            counts[row] += found > 0
