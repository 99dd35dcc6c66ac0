"""The prefix tree of frequent patterns (the paper's PSP tree), and the look-up of support in it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ontoenrich.mining.sequences import Integers, Ints, steps_of

Keys = NDArray[np.int64]


@dataclass
class PatternTree:
    """Level n holds the patterns of n + 1 items, sorted by key: their parent's index in the level above, and
    in the low 32 bits their last step.
    """

    keys: list[Keys]
    supports: list[Ints]

    def steps(self, level: int, nodes: Integers) -> Ints:
        """The rows of steps of these patterns."""
        steps = np.empty((len(nodes), level + 1), np.int32)
        for above in range(level, -1, -1):
            keys = self.keys[above].take(nodes)
            steps[:, above] = keys.astype(np.int32)
            nodes = keys >> 32
        return steps

    def support(self, *itemsets: Sequence[ArrayLike]) -> Ints:
        """See `measures.Support`. A pattern that is not in the tree has support 0."""
        steps = steps_of(itemsets)
        nodes, found = np.zeros(len(steps), np.int64), np.ones(len(steps), np.bool_)
        if steps.shape[1] > len(self.keys):
            return np.zeros(len(steps), np.int32)
        for keys, step in zip(self.keys, steps.T, strict=False):
            wanted = key_of(nodes, step)
            nodes = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
            found &= keys[nodes] == wanted
        return np.where(found, self.supports[steps.shape[1] - 1][nodes], 0)


def key_of(parent: Integers, step: Integers) -> Keys:
    return parent.astype(np.int64) << 32 | step
