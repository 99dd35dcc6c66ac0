"""The miner's compiled step: from a batch of patterns and their matches to their frequent extensions."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontoenrich.compiling.kernels import Index, at_least, helper, kernel, lowest_bit, prefetch
from ontoenrich.mining.layout import ITEMSET_STOP, LATER, LATER_STOP, NEXT, Batch, Layout, Steps
from ontoenrich.mining.sequences import Ints, Limits

LOOKAHEAD = 4  # Matches lie far apart in memory, and waiting for each in turn would take most of the time.
FEW_STEPS = 4096  # So small a tally is read whole sooner than its candidates are listed.


class Tally(NamedTuple):
    """Scratch space for one pattern. The first four cover all steps, and the others list candidates."""

    support: Ints  # Padded to whole words of `frequent`.
    seen: Ints
    slot: Ints
    frequent: NDArray[np.int64]  # One bit for each step.
    step: Steps
    cell: Ints
    origin: Ints


class Extensions(NamedTuple):
    """The matches of extension n are those in match_start[n]..match_start[n + 1]."""

    parent: Ints
    step: Ints
    support: Ints
    match_start: Ints
    cell: Ints
    origin: Ints


@kernel
def extend(
    layout: Layout,
    limits: Limits | None,
    batch: Batch,
    min_support: int,
    with_matches: bool,
    tally: Tally,
    out: Extensions,
) -> int:
    """Fill `out` in order of parent and step, and return the number of extensions."""
    support, frequent, steps = tally.support, tally.frequent, tally.step
    only_counts = limits is None and not with_matches and len(support) <= FEW_STEPS
    count = 0
    for parent in range(len(batch.steps)):
        if limits is None:
            listed = _list_free(layout, batch, parent, with_matches, only_counts, tally)
        else:
            listed = _list_limited(layout, limits, batch, parent, tally)
        whole = only_counts or listed * 16 > len(support)
        if whole:
            for word in range(len(frequent)):
                frequent[word] = at_least(support, word * 64, min_support)
        else:
            for candidate in range(listed):
                if support[steps[candidate]] >= min_support:
                    frequent[steps[candidate] >> 6] |= 1 << (steps[candidate] & 63)
        eldest = count
        for word in range(len(frequent)):
            while frequent[word]:
                step = word * 64 + lowest_bit(frequent[word])
                frequent[word] &= frequent[word] - 1
                out.parent[count], out.step[count], out.support[count] = parent, step, support[step]
                count += 1
        if with_matches and count > eldest:
            _deal(tally, listed, min_support, out, eldest, count)
        if whole:
            for step in range(len(support)):
                support[step] = 0
        else:
            for candidate in range(listed):
                support[steps[candidate]] = 0
    return count


@helper
def _list_free(
    layout: Layout, batch: Batch, parent: int, with_matches: bool, only_counts: bool, tally: Tally
) -> int:
    """Count each step once for each sequence where it extends the pattern, and perhaps list it.

    Whether a step is new in its sequence could not be predicted, so it is added, and never branched on.
    """
    listed, links = 0, layout.links
    for match in range(np.uintp(batch.match_start[parent]), np.uintp(batch.match_start[parent + 1])):
        if np.intp(match) + 2 * LOOKAHEAD < len(batch.cell):
            _fetch_ahead(layout, batch, match, with_matches)
        cell = end = np.uint32(batch.cell[match])
        while np.int32(cell) >= 0:
            if ends_at(layout, batch, parent, cell):
                for later in range(np.uintp(cell + 1), np.uintp(links[cell, ITEMSET_STOP])):
                    step = np.uintp(2 * layout.item[later])
                    is_new, tally.seen[step] = tally.seen[step] != np.int32(match), match
                    tally.support[step] += is_new
                    if not only_counts:
                        _note(tally, listed, step, later, batch.origin[match])
                        listed += is_new
            cell = np.uint32(links[cell, NEXT])
        # An item follows the pattern if its last cell does, so the repeats in between need not be read.
        runs = range(np.uintp(links[end, LATER]), np.uintp(links[end, LATER_STOP]))
        if only_counts:
            for run in runs:
                tally.support[layout.last_step[run]] += 1
        elif not with_matches:
            for run in runs:
                opening = tally.step[np.uintp(listed)] = layout.last_step[run]
                tally.support[opening] += 1
                listed += 1
        else:  # A match needs the item's first cell instead.
            first, stop = links[end, ITEMSET_STOP], listed + links[end, LATER_STOP] - links[end, LATER]
            ahead = np.uint32(first)
            while listed < stop:
                step, is_new = np.uintp(2 * layout.item[ahead] + 1), layout.previous[ahead] < first
                tally.support[step] += is_new
                _note(tally, listed, step, ahead, end)
                listed, ahead = listed + is_new, np.uint32(ahead + 1)
    return listed


@helper
def _note(tally: Tally, place: int, step: Index, cell: Index, origin: Index) -> None:
    at = np.uintp(place)
    tally.step[at], tally.cell[at], tally.origin[at] = step, cell, origin


@helper
def _fetch_ahead(layout: Layout, batch: Batch, match: int, with_matches: bool) -> None:
    prefetch(layout.links, batch.cell[match + np.uintp(2 * LOOKAHEAD)])
    cell = np.uint32(batch.cell[match + np.uintp(LOOKAHEAD)])
    prefetch(layout.item, cell)
    prefetch(layout.links, layout.links[cell, NEXT])
    prefetch(layout.item, layout.links[cell, NEXT])
    if with_matches:
        prefetch(layout.previous, cell)
    else:
        prefetch(layout.last_step, layout.links[cell, LATER])


@helper
def _list_limited(layout: Layout, limits: Limits, batch: Batch, parent: int, tally: Tally) -> int:
    """List every cell at which an extension can end, and count each step once for each sequence."""
    listed = 0
    last = batch.match_start[parent + 1] - 1
    sequence_stop = stamp = -1
    for match in range(batch.match_start[parent], last + 1):
        cell, origin = batch.cell[match], batch.origin[match]
        if cell >= sequence_stop:
            sequence_stop, stamp = layout.sequence_stop[cell], match
        # Past its own itemset, the next match is both nearer and later begun.
        stop = (
            min(sequence_stop, layout.itemset_stop[batch.cell[match + 1]]) if match < last else sequence_stop
        )
        deadline = min(layout.time[cell] + limits.gap, origin + limits.window - 1)
        for later in range(cell + 1, stop):
            if layout.time[later] > deadline:
                break
            step = 2 * layout.item[later] + (later >= layout.itemset_stop[cell])
            _note(tally, listed, step, later, origin)
            listed += 1
            tally.support[step] += tally.seen[step] != stamp
            tally.seen[step] = stamp
    return listed


@helper
def _deal(tally: Tally, listed: int, min_support: int, out: Extensions, eldest: int, stop: int) -> None:
    """Hand the listed candidates to the extensions eldest..stop as their matches."""
    for extension in range(eldest, stop):
        tally.slot[out.step[extension]] = 0
    kept = np.uintp(0)
    for candidate in range(listed):  # Without a branch, which could not be predicted.
        step = tally.step[candidate]
        is_frequent = tally.support[step] >= min_support
        tally.slot[step] += is_frequent
        tally.step[candidate], tally.step[kept] = tally.step[kept], step
        tally.cell[kept], tally.origin[kept] = tally.cell[candidate], tally.origin[candidate]
        kept += np.uintp(is_frequent)
    for extension in range(eldest, stop):
        step = out.step[extension]
        out.match_start[extension + 1] = out.match_start[extension] + tally.slot[step]
        tally.slot[step] = out.match_start[extension]
    for candidate in range(kept):
        slot = tally.slot[tally.step[candidate]]
        tally.slot[tally.step[candidate]] = slot + 1
        out.cell[slot], out.origin[slot] = tally.cell[candidate], tally.origin[candidate]


@helper
def ends_at(layout: Layout, batch: Batch, parent: int, cell: Index) -> bool:
    """Whether the itemset of this cell, which holds the pattern's last item, holds its whole last itemset."""
    position = batch.steps.shape[1] - 1
    if batch.steps[parent, position] & 1:
        return True
    here, stop = np.intp(cell), layout.itemset_stop[cell]
    while not batch.steps[parent, position] & 1:
        position -= 1
        wanted = batch.steps[parent, position] >> 1
        while layout.item[here] > wanted and layout.itemset_stop[here - 1] == stop:
            here -= 1
        if layout.item[here] != wanted:
            return False
    return True
