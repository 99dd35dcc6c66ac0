"""One ontology file: its encoding, its syntax and its triples."""

import re
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import charset_normalizer
import pyoxigraph
from lxml import etree

from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike
from ontoenrich.ontology import obo
from ontoenrich.ontology.graph import Graph, Node
from ontoenrich.ontology.snapshot import Syntax
from ontoenrich.ontology.vocabulary import RDF, XSD

RDF_FORMATS = {
    "rdfxml": pyoxigraph.RdfFormat.RDF_XML,
    "turtle": pyoxigraph.RdfFormat.TURTLE,
    "ntriples": pyoxigraph.RdfFormat.N_TRIPLES,
    "jsonld": pyoxigraph.RdfFormat.JSON_LD,
}
_IMPLIED_DATATYPES = {XSD + "string", RDF + "langString", RDF + "PlainLiteral"}
_document_numbers = count()


@dataclass(slots=True)
class Document:
    path: Path
    syntax: Syntax
    graph: Graph
    prefixes: dict[str, str]


def parse(data: bytes, path: PathLike) -> Document:
    blank = f"_:d{next(_document_numbers)}_"
    path = Path(path)
    try:
        if path.suffix == ".obo":
            file = obo.OboFile(data.decode())
            return Document(path, "obo", obo.Translation(file, blank).graph, file.prefixes)
        syntax = "turtle" if path.suffix == ".ttl" else "rdfxml"
        parser = pyoxigraph.parse(data, RDF_FORMATS[syntax], lenient=True)
        graph = Graph()
        for s, p, o, _ in parser:
            graph.pairs[p.value].append((_node(s, blank), _node(o, blank)))
        return Document(path, syntax, graph, parser.prefixes)
    except SyntaxError as error:
        raise OntoenrichError(f"{path}: {error}") from error


def _node(term, blank) -> Node:
    kind = type(term)
    if kind is pyoxigraph.NamedNode:
        return term.value
    if kind is pyoxigraph.Literal:
        datatype = term.datatype.value
        return term.value, term.language or "", "" if datatype in _IMPLIED_DATATYPES else datatype
    return blank + term.value
