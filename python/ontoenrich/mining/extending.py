"""The miner's compiled step: from a batch of patterns and their matches to their frequent extensions."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontoenrich.mining.kernels import helper, kernel, lowest_bit, prefetch, seek
from ontoenrich.mining.layout import JOINABLE, LATER, LATER_STOP, PREVIOUS, Batch, Layout, Steps
from ontoenrich.mining.sequences import Ints, Limits

LOOKAHEAD = 4  # Matches lie far apart in memory, and waiting for each in turn would take most of the time.
FEW_STEPS = 4096  # So small a tally is wiped whole sooner than its candidates are listed.


class Tally(NamedTuple):
    """Scratch space for one pattern. The first four are indexed by step, the others list candidates."""

    support: Ints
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
    only_counts = not with_matches and len(support) <= FEW_STEPS
    count = 0
    for parent in range(len(batch.steps)):
        if limits is None:
            listed = _list_free(layout, batch, parent, min_support, with_matches, only_counts, tally)
        else:
            listed = _list_limited(layout, limits, batch, parent, min_support, tally)
        eldest = count
        for word in range(len(frequent)):
            while frequent[word]:
                step = word * 64 + lowest_bit(frequent[word])
                frequent[word] &= frequent[word] - 1
                out.parent[count], out.step[count], out.support[count] = parent, step, support[step]
                count += 1
        if with_matches and count > eldest:
            _deal(tally, listed, min_support, out, eldest, count)
        if only_counts or listed * 16 > len(support):
            for step in range(len(support)):
                support[step] = 0
        else:
            for candidate in range(listed):
                support[steps[candidate]] = 0
    return count


@helper
def _list_free(
    layout: Layout,
    batch: Batch,
    parent: int,
    min_support: int,
    with_matches: bool,
    only_counts: bool,
    tally: Tally,
) -> int:
    """Count each step once for each sequence where it extends the pattern, and perhaps list it."""
    listed = 0
    for match in range(batch.match_start[parent], batch.match_start[parent + 1]):
        if match + 2 * LOOKAHEAD < len(batch.cell):
            _fetch_ahead(layout, batch, match, with_matches)
        end = first_end(layout, batch, parent, match)
        cell = layout.links[end, JOINABLE]
        while cell >= 0:
            if ends_at(layout, batch, parent, cell):
                for later in range(np.uintp(cell + 1), np.uintp(layout.itemset_stop[cell])):
                    step = np.uintp(2 * layout.item[later])
                    if tally.seen[step] != match:
                        tally.seen[step] = match
                        if not only_counts:
                            tally.step[listed], tally.cell[listed] = step, later
                            tally.origin[listed] = batch.origin[match]
                            listed += 1
                        _vote(tally, step, min_support)
            cell = layout.next_joinable[cell]
        # An item follows the pattern if its last cell does, so the repeats in between are never read.
        runs = range(np.uintp(layout.links[end, LATER]), np.uintp(layout.links[end, LATER_STOP]))
        if only_counts and match - batch.match_start[parent] + 1 < min_support:  # None can be frequent yet.
            for run in runs:
                tally.support[layout.last_step[run]] += 1
            continue
        if only_counts:
            for run in runs:
                _vote(tally, layout.last_step[run], min_support)
            continue
        for run in runs:
            place = np.uintp(listed)
            opening = tally.step[place] = layout.last_step[run]
            if with_matches:
                tally.cell[place], tally.origin[place] = layout.last_cell[run], end
            listed += 1
            _vote(tally, opening, min_support)
    return listed


@helper
def _fetch_ahead(layout: Layout, batch: Batch, match: int, with_matches: bool) -> None:
    prefetch(layout.links, batch.cell[match + 2 * LOOKAHEAD])
    cell = batch.cell[match + LOOKAHEAD]
    later, joinable = layout.links[cell, LATER], layout.links[cell, JOINABLE]
    prefetch(layout.last_step, later)
    if with_matches:
        prefetch(layout.last_cell, later)
    else:
        prefetch(layout.item, joinable)
        prefetch(layout.itemset_stop, joinable)
        prefetch(layout.next_joinable, joinable)


@helper
def _list_limited(
    layout: Layout, limits: Limits, batch: Batch, parent: int, min_support: int, tally: Tally
) -> int:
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
            tally.step[listed], tally.cell[listed], tally.origin[listed] = step, later, origin
            listed += 1
            if tally.seen[step] != stamp:
                tally.seen[step] = stamp
                _vote(tally, step, min_support)
    return listed


@helper
def _vote(tally: Tally, step: int | np.uintp, min_support: int) -> None:
    support = tally.support[step] = tally.support[step] + 1
    if support == min_support:
        tally.frequent[step >> 6] |= 1 << (step & 63)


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
def first_end(layout: Layout, batch: Batch, parent: int, match: int) -> int:
    """The first cell at which a pattern without limits ends, in the sequence of this match."""
    cell: int = batch.cell[match]
    if batch.steps[parent, -1] & 1 and layout.links[cell, PREVIOUS] > batch.origin[match]:
        earliest = layout.itemset_stop[batch.origin[match]]
        cell = layout.by_item[seek(layout.by_item, layout.run_rank[cell], layout.rank[cell], earliest)]
    return cell


@helper
def ends_at(layout: Layout, batch: Batch, parent: int, cell: int) -> bool:
    """Whether the itemset of this cell, which holds the pattern's last item, holds its whole last itemset."""
    position = batch.steps.shape[1] - 1
    stop = layout.itemset_stop[cell]
    while not batch.steps[parent, position] & 1:
        position -= 1
        wanted = batch.steps[parent, position] >> 1
        while layout.item[cell] > wanted and layout.itemset_stop[cell - 1] == stop:
            cell -= 1
        if layout.item[cell] != wanted:
            return False
    return True
