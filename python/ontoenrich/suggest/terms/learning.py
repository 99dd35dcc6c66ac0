"""Learning from the user's ontology, starting from what holds for ontologies in general."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Signals = dict[str, NDArray[Any]]
Floats = NDArray[np.float64]

BIAS = "bias"
PRIOR_STRENGTH = 12.0
NEWTON_STEPS = 8
ENOUGH_FOR_TREES = 60
FOLDS = 3


@dataclass
class Examples:
    """Rows of signals. Those that are not `positive` are mostly wrong; a `weight` of 0 only gets a score."""

    signals: Signals
    positive: NDArray[np.bool_]
    weight: Floats

    def matrix(self) -> Floats:
        return np.array([*self.signals.values(), np.ones(len(self.weight))], np.float64).T


def probability(log_odds: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(log_odds / 2))


def prior_scores(signals: Signals, prior: Mapping[str, float]) -> Floats:
    return np.asarray(
        sum(prior.get(name, 0.0) * values for name, values in signals.items()) + prior.get(BIAS, 0.0)
    )


def fit(examples: Examples, prior: Mapping[str, float], strength: float = PRIOR_STRENGTH) -> dict[str, float]:
    """Logistic regression whose weights leave the prior only as far as the examples demand."""
    names = [*examples.signals, BIAS]
    rows, start = examples.matrix(), np.array([prior.get(name, 0.0) for name in names])
    pull = np.append(np.full(len(names) - 1, strength), 0.5)

    def loss(weights: Floats) -> float:
        scores = rows @ weights
        misfit = np.logaddexp(0, scores) - examples.positive * scores
        return float(examples.weight @ misfit + pull @ (weights - start) ** 2 / 2)

    weights, best = start, loss(start)
    for _ in range(NEWTON_STEPS):
        expected = probability(rows @ weights)
        slope = rows.T @ (examples.weight * (expected - examples.positive)) + pull * (weights - start)
        scaled = rows * np.sqrt(examples.weight * expected * (1 - expected))[:, None]
        step = np.linalg.solve(scaled.T @ scaled + np.diag(pull), slope)
        while (tried := loss(weights - step)) > best + 1e-6:
            step /= 2
        weights, best = weights - step, tried
    # Rounding hides the last bits, which differ with the number of threads.
    return dict(zip(names, weights.round(4).tolist(), strict=True))


def linear_scores(examples: Examples, prior: Mapping[str, float]) -> Floats:
    return prior_scores(examples.signals, fit(examples, prior))


def boosted_scores(examples: Examples, start: Floats, fold: NDArray[np.intp]) -> Floats:
    """Add small trees to the scores `start`. No row is scored by trees that saw its fold."""
    if np.count_nonzero(examples.positive & (examples.weight > 0)) < ENOUGH_FOR_TREES:
        return start
    import lightgbm

    settings = {
        "objective": "binary",
        "learning_rate": 0.08,
        "num_leaves": 8,
        "min_data_in_leaf": 20,
        "lambda_l2": 10,
        "feature_fraction": 0.4,
        "max_bin": 31,
        "num_threads": 1,
        "deterministic": True,
        "force_col_wise": True,
        "verbosity": -1,
    }
    rows, scores = np.column_stack([examples.matrix(), start]), start.copy()
    for held_out in range(FOLDS):
        held = fold % FOLDS == held_out
        seen = ~held & (examples.weight > 0)
        data = lightgbm.Dataset(
            rows[seen], examples.positive[seen], weight=examples.weight[seen], init_score=start[seen]
        )
        trees = lightgbm.train(settings, data, num_boost_round=60)
        scores[held] += trees.predict(rows[held], raw_score=True, num_threads=1)
    return scores


def standardised(values: Floats) -> Floats:
    """Comparable between encoders, whose similarities have different ranges."""
    if not values.size:
        return values
    return np.asarray((values - values.mean()) / (values.std() + 1e-3)).round(3)
