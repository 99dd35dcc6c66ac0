"""The chance that a term is worth adding, given its use, what WordNet says and how well it fits in."""

from collections.abc import Sequence

import numpy as np

from ontoenrich.model.suggestions import NewConcept
from ontoenrich.ranking.features import Features
from ontoenrich.ranking.logistic import Logistic, log_odds, probability
from ontoenrich.suggest.placement.options import AVAILABLE, Placed

TABLE = "worth"
OF_TERM = (
    "term in WordNet",
    "term's head in WordNet",
    "term's category in the ontology",
    "ranker's best odds",
    "ranker's best score",
    "meaning: best concept",
    "stated kind: best concept",
    "stated kind: best new term",
    "WordNet kind: best concept",
    "WordNet kin: best concept",
    "WordNet at hand",
)
OF_ANY_CONCEPT = "listed together: best child", "WordNet synonym", "inside"


def rate(terms: Sequence[NewConcept], placed: Placed) -> None:
    """Give each term its "termhood". An individual keeps the confidence that it has."""
    odds = Logistic.shipped(TABLE).log_odds(worth_features(terms, placed))
    preferred = np.array([term.measures.get("preferred", 0.0) for term in terms])
    for term, chance in zip(terms, probability(odds + preferred).tolist(), strict=True):
        term.measures["termhood"] = term.confidence if term.individual else round(chance, 3)


def worth_features(terms: Sequence[NewConcept], placed: Placed) -> Features:
    of_option, termhood = placed.options.named(), np.array([term.confidence for term in terms])
    is_concept = (of_option["new term"] == 0) & (of_option["new branch"] == 0)
    is_likelier = of_option[AVAILABLE] > termhood[:, None]
    return {
        **{name: of_option[name][:, 0] for name in OF_TERM},
        **{f"{name}, of any concept": (of_option[name] * is_concept).max(axis=1) for name in OF_ANY_CONCEPT},
        "termhood": log_odds(termhood),
        "likeness": np.array([term.measures.get("likeness", 0.0) for term in terms]),
        "occurrences": np.log1p([term.measures.get("occurrences", 0) for term in terms]),
        "documents": np.log1p([term.documents for term in terms]),
        "abbreviated": np.array([bool(term.abbreviations) for term in terms]),
        "under a concept": log_odds((placed.chances * is_concept).max(axis=1)),
        "synonym of a likelier term": (of_option["WordNet synonym"] * is_likelier).max(axis=1),
    }
