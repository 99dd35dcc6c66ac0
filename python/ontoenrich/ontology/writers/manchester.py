"""Additions to Manchester syntax: new frames, and new items in the sections of existing ones."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from ontoenrich.model.changes import Change, Value
from ontoenrich.ontology import tokens
from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.documents import Document
from ontoenrich.ontology.graph import Triple
from ontoenrich.ontology.text import SourceText
from ontoenrich.ontology.writers.axioms import ENTITY_KINDS, Construct, Named, axiom_of
from ontoenrich.ontology.writers.functional import spell_literal
from ontoenrich.ontology.writers.layout import Block, Insertion, Layout, Writer, by_subject, line_end

_FRAMES = {iri: kind.removeprefix("Named") + ":" for iri, kind in ENTITY_KINDS.items()}
_TYPES = {kind: iri for iri, kind in ENTITY_KINDS.items()}
_OTHER_FRAMES = {"Datatype:", "Rule:", "SameIndividual:", "DifferentIndividuals:"} | {
    f"{relation}{things}:" for relation in ("Equivalent", "Disjoint") for things in ("Classes", "Properties")
}
# Each axiom's section, and the type of the frame that holds it. An annotation fits any frame.
_SECTIONS = {
    "annotation": ("Annotations:", ""),
    "subclass": ("SubClassOf:", v.OWL_CLASS),
    "restriction": ("SubClassOf:", v.OWL_CLASS),
    "type": ("Types:", v.NAMED_INDIVIDUAL),
    "assertion": ("Facts:", v.NAMED_INDIVIDUAL),
    "object_subproperty": ("SubPropertyOf:", v.OBJECT_PROPERTY),
    "annotation_subproperty": ("SubPropertyOf:", v.ANNOTATION_PROPERTY),
}


class Manchester(Writer):
    def __init__(self, source: SourceText, document: Document, stated: set[Triple]) -> None:
        super().__init__(source, document, stated)
        words = tokens.owl_tokens(self.text)
        self._words = dict(self._frames(words))
        self._layout = Layout(self.text, list(self._words), words[-1].end())
        indented = re.search(r"\n([ \t]+)(Annotations|SubClassOf):", self.text)
        self._step = indented[1] if indented else "    "
        self._writes_bare_names = not re.search(r"\nClass: :", self.text)

    def _frames(self, words: list[re.Match[str]]) -> Iterator[tuple[Block, list[re.Match[str]]]]:
        types = {frame: iri for iri, frame in _FRAMES.items()}
        starts = [number for number, word in enumerate(words) if word[0] in types or word[0] in _OTHER_FRAMES]
        for start, end in pairwise([*starts, len(words)]):
            frame = words[start:end]
            subject = tokens.expand(frame[1][0], self.document.prefixes)
            yield Block(subject, frame[0].start(), frame[-1].end(), types.get(frame[0][0], "other")), frame

    def expressible(self, changes: list[Change]) -> list[Change]:
        """A frame declares its entity, and a name can only be read where a frame says what it is."""
        changes = [replace(change, notes=()) if change.axiom == "declare" else change for change in changes]
        mentioned = [entity for change in changes for entity in _entities(axiom_of(change))]
        needed = [(e.iri, _TYPES[e.kind]) for e in mentioned if not e.iri.startswith((v.RDFS, v.OWL))]
        framed = {iri for iri, _ in needed} | {
            block.subject for block in self._layout.blocks if block.kind != "other"
        }
        needed += [(change.subject, v.OWL_CLASS) for change in changes if change.subject not in framed]
        return changes + [
            Change("declare", "membership", iri, Value(kind, is_iri=True)) for iri, kind in needed
        ]

    def insertions(self, changes: list[Change]) -> Iterator[Insertion]:
        layout = self._layout
        for subject, own in by_subject(changes):
            kinds = [block.kind for block in layout.about(subject) if block.kind != "other"]
            kinds += [change.value.text for change in own if change.axiom == "declare"]
            for kind in dict.fromkeys(kinds):
                sections = self._sections(own, kind, takes_annotations=kind == kinds[0])
                block = layout.neighbor(subject, kind)
                if block and (block.subject, block.kind) == (subject, kind):
                    yield from (self._extend(block, *section) for section in sections.items())
                    continue
                head = layout.separator(subject, kind, "\n\n") + f"{_FRAMES[kind]} {self._name(subject)}"
                body = "".join(self._section(*section) for section in sections.items())
                yield Insertion(layout.after(block), head + body, rank=1)

    def _sections(self, changes: list[Change], kind: str, takes_annotations: bool) -> dict[str, str]:
        """The items of each section of one frame, annotations first."""
        items: dict[str, list[str]] = {}
        for axiom, (section, frame) in _SECTIONS.items():
            if frame == kind or (takes_annotations and not frame):
                for change in changes:
                    if change.axiom == axiom:
                        items.setdefault(section, []).append(self._item(change, "\n" + self._step * 2))
        return {section: ",".join(listed) for section, listed in items.items()}

    def _section(self, keyword: str, items: str) -> str:
        return f"\n\n{self._step}{keyword} {items}"

    def _extend(self, block: Block, keyword: str, items: str) -> Insertion:
        """The OWL API rejects `Annotations:` after a class expression, so these stay at the frame's head."""
        words = self._words[block][:4] if keyword == "Annotations:" else self._words[block]
        for word, following in pairwise(words):
            if word[0] == keyword and (following[0] == "Annotations:" or not following[0].endswith(":")):
                return Insertion(line_end(self.text, word.end()), items + ",")
        last = words[1] if keyword == "Annotations:" else words[-1]
        return Insertion(line_end(self.text, last.end()), self._section(keyword, items))

    def _item(self, change: Change, margin: str) -> str:
        notes = ", ".join(
            f"{self._name(predicate)} {self._value(value)}" for predicate, value in change.notes
        )
        words = (
            [self._name(change.predicate)]
            if change.axiom in ("annotation", "assertion", "restriction")
            else []
        )
        words += ["some"] * (change.axiom == "restriction") + [self._value(change.value)]
        return (notes and f"{margin}{self._step}Annotations: {notes}") + margin + " ".join(words)

    def _value(self, value: Value) -> str:
        return self._name(value.text) if value.is_iri else spell_literal(value, self.document.prefixes)

    def _name(self, iri: str) -> str:
        name = v.abbreviated(iri, self.document.prefixes)
        # A bare name in lower case or digits could be taken for a keyword or a number.
        return (
            name[1:]
            if self._writes_bare_names and re.fullmatch(r":[A-Z]\w*", name) and name != ":Self"
            else name
        )


def _entities(axiom: Construct) -> Iterator[Named]:
    for operand in axiom.operands:
        if isinstance(operand, Construct):
            yield from _entities(operand)
        elif isinstance(operand, Named) and operand.kind != "IRI":
            yield operand
