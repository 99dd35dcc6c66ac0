"""The chance that each of a term's options is its place."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ontoenrich.ranking.features import Described, Features, Floats
from ontoenrich.ranking.logistic import Logistic, log_odds, probability
from ontoenrich.ranking.network import Model
from ontoenrich.ranking.similarity import Scores
from ontoenrich.suggest.placement.options import RANKED
from ontoenrich.suggest.placement.wholes import is_barred, is_implausible

TABLE, BRANCH_TABLE, VERDICT_TABLE = "places", "branches", "place_verdicts"
# The ranker calibrates itself on a large ontology, so over these sizes its own chance gains this share.
CALIBRATED_FROM, RANKER_SHARE = (200, 1000), 0.8
USUAL_CATEGORY = 0.2  # The share of the concepts that are in a term's WordNet category.
AS_ROOT = 0.5  # Where nothing at hand fits, a curator may still want a parent of their own. Not fitted.
# An ontology asserts only some of the links that are true, so it teaches too little trust in the text.
STATED = "stated kind", "genus"


class Placed(NamedTuple):
    """Each term's options, and the chance that each is its place; for a new term, once that is accepted."""

    options: Described
    chances: Scores

    def among_terms(self) -> Iterator[tuple[int, int, float]]:
        """Each term with each of its options among the terms, both by position, and the chance."""
        candidates = self.options.candidates
        first = candidates[0, -1] - len(candidates)
        for child, slot in np.argwhere(candidates[:, :-1] >= first).tolist():
            yield child, int(candidates[child, slot] - first), float(self.chances[child, slot])


def weighed(options: Described) -> Placed:
    of_option, asserted = options.named(), asserted_chances(options)
    odds = Logistic.shipped(VERDICT_TABLE).log_odds(verdict_features(of_option, asserted))
    chances = probability(odds) * (options.candidates >= 0) * ~is_barred(of_option)
    chances[:, -1] = asserted[:, -1] * AS_ROOT
    return Placed(options, chances.astype(np.float32))


def asserted_chances(options: Described) -> Scores:
    """That the ontology's own makers would choose an option; and last, that they have none at hand."""
    of_option, if_any = options.named(), Model.shipped(TABLE).probabilities(options)
    branch = probability(Logistic.shipped(BRANCH_TABLE).log_odds(branch_features(of_option, if_any)))
    trust = RANKER_SHARE * _maturity(of_option) * (of_option["new term"] == 0)
    chances = (1 - trust) * if_any * (1 - branch[:, None]) + trust * probability(of_option[RANKED[0]])
    chances[:, -1] = branch
    return np.asarray(chances, np.float32)


def _maturity(of_option: Features) -> Floats:
    return np.asarray(np.interp(of_option["ontology's size"], np.log(CALIBRATED_FROM), (0, 1)))


def branch_features(of_option: Features, if_any: Scores) -> Features:
    """What tells that nothing at hand is above a term. `if_any` are its options' chances if something is."""
    of_term = {name: values[:, 0] for name, values in of_option.items()}
    category = of_term["term's category in the ontology"] - USUAL_CATEGORY
    named = [of_option[name].max(axis=1) for name in ("head", "stated kind", "genus")]
    return {
        "category": category * of_term["term's head in WordNet"],
        "ontology's size": of_term["ontology's size"],
        "named kind": np.max(named, axis=0),
        "best option": log_odds(if_any[:, :-1].max(axis=1)),
    }


def verdict_features(of_option: Features, asserted: Scores) -> Features:
    """What tells that a curator takes a parent."""
    return {
        "asserted": log_odds(asserted),
        "young ontology": 1 - _maturity(of_option),
        "implausible": is_implausible(of_option),
        **{name: of_option[name] for name in STATED},
    }
