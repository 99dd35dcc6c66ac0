"""Boosted decision trees. LightGBM fits them, in the benchmarks; to use them takes only a loop."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ontoenrich.compiling import compiled
from ontoenrich.ranking import tables
from ontoenrich.ranking.features import Features, require
from ontoenrich.ranking.similarity import Numbers, Scores

ROWS_AT_ONCE = 64


@dataclass(frozen=True)
class Trees:
    """Complete trees of one depth, a row for each.

    Node n compares the feature `names[asked[n]]` with `thresholds[n]`, and leads to node 2n + 1 unless the
    feature is larger, and else to 2n + 2. The `leaves` follow the last node.
    """

    table: str
    names: list[str]
    asked: NDArray[np.int32]
    thresholds: Scores
    leaves: Scores

    @classmethod
    def shipped(cls, table: str) -> "Trees":
        stored = tables.load(table)
        asked, thresholds, leaves = zip(*stored["trees"].values(), strict=True)
        arrays = np.array(asked, np.int32), np.array(thresholds, np.float32), np.array(leaves, np.float32)
        return cls(table, stored["features"], *arrays)

    def save(self, made_by: str) -> None:
        thresholds, leaves = (part.astype(float).round(4).tolist() for part in (self.thresholds, self.leaves))
        trees = zip(self.asked.tolist(), thresholds, leaves, strict=True)
        stored = {"features": self.names, "trees": {str(number): tree for number, tree in enumerate(trees)}}
        tables.save(self.table, stored, made_by)

    def log_odds(self, features: Features) -> Scores:
        """In the shape that the features broadcast to."""
        require(self.table, self.names, features, "feature")
        columns = np.stack(np.broadcast_arrays(*(features[name] for name in self.names)), dtype=np.float32)
        sums = _sums(columns.reshape(len(columns), -1), self.asked, self.thresholds, self.leaves)
        return sums.reshape(columns.shape[1:])


@compiled
def _sums(columns: Scores, asked: Numbers, thresholds: Scores, leaves: Scores) -> Scores:
    """Many rows descend together, so that none waits for the answer to its last question."""
    sums, nodes = np.zeros(columns.shape[1], np.float32), np.zeros(ROWS_AT_ONCE, np.uint32)
    depth = int(np.log2(leaves.shape[1]) + 0.5)
    for start in range(0, len(sums), ROWS_AT_ONCE):
        block = np.ascontiguousarray(columns[:, start : start + ROWS_AT_ONCE].T)
        for tree in range(len(leaves)):
            own, limits = asked[tree], thresholds[tree]
            nodes[:] = 0
            for _ in range(depth):
                for row in range(len(block)):
                    node = nodes[row]
                    nodes[row] = 2 * node + 1 + (block[row, own[node]] > limits[node])
            for row in range(len(block)):
                sums[start + row] += leaves[tree, nodes[row] - len(own)]
    return sums
