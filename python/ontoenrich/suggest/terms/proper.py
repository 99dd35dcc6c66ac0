"""Proper names, and whether an ontology lists such things as concepts or would take them as individuals."""

import numpy as np

from ontoenrich.corpus.arrays import Floats, Mask
from ontoenrich.ranking.logistic import Logistic
from ontoenrich.ranking.similarity import highest
from ontoenrich.suggest.terms.candidates import Candidates
from ontoenrich.suggest.terms.survey import Survey

NAMES_LOOKED_AT, NEAREST_LABELS = 300, 5
LABELS_FOR_EACH = 50  # Of fewer labels, even the second nearest is far away.


def is_capitalised(survey: Survey) -> Mask:
    """Whether most of a phrase's occurrences are written as a name."""
    return np.asarray(survey.signals["proper"] > 0.5)


def is_proper(survey: Survey) -> Mask:
    """Whether a phrase is a proper name. A regression tells names from headings, acronyms and symbols."""
    return np.asarray(is_capitalised(survey) & (Logistic.shipped("names").log_odds(survey.signals) > 0))


def individual_odds(survey: Survey) -> Floats:
    """The log-odds that a curator takes a proper name."""
    return Logistic.shipped("name_verdicts").log_odds(survey.signals)


def prominent_names(survey: Survey) -> list[int]:
    names = np.flatnonzero(is_proper(survey) & (survey.concept < 0))
    order = np.argsort(-individual_odds(survey)[names], kind="stable")
    return list(names[order[:NAMES_LOOKED_AT]].tolist())


def individuals(candidates: Candidates, likely: Mask) -> Mask:
    """The proper names, but for the `likely` concepts of an ontology that lists such things itself."""
    proper = is_proper(candidates.survey)[candidates.phrase]
    # A place or a person that WordNet knows needs more than capitals nearby, as those of "Gaucher disease".
    famous = proper & candidates.examples.features["WordNet instance"]
    has_peers = _near_such_a_label(candidates, famous, famous) | _near_such_a_label(
        candidates, proper & ~famous, proper
    )
    return np.asarray(proper & ~(likely & has_peers))


def strange_names(candidates: Candidates) -> Mask:
    """Written with capitals, and unlike the concepts that are: "Happy Bank" in a thesaurus of countries."""
    capitalised = is_capitalised(candidates.survey)[candidates.phrase]
    return np.asarray(capitalised & ~_near_such_a_label(candidates, capitalised, capitalised))


def _near_such_a_label(candidates: Candidates, asked: Mask, such: Mask) -> Mask:
    """Those `asked` for which one of the nearest labels that the corpus uses is `such`."""
    labels, vectors = candidates.survey.is_label[candidates.phrase], candidates.meanings.vectors
    count = min(1 + int(labels.sum()) // LABELS_FOR_EACH, NEAREST_LABELS)
    near = asked.copy()
    near[asked] = np.append(such[labels], False)[highest(vectors[asked] @ vectors[labels].T, count)].any(
        axis=1
    )
    return near
