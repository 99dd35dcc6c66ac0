import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.optimize import nnls
from scipy.sparse.csgraph import shortest_path

from ontoenrich.methods.profiles import distances, fitting
from ontoenrich.methods.profiles.distances import NO_PATH, distance_by_steps, steps_between
from ontoenrich.methods.profiles.divergence import Divergence, Profiles
from ontoenrich.methods.profiles.fitting import fit_weights

seeds = st.integers(0, 10_000)


def random_graph(random, nodes, edges):
    graph = sparse.csr_array((np.ones(edges, bool), random.integers(nodes, size=(2, edges))), (nodes, nodes))
    return graph + graph.T + sparse.eye_array(nodes, dtype=bool)


def random_profiles(random, terms, properties):
    counts = random.poisson(random.gamma(0.3, 1, (terms, properties)))
    counts[random.integers(terms, size=properties), np.arange(properties)] += 1
    counts[:, -1] = counts[:, 0]  # Twin properties make the problem singular.
    numbers = np.arange(properties)
    return Profiles.from_counts(numbers, numbers, sparse.csr_array(counts), np.arange(terms), 0.3)


@given(seeds, st.integers(3, 25), st.integers(2, 260), st.sampled_from(["path", "reachable"]))
def test_the_fit_reaches_the_objective_of_nnls_on_the_pair_matrix(seed, concepts, properties, measure):
    random = np.random.default_rng(seed)
    profiles = random_profiles(random, concepts, properties).of(np.arange(concepts))
    steps = steps_between(random_graph(random, concepts, concepts), np.arange(concepts))
    by_steps = distance_by_steps(measure, 2)
    pairs = np.array([x * np.log(x / y) for x in profiles for y in profiles])
    wanted = by_steps[steps].ravel()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fitting, "ROWS_AT_ONCE", 7)
        weights = fit_weights(profiles, steps, by_steps)
    assert weights.min() >= 0
    best = np.linalg.norm(pairs @ nnls(pairs, wanted, maxiter=100_000)[0] - wanted)
    assert np.linalg.norm(pairs @ weights - wanted) ** 2 == pytest.approx(best**2, rel=1e-7, abs=1e-7)


@given(seeds)
def test_the_divergence_is_the_papers_formula(seed):
    random = np.random.default_rng(seed)
    profiles, weights, terms = random_profiles(random, 6, 30), random.random(30), np.arange(6)
    divergence = Divergence(profiles, weights, 30, np.ones(6, bool))
    p = profiles.of(terms)
    expected = np.array([[np.sum(weights * x * np.log(x / y)) for y in p] for x in p])
    assert divergence.matrix(terms, terms) == pytest.approx(expected, abs=1e-12)
    assert divergence.between(terms, terms[::-1]) == pytest.approx(expected[terms, terms[::-1]], abs=1e-12)


def test_a_profile_is_a_smoothed_row_of_shares():
    counts = sparse.csr_array([[3, 1, 0], [0, 2, 2], [0, 0, 9]])
    profiles = Profiles.from_counts(np.arange(3), np.arange(3), counts, np.array([0, 1]), 0.2)
    background = np.array([3, 3, 2]) / 8
    assert profiles.of(np.array([0, 2])) == pytest.approx(
        0.8 * np.array([[0.75, 0.25, 0], [0, 0, 1]]) + 0.2 * background
    )


@given(seeds, st.integers(1, 150))
def test_path_lengths_equal_scipys(seed, nodes):
    random = np.random.default_rng(seed)
    graph, concepts = random_graph(random, nodes, nodes), random.permutation(nodes)[: nodes // 2 + 5]
    expected = shortest_path(graph, unweighted=True)[np.ix_(concepts, concepts)].clip(max=NO_PATH)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(distances, "SOURCES_AT_ONCE", 64)
        assert np.array_equal(steps_between(graph, concepts), expected)


def test_each_measure_is_a_distance():
    assert distance_by_steps("path", 2)[[0, 1, 2, NO_PATH]] == pytest.approx([0, 0.632121, 0.864665, 1])
    assert distance_by_steps("reachable", 2)[[0, 1, 2, 3, NO_PATH]].tolist() == [0, 0, 0, 1, 1]
    assert distance_by_steps("reachable", 999)[[3, NO_PATH]].tolist() == [0, 1]
