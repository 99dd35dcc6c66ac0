"""Patterns that need not grow when only maximal ones are wanted (after BIDE's backward scan).

If the same item fits into a pattern in every sequence that holds it, without moving the places at which it
ends, then it fits into all that the pattern begins, and none of those is maximal.
"""

import numpy as np
from numpy.typing import NDArray

from ontoenrich.compiling.kernels import helper, kernel
from ontoenrich.mining.extending import Tally, ends_at
from ontoenrich.mining.layout import NEXT, Batch, Layout


@kernel
def find_dead_ends(layout: Layout, batch: Batch, tally: Tally, dead: NDArray[np.bool_]) -> None:
    stamp = 0
    for pattern in range(len(dead)):
        dead[pattern] = _fits_before(layout, batch, pattern, tally)
        if not dead[pattern]:
            stamp, common = _common_items(layout, batch, pattern, tally, stamp + 1)
            own = 1
            while not batch.steps[pattern, -own] & 1:
                own += 1
            dead[pattern] = common > own


@helper
def _fits_before(layout: Layout, batch: Batch, pattern: int, tally: Tally) -> bool:
    """Whether one step lies between the last itemset and the one before it, in every sequence."""
    first = batch.match_start[pattern]
    for match in range(first, batch.match_start[pattern + 1]):
        origin = batch.origin[match]
        last_stop = layout.itemset_stop[batch.cell[match]]
        cell, survives = origin + 1, False
        while layout.itemset_stop[cell] < last_stop:
            step = 2 * layout.item[cell] + (cell >= layout.itemset_stop[origin])
            if match == first or tally.seen[step] == match - 1:
                tally.seen[step], survives = match, True
            cell += 1
        if not survives:
            return False
    return True


@helper
def _common_items(layout: Layout, batch: Batch, pattern: int, tally: Tally, stamp: int) -> tuple[int, int]:
    """Count the items, up to the pattern's last, that are in every itemset at which it can end."""
    first_stamp, common = stamp, 0
    for match in range(batch.match_start[pattern], batch.match_start[pattern + 1]):
        end = batch.cell[match]
        while end >= 0:
            if ends_at(layout, batch, pattern, end):
                cell, common = end, 0
                while layout.itemset_stop[cell] == layout.itemset_stop[end]:
                    if stamp == first_stamp or tally.slot[layout.item[cell]] == stamp - 1:
                        tally.slot[layout.item[cell]] = stamp
                        common += 1
                    cell -= 1
                stamp += 1
                if common == 1:
                    return stamp, common
            end = layout.links[end, NEXT]
    return stamp, common
