"""Proper names, and whether an ontology lists such things as concepts or would take them as individuals."""

import numpy as np

from ontoenrich.corpus.phrases import Floats, Mask
from ontoenrich.ranking.logistic import Logistic
from ontoenrich.suggest.terms.candidates import Candidates
from ontoenrich.suggest.terms.survey import Survey

NAMES_LOOKED_AT = 300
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
    "in a title": -3.0,
    "abbreviated": 0.3,
    "one word": -0.4,
    "ordinary words": -0.7,
    "symbol": -1.0,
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
    ordinary &= (signals["defined"] == 0) | (signals["proper"] < 1)  # "Deep Panda is a threat group"
    acronym = (signals["capitals"] > 0.5) & ~signals["one word"]
    return np.asarray((signals["proper"] > 0.75) & (signals["counted"] < 0.1) & ~ordinary & ~acronym)


def prominent_names(survey: Survey) -> list[int]:
    names = np.flatnonzero(is_proper(survey) & (survey.concept < 0))
    order = np.argsort(
        -Logistic("individuals", INDIVIDUAL).log_odds(survey.signals | {"nearest names": np.zeros(1)})[names],
        kind="stable",
    )
    return list(names[order[:NAMES_LOOKED_AT]].tolist())


def individuals(candidates: Candidates, likely: Mask) -> Mask:
    """The proper names, but for the `likely` concepts of an ontology that lists such things itself.

    Those are about as near to a named concept as named concepts are to each other, very near to any, or
    listed beside concepts twice.
    """
    proper = is_proper(candidates.survey)[candidates.phrase]
    alike = _like_concepts(candidates, proper)
    if not alike.any():
        return proper
    signals = candidates.examples.features
    belongs = alike | (signals["nearest name"] > 0.5) | (signals["beside concept"] > 1)
    return np.asarray(proper & ~(likely & belongs))


def strange_names(candidates: Candidates) -> Mask:
    """Written with capitals, and unlike the concepts that are: "Happy Bank" in a thesaurus of countries."""
    capitalised = candidates.examples.features["proper"] > 0.75
    return np.asarray(capitalised & ~_like_concepts(candidates, capitalised))


def _like_concepts(candidates: Candidates, among: Mask) -> Mask:
    labels = candidates.survey.is_label[candidates.phrase]
    named = candidates.meanings.vectors[among & labels]
    if len(named) < max(FEWEST_NAMED_CONCEPTS, labels.sum() / 50):
        return np.zeros(len(among), np.bool_)
    usual = np.median(np.sort(named @ named.T, axis=1)[:, -2])
    return np.asarray((candidates.meanings.vectors @ named.T).max(axis=1) >= 0.85 * usual)


def individual_scores(candidates: Candidates) -> Floats:
    return Logistic("individuals", INDIVIDUAL).log_odds(candidates.examples.features)
