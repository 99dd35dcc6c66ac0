"""An rdflib graph as triples. rdflib is imported only by a caller that has made one."""

import sys
from typing import Any

from ontoenrich.ontology.graph import Graph, Node, literal
from ontoenrich.ontology.imports import Origin
from ontoenrich.ontology.vocabulary import OWL, OWL_IMPORTS, OWL_ONTOLOGY


def is_rdflib_graph(source: object) -> bool:
    return "rdflib" in sys.modules and isinstance(source, sys.modules["rdflib"].Graph)


def graph_of(source: Any) -> Graph:
    """Of a dataset, the triples of all its graphs."""
    from rdflib import BNode, Literal

    def name(term: object) -> str:
        return f"_:{term}" if isinstance(term, BNode) else str(term)

    def node(term: object) -> Node:
        if isinstance(term, Literal):
            return literal(str(term), term.language or "", str(term.datatype or ""))
        return name(term)

    statements = source.quads() if hasattr(source, "quads") else source
    return Graph(dict.fromkeys((name(s), str(p), node(o)) for s, p, o, *_ in statements))


def origin_of(source: Any, graph: Graph) -> Origin:
    """An import counts as found if it was parsed into the same graph."""
    held = graph.instances(OWL_ONTOLOGY) | {version for _, version in graph.links(OWL + "versionIRI")}
    return Origin(
        prefixes={prefix: str(namespace) for prefix, namespace in source.namespaces()},
        missing_imports=sorted({iri for _, iri in graph.links(OWL_IMPORTS)} - held),
    )
