"""Links between existing concepts that the corpus states and the hierarchy lacks."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from ontoenrich.corpus.arrays import Floats
from ontoenrich.model.suggestions import IsA
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.ranking.logistic import Logistic, probability
from ontoenrich.suggest.encoder import Encoder
from ontoenrich.suggest.parsing.hypernyms import Hypernym
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.statements.association import Numbers, association
from ontoenrich.suggest.statements.similarities import similarities
from ontoenrich.suggest.statements.stated import coordinations, hypernym_statements
from ontoenrich.suggest.statements.support import Support

LEAST_STRENGTH = 0.56
LEAST_CONFIDENCE = 0.5
UNLIKE, ALIKE = 0.05, 0.25
SMOOTHING = 3
WEIGHTS = "is_a"


def find_is_a(reading: Reading, encoder: Encoder) -> list[IsA]:
    """Best first. All of them together make no cycle, and none follows from the others."""
    corpus, concepts = reading.corpus, reading.ontology.current
    stated: dict[tuple[int, int], list[Hypernym]] = defaultdict(list)
    for statement in hypernym_statements(reading):
        if max(statement.child, statement.parent) < len(concepts) and statement.strength >= LEAST_STRENGTH:
            stated[statement.child, statement.parent].append(statement)
    if not stated:
        return []
    supports = [Support.of(corpus, group) for group in stated.values()]
    child, parent = np.array(list(stated)).T
    odds = _log_odds(reading, encoder, child, parent, supports)
    links = []
    for row in np.argsort(-odds, kind="stable"):
        if (confidence := round(float(probability(odds[row])), 3)) >= LEAST_CONFIDENCE:
            links.append(
                IsA(
                    iri=concepts[child[row]].iri,
                    label=reading.terms[child[row]].label,
                    parent=reading.terms[parent[row]],
                    confidence=confidence,
                    reason=supports[row].reason(),
                    language=corpus.language,
                    documents=supports[row].documents,
                    evidence=supports[row].evidence(corpus),
                )
            )
    return _consistent(reading.ontology, links)


def _log_odds(
    reading: Reading, encoder: Encoder, child: Numbers, parent: Numbers, supports: list[Support]
) -> Floats:
    ontology, senses = reading.ontology, similarities(reading, encoder)
    children = [ontology.current[term] for term in child]
    siblings = [ontology.children[ontology.current[term].iri] for term in parent]
    commonness, other_sense = senses.commonness, senses.other_sense
    # The new parent should resemble the old ones, or the new siblings the child.
    like_parents = senses.nearest(parent, [concept.parents for concept in children])
    like_siblings = senses.nearest(child, siblings)
    # "Lunar features such as craters" means some craters. Such a child is the commoner or the broader term.
    uses = association(reading).sentences + SMOOTHING
    breadth = np.array([len(ontology.children[concept.iri]) for concept in children])
    placed = np.array([bool(concept.parents) for concept in children])
    peers = {(one.first, one.second) for one in coordinations(reading)}
    pairs = zip(np.minimum(child, parent), np.maximum(child, parent), strict=True)
    sibling_count = np.array([len(group) for group in siblings])
    return Logistic.shipped(WEIGHTS).log_odds(
        {
            "plainest statement": np.log([support.best[0].strength for support in supports]),
            "documents": np.log([support.documents for support in supports]),
            "likeness": np.minimum(senses.likeness(child, parent), ALIKE),
            "like its new relatives": np.minimum(np.maximum(like_parents, like_siblings), ALIKE),
            "listed together": np.array([pair in peers for pair in pairs]),
            "commoner child": np.maximum(np.log(uses[child] / uses[parent]) - 1, 0),
            "broader child": np.maximum(np.log((breadth + 1) / (sibling_count + SMOOTHING)), 0),
            "everyday parent": commonness[parent],
            "everyday child, unlike its parents": commonness[child] * (like_parents < UNLIKE) * placed,
            "has no parent": ~placed,
            "other sense": other_sense[child] + other_sense[parent],
        }
    )


def _consistent(ontology: Ontology, links: list[IsA]) -> list[IsA]:
    """Take links in turn into a copy of the hierarchy, then drop those that later ones made redundant."""
    children = {link.iri for link in links}
    copies = {
        iri: replace(ontology.concepts[iri], parents=[*ontology.concepts[iri].parents]) for iri in children
    }
    grown = replace(ontology, concepts=ontology.concepts | copies)
    kept: list[IsA] = []
    for link in links:
        parent = str(link.parent.iri)
        if parent in grown.ancestors([link.iri]) or link.iri in grown.ancestors([parent]):
            continue
        moved = [one.iri for one in kept if ontology.disjoint and link.iri in grown.ancestors([one.iri])]
        if grown.are_disjoint(ontology.descendants([link.iri, *moved]), [parent]):
            continue
        copies[link.iri].parents.append(parent)
        kept.append(link)
    return [
        link
        for link in kept
        if link.parent.iri not in grown.ancestors(set(copies[link.iri].parents) - {link.parent.iri})
    ]
