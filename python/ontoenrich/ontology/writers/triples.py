"""Changes as RDF triples, by OWL's mapping."""

import re
from collections.abc import Iterable
from dataclasses import replace

from ontoenrich import cache
from ontoenrich.model.changes import Change, Value
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.graph import Graph, Node, Triple, literal, reification, restriction

_PREDICATES = {
    "declare": v.RDF_TYPE,
    "type": v.RDF_TYPE,
    "subclass": v.SUBCLASS_OF,
    "restriction": v.SUBCLASS_OF,
    "object_subproperty": v.SUBPROPERTY_OF,
    "annotation_subproperty": v.SUBPROPERTY_OF,
}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_IRI = re.compile('[A-Za-z][A-Za-z0-9+.-]*:[^<>"\\\\\x00-\x1f\ud800-\udfff]*')
_LANGUAGE_TAG = re.compile("([A-Za-z]+(-[A-Za-z0-9]+)*)?")
# Deep enough to tell apart the annotations on two restrictions.
_SIGNATURE_ROUNDS = 2


def cleaned(change: Change) -> Change:
    """The change with text that every syntax can hold, so that the ontology can be saved in any of them."""
    notes = tuple((_iri(predicate), _cleaned_value(value)) for predicate, value in change.notes)
    subject, predicate = _iri(change.subject), change.predicate and _iri(change.predicate)
    return replace(
        change, subject=subject, predicate=predicate, value=_cleaned_value(change.value), notes=notes
    )


def _iri(text: str) -> str:
    if not _IRI.fullmatch(text):
        raise OntoenrichError(f"{text!r} is not an IRI")
    return text


def _cleaned_value(value: Value) -> Value:
    if value.is_iri:
        return Value(_iri(value.text), is_iri=True)
    if not _LANGUAGE_TAG.fullmatch(value.language):
        raise OntoenrichError(f"{value.language!r} is not a language tag")
    text = _NOT_IN_XML.sub("\ufffd", re.sub("\r\n?", "\n", value.text))
    text, language, datatype = literal(text, value.language, value.datatype and _iri(value.datatype))
    return Value(text, False, language, datatype)


def node_of(value: Value) -> Node:
    return value.text if value.is_iri else (value.text, value.language, value.datatype)


def change_triples(change: Change) -> list[Triple]:
    """The statement itself comes first. Blank nodes are named after the change, so they never meet others."""
    blank = "_:n" + cache.key(repr(replace(change, role="relation", suggestion="")))[:12]
    value, described = node_of(change.value), []
    if change.axiom == "restriction":
        value, described = blank, restriction(blank, change.predicate, change.value.text)
    statement = change.subject, _PREDICATES.get(change.axiom, change.predicate), value
    if change.notes:
        notes = [(predicate, node_of(note)) for predicate, note in change.notes]
        described += reification(blank + "a", statement, notes)
    return [statement, *described]


def triples_of(changes: Iterable[Change]) -> list[Triple]:
    return list(dict.fromkeys(triple for change in changes for triple in change_triples(cleaned(change))))


def comparable(graph: Graph) -> set[Triple]:
    """The triples with each blank node named after what is said of it, so that two readings compare."""
    triples: list[Triple] = []
    with_blanks: list[Triple] = []
    for triple in graph:
        s, p, o = triple
        if isinstance(o, tuple) and o[1]:
            triple = s, p, (o[0], o[1].lower(), "")
        (with_blanks if s[:2] == "_:" or (isinstance(o, str) and o[:2] == "_:") else triples).append(triple)
    names: dict[str, str] = {}

    def named(node: str) -> str:
        return names.get(node, "_:") if node.startswith("_:") else node

    for _ in range(_SIGNATURE_ROUNDS):
        said: dict[str, set[tuple[str, Node]]] = {}
        for s, p, o in with_blanks:
            if s.startswith("_:"):
                said.setdefault(s, set()).add((p, named(o) if isinstance(o, str) else o))
        names = {node: f"_:{hash(frozenset(pairs))}" for node, pairs in said.items()}
    return {*triples, *((named(s), p, named(o) if isinstance(o, str) else o) for s, p, o in with_blanks)}


def not_yet_stated(changes: Iterable[Change], stated: set[Triple]) -> list[Change]:
    """The changes that add something to these comparable triples, each once."""
    added: set[Triple] = set()
    new = []
    for change in changes:
        if lacking := comparable(Graph(change_triples(change))) - stated - added:
            added |= lacking
            new.append(change)
    return new
