"""The search space of the miner: where it starts, what a batch of patterns costs, and what it leads to."""

from abc import ABC, abstractmethod
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ontoenrich.mining.layout import Batch
from ontoenrich.mining.sequences import Integers, Ints, changes

# The unit of cost is the time that it takes to list one candidate.
MATCH_COST = 64
# The most in one call of a kernel. The last level keeps no matches, so it can take more.
PART_COST, LAST_PART_COST = 1 << 21, 1 << 23


class Brood(NamedTuple):
    """The frequent extensions of a batch. `batch` holds those that may grow, numbered in `fertile`."""

    parent: Ints
    step: Ints
    support: Ints
    fertile: Integers
    batch: Batch
    cost: Integers  # For each pattern of `batch`. It also bounds the number of its candidates.


class Grower(ABC):
    """A way to count extensions, in sequences whose items are all frequent and have these supports."""

    def __init__(self, item_supports: Ints, min_support: int, max_length: int | None) -> None:
        self.min_support = min_support
        self._max_length = max_length
        steps = 2 * np.arange(len(item_supports), dtype=np.int32) + 1
        self._singles = np.zeros_like(steps), steps, item_supports

    @abstractmethod
    def singles(self) -> Brood:
        """The patterns of one item, as extensions of the empty pattern."""

    @abstractmethod
    def grow(self, batch: Batch, cost: Integers) -> Brood:
        """The extensions come in order of parent and step."""

    def parts(self, brood: Brood) -> list[tuple[int, int]]:
        """Cut a brood into ranges of patterns, each worth one call of the kernel."""
        size = LAST_PART_COST if self._is_last(brood.batch.steps) else PART_COST
        cuts = np.flatnonzero(changes((np.cumsum(brood.cost) - brood.cost) // size))
        return list(pairwise([*cuts.tolist(), len(brood.cost)]))

    def _is_last(self, parents: Ints) -> bool:
        """Whether the extensions of these patterns are as long as patterns may be."""
        return int(parents.shape[1]) + 1 == self._max_length

    def _growing(self, parents: Ints, parent: Ints, step: Ints) -> Ints:
        """The rows of steps of the extensions, or none if they are the last."""
        count = 0 if self._is_last(parents) else len(parent)
        return np.column_stack([parents.take(parent[:count], axis=0), step[:count]])
