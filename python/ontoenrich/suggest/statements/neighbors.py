"""Neighbor sets: the terms that the corpus keeps close to each concept, and that mean something related."""

import functools

import numpy as np

from ontoenrich.corpus.arrays import Floats, Tag
from ontoenrich.corpus.matching import term_key
from ontoenrich.model.run import Neighbor
from ontoenrich.ranking.logistic import Logistic
from ontoenrich.suggest.encoder import Encoder
from ontoenrich.suggest.parsing.hypernyms import STRICT
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.statements.association import Association, association
from ontoenrich.suggest.statements.clauses import clauses
from ontoenrich.suggest.statements.rates import closeness_of
from ontoenrich.suggest.statements.similarities import similarities
from ontoenrich.suggest.statements.stated import coordinations, hypernym_statements

PER_CONCEPT = 5
LEAST_LOG_ODDS = -0.2
SHORT_LIST = 3
STATEMENT_WEIGHT, MOST_STATED = 3, 4  # Beside a weight of 1 for being listed as a pair.
MOST_ALIKE = 0.5
WEIGHTS = "neighbors"
LOG_FLOOR = 0.01  # Added to a share before its logarithm.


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
    """Whether one name contains the other, which makes it a kind or a fragment, and no neighbor."""
    keys = (term_key(reading.terms[term].label, reading.corpus.language) for term in terms)
    shorter, longer = sorted(keys, key=len)
    return f" {shorter} " in f" {longer} "


def _log_odds(reading: Reading, encoder: Encoder, pairs: Association) -> Floats:
    candidates = np.flatnonzero((pairs.surprise > 0) & (pairs.first < len(reading.ontology.current)))
    one, other, together = pairs.first[candidates], pairs.second[candidates], pairs.together[candidates]
    senses = similarities(reading, encoder)
    commonness, other_sense = senses.commonness, senses.other_sense
    proper = _share_of_names(reading, pairs)
    stated = _totals(pairs, _relating(reading))[candidates]
    # Samples were taken from "heart, lung, liver and kidney": a long list says little of any two items.
    in_long_lists = [
        (pair.first, pair.second, 1.0) for pair in coordinations(reading) if pair.items > SHORT_LIST
    ]
    listed = np.minimum(_totals(pairs, in_long_lists)[candidates] / together, 1)
    odds = np.full(len(pairs.code), -np.inf)
    surprise = np.log1p(pairs.surprise[candidates])
    odds[candidates] = Logistic.shipped(WEIGHTS).log_odds(
        {
            "surprise": surprise,
            "surprise of one meeting": surprise * (together == 1),
            "documents": np.log(pairs.documents[candidates]),
            "stated": np.sqrt(np.minimum(stated, MOST_STATED)),
            "likeness": np.minimum(senses.likeness(one, other), MOST_ALIKE),
            "termhood": np.log(reading.termhood[other] + LOG_FLOOR),
            "in long lists": np.sqrt(listed) * np.log1p(together),
            "everyday words": commonness[one] * commonness[other],
            "other sense": other_sense[one] + other_sense[other],
            "both names": proper[one] * proper[other],  # Places and people meet for any reason.
        }
    )
    return odds


def _share_of_names(reading: Reading, pairs: Association) -> Floats:
    term, is_name = pairs.mentions.term, reading.corpus.tag[pairs.mentions.first] == Tag.PROPER
    return np.bincount(term, is_name) / np.maximum(np.bincount(term), 1)


def _relating(reading: Reading) -> list[tuple[int, int, float]]:
    """The pairs that a sentence relates, each time with a weight."""
    return [
        *(
            (one.subject, one.object, STATEMENT_WEIGHT * one.strength)
            for one in clauses(reading).found
            if one.predicate.relational
        ),
        *(
            (one.child, one.parent, STATEMENT_WEIGHT * one.strength)
            for one in hypernym_statements(reading)
            if one.strength >= STRICT
        ),
        *(
            (one.first, one.second, 1 / (one.items - 1))
            for one in coordinations(reading)
            if one.items <= SHORT_LIST
        ),
    ]


def _totals(pairs: Association, weighted: list[tuple[int, int, float]]) -> Floats:
    first, second, weight = np.array(weighted).reshape(-1, 3).T
    place, met = pairs.find(first.astype(np.int64), second.astype(np.int64))
    return np.bincount(place[met], weight[met], len(pairs.code)).astype(np.float64)
