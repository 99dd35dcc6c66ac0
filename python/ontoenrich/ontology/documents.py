"""One ontology file, in any syntax, as triples."""

import functools
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate, count
from pathlib import Path
from typing import Any, cast

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat
from pyoxigraph import parse as parse_rdf

from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike
from ontoenrich.ontology import converter, obo, tokens
from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.graph import Graph, Node, Triple, literal
from ontoenrich.ontology.leniency import plain_owl_text, plain_owl_xml, plain_rdf_xml
from ontoenrich.ontology.obo_axioms import WholeTranslation
from ontoenrich.ontology.obo_translation import Notes, Translation
from ontoenrich.ontology.snapshot import Syntax
from ontoenrich.ontology.text import SYNTAX_NAMES, SourceText, source_text

DEEPEST_NESTING = 200
CONVERSION_SECONDS, CONVERSION_SECONDS_PER_MB = 20, 10
_OPENING = {"(", "[", "{", "<<"}
_BRACKETS = re.compile(rf"{tokens.STRING}|{tokens.IRI}|{tokens.COMMENT}|([()\[\]{{}}])", re.DOTALL)
_TURTLE_BRACKETS = re.compile(rf"{tokens.TURTLE_STRING}|{tokens.IRI}|{tokens.COMMENT}|(<<|>>)", re.DOTALL)
_MERGE_CONFLICT = re.compile(rb"^<{7} ", re.MULTILINE)
_numbers = count()


@dataclass(slots=True)
class Document:
    """Blank nodes are distinct from those of every other document. `left_out` is what was not read."""

    path: Path
    syntax: Syntax
    graph: Graph
    prefixes: dict[str, str]
    left_out: list[str] = field(default_factory=list)


def parse(data: bytes, path: PathLike, notes: Notes = False) -> Document:
    """Annotations on axioms may be left out, which is faster, but for those that `notes` asks for."""
    try:
        return parse_text(source_text(data, path), path, notes)
    except OntoenrichError as error:
        if not (mark := _MERGE_CONFLICT.search(data)):
            raise
        line = data.count(b"\n", 0, mark.start()) + 1
        raise OntoenrichError(f"{path}: line {line}: a merge conflict; resolve it first") from error


def parse_text(source: SourceText, path: PathLike, notes: Notes = False) -> Document:
    blank = f"_:d{next(_numbers)}_"
    try:
        if source.syntax == "obo":
            return _read_obo(obo.OboFile(source.text), Path(path), blank, notes)
        graph, prefixes = _read_rdf(source, Path(path).resolve().as_uri(), blank)
    except SyntaxError as error:
        cause = "".join(letter if letter.isprintable() else " " for letter in error.msg[:300])
        raise OntoenrichError(f"{path}: cannot be read as {SYNTAX_NAMES[source.syntax]}: {cause}") from error
    if source.syntax == "jsonld" and not any(":" in predicate for predicate in graph.predicates):
        if re.search(r'"graphs"\s*:\s*\[', source.text):
            advice = "use the ontology's OWL or OBO file, or make one with `robot convert`"
            raise OntoenrichError(f"{path}: is OBO Graphs JSON, which is not read; {advice}")
        if graph.predicates:
            raise OntoenrichError(f"{path}: is JSON, but not JSON-LD: no @context gives its keys a meaning")
    return Document(Path(path), source.syntax, graph, prefixes)


def _read_obo(file: obo.OboFile, path: Path, blank: str, notes: Notes) -> Document:
    if notes is not True:
        return Document(path, "obo", Translation(file, blank, notes).graph, file.prefixes)
    whole = WholeTranslation(file, blank)
    for number, text in enumerate(value for tag, value in file.header if tag == "owl-axioms"):
        try:
            axioms = SourceText(obo.unescape(text), "utf-8", "functional")
            graph, _ = _read_rdf(axioms, file.iri, f"{blank}owl{number}_")
            whole.graph.add(triple for triple in graph if not _is_implied_in_obo(triple))
        except SyntaxError:
            whole.left_out["owl-axioms"] += 1
    left_out = [f"{what} ({times:,})" for what, times in sorted(whole.left_out.items())]
    return Document(path, "obo", whole.graph, file.prefixes, left_out)


