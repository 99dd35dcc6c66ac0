"""Additions to RDF/XML."""

import re
from collections.abc import Iterator
from urllib.parse import urljoin

from lxml import etree

from ontoenrich.model.changes import Change
from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.documents import Document
from ontoenrich.ontology.graph import Node, Triple
from ontoenrich.ontology.text import SourceText
from ontoenrich.ontology.writers.descriptions import (
    Description,
    descriptions,
    is_from_owl_api,
    kinds_in,
    owl_api_order,
)
from ontoenrich.ontology.writers.layout import (
    Block,
    Insertion,
    Layout,
    UnwritableError,
    Writer,
    indentation,
    line_end,
    relative,
)
from ontoenrich.ontology.writers.markup import Outline, Span, escaped

XML = "{http://www.w3.org/XML/1998/namespace}"
_RDF = f"{{{v.RDF}}}"
_LOCAL_NAME = re.compile(r"[^\W\d][\w.-]*\Z")
_LAST_ATTRIBUTE = re.compile(r"""(\s+)[^\s=]+\s*=\s*("[^"]*"|'[^']*')\s*>\Z""")


class RdfXml(Writer):
    def __init__(self, source: SourceText, document: Document, stated: set[Triple]) -> None:
        super().__init__(source, document, stated)
        self._outline = outline = Outline(source)
        root = outline.root
        if root.tag != _RDF + "RDF":
            raise UnwritableError("its root element is not rdf:RDF")
        self._base = urljoin(self.location, root.get(XML + "base", ""))
        self._prefixes = {
            iri: name or "" for name, iri in sorted(root.nsmap.items(), key=lambda pair: pair[0] or "")
        }
        self._new_namespaces: list[str] = []
        declared = root.getroottree().docinfo.internalDTD
        entities = {entity.content: entity.name for entity in declared.iterentities()} if declared else {}
        self._entities = {iri: name for iri, name in entities.items() if iri and f'="&{name};' in self.text}
        self._writes_relative = 'about="#' in self.text or ':ID="' in self.text
        self._kinds = kinds_in(document.graph)
        self._elements: dict[Block, tuple[etree._Element, Span]] = {}
        for element, span in outline.children:
            subject = self._subject(element)
            self._elements[Block(subject, span.start, span.end, self._kinds.get(subject, ""))] = element, span
        self._layout = Layout(self.text, list(self._elements), outline.span.opened)

    def _subject(self, element: etree._Element) -> str:
        name = element.get(_RDF + "ID")
        about = f"#{name}" if name else element.get(_RDF + "about")
        if about is None:
            return ""
        return str(about if ":" in about else urljoin(element.base, about))

    def insertions(self, changes: list[Change]) -> Iterator[Insertion]:
        layout, margin = self._layout, self._outline.margin
        for description in descriptions(changes, self.stated):
            if is_from_owl_api(self.text):
                description.pairs.sort(key=lambda pair: owl_api_order(pair[0]))
            subject = description.subject
            kind = self._kinds.get(subject) or description.kind
            own = layout.about(subject)
            open_block = next(filter(self._takes_more, own), None)
            block = open_block or (own[-1] if own else layout.neighbor(subject, kind))
            peers = layout.peers(kind) or layout.blocks
            sample = peers[
                :: len(peers) // 20 + 1
            ]  # The OWL API ends a file with descriptions of punned classes.
            is_typed = 2 * sum(self._elements[peer][0].tag == _RDF + "Description" for peer in sample) <= len(
                sample
            )
            text = ""
            if open_block:
                span = self._elements[open_block][1]
                indent = indentation(self.text, span.first_child) or margin + self._outline.step
                lines = (self._property(*pair, indent, is_typed) for pair in description.pairs)
                yield Insertion(line_end(self.text, span.filled), "".join(lines))
            elif description.pairs:
                text = layout.separator(subject, kind, "\n" + margin) + self._node(
                    description, margin, is_typed
                )
            text += "".join(
                f"\n{margin}{self._node(blank, margin, is_typed)}" for blank in description.blanks
            )
            yield Insertion(layout.after(block), text, rank=not own)
        yield from self._declarations()

    def _takes_more(self, block: Block) -> bool:
        """Whether the element has children, and gives names and text the meaning that the root does."""
        element, span = self._elements[block]
        has_own_scope = any(name.startswith(XML) for name in element.attrib)
        return (
            bool(span.filled)
            and not has_own_scope
            and self._outline.root.nsmap.items() <= element.nsmap.items()
        )

    def _declarations(self) -> Iterator[Insertion]:
        """New namespaces go before the root's last attribute, on lines of their own if the others are."""
        span = self._outline.span
        last = _LAST_ATTRIBUTE.search(self.text, span.start, span.opened)
        assert last
        space = last[1].replace("\r", "")
        for namespace in self._new_namespaces:
            yield Insertion(last.start(), f'{space}xmlns:{self._prefixes[namespace]}="{escaped(namespace)}"')

    def _node(self, description: Description, indent: str, is_typed: bool) -> str:
        pairs = list(description.pairs)
        element = v.RDF + "Description"
        if is_typed and description.types and _LOCAL_NAME.search(description.kind or description.types[0]):
            element = description.kind or description.types[0]
            pairs.remove((v.RDF_TYPE, element))
        tag = self._tag(element)
        start = tag + (description.subject and self._reference("about", description.subject))
        inside = "".join(self._property(*pair, indent + self._outline.step, is_typed) for pair in pairs)
        return f"<{start}>{inside}\n{indent}</{tag}>" if inside else f"<{start}/>"

    def _property(self, predicate: str, value: Node | Description, indent: str, is_typed: bool) -> str:
        tag = self._tag(predicate)
        if isinstance(value, Description):
            deeper = indent + self._outline.step
            return f"\n{indent}<{tag}>\n{deeper}{self._node(value, deeper, is_typed)}\n{indent}</{tag}>"
        if isinstance(value, str):
            return f"\n{indent}<{tag}{self._reference('resource', value)}/>"
        text, language, datatype = value
        attribute = datatype and self._reference("datatype", datatype)
        if language or (not datatype and self._outline.root.get(XML + "lang")):
            attribute = f' xml:lang="{language}"'
        return f"\n{indent}<{tag}{attribute}>{escaped(text)}</{tag}>"

    def _reference(self, attribute: str, iri: str) -> str:
        if iri.startswith("_:"):
            return f' {self._tag(v.RDF + "nodeID")}="{iri[2:]}"'
        start = max((start for start in self._entities if iri.startswith(start)), key=len, default="")
        if start:
            spelled = f"&{self._entities[start]};{escaped(iri.removeprefix(start))}"
        else:
            spelled = escaped(relative(iri, self._base, self.text, self._writes_relative) or iri)
        return f' {self._tag(v.RDF + attribute)}="{spelled}"'

    def _tag(self, iri: str) -> str:
        known = [
            start for start in self._prefixes if iri.startswith(start) and _LOCAL_NAME.match(iri, len(start))
        ]
        namespace = max(known, key=len) if known else self._declare(iri)
        prefix = self._prefixes[namespace]
        # An attribute with no prefix has no namespace.
        if namespace == v.RDF and not prefix:
            prefix = self._prefixes[self._declare(iri)]
        return f"{prefix}:{iri.removeprefix(namespace)}".removeprefix(":")

    def _declare(self, iri: str) -> str:
        if not (name := _LOCAL_NAME.search(iri)):
            raise UnwritableError(
                f"RDF/XML cannot name the property {iri}, whose last part starts with a digit"
            )
        namespace = iri[: name.start()]
        usual = next((prefix for prefix, known in v.PREFIXES.items() if known == namespace), "ns")
        prefix, number = usual, 0
        while f"xmlns:{prefix}=" in self.text or prefix in self._prefixes.values():
            number += 1
            prefix = f"{usual}{number}"
        self._prefixes[namespace] = prefix
        self._new_namespaces.append(namespace)
        return namespace
