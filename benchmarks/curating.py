"""The placer's last steps: which terms are worth adding, and what a curator would take."""

import numpy as np

from boosting import as_trees, fitted
from cases import OTHER_DOCUMENTS
from folds import COMMAND, each_fold, fold_of, pooled, regression, use_weights
from ontoenrich.ranking.logistic import BIAS, Examples, Logistic, log_odds
from ontoenrich.ranking.trees import Trees
from ontoenrich.suggest.placement import chances, worth
from verdicts import verdicts_of

VERDICT_STRENGTH = 1.0
# Curators also take a parent that is true but not the nearest. Half of that leniency is kept, and only in a
# young ontology: more fills the first page with easy links that the ontology's makers would not have chosen.
LENIENCY = 0.5
NOT_LEARNED = "preferred"  # The curator's own decisions, of which the cases have none.
# The number of trees, and LightGBM's settings.
BOOSTING = {
    worth.MEMBERSHIP: (300, {"max_depth": 5, "learning_rate": 0.1, "min_data_in_leaf": 200}),
    worth.TABLE: (300, {"max_depth": 4, "learning_rate": 0.06, "min_data_in_leaf": 40}),
}
OF_THE_RUN = "concepts named", "best terms' similarity"
DIRECTIONS = dict.fromkeys(["confidence", "likeness", "resemblance", "like the leaves", "concepts named"], 1)
DIRECTIONS |= dict.fromkeys(["rank by confidence", "rank by likeness", "rank by resemblance", "doubt"], -1)


def train_place_verdicts(offers, work):
    parts = []
    for case, offer in offers:
        use_weights(work, fold_of(case.source))
        known, is_right = verdicts_of(case.source), np.full(offer.options.candidates.shape, np.nan)
        for row, term in enumerate(case.terms):
            if verdict := known.get((case.kind, term.label)):
                parents = offer.options.candidates[row]
                is_right[row] = [verdict.parents.get(offer.labels[parent], np.nan) for parent in parents]
        of_option = offer.options.named()
        features = chances.verdict_features(of_option, chances.asserted_chances(offer.options))
        asked = ~np.isnan(is_right) & ~chances.is_barred(of_option)
        features = {name: values[asked] for name, values in features.items()}
        parts.append((fold_of(case.source), Examples(features, is_right[asked] > 0, np.ones(asked.sum()))))
    for left_out in each_fold(work):
        weights = regression(chances.VERDICT_TABLE, parts, left_out, VERDICT_STRENGTH).weights
        lenient = LENIENCY * (weights["young ontology"] + weights[BIAS])
        fixed = {"asserted": 1.0, "young ontology": lenient, BIAS: 0.0}
        Logistic(chances.VERDICT_TABLE, weights | fixed).save(COMMAND)


def train_membership(offers, work):
    """How many of a corpus's terms an ontology has differs widely, so each case starts from its own rate."""
    parts = []
    for case, offer in offers:
        if case.kind not in ("upper", *OTHER_DOCUMENTS):
            start = np.full(len(case.terms), log_odds(case.wanted.mean() + 0.01))
            parts.append(_part(case, offer, ~case.is_hidden, case.wanted, start))
    _boost(worth.MEMBERSHIP, parts, work, OF_THE_RUN)


def train_worth(offers, work):
    """A term that is offered as another name is right if the ontology has it."""
    parts = []
    for case, offer in offers:
        use_weights(work, fold_of(case.source))
        verdicts = [verdicts_of(case.source).get((case.kind, term.label)) for term in case.terms]
        wanted = ["known" if term.same_as else "take" for term in case.terms]
        is_right = np.array(
            [bool(one) and one.term == own for one, own in zip(verdicts, wanted, strict=True)]
        )
        asked = np.array(list(map(bool, verdicts)))
        start = Trees.shipped(worth.MEMBERSHIP).log_odds(offer.of_terms)
        parts.append(_part(case, offer, asked, is_right, start))
    _boost(worth.TABLE, parts, work)


def _part(case, offer, rows, positive, start):
    features = {name: values[rows] for name, values in (offer.of_terms | {"start": start}).items()}
    return fold_of(case.source), Examples(features, positive[rows], np.ones(rows.sum()))


def _boost(table, parts, work, unused=()):
    count, settings = BOOSTING[table]
    for left_out in each_fold(work):
        examples = pooled([part for fold, part in parts if fold != left_out])
        start = examples.features.pop("start")
        features = {
            name: own for name, own in examples.features.items() if name not in (NOT_LEARNED, *unused)
        }
        booster = fitted(features, examples.positive, start, count, DIRECTIONS, **settings)
        as_trees(table, features, booster).save(COMMAND)
