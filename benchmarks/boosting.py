"""Fit boosted trees with LightGBM, and write them as `ranking.trees` reads them."""

import lightgbm
import numpy as np

from ontoenrich.ranking.trees import Trees

# Few ontologies teach many rows, so the trees must not learn to tell them apart: each sees few features,
# and its thresholds are random.
SETTINGS = {
    "objective": "cross_entropy",
    "feature_fraction": 0.25,
    "extra_trees": True,
    "max_bin": 31,
    "lambda_l2": 20,
    "num_threads": 1,
    "deterministic": True,
    "force_col_wise": True,
    "verbose": -1,
}


def fitted(features, target, start, count, directions, **settings):
    """`start` are log-odds that the trees add to. `directions` is 1 or -1 for a feature that has one."""
    rows = np.stack(list(features.values()), axis=1, dtype=np.float32)
    settings |= SETTINGS | {"monotone_constraints": [directions.get(name, 0) for name in features]}
    return lightgbm.train(settings, lightgbm.Dataset(rows, target, init_score=start), count)


def as_trees(table, names, booster):
    """A leaf above the last level is copied to both sides, down to it."""
    roots = [tree["tree_structure"] for tree in booster.dump_model()["tree_info"]]
    nodes = 2 ** booster.params["max_depth"] - 1
    asked, thresholds = np.zeros((len(roots), nodes), np.int32), np.zeros((len(roots), nodes), np.float32)
    leaves = np.zeros((len(roots), nodes + 1), np.float32)

    def copy(tree, node, at):
        if at >= nodes:
            leaves[tree, at - nodes] = node["leaf_value"]
            return
        threshold = node.get("threshold", 0)  # Just under 0 is a value of its own, and must not round to 0.
        asked[tree, at] = node.get("split_feature", 0)
        thresholds[tree, at] = min(threshold, -1e-4) if threshold < 0 else threshold
        copy(tree, node.get("left_child", node), 2 * at + 1)
        copy(tree, node.get("right_child", node), 2 * at + 2)

    for tree, root in enumerate(roots):
        copy(tree, root, 0)
    return Trees(table, list(names), asked, thresholds, leaves)
