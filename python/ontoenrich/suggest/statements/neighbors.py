"""Neighbor sets: the terms that the corpus keeps close to each concept, and that mean something related."""

import numpy as np
from scipy.special import expit

from ontoenrich.model.run import Neighbor
from ontoenrich.suggest.encoder import Encoder
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.statements.association import Association, Floats, association, surprise
from ontoenrich.suggest.statements.clauses import clauses
from ontoenrich.suggest.statements.hypernyms import STRICT, coordinations, hypernym_statements
from ontoenrich.suggest.statements.meanings import Meanings
from ontoenrich.suggest.statements.rates import closeness_of

PER_CONCEPT = 5
LEAST_LOG_ODDS = 0.0


def find_neighbors(reading: Reading, encoder: Encoder) -> list[Neighbor]:
    """Up to five neighbors for each concept; the surest pairs come first."""
    pairs, corpus, terms = association(reading), reading.corpus, reading.terms
    concepts = reading.ontology.current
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
    chance = surprise(pairs.together, pairs.expected(pairs.first, pairs.second))
    stated = [(clause.subject, clause.object) for clause in clauses(reading) if clause.predicate.relational]
    stated += [(one.child, one.parent) for one in hypernym_statements(reading) if one.strength >= STRICT]
    stated += [(one.first, one.second) for one in coordinations(reading)]
    place, met = pairs.find(*np.array(stated, np.int64).reshape(-1, 2).T)
    odds = (
        -3.6
        + 0.9 * np.log1p(chance)
        + 0.5 * np.log(pairs.documents)
        + 0.7 * np.log1p(np.bincount(place[met], minlength=len(chance)))
        + 1.0 * np.log(reading.termhood[pairs.second] + 0.01)
    )
    candidates = np.flatnonzero((chance > 0) & (pairs.first < len(reading.ontology.current)))
    similarity = Meanings(reading, encoder).similarity(pairs.first[candidates], pairs.second[candidates])
    result = np.full(len(odds), -np.inf)
    result[candidates] = odds[candidates] + 4 * similarity
    return result
