"""How much a model's choice counts, learned from the controls.

The ranker's probabilities and the model's choice meet in a logarithmic opinion pool. Its weights are those of
a conditional logit, fitted with Gaussian priors.
"""

import math
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple, TypeVar

from ontoenrich.judging.cases import FEWEST_CONTROLS
from ontoenrich.judging.replies import DROPPING, Answers, Verdict
from ontoenrich.model.suggestions import NewConcept

Option = TypeVar("Option", bound=Hashable)
WEIGHT_BOUNDS = [(0.1, 2), (-5, 10), (0, 5)]
LEAST_CHANCE, MOST_CHANCE = 0.05, 0.95


class Weights(NamedTuple):
    """The power of the ranker's probabilities, the log-odds that a choice adds, and more if it is sure."""

    ranker: float
    choice: float
    sure: float


PRIOR, SPREAD = Weights(0.6, 0.5, 1.0), Weights(0.15, 2.5, 0.7)
UNLISTED, LEAST_UNLISTED = 60, 0.1  # What the ranker leaves over is shared by this many unlisted concepts.
LEAST_LOG_ODDS, LEAST_SHARE, LEAST_OF_UNAIDED = 1.5, 0.25, 0.6
MOST_MISTAKES = {"dropping": 0.25, "same": 0.1, "decoys": 0.25}


@dataclass(frozen=True, slots=True)
class Trust:
    """`aided` and `unaided` are the shares of the controls that the model and the ranker placed right."""

    controls: int
    aided: float
    unaided: float
    weights: Weights
    earned: bool
    may_drop: bool
    may_equate: dict[bool, bool]  # By whether the model is sure.
    may_check_claims: bool

    def pooled(self, prior: Mapping[Option, float], choice: Option, sure: bool) -> dict[Option, float]:
        """The probability of each option, the chosen one among them, likeliest first."""
        return dict(sorted(_pool(self.weights, prior, choice, sure)[0].items(), key=lambda pair: -pair[1]))


def measure_trust(answers: Answers) -> Trust:
    controls = [
        (case.term, case.held_out.parents, verdict or Verdict("maybe"))
        for case, verdict in answers.terms.items()
        if case.held_out
    ]

    def share(flags: list[bool]) -> float:
        return fmean(flags) if flags else 0.0

    # A control that the model would not place says nothing about the places that it does choose.
    placed = [(term, true, verdict) for term, true, verdict in controls if verdict.parent]
    weights = _fitted(placed)
    aided = share([verdict.parent in true for _, true, verdict in controls])
    unaided = share([bool(term.parents) and term.parents[0].iri in true for term, true, _ in controls])
    verdicts = [verdict for *_, verdict in controls]
    log_odds = weights.choice + weights.sure * share([verdict.sure for *_, verdict in placed])
    decoys = [
        support != "no" for claim, support in answers.claims.items() if support and not claim.suggestion
    ]
    return Trust(
        len(controls),
        aided,
        unaided,
        weights,
        earned=len(controls) >= FEWEST_CONTROLS
        and log_odds >= LEAST_LOG_ODDS
        and aided >= max(LEAST_SHARE, LEAST_OF_UNAIDED * unaided),
        may_drop=share([verdict.kind in DROPPING for verdict in verdicts]) <= MOST_MISTAKES["dropping"],
        may_equate={
            sure: share([isinstance(v.same_as, str) and v.sure >= sure for v in verdicts])
            <= MOST_MISTAKES["same"] * (1 + sure)
            for sure in (False, True)
        },
        may_check_claims=share(decoys) <= MOST_MISTAKES["decoys"],
    )


def _fitted(placed: list[tuple[NewConcept, list[str], Verdict]]) -> Weights:
    from scipy.optimize import minimize

    def loss(values: list[float]) -> float:
        total = sum(((v - m) / s) ** 2 / 2 for v, m, s in zip(values, PRIOR, SPREAD, strict=True))
        for term, true, verdict in placed:
            prior = {parent.iri: parent.confidence for parent in term.parents}
            listed, unlisted = _pool(Weights(*values), prior, verdict.parent or "", verdict.sure)
            total -= math.log(sum(listed.get(iri, 0.0) for iri in true) or unlisted)
        return total

    # Rounded, so that the last digits of the fit never reach the run.
    fit = minimize(loss, PRIOR, bounds=WEIGHT_BOUNDS)
    return Weights(*(round(float(value), 2) for value in fit.x))


def _pool(
    weights: Weights, prior: Mapping[Option, float], choice: Option, sure: bool
) -> tuple[dict[Option, float], float]:
    """The probabilities of the listed options, and of any one that is not listed."""
    left = max(1 - sum(prior.values()), LEAST_UNLISTED)
    floor = left / UNLISTED
    odds = {option: max(p, floor) ** weights.ranker for option, p in ({choice: 0.0} | dict(prior)).items()}
    odds[choice] *= math.exp(weights.choice + weights.sure * sure)
    unlisted = left**weights.ranker
    total = sum(odds.values()) + unlisted
    return {option: value / total for option, value in odds.items()}, unlisted / UNLISTED / total


def raised(probability: float, factor: float) -> float:
    """Bayes' rule on the odds."""
    bounded = min(max(probability, LEAST_CHANCE), MOST_CHANCE)
    return bounded * factor / (bounded * factor + 1 - bounded)