def _is_implied_in_obo(triple: Triple) -> bool:
    subject, _, value = triple
    has_tag = subject.startswith(v.OBO_IN_OWL) or subject == v.OBO_DEFINITION
    return value == v.OWL_ONTOLOGY or (has_tag and value == v.ANNOTATION_PROPERTY)


def _read_rdf(source: SourceText, base: str, blank: str) -> tuple[Graph, dict[str, str]]:
    content, rdf_format, prefixes = _as_rdf(source, base)
    parser = parse_rdf(content, rdf_format, base_iri=base, lenient=True)

    @functools.cache
    def as_spelled(tag: str) -> str:
        """The parser gives fr-FR as fr-fr."""
        spelled = "-" in tag and re.search(
            rf"""[@"']({re.escape(tag)})(?![\w-])""", source.text, re.IGNORECASE
        )
        return spelled[1] if spelled else tag

    def node(term: Any) -> Node:
        kind = type(term)
        if kind is NamedNode:
            return sys.intern(term.value)
        if kind is not Literal:
            return blank + (str(term.value) if kind is BlankNode else "triple")
        if tag := term.language:
            return term.value, as_spelled(tag), ""
        return literal(term.value, "", term.datatype.value)

    triples = ((node(quad.subject), quad.predicate.value, node(quad.object)) for quad in parser)
    graph = Graph(cast(Iterator[Triple], triples))
    return graph, prefixes or parser.prefixes


def _as_rdf(source: SourceText, base: str) -> tuple[str, RdfFormat, dict[str, str]]:
    """Text that the RDF parser can take safely, with the prefixes that it would not report."""
    if source.root is not None:
        if source.syntax == "rdfxml":
            prefixes = {name or "": iri for name, iri in source.root.nsmap.items()}
            return plain_rdf_xml(source.root), RdfFormat.RDF_XML, prefixes
        return _convert(plain_owl_xml(source.root), source.syntax, base)
    content = source.text.removeprefix("\ufeff")
    if source.syntax in ("turtle", "ntriples"):
        if "<<" in content:
            _check_nesting(content, _TURTLE_BRACKETS)
        return content, RdfFormat.TURTLE, {}
    _check_nesting(content, _BRACKETS)
    return _convert(
        content if source.syntax == "jsonld" else plain_owl_text(content, source.syntax), source.syntax, base
    )


def _check_nesting(text: str, pattern: re.Pattern[str]) -> None:
    steps = (1 if bracket in _OPENING else -1 for bracket in pattern.findall(text) if bracket)
    if max(accumulate(steps), default=0) > DEEPEST_NESTING:
        raise SyntaxError(f"it nests deeper than the limit of {DEEPEST_NESTING} levels")


def _convert(text: str, syntax: Syntax, base: str) -> tuple[str, RdfFormat, dict[str, str]]:
    seconds = CONVERSION_SECONDS + CONVERSION_SECONDS_PER_MB * (len(text) >> 20)
    command = [sys.executable, "-P", converter.__file__, syntax, base]
    try:
        done = subprocess.run(command, input=text.encode(), capture_output=True, timeout=seconds, check=False)
    except subprocess.TimeoutExpired as error:
        raise SyntaxError(f"the parser did not finish in {seconds} seconds") from error
    if done.returncode == converter.BAD_INPUT:
        raise SyntaxError(done.stdout.decode())
    if done.returncode:
        raise SyntaxError("the parser failed on it; save it as RDF/XML or Turtle")
    prefixes, _, rdf = done.stdout.decode().partition("\n")
    return rdf, RdfFormat.N_QUADS if syntax == "jsonld" else RdfFormat.RDF_XML, json.loads(prefixes)
