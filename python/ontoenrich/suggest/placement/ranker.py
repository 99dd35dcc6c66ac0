"""The learned part: a prior from many ontologies, tuned to one, with confidences from held-out concepts."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from ontoenrich.model.run import HeldOut
from ontoenrich.ranking import logistic, tables
from ontoenrich.ranking.features import Features, require
from ontoenrich.ranking.logistic import Logistic, probability
from ontoenrich.ranking.network import Examples, Network, softmax
from ontoenrich.ranking.similarity import Numbers, Scores
from ontoenrich.suggest.placement.features import Described

TABLE = "parents"
PARENTS = 10
EPOCHS, RATE = 3, 0.003
FULL_RATE_FROM = 400  # Fewer examples move the prior less.
FEWEST_TESTED, MOST_TESTED = 150, 800
CALIBRATION_PULL = 8.0


@dataclass
class Prior:
    """The network before it meets an ontology, with the names of its features and how to standardise them."""

    names: list[str]
    mean: Scores
    scale: Scores
    network: Network
    calibration: Logistic

    @classmethod
    def shipped(cls) -> "Prior":
        table = tables.load(TABLE)
        rows = table["features"].values()
        mean, scale, inner = (
            np.array([row[k] for row in rows], np.float32) for k in ("mean", "scale", "inner")
        )
        network = Network(inner, np.array(table["bias"], np.float32), np.array(table["outer"], np.float32))
        return cls(list(table["features"]), mean, scale, network, Logistic(TABLE, table["calibration"]))

    def save(self, made_by: str) -> None:
        mean, scale, inner, bias, outer = (
            values.astype(float).round(4).tolist()
            for values in (self.mean, self.scale, *vars(self.network).values())
        )
        rows = zip(self.names, mean, scale, inner, strict=True)
        features = {name: {"mean": m, "scale": s, "inner": weights} for name, m, s, weights in rows}
        table = {"calibration": self.calibration.weights, "bias": bias, "outer": outer, "features": features}
        tables.save(TABLE, table, made_by)

    def examples(self, described: Described, parents: list[Numbers] | None = None) -> Examples:
        """Standardises the features in place."""
        candidates, features, names = described
        if names != self.names:
            require(TABLE, names, self.names, "weight")
            require(TABLE, self.names, names, "feature")
            features = described.columns(self.names)
        features -= self.mean
        features /= self.scale
        true = np.zeros(candidates.shape, np.bool_)
        for row, own in enumerate(parents or []):
            true[row] = (candidates[row, :, None] == own).any(axis=1)
        return Examples(features, true, candidates >= 0)


class Ranker:
    """Two networks each learn without half of the first `typical` examples, and are tested on that half."""

    def __init__(self, prior: Prior, examples: Examples | None, typical: int = 0) -> None:
        self._networks, self.calibration = [prior.network], prior.calibration
        self.held_out: HeldOut | None = None
        if examples is None:
            return
        count = len(examples.true)
        tested = examples[: min(max(typical, FEWEST_TESTED), MOST_TESTED)]
        halves = [np.arange(half, len(tested.true), 2) for half in (0, 1)]
        rate = RATE * min(count / FULL_RATE_FROM, 1)

        def train(half: int) -> Network:
            return prior.network.trained(examples, np.setdiff1d(np.arange(count), halves[half]), EPOCHS, rate)

        with ThreadPoolExecutor(2) as pool:
            self._networks = list(pool.map(train, (0, 1)))
        scores = np.zeros(tested.true.shape, np.float32)
        for network, rows in zip(self._networks, halves, strict=True):
            scores[rows] = network.scores(tested.features[rows])
        self.calibration, self.held_out = calibrated(scores, tested, prior.calibration, CALIBRATION_PULL)

    def rank(self, examples: Examples) -> tuple[Numbers, Scores]:
        """For each term, the slots of its best candidates and the probability that each is a parent."""
        scores = np.mean([network.scores(examples.features) for network in self._networks], axis=0)
        order, signals = best_first(scores, examples.used)
        confidence = probability(self.calibration.log_odds(signals))
        return order, np.minimum.accumulate(confidence.reshape(order.shape), axis=1).astype(np.float32)


def calibrated(scores: Scores, tested: Examples, start: Logistic, pull: float) -> tuple[Logistic, HeldOut]:
    """Platt scaling of the scores, and how often the scores were right."""
    order, signals = best_first(scores, tested.used)
    true, used = (np.take_along_axis(flags, order, axis=1) for flags in (tested.true, tested.used))
    weights = start.fitted(logistic.Examples(signals, true.ravel(), used.ravel().astype(np.float64)), pull)
    shares = true[:, 0].mean(), true[:, :5].any(axis=1).mean()
    return weights, HeldOut(len(true), *(round(float(share), 3) for share in shares))


def best_first(scores: Scores, used: np.typing.NDArray[np.bool_]) -> tuple[Numbers, Features]:
    """The best slots, and what their confidence is read from."""
    shares = softmax(scores, used)
    order = np.argsort(-np.where(used, scores, -np.inf), axis=1, kind="stable")[:, :PARENTS]
    share = np.take_along_axis(shares, order, axis=1).clip(1e-5, 0.995).ravel()
    odds, is_first = np.log(share / (1 - share)), np.arange(len(share)) % PARENTS == 0
    # A share is relative. The score itself tells a good candidate from the best of a poor lot.
    score = np.take_along_axis(scores, order, axis=1).ravel() / 4
    return order, {
        "first": is_first,
        "odds of the first": odds * is_first,
        "score of the first": score * is_first,
        "odds of another": odds * ~is_first,
        "score of another": score * ~is_first,
    }
