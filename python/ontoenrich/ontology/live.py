"""Live owlready2 ontologies: making one from documents, and reading one back as triples.

owlready2's own loader would fetch imports and run the modules that a file names, so we fill its store.
"""

import functools
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import owlready2
from owlready2.driver import FLOAT_DATATYPES, INT_DATATYPES

from ontoenrich.model.errors import OntoenrichError
from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.documents import Document
from ontoenrich.ontology.graph import Graph, Text, Triple, literal
from ontoenrich.ontology.imports import Closure, Origin, imports_of
from ontoenrich.ontology.text import read_file, source_text

_origins: WeakKeyDictionary[owlready2.Ontology, Origin] = WeakKeyDictionary()


class _World(owlready2.World):  # type: ignore[misc]
    """owlready2 has one object for each IRI. Here an rdfs:Class, and a class that is punned, is a class."""

    def __init__(self) -> None:
        super().__init__()
        self._get_obj_triples_sp_co = self._as_loaded
        self._class_types = {self._abbreviate(iri) for iri in (v.OWL_CLASS, v.RDFS_CLASS)}

    def _as_loaded(self, subject: int, predicate: int) -> list[tuple[int, int]]:
        stated = list(self.graph._get_obj_triples_sp_co(subject, predicate))
        if predicate == owlready2.rdf_type:
            classes = [
                (context, owlready2.owl_class) for context, kind in stated if kind in self._class_types
            ]
            if not classes and self._has_obj_triple_spo(None, owlready2.rdfs_subclassof, subject):
                classes = [(context, owlready2.owl_class) for context, _ in stated]
            return classes or stated
        return stated


class _Ontology(owlready2.Ontology):  # type: ignore[misc]
    def classes(self) -> Iterator[Any]:
        typed = (
            self._get_obj_triples_po_s(owlready2.rdf_type, kind) for kind in sorted(self.world._class_types)
        )
        return (self.world._get_by_storid(number) for number in dict.fromkeys(chain(*typed)) if number > 0)


def make_live(closure: Closure) -> owlready2.Ontology:
    """The closure's first document as an ontology in a world of its own."""
    world = _World()
    ontologies = {document.path: _fill(world, document) for document in closure.documents}
    for document in closure.documents:
        imported = filter(None, (closure.found[iri] for iri in imports_of(document)))
        ontologies[document.path].imported_ontologies._set([ontologies[other.path] for other in imported])
    for ontology in ontologies.values():
        register_properties(ontology)
    _offer_undeclared_properties(world, closure)
    root = ontologies[closure.documents[0].path]
    _origins[root] = closure.origin
    return root


def register_properties(ontology: owlready2.Ontology) -> None:
    """owlready2 offers a property as an attribute once it has loaded it. It cannot load some punned ones."""
    for kind in (v.OBJECT_PROPERTY, v.DATA_PROPERTY, v.ANNOTATION_PROPERTY):
        for number in ontology._get_obj_triples_po_s(owlready2.rdf_type, ontology._abbreviate(kind)):
            with suppress(TypeError):
                ontology.world._get_by_storid(number)


def _offer_undeclared_properties(world: owlready2.World, closure: Closure) -> None:
    """Make `concept.prefLabel` and the like work, by declarations that are no part of the ontology."""
    aside = world.get_ontology("urn:ontoenrich:undeclared#")
    names = set(world._props)
    for iri in sorted(
        {predicate for document in closure.documents for predicate in document.graph.predicates}
    ):
        number, name = world._abbreviate(iri), v.local_name(iri)
        is_described = world._has_obj_triple_spo(number, owlready2.rdf_type, None)
        if not (is_described or name in names or iri.startswith((v.RDF, v.RDFS, v.OWL))):
            names.add(name)
            aside._add_obj_triple_raw_spo(number, owlready2.rdf_type, owlready2.owl_annotation_property)
    register_properties(aside)


def stored_form(value: Text) -> tuple[str | int | float, str]:
    """A literal as owlready2 keeps it: its value, and its datatype or "@" and language."""
    text, language, datatype = value
    with suppress(ValueError):
        if datatype in INT_DATATYPES and abs(int(text)) < 1 << 63:
            return int(text), datatype
        if datatype in FLOAT_DATATYPES and text != "NaN":
            return float(text), datatype
    return text, f"@{language}" if language else datatype


def _fill(world: owlready2.World, document: Document) -> owlready2.Ontology:
    header = min(document.graph.headers(), default="")
    base = _base_iri(document, header)
    ontology = world.get_ontology(document.path.resolve().as_uri() if base in world.ontologies else base)
    object.__setattr__(ontology, "__class__", _Ontology)
    if header:
        ontology.storid = world._abbreviate(header)
        ontology.metadata = owlready2.Metadata(ontology, ontology.storid)
    add_links, add_texts, *_, finish = ontology.graph.import_triples_from_queue(None)
    add_links([(s, p, o) for s, p, o in document.graph if isinstance(o, str)])
    add_texts([(s, p, *stored_form(o)) for s, p, o in document.graph if not isinstance(o, str)])
    finish()
    ontology.loaded = True
    return ontology


def _base_iri(document: Document, header: str) -> str:
    """The namespace in which `ontology.Name` looks: the commonest one that fits the ontology's IRI."""
    typed = sorted(document.graph.instances(v.OWL_CLASS, v.RDFS_CLASS, v.SKOS_CONCEPT, v.OBJECT_PROPERTY))
    namespaces = Counter(re.sub("[^#/]*$", "", iri) for iri in typed)
    for namespace, _ in namespaces.most_common():
        if namespace and (not header or namespace[:-1] == header.rstrip("#/")):
            return namespace
    return header or document.path.resolve().as_uri()


def graphs_of(ontology: Any) -> list[Graph]:
    """The triples of a live ontology, then those of each of its imports."""
    if not isinstance(ontology, owlready2.Ontology):
        expected = "a path, an owlready2 ontology or an rdflib graph"
        raise OntoenrichError(f"expected {expected}, not {type(ontology).__name__}")
    graphs = [Graph(_triples(each)) for each in ontology.indirectly_imported_ontologies()]
    # For a file with no header, owlready2 makes one up from the path.
    made_up = ontology._orig_base_iri[:-1], v.RDF_TYPE, v.OWL_ONTOLOGY
    if _own_file(ontology) and made_up[0] in graphs[0].headers():
        if not ontology.loaded:
            raise OntoenrichError(f"{made_up[0]}: the ontology is not loaded; call its load() first")
        graphs[0] = Graph(triple for triple in graphs[0] if triple != made_up)
    return graphs


def origin_of(ontology: owlready2.Ontology) -> Origin:
    if ontology in _origins:
        return _origins[ontology]
    if path := _own_file(ontology):
        return Origin([str(path)], source_text(read_file(path), path).syntax)
    return Origin()


def _own_file(ontology: owlready2.Ontology) -> Path | None:
    path = Path(ontology._orig_base_iri[:-1].removeprefix("file://"))
    return path.resolve() if path.is_file() else None


def _triples(ontology: owlready2.Ontology) -> Iterator[Triple]:
    @functools.cache
    def name(number: int) -> str:
        return f"_:{-number}" if number < 0 else str(ontology._unabbreviate(number))

    for subject, predicate, value, kind in ontology.graph._iter_triples():
        if kind is None:
            yield name(subject), name(predicate), name(value)
        elif isinstance(kind, str):
            yield name(subject), name(predicate), literal(str(value), kind.removeprefix("@"))
        else:
            yield name(subject), name(predicate), literal(str(value), "", name(kind) if kind else "")
