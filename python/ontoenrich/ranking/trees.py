"""Boosted decision trees. LightGBM fits them, in the benchmarks; to use them takes only a loop."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ontoenrich.compiling.kernels import kernel
from ontoenrich.ranking import tables
from ontoenrich.ranking.features import Features, require
from ontoenrich.ranking.similarity import Numbers, Scores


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
        require(self.table, self.names, features, "feature")
        rows = np.stack([features[name] for name in self.names], axis=1, dtype=np.float32)
        sums = np.zeros(len(rows), np.float32)
        _add_leaves(rows, self.asked, self.thresholds, self.leaves, sums)
        return sums


@kernel
def _add_leaves(rows: Scores, asked: Numbers, thresholds: Scores, leaves: Scores, sums: Scores) -> None:
    nodes = asked.shape[1]
    for tree in range(len(leaves)):
        for row in range(len(rows)):
            node = 0
            while node < nodes:
                node = 2 * node + 1 + (rows[row, asked[tree, node]] > thresholds[tree, node])
            sums[row] += leaves[tree, node - nodes]
