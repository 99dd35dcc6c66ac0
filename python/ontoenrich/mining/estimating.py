"""How many patterns a support would give, from a sample of the search, so that a refusal comes quickly."""

from collections.abc import Callable

import numpy as np

from ontoenrich.mining.growing import Grower
from ontoenrich.model.errors import OntoenrichError

SAMPLE_COST = 1 << 22
SMALLEST_SAMPLE = 24
MARGIN = 2  # A suggested support must be estimated this far inside the limit.


class TooManyPatterns(OntoenrichError):
    """`workable` is a support, in sequences, whose result should fit; None if there is none."""

    def __init__(self, workable: int | None) -> None:
        super().__init__("too many patterns")
        self.workable = workable


def estimate_count(grower: Grower, most: float) -> float | None:
    """The number of patterns, or None once it is above `most`.

    At each length a sample grows, the costly patterns more often, and each stands for those left out.
    """
    brood = grower.singles()
    weights = np.ones(len(brood.parent))
    count = weights.sum()
    while count <= most and len(brood.fertile):
        weights = weights[brood.fertile]
        mass = np.cumsum(weights * brood.cost)
        draws = max(SMALLEST_SAMPLE, int(SAMPLE_COST * mass[-1] / (weights * brood.cost**2.0).sum()))
        draws = min(draws, SAMPLE_COST // 64)
        chosen, times = np.unique(
            np.searchsorted(mass, (np.arange(draws) + 0.5) * mass[-1] / draws), return_counts=True
        )
        cost = brood.cost[chosen]
        brood = grower.grow(brood.batch.take(chosen), cost)
        weights = (times * mass[-1] / draws / cost)[brood.parent]
        count += weights.sum()
    return float(count) if count <= most else None


def refusal(grower_at: Callable[[int], Grower], refused: Grower, max_patterns: int) -> TooManyPatterns:
    """Search upward, to within a twentieth, for the lowest support that fits."""
    highest = int(refused.singles().support.max())
    low, high = refused.min_support, highest + 1
    while high - low > max(1, low // 20):
        middle = min(2 * low, (low + high) // 2)
        if estimate_count(grower_at(middle), max_patterns / MARGIN) is None:
            low = middle
        else:
            high = middle
    return TooManyPatterns(high if high <= highest else None)
