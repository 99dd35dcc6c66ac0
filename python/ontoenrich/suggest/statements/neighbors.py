"""Neighbor sets: the terms that the corpus keeps close to each concept, and that mean something related."""

import numpy as np

from ontoenrich.corpus.arrays import Tag
from ontoenrich.model.run import Neighbor
from ontoenrich.suggest.encoder import Encoder
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.statements.association import Association, Floats, association
from ontoenrich.suggest.statements.clauses import clauses
from ontoenrich.suggest.statements.hypernyms import STRICT, coordinations, hypernym_statements
from ontoenrich.suggest.statements.meanings import Meanings
from ontoenrich.suggest.statements.rates import closeness_of

PER_CONCEPT = 5
LEAST_LOG_ODDS = -0.2


def find_neighbors(reading: Reading, encoder: Encoder) -> list[Neighbor]:
    """Up to five neighbors for each concept; the surest pairs come first."""
    pairs, corpus, terms = association(reading), reading.corpus, reading.terms
    concepts = reading.ontology.current
    if not len(pairs.code):
        return []
    odds = _log_odds(reading, encoder, pairs)
    likely = np.flatnonzero(odds >= LEAST_LOG_ODDS)
    room = [PER_CONCEPT] * len(concepts)
    chosen = []
    for pair in likely[np.argsort(-odds[likely], kind="stable")].tolist():
        one, other = int(pairs.first[pair]), int(pairs.second[pair])
        for concept, neighbor in (one, other), (other, one):
            if concept < len(concepts) and room[concept]:
                room[concept] -= 1
                chosen.append((pair, concept, neighbor))
    if not chosen:
        return []
    _, concept_numbers, neighbor_numbers = np.array(chosen).T
    closeness = closeness_of(reading, concept_numbers, neighbor_numbers).round(3).tolist()
    neighbors = []
    for (pair, concept, neighbor), close in zip(chosen, closeness, strict=True):
        marks = [(pairs.mentions.first[end[pair]], pairs.mentions.stop[end[pair]]) for end in pairs.example]
        evidence = corpus.evidence(corpus.sentence[marks[0][0]], marks)
        term = terms[neighbor]
        neighbors.append(
            Neighbor(
                concepts[concept].iri, term.label, close, term.iri, int(pairs.documents[pair]), [evidence]
            )
        )
    return neighbors


def _log_odds(reading: Reading, encoder: Encoder, pairs: Association) -> Floats:
    candidates = np.flatnonzero((pairs.surprise > 0) & (pairs.first < len(reading.ontology.current)))
    one, other = pairs.first[candidates], pairs.second[candidates]
    meanings = Meanings(reading, encoder)
    likeness = meanings.likeness(one, other)
    commonness = meanings.commonness()
    other_sense = meanings.other_sense(commonness)
    mentions = pairs.mentions
    proper = np.bincount(mentions.term, reading.corpus.tag[mentions.first] == Tag.PROPER) / np.maximum(
        np.bincount(mentions.term), 1
    )
    odds = np.full(len(pairs.code), -np.inf)
    odds[candidates] = (
        -2.6
        + 0.9 * np.log1p(pairs.surprise[candidates]) * np.where(pairs.together[candidates] > 1, 1, 0.55)
        + 0.5 * np.log(pairs.documents[candidates])
        + 1.0 * np.sqrt(np.minimum(_statements(reading, pairs)[candidates], 4))
        + 4.0 * np.minimum(likeness, 0.5)
        + 1.0 * np.log(reading.termhood[other] + 0.01)
        - 1.3 * commonness[one] * commonness[other]
        - 1.5 * (other_sense[one] + other_sense[other])
        - 1.5 * proper[one] * proper[other]  # Places and people are listed together for any reason.
    )
    return odds


def _statements(reading: Reading, pairs: Association) -> Floats:
    """How often a sentence relates each pair. A long list says less of any two of its items."""
    stated = [
        (one.subject, one.object, 3 * one.strength)
        for one in clauses(reading).found
        if one.predicate.relational
    ]
    stated += [
        (one.child, one.parent, 3 * one.strength)
        for one in hypernym_statements(reading)
        if one.strength >= STRICT
    ]
    stated += [(one.first, one.second, 1 / (one.items - 1)) for one in coordinations(reading)]
    first, second, weight = np.array(stated).reshape(-1, 3).T
    place, met = pairs.find(first.astype(np.int64), second.astype(np.int64))
    return np.bincount(place[met], weight[met], len(pairs.code)).astype(np.float64)
