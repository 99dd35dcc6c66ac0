"""Additions to JSON-LD: new node objects, each after the one with the same `@id` or among its peers."""

import json
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import urljoin

from ontoenrich.model.changes import Change
from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.documents import Document
from ontoenrich.ontology.graph import Node, Triple
from ontoenrich.ontology.text import SourceText
from ontoenrich.ontology.writers.descriptions import Description, descriptions, kinds_in
from ontoenrich.ontology.writers.layout import Block, Insertion, Layout, Writer, group, indentation, relative

_BETWEEN_VALUES = re.compile(r"[\s,:\ufeff]*")


class JsonLd(Writer):
    def __init__(self, source: SourceText, document: Document, stated: set[Triple]) -> None:
        super().__init__(source, document, stated)
        self._context: dict[str, Any] = {}
        self._kinds = kinds_in(document.graph)
        self._start = self._find_nodes(self._skip(0))
        self._base = urljoin(self.location, self._context.get("@base") or "")
        self._prefixes = {
            term: iri
            for term, iri in self._context.items()
            if isinstance(iri, str) and iri.endswith(("#", "/")) and not term.startswith("@")
        }
        self._terms = {
            self._expand(definition.get("@id") or term): (term, definition)
            for term, given in self._context.items()
            if not term.startswith("@") and term not in self._prefixes
            for definition in [given if isinstance(given, dict) else {"@id": given}]
            if definition.keys() <= {"@id", "@type", "@language"} and definition.get("@type") != "@json"
        }
        self._is_list = self.text[self._start] == "["
        blocks = [self._block(*found) for found in self._values(self._start)] if self._is_list else []
        self._layout = Layout(self.text, blocks, self._start + 1)

    def _skip(self, offset: int) -> int:
        return _BETWEEN_VALUES.match(self.text, offset).end()  # type: ignore[union-attr]

    def _values(self, start: int) -> Iterator[tuple[Any, int, int]]:
        """The items of an array, or the keys and values of an object by turns, each with its span."""
        decoder, start = json.JSONDecoder(), self._skip(start + 1)
        while self.text[start] not in "]}":
            value, end = decoder.raw_decode(self.text, start)
            yield value, start, end
            start = self._skip(end)

    def _find_nodes(self, start: int) -> int:
        """Where the array of nodes starts, or else the file's one node. Gathers the context on the way."""
        values = list(self._values(start))
        if self.text[start] == "[":
            is_wrapper = len(values) == 1 and isinstance(values[0][0], dict) and "@graph" in values[0][0]
            return self._find_nodes(values[0][1]) if is_wrapper else start
        members = {key[0]: value for key, value in zip(values[::2], values[1::2], strict=True)}
        contexts = members["@context"][0] if "@context" in members else []
        for context in contexts if isinstance(contexts, list) else [contexts]:
            self._context = {} if context is None else self._context | context
        inner = members.get(self._keyword("@graph")) or members.get("@included")
        return self._find_nodes(inner[1]) if inner else start

    def _block(self, node: Any, start: int, end: int) -> Block:
        name = node.get(self._keyword("@id"), "_:") if isinstance(node, dict) else "_:"
        subject = "" if name.startswith("_:") else self._expand(name)
        subject = urljoin(self._base, subject) if subject and ":" not in subject else subject
        return Block(subject, start, end, self._kinds.get(subject, ""))

    def _keyword(self, keyword: str) -> str:
        return next((term for term, meaning in self._context.items() if meaning == keyword), keyword)

    def _expand(self, name: str) -> str:
        prefix, colon, rest = name.partition(":")
        return self._prefixes[prefix] + rest if colon and prefix in self._prefixes else name

    def insertions(self, changes: list[Change]) -> Iterator[Insertion]:
        layout = self._layout
        separator = ", "
        if layout.blocks and (indent := indentation(self.text, layout.blocks[-1].start)) is not None:
            separator = ",\n" + indent
        alone = []
        for description in descriptions(changes, self.stated):
            subject = description.subject
            nodes = [self._node(each) for each in (description, *description.blanks) if each.pairs]
            own = layout.about(subject)
            if block := own[-1] if own else layout.neighbor(subject, description.kind):
                text = "".join(separator + self._spell(node, block) for node in nodes)
                yield Insertion(layout.last_of(block).end, text, rank=not own)
            else:
                alone += nodes
        if alone:
            listed = json.dumps(alone, indent=2, ensure_ascii=False).replace("\n", "\n  ")
            yield Insertion(self._start + 1, listed[1:-1] if self._is_list else f'\n  "@included": {listed},')

    def _spell(self, node: dict[str, Any], like: Block) -> str:
        lines = re.findall(r"\n([ \t]*)", self.text[like.start : like.end])
        if not lines:
            return json.dumps(node, ensure_ascii=False)
        margin, step = lines[-1], lines[0].removeprefix(lines[-1])
        is_jackson = '" : ' in self.text[like.start : like.end]
        text = _jackson(node, step) if is_jackson else json.dumps(node, indent=step, ensure_ascii=False)
        return text.replace("\n", "\n" + margin)

    def _node(self, description: Description) -> dict[str, Any]:
        node: dict[str, Any] = (
            {self._keyword("@id"): self._name(description.subject)} if description.subject else {}
        )
        for pairs in group(description.pairs, lambda pair: pair[0]).values():
            predicate = pairs[0][0]
            if predicate == v.RDF_TYPE:
                key, values = self._keyword("@type"), [self._name(iri) for iri in description.types]
            else:
                key, definition = self._key(predicate)
                values = [self._value(value, definition) for _, value in pairs]
            node[key] = values[0] if self._context and len(values) == 1 else values
        return node

    def _value(self, value: Node | Description, definition: dict[str, Any]) -> Any:
        if isinstance(value, Description):
            return self._node(value)
        if isinstance(value, str):
            return (
                self._name(value)
                if definition.get("@type") == "@id"
                else {self._keyword("@id"): self._name(value)}
            )
        text, language, datatype = value
        implied = definition.get("@language", self._context.get("@language")) or ""
        if self._context and language == implied and not datatype and "@type" not in definition:
            return text
        about = {"@language": language, "@type": datatype and self._name(datatype), "@value": text}
        return {key: said for key, said in about.items() if said or key == "@value"}

    def _key(self, predicate: str) -> tuple[str, dict[str, Any]]:
        """The property's name and its term definition. Terms with containers and the like are avoided."""
        if predicate in self._terms:
            return self._terms[predicate]
        name = v.abbreviated(predicate, self._prefixes)
        return predicate if name.startswith("<") or name in self._context else name, {}

    def _name(self, iri: str) -> str:
        name = v.abbreviated(iri, self._prefixes)
        return relative(iri, self._base, self.text) or iri if name.startswith("<") else name


def _jackson(value: Any, step: str) -> str:
    """JSON as the OWL API and Jena lay it out, with arrays that open on the same line."""
    if isinstance(value, list):
        return f"[ {', '.join(_jackson(item, step) for item in value)} ]"
    if not isinstance(value, dict):
        return json.dumps(value, ensure_ascii=False)
    members = ",".join(f"\n{json.dumps(key)} : {_jackson(item, step)}" for key, item in value.items())
    return "{" + members.replace("\n", "\n" + step) + "\n}"
