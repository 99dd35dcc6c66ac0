"""RDF triples, the form that every syntax is read into."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from ontoenrich.ontology.vocabulary import OWL, RDF, RDF_TYPE, XSD

# Text, language tag and datatype; a plain string has neither. Bare tuples are the fastest to make.
Text = tuple[str, str, str]
# An IRI, a blank node that starts with "_:", or a literal.
Node = str | Text
Triple = tuple[str, str, Node]


_IMPLIED_DATATYPES = {XSD + "string", RDF + "langString"}
_PLAIN_LITERAL = RDF + "PlainLiteral"
_TAG_IN_TEXT = re.compile(r"@([a-z]{2,3}(?:-\w+)*)?\Z")


def literal(text: str, language: str = "", datatype: str = "") -> Text:
    """One form for each literal, however it was spelled."""
    if language or datatype in _IMPLIED_DATATYPES:
        return text, language, ""
    if datatype == _PLAIN_LITERAL:
        tag = _TAG_IN_TEXT.search(text)
        return (text[: tag.start()], tag[1] or "", "") if tag else (text, "", "")
    return text, "", datatype


def reification(node: str, triple: Triple, notes: Iterable[tuple[str, Node]]) -> list[Triple]:
    """The triples with which OWL annotates a triple."""
    parts = [OWL + "annotatedSource", OWL + "annotatedProperty", OWL + "annotatedTarget"]
    said = [(RDF_TYPE, OWL + "Axiom"), *zip(parts, triple, strict=True), *notes]
    return [(node, predicate, value) for predicate, value in said]


def restriction(node: str, relation: str, target: str) -> list[Triple]:
    said = {RDF_TYPE: OWL + "Restriction", OWL + "onProperty": relation, OWL + "someValuesFrom": target}
    return [(node, predicate, value) for predicate, value in said.items()]


def is_named(node: Node) -> bool:
    return isinstance(node, str) and not node.startswith("_:")


class Graph:
    """Subject and object pairs by predicate, with the literals apart from the rest."""

    def __init__(self, triples: Iterable[Triple] = ()) -> None:
        self._links: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        self._texts: defaultdict[str, list[tuple[str, Text]]] = defaultdict(list)
        self._objects: dict[str, dict[str, list[str]]] = {}
        self._instances: dict[str, list[str]] = {}
        self.add(triples)

    def add(self, triples: Iterable[Triple]) -> None:
        self._objects.clear()
        self._instances.clear()
        links, texts = self._links, self._texts
        for subject, predicate, value in triples:
            if isinstance(value, str):
                links[predicate].append((subject, value))
            else:
                texts[predicate].append((subject, value))

    @classmethod
    def union(cls, graphs: Iterable["Graph"]) -> "Graph":
        return cls(chain.from_iterable(graphs))

    def __iter__(self) -> Iterator[Triple]:
        for predicate, links in self._links.items():
            yield from ((subject, predicate, target) for subject, target in links)
        for predicate, texts in self._texts.items():
            yield from ((subject, predicate, text) for subject, text in texts)

    @property
    def predicates(self) -> set[str]:
        return self._links.keys() | self._texts.keys()

    def links(self, *predicates: str) -> list[tuple[str, str]]:
        """The pairs whose object is not a literal."""
        return list(chain.from_iterable(self._links.get(predicate, ()) for predicate in predicates))

    def texts(self, *predicates: str) -> list[tuple[str, Text]]:
        return list(chain.from_iterable(self._texts.get(predicate, ()) for predicate in predicates))

    def subjects(self, *predicates: str) -> list[str]:
        """One for each triple."""
        return [subject for subject, _ in chain(self.links(*predicates), self.texts(*predicates))]

    def objects(self, subject: str, predicate: str) -> list[str]:
        """The objects that are not literals. The first call indexes the predicate."""
        if predicate not in self._objects:
            self._objects[predicate] = grouped(self.links(predicate))
        return self._objects[predicate].get(subject, [])

    def instances(self, *classes: str) -> set[str]:
        """The named things that have one of these types."""
        if not self._instances:
            self._instances = grouped((kind, s) for s, kind in self.links(RDF_TYPE) if is_named(s))
        return {subject for kind in classes for subject in self._instances.get(kind, ())}

    def headers(self) -> set[str]:
        """The IRIs that the graph gives to its own ontology; seldom more than one."""
        return self.instances(OWL + "Ontology") - {iri for _, iri in self.links(OWL + "imports")}

    def members(self, subject: str, predicate: str) -> list[str]:
        """The members of the RDF lists that are this subject's objects."""
        members, seen = [], set()
        cells = list(self.objects(subject, predicate))
        while cells:
            if (cell := cells.pop()) not in seen:
                seen.add(cell)
                members += self.objects(cell, RDF + "first")
                cells += self.objects(cell, RDF + "rest")
        return members


def grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return dict(groups)
