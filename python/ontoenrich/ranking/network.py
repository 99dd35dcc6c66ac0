"""Listwise learning to rank (ListNet): a small network, trained with a softmax over candidates."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
BATCH = 32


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
        inner = normal((features, hidden), np.float32) * np.float32(0.3 / features**0.5)
        return cls(inner, np.zeros(hidden, np.float32), normal(hidden, np.float32) * np.float32(0.1))

    def _hidden(self, features: Floats) -> Floats:
        hidden: Floats = features.reshape(-1, features.shape[-1]) @ self.inner
        hidden += self.bias
        return np.maximum(hidden, 0, out=hidden)

    def scores(self, features: Floats) -> Floats:
        return (self._hidden(features) @ self.outer).reshape(features.shape[:-1])

    def gradients(self, batch: Examples) -> list[Floats]:
        """Of minus the log of the probability that the true candidates get together."""
        hidden = self._hidden(batch.features)
        scores = (hidden @ self.outer).reshape(batch.true.shape)
        error = (softmax(scores, batch.used) - softmax(scores, batch.true)).ravel() / np.float32(len(scores))
        back = (hidden > 0) * error[:, None]
        inner = batch.features.reshape(len(error), -1).T @ back * self.outer
        return [inner, back.sum(axis=0) * self.outer, error @ hidden]

    def trained(self, examples: Examples, rows: NDArray[np.integer], epochs: int, rate: float) -> "Network":
        """A copy after Adam steps on these rows, of a size that falls to zero."""
        parameters = [self.inner.copy(), self.bias.copy(), self.outer.copy()]
        network = Network(*parameters)
        rng, usable = np.random.default_rng(0), rows[examples.true[rows].any(axis=1)]
        order = np.concatenate([rng.permutation(usable) for _ in range(epochs)])
        means, squares = ([np.zeros_like(parameter) for parameter in parameters] for _ in range(2))
        for step, start in enumerate(range(0, len(order), BATCH), 1):
            gradients = network.gradients(examples[order[start : start + BATCH]])
            size = rate * (1 - start / len(order)) * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
            for parameter, gradient, mean, square in zip(parameters, gradients, means, squares, strict=True):
                mean += 0.1 * (gradient - mean)
                square += 0.01 * (gradient**2 - square)
                parameter -= size * mean / (np.sqrt(square) + 1e-6)
        return network
