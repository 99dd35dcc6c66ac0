"""Adding to an ontology that a program holds: a live owlready2 ontology or an rdflib graph."""

import functools
from collections.abc import Iterable, Sequence
from typing import Any

from ontoenrich.model.changes import Change
from ontoenrich.ontology.graph import Node, Text, Triple
from ontoenrich.ontology.rdflib_graphs import is_rdflib_graph
from ontoenrich.ontology.sources import read_graphs
from ontoenrich.ontology.vocabulary import XSD
from ontoenrich.ontology.writers.triples import cleaned, comparable, not_yet_stated, triples_of


def add(ontology: Any, changes: Sequence[Change], iris: Iterable[Any] = ()) -> list[Any]:
    """Add what the ontology lacks, and return the library's own objects for `iris`."""
    stated = comparable(read_graphs(ontology)[0])
    new = not_yet_stated([cleaned(change) for change in changes], stated)
    triples = [triple for triple in triples_of(new) if triple not in stated]
    if is_rdflib_graph(ontology):
        for triple in triples:
            ontology.add(tuple(map(_rdflib_term, triple)))
        return list(map(_rdflib_term, iris))
    _add_to_owlready(ontology, triples)
    return [ontology.world[iri] or iri for iri in iris]


def _rdflib_term(node: Node) -> Any:
    from rdflib import BNode, Literal, URIRef

    if isinstance(node, str):
        return BNode(node[2:]) if node.startswith("_:") else URIRef(node)
    text, language, datatype = node
    return Literal(text, language or None, datatype or None)


def _add_to_owlready(ontology: Any, triples: list[Triple]) -> None:
    """Objects that a script already holds show the additions too."""
    from ontoenrich.ontology.live import register_properties, stored_form

    world = ontology.world

    @functools.cache
    def number(name: str) -> int:
        return int(world.new_blank_node() if name.startswith("_:") else world._abbreviate(name))

    def stored(value: Text) -> tuple[object, str | int]:
        content, kind = stored_form(value)
        return content, kind if kind.startswith("@") else number(kind or XSD + "string")

    quads = [
        (None, number(s), number(p), *((number(o), None) if isinstance(o, str) else stored(o)))
        for s, p, o in triples
    ]
    with ontology:
        # Updating a loaded entity loads those that it mentions, so these must be whole by then.
        loaded = [quad for quad in quads if quad[1] in world._entities]
        world._add_quads_with_update(ontology, [quad for quad in quads if quad[1] not in world._entities])
        world._add_quads_with_update(ontology, loaded)
    register_properties(ontology)
