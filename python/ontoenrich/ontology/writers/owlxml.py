"""Additions to OWL/XML, where axioms are grouped by their kind."""

from collections.abc import Iterator

from lxml import etree

from ontoenrich.model.changes import Change, Value
from ontoenrich.ontology import tokens
from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.documents import Document
from ontoenrich.ontology.graph import Triple
from ontoenrich.ontology.text import SourceText
from ontoenrich.ontology.writers.axioms import Construct, Named, axiom_of, subject_position
from ontoenrich.ontology.writers.layout import Block, Insertion, Layout, Writer, relative
from ontoenrich.ontology.writers.markup import Outline, escaped


class OwlXml(Writer):
    def __init__(self, source: SourceText, document: Document, stated: set[Triple]) -> None:
        super().__init__(source, document, stated)
        self._outline = outline = Outline(source)
        self._owl = f"{outline.root.prefix}:" if outline.root.prefix else ""
        self._writes_relative = 'IRI="#' in self.text
        # The OWL API abbreviates with every prefix but the default one.
        self._prefixes = {name: iri for name, iri in document.prefixes.items() if name}
        blocks = [self._block(element, span.start, span.end) for element, span in outline.children]
        self._layout = Layout(self.text, blocks, outline.span.opened)

    def _block(self, element: etree._Element, start: int, end: int) -> Block:
        name = etree.QName(element).localname
        operands = [
            child for child in element.iterchildren(etree.Element) if not child.tag.endswith("}Annotation")
        ]
        if len(operands) <= subject_position(name):
            return Block(name, start, end, name)
        subject = operands[subject_position(name)]
        text = (subject.text or "").strip()
        short = subject.get("abbreviatedIRI") or (subject.tag.endswith("AbbreviatedIRI") and text)
        iri = tokens.expand(short, self.document.prefixes) if short else subject.get("IRI") or text
        kind = name + etree.QName(subject).localname if name == "Declaration" else name
        return Block(iri, start, end, kind)

    def insertions(self, changes: list[Change]) -> Iterator[Insertion]:
        layout, margin = self._layout, self._outline.margin
        declarations = [block for block in layout.blocks if block.kind.startswith("Declaration")]
        for change in sorted(changes, key=lambda change: change.subject):
            axiom = axiom_of(change)
            kind = axiom.name
            if isinstance(entity := axiom.operands[-1], Named) and kind == "Declaration":
                kind += entity.kind
            block = layout.neighbor(change.subject, kind)
            if declarations and axiom.name == "Declaration" and not layout.peers(kind):
                block = declarations[-1]
            is_first_of_kind = block is None or block.kind != kind
            yield Insertion(layout.after(block), self._element(axiom, margin), rank=is_first_of_kind)

    def _element(self, part: Construct | Named | Value, indent: str) -> str:
        owl = self._owl
        if isinstance(part, Construct):
            inside = "".join(self._element(each, indent + self._outline.step) for each in part.operands)
            return f"\n{indent}<{owl}{part.name}>{inside}\n{indent}</{owl}{part.name}>"
        if isinstance(part, Value):
            attribute = f' xml:lang="{part.language}"' if part.language else ""
            attribute += f' datatypeIRI="{escaped(part.datatype)}"' if part.datatype else ""
            return f"\n{indent}<{owl}Literal{attribute}>{escaped(part.text)}</{owl}Literal>"
        base = self._outline.root.base
        short = part.iri.startswith(base + "#") and relative(part.iri, base, self.text, self._writes_relative)
        name = v.abbreviated(part.iri, self._prefixes)
        is_abbreviated = not short and not name.startswith("<")
        name = escaped(name if is_abbreviated else short or part.iri)
        if part.kind == "IRI":
            tag = owl + ("AbbreviatedIRI" if is_abbreviated else "IRI")
            return f"\n{indent}<{tag}>{name}</{tag}>"
        return f'\n{indent}<{owl}{part.kind} {"abbreviatedIRI" if is_abbreviated else "IRI"}="{name}"/>'
