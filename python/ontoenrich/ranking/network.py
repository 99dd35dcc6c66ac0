"""A small neural network that scores candidates: against each other (ListNet), or each on its own."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ontoenrich.ranking import tables
from ontoenrich.ranking.features import Described, require
from ontoenrich.ranking.logistic import probability

Floats = NDArray[np.float32]
BATCH = 32
LEAST_SCALE = np.float32(0.03)
MEAN_RATE, SQUARE_RATE = 0.1, 0.01  # Adam's 1 - β1 and 1 - β2.
INNER_SCALE, OUTER_SCALE = 0.3, 0.1  # Of the first, random weights.


@dataclass
class Examples:
    """Arrays over (query, candidate): standardised features, which are true, and which slots are used."""

    features: Floats
    true: NDArray[np.bool_]
    used: NDArray[np.bool_]

    def __getitem__(self, rows: NDArray[np.integer] | slice) -> "Examples":
        return Examples(self.features[rows], self.true[rows], self.used[rows])


def softmax(scores: Floats, used: NDArray[np.bool_]) -> Floats:
    scores = np.where(used, scores, np.float32(-1e4))
    weights = np.exp(scores - scores.max(axis=1, keepdims=True))
    shares: Floats = weights / weights.sum(axis=1, keepdims=True)
    return shares


@dataclass
class Network:
    """One hidden layer."""

    inner: Floats
    bias: Floats
    outer: Floats

    @classmethod
    def random(cls, features: int, hidden: int, seed: int) -> "Network":
        normal = np.random.default_rng(seed).standard_normal
        inner = normal((features, hidden), np.float32) * np.float32(INNER_SCALE / features**0.5)
        return cls(inner, np.zeros(hidden, np.float32), normal(hidden, np.float32) * np.float32(OUTER_SCALE))

    def _hidden(self, features: Floats) -> Floats:
        hidden: Floats = features.reshape(-1, features.shape[-1]) @ self.inner
        hidden += self.bias
        return np.maximum(hidden, 0, out=hidden)

    def scores(self, features: Floats) -> Floats:
        return (self._hidden(features) @ self.outer).reshape(features.shape[:-1])

    def gradients(self, batch: Examples, listwise: bool = True) -> list[Floats]:
        """Of the log loss: of the true candidates together in a softmax, or else of each candidate."""
        hidden = self._hidden(batch.features)
        scores = (hidden @ self.outer).reshape(batch.true.shape)
        if listwise:
            error = softmax(scores, batch.used) - softmax(scores, batch.true)
        else:
            error = (probability(scores) - batch.true) * batch.used
        error = error.ravel() / np.float32(len(scores))
        back = (hidden > 0) * error[:, None]
        inner = batch.features.reshape(len(error), -1).T @ back * self.outer
        return [inner, back.sum(axis=0) * self.outer, error @ hidden]

    def trained(
        self,
        examples: Examples,
        rows: NDArray[np.integer],
        epochs: int,
        rate: float,
        listwise: bool = True,
        decay: float = 0.0,
    ) -> "Network":
        """A copy after AdamW steps on these rows, of a size that falls to zero."""
        parameters = [self.inner.copy(), self.bias.copy(), self.outer.copy()]
        network = Network(*parameters)
        rng, usable = np.random.default_rng(0), rows[examples.true[rows].any(axis=1) | (not listwise)]
        order = np.concatenate([rng.permutation(usable) for _ in range(epochs)])
        means, squares = ([np.zeros_like(parameter) for parameter in parameters] for _ in range(2))
        for step, start in enumerate(range(0, len(order), BATCH), 1):
            gradients = network.gradients(examples[order[start : start + BATCH]], listwise)
            size = (
                rate
                * (1 - start / len(order))
                * (1 - (1 - SQUARE_RATE) ** step) ** 0.5
                / (1 - (1 - MEAN_RATE) ** step)
            )
            for parameter, gradient, mean, square in zip(parameters, gradients, means, squares, strict=True):
                mean += MEAN_RATE * (gradient - mean)
                square += SQUARE_RATE * (gradient**2 - square)
                parameter -= size * (mean / (np.sqrt(square) + 1e-6) + decay * parameter)
        return network


@dataclass
class Model:
    """A network with the names of its features, how to standardise them, and any weights for its output."""

    table: str
    names: list[str]
    mean: Floats
    scale: Floats
    network: Network
    calibration: dict[str, float] = field(default_factory=dict)

    @classmethod
    def untrained(cls, table: str, sample: Described, hidden: int) -> "Model":
        rows = sample.features[sample.candidates >= 0].astype(np.float32)
        network = Network.random(len(sample.names), hidden, 0)
        return cls(table, sample.names, rows.mean(axis=0), rows.std(axis=0) + LEAST_SCALE, network)

    @classmethod
    def shipped(cls, table: str) -> "Model":
        stored = tables.load(table)
        rows = stored["features"].values()
        mean, scale, inner = (
            np.array([row[k] for row in rows], np.float32) for k in ("mean", "scale", "inner")
        )
        network = Network(inner, np.array(stored["bias"], np.float32), np.array(stored["outer"], np.float32))
        return cls(table, list(stored["features"]), mean, scale, network, stored["calibration"])

    def save(self, made_by: str) -> None:
        arrays = self.mean, self.scale, *vars(self.network).values()
        mean, scale, inner, bias, outer = (values.astype(float).round(4).tolist() for values in arrays)
        rows = zip(self.names, mean, scale, inner, strict=True)
        features = {name: {"mean": m, "scale": s, "inner": weights} for name, m, s, weights in rows}
        stored = {"calibration": self.calibration, "bias": bias, "outer": outer, "features": features}
        tables.save(self.table, stored, made_by)

    def examples(self, described: Described, true: NDArray[np.bool_] | None = None) -> Examples:
        """Standardises the features in place."""
        candidates, features, names = described
        if names != self.names:
            require(self.table, names, self.names, "weight")
            require(self.table, self.names, names, "feature")
            features = described.columns(self.names)
        features -= self.mean
        features /= self.scale
        return Examples(
            features, np.zeros(candidates.shape, np.bool_) if true is None else true, candidates >= 0
        )

    def probabilities(self, described: Described) -> Floats:
        """Of a network that scores each candidate on its own; 0 in unused slots."""
        examples = self.examples(described._replace(features=described.features.copy()))
        return np.asarray(probability(self.network.scores(examples.features)) * examples.used)
