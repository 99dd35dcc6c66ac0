import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.optimize import minimize

from ontoenrich.ranking import logistic, tables
from ontoenrich.ranking.features import FeatureMismatch
from ontoenrich.ranking.logistic import Logistic
from ontoenrich.ranking.network import Examples, Network, softmax
from ontoenrich.ranking.ridge import RIDGE, leave_one_out
from ontoenrich.ranking.similarity import (
    STRETCH,
    BagIndex,
    Rows,
    hashed,
    highest,
    paired_products,
    products,
    times_sparse,
)
from ontoenrich.ranking.trees import Trees

bags = st.lists(st.lists(st.sampled_from("abcdef"), max_size=6), min_size=1, max_size=8)


@given(bags, bags)
def test_bag_similarity_is_the_best_tf_idf_cosine(stored, asked):
    holders, filled = Counter(word for bag in stored for word in set(bag)), sum(map(bool, stored))

    def vector(bag):
        rarity = {word: math.log1p((filled + 1) / max(holders[word], 2)) for word in bag}
        weights = np.array([(1 + math.log(bag.count(w))) * rarity[w] if w in bag else 0 for w in "abcdef"])
        return weights / (np.linalg.norm(weights) or 1)

    owner = np.arange(len(stored)) % 3
    expected = [
        [max((vector(query) @ vector(bag) for bag in stored[concept::3]), default=0) for concept in range(3)]
        for query in asked
    ]
    assert np.allclose(
        BagIndex(hashed(stored), owner, 3, width=997).similarity(hashed(asked)), expected, atol=1e-5
    )


@given(st.lists(st.integers(-3, 9), min_size=1, max_size=30), st.integers(1, 8))
def test_highest_is_a_stable_sort_of_the_positive_scores(scores, count):
    best = sorted((at for at, score in enumerate(scores) if score > 0), key=lambda at: -scores[at])
    assert highest(np.array([scores], np.float32), count)[0].tolist() == (best + [-1] * count)[:count]


def test_gradients_match_finite_differences():
    rng = np.random.default_rng(0)
    true = np.eye(4, dtype=bool)[:3] | np.eye(4, dtype=bool)[1:]
    examples = Examples(rng.normal(size=(3, 4, 5)), true, np.ones((3, 4), bool))
    parameters = [rng.normal(size=shape) for shape in ((5, 6), 6, 6)]
    network = Network(*parameters)

    def loss():
        return -np.log((softmax(network.scores(examples.features), examples.used) * true).sum(axis=1)).mean()

    for parameter, gradient in zip(parameters, network.gradients(examples), strict=True):
        for at in np.ndindex(parameter.shape):
            before = loss()
            parameter[at] += 1e-6
            assert (loss() - before) / 1e-6 == pytest.approx(gradient[at], abs=1e-3)


def test_the_fit_finds_the_optimum_that_scipy_does():
    rng = np.random.default_rng(0)
    examples = logistic.Examples(
        {"a": rng.normal(size=200), "b": rng.random(200) < 0.3}, rng.random(200) < 0.2, rng.random(200)
    )
    start, pull = np.array([1.0, 0.0, -2.0]), np.array([3.0, 3.0, 0.5])

    def loss(weights):
        chance = 1 / (1 + np.exp(-examples.matrix() @ weights))
        likelihood = np.log(np.where(examples.positive, chance, 1 - chance))
        return pull @ (weights - start) ** 2 / 2 - examples.weight @ likelihood

    fitted = Logistic("test", {"a": 1.0, "b": 0.0, "bias": -2.0}).fitted(examples, 3.0).weights
    assert list(fitted.values()) == pytest.approx(minimize(loss, start).x, abs=2e-3)


def test_held_out_predictions_equal_fitting_again_without_each_row():
    rng = np.random.default_rng(0)
    vectors, positive, weight = rng.normal(size=(30, 5)), rng.random(30) < 0.4, rng.random(30)
    rows, target = vectors - vectors.mean(axis=0), positive - np.average(positive, weights=weight)
    expected = []
    for row in range(30):
        kept = weight * (np.arange(30) != row)
        gram = rows.T @ (rows * kept[:, None]) + RIDGE * np.eye(5)
        expected.append(rows[row] @ np.linalg.solve(gram, rows.T @ (kept * target)))
    assert leave_one_out(vectors, positive, weight) == pytest.approx(expected, abs=1e-6)


def test_a_misspelt_feature_is_refused_from_either_side():
    table, column = Logistic("terms", {"count": 1.0, "bias": 0.0}), np.ones(3)
    with pytest.raises(FeatureMismatch, match="terms: no feature for 'count'"):
        table.log_odds({"cuont": column})
    with pytest.raises(FeatureMismatch, match="terms: no weight for 'spread'"):
        table.fitted(logistic.Examples({"count": column, "spread": column}, column > 0, column), 1.0)
    with pytest.raises(FeatureMismatch, match="no weight for 'cuont'"):
        table.tuned(logistic.Examples({"count": column}, column > 0, column), {"cuont": 1.0})


@pytest.mark.parametrize("path", sorted(tables.SHIPPED.iterdir()), ids=lambda path: path.stem)
def test_every_shipped_table_names_its_script_or_is_documented_as_set_by_hand(path, pytestconfig):
    made_by, root = tables.load(path.stem)["made by"], pytestconfig.rootpath
    if made_by == tables.BY_HAND:
        assert f"`{path.name}`" in (root / "docs/internals/quality.md").read_text(encoding="utf-8")
    else:
        assert (root / made_by.split()[1]).is_file()


def test_highest_passes_over_no_score_of_a_long_row():
    scores = np.random.default_rng(0).normal(-2, 1, (50, 5 * STRETCH + 7)).astype(np.float32).round(1)
    order = np.argsort(-scores, axis=1, kind="stable")[:, :8]
    assert (highest(scores, 8) == np.where(np.take_along_axis(scores, order, 1) > 0, order, -1)).all()


def test_compiled_products_equal_numpys():
    rng = np.random.default_rng(0)
    ones, others = (rng.random((9, 70), np.float32) * (rng.random((9, 70)) < 0.3) for _ in range(2))
    expected, (rows, columns) = ones @ others.T, rng.integers(9, size=(2, 20))
    left, right = (Rows.of(sparse.csr_array(matrix)) for matrix in (ones, others.T))
    np.testing.assert_allclose(products(left, right, 9), expected, atol=1e-5)
    np.testing.assert_allclose(times_sparse(ones, right, 9), expected, atol=1e-5)
    np.testing.assert_allclose(
        paired_products(ones, rows, others, columns), expected[rows, columns], atol=1e-5
    )


@given(st.integers(0, 999), st.integers(1, 4), st.integers(0, 150))
def test_trees_sum_the_leaves_that_each_row_reaches(seed, depth, rows):
    rng, nodes = np.random.default_rng(seed), 2**depth - 1
    asked = rng.integers(3, size=(5, nodes), dtype=np.int32)
    thresholds, leaves = (rng.integers(4, size=(5, n)).astype(np.float32) for n in (nodes, nodes + 1))
    values = rng.integers(4, size=(rows, 3))

    def leaf(tree, row):
        node = 0
        while node < nodes:
            node = 2 * node + (1 if row[asked[tree, node]] <= thresholds[tree, node] else 2)
        return leaves[tree, node - nodes]

    trees = Trees("test", list("abc"), asked, thresholds, leaves)
    found = trees.log_odds(dict(zip("cba", values.T[::-1], strict=True)))
    assert found.tolist() == [sum(leaf(tree, row) for tree in range(5)) for row in values]
