"""Logistic regression with a Gaussian prior: weights leave their start only as far as examples demand."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ontoenrich.ranking import tables
from ontoenrich.ranking.features import Features, Floats, require

BIAS = "bias"
# The prior's precision, for a curator's verdicts and for a corpus's phrases, which are far from independent.
VERDICT_STRENGTH, PHRASE_STRENGTH = 12.0, 120.0
BIAS_STRENGTH, VERDICT_BIAS_STRENGTH = 0.5, 3.0
NEWTON_STEPS = 8
LEAST_CHANCE = 0.002
Float = TypeVar("Float", bound=np.floating)


@dataclass
class Examples:
    """Rows that are not `positive` are mostly wrong. A row of `weight` 0 only gets a score."""

    features: Features
    positive: NDArray[np.bool_]
    weight: Floats

    def matrix(self) -> Floats:
        return np.array([*self.features.values(), np.ones(len(self.weight))], np.float64).T


def probability(log_odds: NDArray[Float]) -> NDArray[Float]:
    return np.asarray(0.5 + 0.5 * np.tanh(log_odds / 2))


def log_odds(chance: NDArray[np.floating]) -> Floats:
    clipped = np.clip(chance, LEAST_CHANCE, 1 - LEAST_CHANCE)
    return np.asarray(np.log(clipped / (1 - clipped)))


@dataclass(frozen=True)
class Logistic:
    """`weights` are by feature, with the intercept under BIAS."""

    name: str
    weights: Mapping[str, float]

    @classmethod
    def shipped(cls, name: str) -> "Logistic":
        return cls(name, tables.load(name)["weights"])

    def save(self, made_by: str) -> None:
        weights = {name: round(weight, 2) + 0.0 for name, weight in self.weights.items()}
        tables.save(self.name, {"weights": weights}, made_by)

    @property
    def names(self) -> list[str]:
        return [name for name in self.weights if name != BIAS]

    def chosen(self, features: Features) -> Features:
        """Those that have a weight. A weight without its feature is refused."""
        require(self.name, self.names, features, "feature")
        return {name: features[name] for name in self.names}

    def log_odds(self, features: Features) -> Floats:
        terms = (self.weights[name] * values for name, values in self.chosen(features).items())
        return np.asarray(sum(terms) + self.weights[BIAS])

    def fitted(self, examples: Examples, strength: float, bias_strength: float = BIAS_STRENGTH) -> "Logistic":
        """Newton's method, from these weights. The examples must have just their features."""
        require(self.name, examples.features, self.weights, "weight")
        require(self.name, self.names, examples.features, "feature")
        names = [*examples.features, BIAS]
        rows, start = examples.matrix(), np.array([self.weights[name] for name in names])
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
        return Logistic(self.name, dict(zip(names, weights.round(4).tolist(), strict=True)))

    def tuned(
        self, examples: Examples, fixed: Mapping[str, float], strength: float = PHRASE_STRENGTH
    ) -> "Logistic":
        """To one ontology. The `fixed` features are fitted too, and then get the given weights."""
        require(self.name, fixed, self.weights, "weight")
        return Logistic(self.name, {**self.fitted(examples, strength).weights, **fixed})

    def after_verdicts(self, features: Features, verdicts: NDArray[np.intp]) -> Floats:
        """Log-odds that a curator takes each row, given those taken (1) and turned down (-1) so far."""
        decided = verdicts != 0
        rows = {name: values[decided] for name, values in self.chosen(features).items()}
        examples = Examples(rows, verdicts[decided] > 0, np.ones(np.count_nonzero(decided)))
        return self.fitted(examples, VERDICT_STRENGTH, VERDICT_BIAS_STRENGTH).log_odds(features)
