"""Additions to Manchester syntax: new frames, and new sections at the end of existing ones."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ontoenrich.model.changes import Change, Value
from ontoenrich.ontology import tokens
from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.documents import Document
from ontoenrich.ontology.graph import Triple
from ontoenrich.ontology.text import SourceText
from ontoenrich.review.writers.axioms import ENTITY_KINDS, Construct, Named, axiom_of
from ontoenrich.review.writers.functional import spell_literal
from ontoenrich.review.writers.layout import Block, Insertion, Layout, Writer, by_subject, group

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
        self._layout = Layout(self.text, list(self._frames(words)), words[-1].end())
        indented = re.search(r"\n([ \t]+)(Annotations|SubClassOf):", self.text)
        self._step = indented[1] if indented else "    "
        self._writes_bare_names = not re.search(r"\nClass: :", self.text)

    def _frames(self, words: list[re.Match[str]]) -> Iterator[Block]:
        types = {frame: iri for iri, frame in _FRAMES.items()}
        starts = [number for number, word in enumerate(words) if word[0] in types or word[0] in _OTHER_FRAMES]
        for start, end in zip(starts, [*starts[1:], len(words)], strict=False):
            subject = tokens.expand(words[start + 1][0], self.document.prefixes)
            yield Block(
                subject, words[start].start(), words[end - 1].end(), types.get(words[start][0], "other")
            )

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
            stated = [change for change in own if change.axiom != "declare"]
            framed = group(stated, lambda change: _SECTIONS[change.axiom][1] or kinds[0])  # noqa: B023
            for kind in dict.fromkeys(kinds):
                block = layout.neighbor(subject, kind)
                text = self._sections(framed.get(kind, []))
                is_new = block is None or (block.subject, block.kind) != (subject, kind)
                if is_new:
                    text = f"{layout.separator(subject, kind, chr(10) * 2)}{_FRAMES[kind]} {self._name(subject)}{text}"
                yield Insertion(layout.after(block), text, rank=is_new)

    def _sections(self, changes: list[Change]) -> str:
        text, step = "", self._step
        ordered = sorted(changes, key=lambda change: change.axiom != "annotation")
        for section, own in group(ordered, lambda change: _SECTIONS[change.axiom][0]).items():
            text += f"\n\n{step}{section} " + ",".join(self._item(change, "\n" + step * 2) for change in own)
        return text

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
