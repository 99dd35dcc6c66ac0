"""The learned part: a prior from many ontologies, tuned to one, with confidences from held-out concepts."""

import functools
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ontoenrich.model.run import HeldOut
from ontoenrich.suggest import learning
from ontoenrich.suggest.placement.bags import Numbers, Scores
from ontoenrich.suggest.placement.features import Described
from ontoenrich.suggest.placement.network import Examples, Network, softmax

PRIOR_FILE = Path(__file__).with_name("prior.json")
PARENTS = 10
EPOCHS, RATE = 3, 0.003
FULL_RATE_FROM = 400  # Fewer examples move the prior less.
FEWEST_TESTED, MOST_TESTED = 150, 800
CALIBRATION_PULL = 8.0


@dataclass
class Prior:
    """`benchmarks/placement.py --train` writes it."""

    mean: Scores
    scale: Scores
    network: Network
    calibration: dict[str, float]

    def examples(self, described: Described, parents: list[Numbers] | None = None) -> Examples:
        """Standardises the features in place."""
        candidates, features = described
        features -= self.mean
        features /= self.scale
        true = np.zeros(candidates.shape, np.bool_)
        for row, own in enumerate(parents or []):
            true[row] = (candidates[row, :, None] == own).any(axis=1)
        return Examples(features, true, candidates >= 0)


@functools.cache
def shipped_prior() -> Prior:
    stored = json.loads(PRIOR_FILE.read_bytes())
    mean, scale, *layers = (
        np.array(stored[k], np.float32) for k in ("mean", "scale", "inner", "bias", "outer")
    )
    return Prior(mean, scale, Network(*layers), stored["calibration"])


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
        confidence = learning.probability(learning.prior_scores(signals, self.calibration))
        return order, np.minimum.accumulate(confidence.reshape(order.shape), axis=1).astype(np.float32)


def calibrated(
    scores: Scores, tested: Examples, start: dict[str, float], pull: float
) -> tuple[dict[str, float], HeldOut]:
    """Weights that turn scores into probabilities, and how often the scores were right."""
    order, signals = best_first(scores, tested.used)
    true, used = (np.take_along_axis(flags, order, axis=1) for flags in (tested.true, tested.used))
    weights = learning.fit(
        learning.Examples(signals, true.ravel(), used.ravel().astype(np.float64)), start, pull
    )
    shares = true[:, 0].mean(), true[:, :5].any(axis=1).mean()
    return weights, HeldOut(len(true), *(round(float(share), 3) for share in shares))


def best_first(scores: Scores, used: np.typing.NDArray[np.bool_]) -> tuple[Numbers, learning.Signals]:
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
