"""Ranking the concepts as parents: a network trained on many ontologies, and tuned to a large one."""

import numpy as np
from numpy.typing import NDArray

from ontoenrich.model.run import HeldOut
from ontoenrich.ranking import logistic
from ontoenrich.ranking.features import Described, Features
from ontoenrich.ranking.logistic import Logistic
from ontoenrich.ranking.network import Examples, Model, Network, softmax
from ontoenrich.ranking.similarity import Numbers, Scores
from ontoenrich.shards.threads import side_by_side
from ontoenrich.suggest.placement.options import HANDED_ON, RANKED

TABLE = "parents"
SHORTLIST = 10
EPOCHS, RATE = 3, 0.005
# A small ontology's own leaves have siblings, and new terms mostly do not: tuning on them would mislead.
FEWEST_TUNED, FULL_RATE_FROM = 150, 400
FEWEST_TESTED, MOST_TESTED = 150, 800
CALIBRATION_PULL = 8.0
SCORE_SCALE = 4
SHARE_BOUNDS = 1e-5, 0.995


def true_slots(described: Described, parents: list[Numbers]) -> NDArray[np.bool_]:
    return np.array(
        [(row[:, None] == own).any(axis=1) for row, own in zip(described.candidates, parents, strict=True)]
    )


class Ranker:
    """Two networks each learn without half of the first `typical` examples, and are tested on that half."""

    def __init__(self, prior: Model, examples: Examples | None = None, typical: int = 0) -> None:
        self._prior, self._networks = prior, [prior.network]
        self._calibration = Logistic(TABLE, prior.calibration)
        self.held_out: HeldOut | None = None
        if examples is None:
            return
        count = len(examples.true)
        tested = examples[: min(max(typical, FEWEST_TESTED), MOST_TESTED)]
        if count < FEWEST_TUNED:
            _, self.held_out = calibrated(prior.network.scores(tested.features), tested, self._calibration)
            return
        halves = [np.arange(half, len(tested.true), 2) for half in (0, 1)]
        rate = RATE * min(count / FULL_RATE_FROM, 1)

        def train(half: int) -> Network:
            return prior.network.trained(examples, np.setdiff1d(np.arange(count), halves[half]), EPOCHS, rate)

        self._networks = side_by_side(train, (0, 1))
        scores = np.zeros(tested.true.shape, np.float32)
        for network, rows in zip(self._networks, halves, strict=True):
            scores[rows] = network.scores(tested.features[rows])
        self._calibration, self.held_out = calibrated(scores, tested, self._calibration)

    def shortlist(self, described: Described, count: int = SHORTLIST) -> Described:
        """Each term's best candidates, with what the choice of a place needs to know of them."""
        handed_on = described.columns(HANDED_ON)
        examples = self._prior.examples(described)
        scores = np.mean([network.scores(examples.features) for network in self._networks], axis=0)
        order, signals = best_first(scores, examples.used, count)
        odds = self._calibration.log_odds(signals).reshape(order.shape)
        ranked = np.stack([odds, np.take_along_axis(scores, order, 1)], axis=2, dtype=np.float32)
        features = np.concatenate([np.take_along_axis(handed_on, order[..., None], 1), ranked], axis=2)
        return Described(np.take_along_axis(described.candidates, order, 1), features, [*HANDED_ON, *RANKED])


def calibrated(
    scores: Scores, tested: Examples, start: Logistic, pull: float = CALIBRATION_PULL
) -> tuple[Logistic, HeldOut]:
    """Platt scaling of the scores, and how often the scores were right."""
    order, signals = best_first(scores, tested.used)
    true, used = (np.take_along_axis(flags, order, axis=1) for flags in (tested.true, tested.used))
    weights = start.fitted(logistic.Examples(signals, true.ravel(), used.ravel().astype(np.float64)), pull)
    shares = true[:, 0].mean(), true[:, :5].any(axis=1).mean()
    return weights, HeldOut(len(true), *(round(float(share), 3) for share in shares))


def best_first(scores: Scores, used: NDArray[np.bool_], count: int = SHORTLIST) -> tuple[Numbers, Features]:
    """The best slots, and what their confidence is read from."""
    shares = softmax(scores, used)
    order = np.argsort(-np.where(used, scores, -np.inf), axis=1, kind="stable")[:, :count]
    share = np.take_along_axis(shares, order, axis=1).clip(*SHARE_BOUNDS).ravel()
    odds, is_first = np.log(share / (1 - share)), np.arange(len(share)) % order.shape[1] == 0
    # A share is relative. The score itself tells a good candidate from the best of a poor lot.
    score = np.take_along_axis(scores, order, axis=1).ravel() / SCORE_SCALE
    return order, {
        "first": is_first,
        "odds of the first": odds * is_first,
        "score of the first": score * is_first,
        "odds of another": odds * ~is_first,
        "score of another": score * ~is_first,
    }
