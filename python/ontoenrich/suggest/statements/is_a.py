"""Links between existing concepts that the corpus states and the hierarchy lacks."""

from collections import defaultdict
from dataclasses import replace

import numpy as np
from scipy.special import expit

from ontoenrich.model.suggestions import IsA
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.suggest.encoder import Encoder
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.statements.hypernyms import STRICT, Hypernym, hypernym_statements
from ontoenrich.suggest.statements.meanings import Meanings
from ontoenrich.suggest.statements.support import Support

LEAST_CONFIDENCE = 0.3


def find_is_a(reading: Reading, encoder: Encoder) -> list[IsA]:
    """Best first. All of them together make no cycle, and none follows from the others."""
    corpus, concepts = reading.corpus, reading.ontology.current
    stated: dict[tuple[int, int], list[Hypernym]] = defaultdict(list)
    for statement in hypernym_statements(reading):
        if max(statement.child, statement.parent) < len(concepts) and statement.strength >= 0.55:
            stated[statement.child, statement.parent].append(statement)
    if not stated:
        return []
    supports = [Support.of(corpus, group) for group in stated.values()]
    child, parent = np.array(list(stated)).T
    odds = (
        -0.5
        + 1.5 * np.log([support.weight for support in supports])
        + 3 * Meanings(reading, encoder).similarity(child, parent)
    )
    links = []
    for row in np.argsort(-odds, kind="stable"):
        if (confidence := round(float(expit(odds[row])), 3)) >= LEAST_CONFIDENCE:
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


def _consistent(ontology: Ontology, links: list[IsA]) -> list[IsA]:
    """Take links in turn into a copy of the hierarchy, then drop those that later ones made redundant."""
    children = {link.iri for link in links}
    copies = {
        iri: replace(ontology.concepts[iri], parents=[*ontology.concepts[iri].parents]) for iri in children
    }
    grown = replace(ontology, concepts=ontology.concepts | copies)
    kept = []
    for link in links:
        parent = str(link.parent.iri)
        if parent in grown.ancestors([link.iri]) or link.iri in grown.ancestors([parent]):
            continue
        copies[link.iri].parents.append(parent)
        kept.append(link)
    return [
        link
        for link in kept
        if link.parent.iri not in grown.ancestors(set(copies[link.iri].parents) - {link.parent.iri})
    ]
