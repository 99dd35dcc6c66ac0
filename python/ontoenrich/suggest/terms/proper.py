"""Proper names, and whether an ontology lists such things as concepts or would take them as individuals."""

import numpy as np

from ontoenrich.suggest.terms.candidates import Candidates, Survey
from ontoenrich.suggest.terms.learning import prior_scores
from ontoenrich.suggest.terms.phrases import Floats, Mask

NAMES_LOOKED_AT = 300
PEERS = 5
# Ontologies seldom list their individuals, so there is nothing to learn these from.
INDIVIDUAL = {
    "bias": -3.5,
    "spread": 0.5,
    "whole": 1.5,
    "same left": -1.5,
    "same right": -1.5,
    "among concepts": 1.0,
    "abbreviated": 0.3,
    "rarity": 0.15,
    "one word": -0.5,
    "short": -1.0,
    "capitals": -0.5,
    "by number": -2.0,
    "empty head": -3.0,
    "nearest names": 0.6,
}


def is_proper(survey: Survey) -> Mask:
    """A capital head, which an acronym has anyway: "messenger RNA" names a class."""
    signals = survey.signals
    common = (signals["capitals"] > 0.5) & ~signals["one word"]
    return np.asarray((signals["proper"] > 0.75) & ~common)


def prominent_names(survey: Survey) -> list[int]:
    names = np.flatnonzero(is_proper(survey) & (survey.concept < 0))
    order = np.argsort(-prior_scores(survey.signals, INDIVIDUAL)[names], kind="stable")
    return list(names[order[:NAMES_LOOKED_AT]].tolist())


def individuals(candidates: Candidates) -> Mask:
    """The proper names, but for those whose nearest concepts in the corpus are proper names too."""
    proper = is_proper(candidates.survey)[candidates.phrase]
    known, names = np.flatnonzero(candidates.concept >= 0), np.flatnonzero(proper)
    if np.count_nonzero(proper[known]) < 2:
        return proper
    vectors = candidates.meanings.vectors
    similarity = (vectors[names] @ vectors[known].T).round(3)
    peers = np.argsort(-similarity, axis=1, kind="stable")[:, :PEERS]
    alike = proper[known][peers] & (
        np.take_along_axis(similarity, peers, 1) >= np.median(similarity.max(axis=1)) * 0.8
    )
    proper[names[alike.sum(axis=1) >= 2]] = False
    return proper


def individual_scores(candidates: Candidates) -> Floats:
    return prior_scores(candidates.examples.signals, INDIVIDUAL)
