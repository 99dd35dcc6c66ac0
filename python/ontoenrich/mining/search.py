"""Frequent sequential patterns: depth first over batches, so that memory holds little besides the result."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ontoenrich.mining.bitmaps import BitmapGrower, pattern_cost
from ontoenrich.mining.estimating import estimate_count, refusal
from ontoenrich.mining.growing import MATCH_COST, Brood, Grower
from ontoenrich.mining.layout import offsets
from ontoenrich.mining.projecting import MatchGrower
from ontoenrich.mining.sequences import NO_LIMITS, Integers, Ints, Limits, Sequences, changes
from ontoenrich.mining.threads import THREADS, in_order
from ontoenrich.mining.tree import Keys, PatternTree, key_of
from ontoenrich.model.progress import progress

MAX_PATTERNS = 50_000_000
PATTERN_COST = 2048  # For one that may grow. Memory runs out before time does.
COST_BEFORE_ESTIMATE = 1 << 32  # A search that ends sooner is not worth estimating.


def mine(
    sequences: Sequences,
    min_support: int,
    max_length: int | None = None,
    limits: Limits = NO_LIMITS,
    max_patterns: int = MAX_PATTERNS,
    prune: bool = False,
) -> PatternTree:
    """Every pattern that `min_support` sequences hold, or `TooManyPatterns`. `prune`: see `MatchGrower`."""
    item_supports = sequences.item_supports().astype(np.int32)

    def grower_at(support: int) -> Grower:
        """It works on the frequent items alone, numbered anew."""
        frequent = item_supports >= support
        kept = sequences.where(frequent[sequences.item])
        kept.item = offsets(frequent)[kept.item]
        if limits == NO_LIMITS and not prune and _suits_bitmaps(kept, int(frequent.sum()), support):
            return BitmapGrower(kept, item_supports[frequent], support, max_length)
        return MatchGrower(kept, item_supports[frequent], support, max_length, limits, prune)

    grower, items = grower_at(min_support), np.flatnonzero(item_supports >= min_support)
    keys: list[list[Keys]] = []
    supports: list[list[Ints]] = []
    count, cost, estimated = 0, 0, False
    with ThreadPoolExecutor(THREADS) as pool:
        for level, parents, brood in _search(grower, pool):
            if level == len(keys):
                keys.append([])
                supports.append([])
            keys[level].append(key_of(parents, 2 * items.take(brood.step >> 1) + (brood.step & 1)))
            supports[level].append(brood.support)
            count += len(parents)
            cost += (
                int(brood.cost.sum()) + MATCH_COST * len(brood.batch.cell) + PATTERN_COST * len(brood.cost)
            )
            if count > max_patterns:
                break
            if not estimated and (cost > COST_BEFORE_ESTIMATE or count > max_patterns / 5):
                estimated = True
                if estimate_count(grower, 1.25 * max_patterns) is None:
                    break
            progress("Mining patterns", count)
        else:
            return PatternTree(_joined(keys), _joined(supports))
    raise refusal(grower_at, grower, max_patterns)


def _suits_bitmaps(sequences: Sequences, items: int, min_support: int) -> bool:
    """Whether they cost less than the matches of even the rarest pattern, each with half a sequence left.

    Their cost is also their size, which a few very long sequences must not take far beyond the input's.
    """
    cells = len(sequences.item)
    match_cost = MATCH_COST + cells / max(int(changes(sequences.unit).sum()), 1) / 2
    return pattern_cost(sequences, items) < min(min_support * match_cost, 2 * cells)


def _search(grower: Grower, pool: ThreadPoolExecutor) -> Iterator[tuple[int, Integers, Brood]]:
    """Yield each brood with its level and its parents' indices. Within a level, they come in order."""
    sizes = [0]
    singles = grower.singles()
    stack: list[Iterator[tuple[Integers, Brood]]] = [iter([(singles.parent, singles)])]
    while stack:
        level = len(stack) - 1
        if (found := next(stack[-1], None)) is None:
            stack.pop()
        elif len(found[0]):
            parents, brood = found
            yield level, parents, brood
            stack.append(_broods(grower, pool, brood, sizes[level]))
            sizes[level] += len(parents)
            if len(sizes) == level + 1:
                sizes.append(0)


def _broods(
    grower: Grower, pool: ThreadPoolExecutor, brood: Brood, first_node: int
) -> Iterator[tuple[Integers, Brood]]:
    """The extensions of a brood, part by part, while the pool works a few parts ahead."""

    def grow(first: int, stop: int) -> tuple[Integers, Brood]:
        grown = grower.grow(brood.batch.part(first, stop), brood.cost[first:stop])
        return first_node + brood.fertile[first + grown.parent], grown

    return in_order(pool, lambda part: grow(*part), grower.parts(brood))


def _joined(levels: list[list[NDArray[Any]]]) -> list[NDArray[Any]]:
    joined = []
    while levels:
        joined.append(np.concatenate(levels.pop(0)))
    return joined
