"""Neighbor sets: the terms that the corpus keeps close to each concept, and that mean something related."""

import functools

import numpy as np

from ontoenrich.corpus.arrays import Tag
from ontoenrich.corpus.matching import term_key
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
    """Up to five neighbors for each concept, none above or below it. The surest pairs come first."""
    pairs, corpus, terms = association(reading), reading.corpus, reading.terms
    concepts = reading.ontology.current
    if not len(pairs.code):
        return []
    odds = _log_odds(reading, encoder, pairs)
    likely = np.flatnonzero(odds >= LEAST_LOG_ODDS)
    above = functools.cache(lambda concept: reading.ontology.ancestors([concepts[concept].iri]))
    room = [PER_CONCEPT] * len(concepts)
    chosen = []
    for pair in likely[np.argsort(-odds[likely], kind="stable")].tolist():
        one, other = int(pairs.first[pair]), int(pairs.second[pair])
        if other < len(concepts) and (concepts[other].iri in above(one) or concepts[one].iri in above(other)):
            continue
        if other >= len(concepts) and _one_holds_the_other(reading, one, other):
            continue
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


def _one_holds_the_other(reading: Reading, *terms: int) -> bool:
    """Then a new term is a kind of the concept, or a piece of its name."""
    keys = (term_key(reading.terms[term].label, reading.corpus.language) for term in terms)
    shorter, longer = sorted(keys, key=len)
    return f" {shorter} " in f" {longer} "


def _log_odds(reading: Reading, encoder: Encoder, pairs: Association) -> Floats:
    candidates = np.flatnonzero((pairs.surprise > 0) & (pairs.first < len(reading.ontology.current)))
    one, other, together = pairs.first[candidates], pairs.second[candidates], pairs.together[candidates]
    meanings = Meanings(reading, encoder)
    commonness = meanings.commonness()
    other_sense = meanings.other_sense(commonness)
    proper = _share_of_names(reading, pairs)
    stated = _totals(pairs, _relating(reading))[candidates]
    # Samples were taken from "heart, lung, liver and kidney": a long list says little of any two items.
    in_long_lists = [(pair.first, pair.second, 1.0) for pair in coordinations(reading) if pair.items > 3]
    listed = np.minimum(_totals(pairs, in_long_lists)[candidates] / together, 1)
    odds = np.full(len(pairs.code), -np.inf)
    odds[candidates] = (
        -2.6
        + 0.9 * np.log1p(pairs.surprise[candidates]) * np.where(together > 1, 1, 0.55)
        + 0.5 * np.log(pairs.documents[candidates])
        + 1.0 * np.sqrt(np.minimum(stated, 4))
        + 4.0 * np.minimum(meanings.likeness(one, other), 0.5)
        + 1.0 * np.log(reading.termhood[other] + 0.01)
        - 1.3 * np.sqrt(listed) * np.log1p(together)
        - 1.3 * commonness[one] * commonness[other]
        - 1.5 * (other_sense[one] + other_sense[other])
        - 1.5 * proper[one] * proper[other]  # Places and people are named together for any reason.
    )
    return odds


def _share_of_names(reading: Reading, pairs: Association) -> Floats:
    term, is_name = pairs.mentions.term, reading.corpus.tag[pairs.mentions.first] == Tag.PROPER
    return np.bincount(term, is_name) / np.maximum(np.bincount(term), 1)


def _relating(reading: Reading) -> list[tuple[int, int, float]]:
    """The pairs that a sentence relates, each time with a weight."""
    return [
        *(
            (one.subject, one.object, 3 * one.strength)
            for one in clauses(reading).found
            if one.predicate.relational
        ),
        *(
            (one.child, one.parent, 3 * one.strength)
            for one in hypernym_statements(reading)
            if one.strength >= STRICT
        ),
        *((one.first, one.second, 1 / (one.items - 1)) for one in coordinations(reading) if one.items <= 3),
    ]


def _totals(pairs: Association, weighted: list[tuple[int, int, float]]) -> Floats:
    first, second, weight = np.array(weighted).reshape(-1, 3).T
    place, met = pairs.find(first.astype(np.int64), second.astype(np.int64))
    return np.bincount(place[met], weight[met], len(pairs.code)).astype(np.float64)
