"""The one way in: a path, a live owlready2 ontology, an rdflib graph or a snapshot becomes a snapshot."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import msgspec

from ontoenrich import cache
from ontoenrich.garbage import collector_paused
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike
from ontoenrich.model.progress import progress
from ontoenrich.ontology import rdflib_graphs
from ontoenrich.ontology.documents import Document, parse
from ontoenrich.ontology.extraction import extract
from ontoenrich.ontology.graph import Graph
from ontoenrich.ontology.imports import Catalog, Closure, closure_of
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.ontology.text import read_file

# owlready2 has no types, so a live ontology is `Any`.
OntologySource: TypeAlias = PathLike | Ontology | Any


@dataclass(slots=True)
class _Cached:
    """A snapshot, good for as long as its imports lead to the same bytes."""

    ontology: Ontology
    imports: list[str]
    imports_key: str


def read_ontology(source: OntologySource) -> Ontology:
    if isinstance(source, Ontology):
        return source
    progress("Reading the ontology")
    with collector_paused():
        if isinstance(source, str | os.PathLike):
            return _read_path(source)
        if rdflib_graphs.is_rdflib_graph(source):
            graph = rdflib_graphs.graph_of(source)
            return extract([graph], rdflib_graphs.origin_of(source, graph))
        from ontoenrich.ontology import live

        return extract(live.graphs_of(source), live.origin_of(source))


def read_document(document: Document) -> Ontology:
    return _snapshot(closure_of(document))


def read_closure(path: PathLike) -> Closure:
    """Every triple of a file and of its imports."""
    return closure_of(_stating_something(parse(read_file(path), path, notes=True)), notes=True)


def read_graphs(source: OntologySource) -> list[Graph]:
    """The triples of an ontology and of each import. For a snapshot, they are read from its file."""
    if isinstance(source, Ontology):
        source = source.path
    if isinstance(source, str | os.PathLike):
        return [document.graph for document in read_closure(source).documents]
    if rdflib_graphs.is_rdflib_graph(source):
        return [rdflib_graphs.graph_of(source)]
    from ontoenrich.ontology import live

    return live.graphs_of(source)


def _read_path(path: PathLike) -> Ontology:
    data = read_file(path)
    key = cache.key("ontology", cache.source_stamp(__file__), str(Path(path).resolve()), data)
    if stored := cache.fetch(key):
        cached = msgspec.msgpack.decode(stored, type=_Cached)
        if cached.imports_key == _imports_key(path, cached.imports):
            return cached.ontology
    closure = closure_of(_stating_something(parse(data, path)))
    ontology, imports = _snapshot(closure), list(closure.found)
    cache.store(key, msgspec.msgpack.encode(_Cached(ontology, imports, _imports_key(path, imports))))
    return ontology


def _snapshot(closure: Closure) -> Ontology:
    return extract([document.graph for document in closure.documents], closure.origin)


def _stating_something(document: Document) -> Document:
    if not document.graph.predicates:
        raise OntoenrichError(f"{document.path}: is empty: it holds no statements")
    return document


def _imports_key(path: PathLike, imports: list[str]) -> str:
    files = map(Catalog(Path(path)).find, imports)
    return cache.key(*(cache.key(str(file), read_file(file)) if file else "" for file in files))
