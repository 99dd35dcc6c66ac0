"""Proper names, and whether an ontology lists such things as concepts or would take them as individuals."""

import numpy as np

from ontoenrich.suggest.terms.candidates import Candidates
from ontoenrich.suggest.terms.learning import prior_scores
from ontoenrich.suggest.terms.phrases import Floats, Mask
from ontoenrich.suggest.terms.survey import Survey

NAMES_LOOKED_AT = 300
PEERS = 4
FEWEST_NAMED_CONCEPTS = 3
# Ontologies seldom list their individuals, so there is nothing to learn these from.
INDIVIDUAL = {
    "bias": -3.0,
    "spread": 0.5,
    "one unit": -0.5,
    "whole": 1.5,
    "same left": -1.5,
    "same right": -2.0,
    "among concepts": 1.0,
    "in brackets": -2.0,
    "abbreviated": 0.3,
    "one word": -0.4,
    "short": -1.0,
    "capitals": -0.5,
    "by number": -2.0,
    "empty head": -3.0,
    "nearest names": 0.4,
}


def is_proper(survey: Survey) -> Mask:
    """Written with capitals throughout, and not counted or used as capitalised common nouns are."""
    signals = survey.signals
    # Ordinary words make a name only after the article: "the World Bank", but not "Privilege Escalation".
    ordinary = (signals["ordinary words"] > 0.99) & (signals["after article"] < 0.3)
    acronym = (signals["capitals"] > 0.5) & ~signals["one word"]
    return np.asarray((signals["proper"] > 0.75) & (signals["counted"] < 0.1) & ~ordinary & ~acronym)


def prominent_names(survey: Survey) -> list[int]:
    names = np.flatnonzero(is_proper(survey) & (survey.concept < 0))
    order = np.argsort(-prior_scores(survey.signals, INDIVIDUAL)[names], kind="stable")
    return list(names[order[:NAMES_LOOKED_AT]].tolist())


def individuals(candidates: Candidates, likely: Mask) -> Mask:
    """The proper names, but for the `likely` concepts whose nearest concepts in the corpus are named too."""
    proper = is_proper(candidates.survey)[candidates.phrase]
    known = np.flatnonzero(candidates.survey.is_label[candidates.phrase])
    if np.count_nonzero(proper[known]) < FEWEST_NAMED_CONCEPTS:
        return proper
    names, vectors = np.flatnonzero(proper & likely), candidates.meanings.vectors
    peers = np.argsort(-(vectors[names] @ vectors[known].T).round(3), axis=1, kind="stable")[:, :PEERS]
    proper[names[proper[known][peers].any(axis=1)]] = False
    return proper


def individual_scores(candidates: Candidates) -> Floats:
    return prior_scores(candidates.examples.signals, INDIVIDUAL)
