"""Distances between concepts, as the ontology has them."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ontoenrich.methods.profiles.collocations import Indices
from ontoenrich.ontology.snapshot import Ontology

Measure = Literal["path", "reachable", "taxonomy"]
NO_PATH = 255
SOURCES_AT_ONCE = 1024


def concept_graph(ontology: Ontology, measure: Measure) -> sparse.csr_array:
    """Which concepts of `ontology.current` are at most one step apart."""
    number = {concept.iri: index for index, concept in enumerate(ontology.current)}
    joined = [
        (concept.iri, other) for concept in ontology.current for other in (concept.iri, *concept.parents)
    ]
    if measure != "taxonomy":
        joined += [(link.subject, link.object) for link in ontology.links]
    edges = np.array([(number[a], number[b]) for a, b in joined if a in number and b in number])
    graph = sparse.csr_array((np.ones(len(edges), bool), edges.T), shape=(len(number), len(number)))
    return graph + graph.T


def steps_between(graph: sparse.csr_array, concepts: Indices) -> NDArray[np.uint8]:
    """The lengths of the shortest paths. Each bit of a row is one breadth-first search."""
    steps = np.empty((len(concepts), len(concepts)), np.uint8)
    for start in range(0, len(concepts), SOURCES_AT_ONCE):
        sources = concepts[start : start + SOURCES_AT_ONCE]
        own_bits = np.packbits(np.eye(len(sources), SOURCES_AT_ONCE, dtype=bool), axis=1)
        reached = np.zeros((graph.shape[0], SOURCES_AT_ONCE // 64), np.uint64)
        reached[sources] = own_bits.view(np.uint64)
        lengths = np.zeros((len(concepts), len(sources)), np.uint8)
        for _ in range(NO_PATH):
            unreached = np.unpackbits(~reached[concepts].view(np.uint8), axis=1, count=len(sources))
            lengths += unreached
            wider = np.bitwise_or.reduceat(reached[graph.indices], graph.indptr[:-1])
            if not unreached.any() or np.array_equal(wider, reached):
                break
            reached = wider
        lengths[unreached.view(bool)] = NO_PATH
        steps[:, start : start + len(sources)] = lengths
    return steps


def distance_by_steps(measure: Measure, max_path: int) -> NDArray[np.float64]:
    """The distance that each path length stands for."""
    steps = np.arange(NO_PATH + 1)
    if measure == "reachable":
        return (steps > min(max_path, NO_PATH - 1)).astype(np.float64)
    return 1 - np.exp(-steps)
