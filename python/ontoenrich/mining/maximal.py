"""Maximal patterns: those that no other frequent pattern contains."""

import numpy as np
from numpy.typing import NDArray

from ontoenrich.compiling.kernels import helper, kernel, seek
from ontoenrich.mining.layout import offsets
from ontoenrich.mining.sequences import Integers, Ints
from ontoenrich.mining.tree import PatternTree
from ontoenrich.model.progress import progress

ROWS_AT_ONCE = 1 << 16


def maximal_nodes(tree: PatternTree) -> list[Integers]:
    """For each level of the tree, the indices of its maximal patterns."""
    # The kernel numbers the nodes through all levels, with the root as 0.
    level_start = offsets(np.array([1, *map(len, tree.keys)]))
    parent, step = np.zeros((2, level_start[-1]), np.int32)
    for level, keys in enumerate(tree.keys):
        here = slice(level_start[level + 1], level_start[level + 2])
        parent[here], step[here] = (keys >> 32) + level_start[level], keys.astype(np.int32)
    first_child = offsets(np.bincount(parent[1:], minlength=len(parent))) + 1
    # A leaf is open until it is judged. Any other node is open as many times as it has open children.
    still_open = np.maximum(np.diff(first_child), 1)
    reached, current = np.empty((2, len(parent)), np.int32)
    is_reached = np.zeros(len(parent), np.bool_)
    maximal: list[Integers] = []
    for level in reversed(range(len(tree.keys))):
        first, stop = level_start[level + 1 : level + 3]
        leaves = first_child[first:stop] == first_child[first + 1 : stop + 1]
        nodes = np.flatnonzero(leaves & (still_open[first:stop] > 0))
        maximal.insert(0, nodes)
        _close_all(first + nodes, parent, still_open)
        for done in range(0, len(nodes), ROWS_AT_ONCE):
            progress(f"Finding maximal patterns of {level + 1} items", done, len(nodes))
            steps = tree.steps(level, nodes[done : done + ROWS_AT_ONCE])
            _close_contained(steps, parent, step, first_child, still_open, reached, current, is_reached)
    return maximal


@helper
def _close(node: int, parent: Ints, still_open: Ints) -> None:
    still_open[node] = 0
    while node and not still_open[node]:
        node = parent[node]
        still_open[node] -= 1


@kernel
def _close_all(leaves: Integers, parent: Ints, still_open: Ints) -> None:
    for index in range(len(leaves)):
        _close(leaves[index], parent, still_open)


@kernel
def _close_contained(
    patterns: Ints,
    parent: Ints,
    step: Ints,
    first_child: Ints,
    still_open: Ints,
    reached: Ints,
    current: Ints,
    is_reached: NDArray[np.bool_],
) -> None:
    """Walk each pattern through the open part of the tree, and close the leaves that it contains.

    `reached` holds the nodes matched by its earlier itemsets, and `current` those that end in this one.
    """
    for row in range(len(patterns)):
        reached[0], earlier, now = 0, 1, 0
        for position in range(patterns.shape[1]):
            if patterns[row, position] & 1:
                for index in range(now):
                    if not is_reached[current[index]]:
                        is_reached[current[index]], reached[earlier] = True, current[index]
                        earlier += 1
                now = 0
            for index in range(earlier + now):
                opens = index < earlier
                node = reached[index] if opens else current[index - earlier]
                child = _child(node, patterns[row, position] & ~1 | opens, step, first_child)
                if not child or not still_open[child]:
                    continue
                if first_child[child] == first_child[child + 1]:
                    _close(child, parent, still_open)
                else:
                    current[now] = child
                    now += 1
        for index in range(earlier):
            is_reached[reached[index]] = False


@helper
def _child(node: int, wanted: int, step: Ints, first_child: Ints) -> int:
    """The child of a node by one step, or 0."""
    found = seek(step, first_child[node], first_child[node + 1], wanted)
    return found if found < first_child[node + 1] and step[found] == wanted else 0
