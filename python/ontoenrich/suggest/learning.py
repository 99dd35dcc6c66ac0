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
RANKER_STRENGTH = 120.0  # A corpus's phrases are many, but far from independent.
NEWTON_STEPS = 8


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


def fit(
    examples: Examples,
    prior: Mapping[str, float],
    strength: float = PRIOR_STRENGTH,
    bias_strength: float = 0.5,
) -> dict[str, float]:
    """Logistic regression whose weights leave the prior only as far as the examples demand."""
    names = [*examples.signals, BIAS]
    rows, start = examples.matrix(), np.array([prior.get(name, 0.0) for name in names])
    pull = np.append(np.full(len(names) - 1, strength), bias_strength)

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
        weights, gain, best = weights - step, best - tried, tried
        if gain < 1e-3:
            break
    # Rounding hides the last bits, which differ with the number of threads.
    return dict(zip(names, weights.round(4).tolist(), strict=True))


def learned_scores(
    examples: Examples, prior: Mapping[str, float], fixed: Mapping[str, float] | None = None
) -> Floats:
    """Log-odds. The `fixed` signals are fitted so that they take their share, and then get these weights."""
    return prior_scores(examples.signals, {**fit(examples, prior, RANKER_STRENGTH), **(fixed or {})})


def after_verdicts(signals: Signals, prior: Mapping[str, float], verdicts: NDArray[np.intp]) -> Floats:
    """Log-odds that a curator takes each row, given those taken (1) and turned down (-1) so far."""
    decided = verdicts != 0
    used = {name: values[decided] for name, values in signals.items() if name in prior}
    examples = Examples(used, verdicts[decided] > 0, np.ones(np.count_nonzero(decided)))
    return prior_scores(signals, fit(examples, prior, bias_strength=PRIOR_STRENGTH / 4))


def standardised(values: Floats) -> Floats:
    """Comparable between encoders, whose similarities have different ranges."""
    if not values.size:
        return values
    return np.asarray((values - values.mean()) / (values.std() + 1e-3)).round(3)
