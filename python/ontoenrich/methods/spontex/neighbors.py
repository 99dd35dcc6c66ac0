"""Algorithm 1: which items keep company, from the patterns of two items."""

from dataclasses import dataclass

import numpy as np

from ontoenrich.methods.spontex.measures import Rates, closeness, pair_support
from ontoenrich.mining.estimating import TooManyPatterns
from ontoenrich.mining.search import mine
from ontoenrich.mining.sequences import NO_LIMITS, Ints, Limits, Sequences, changes

MAX_PAIRS = 20_000_000


@dataclass
class Pairs:
    """Each frequent pair once, `first` < `second`, sorted. `support` is that of its commonest order."""

    first: Ints
    second: Ints
    closeness: Rates
    support: Ints
    together: Ints
    min_support: int


def close_pairs(sequences: Sequences, min_support: int = 2, limits: Limits = NO_LIMITS) -> Pairs:
    """All pairs that are frequent in some order. The support is raised if they would be too many."""
    try:
        tree = mine(sequences, min_support, 2, limits, MAX_PAIRS)
    except TooManyPatterns as refusal:
        return close_pairs(sequences, refusal.workable or 2 * min_support, limits)
    items = np.empty((0, 2), np.int32)
    if len(tree.keys) > 1:
        items = tree.steps(1, np.arange(len(tree.keys[1]))) >> 1
    a, b = items[items[:, 0] != items[:, 1]].T
    keys = np.sort(np.minimum(a, b).astype(np.int64) << 32 | np.maximum(a, b))
    keys = keys[changes(keys)]
    first, second = (keys >> 32).astype(np.int32), keys.astype(np.int32)
    return Pairs(
        first,
        second,
        closeness(tree.support, first, second),
        pair_support(tree.support, first, second),
        tree.support([first, second]),
        min_support,
    )
