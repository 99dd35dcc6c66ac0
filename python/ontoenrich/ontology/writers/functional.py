"""Additions to OWL functional syntax: declarations first, then each entity's axioms together."""

import re
from collections.abc import Iterator, Mapping

from ontoenrich.model.changes import Change, Value
from ontoenrich.ontology import tokens
from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.documents import Document
from ontoenrich.ontology.graph import Triple
from ontoenrich.ontology.text import SourceText
from ontoenrich.ontology.writers.axioms import ENTITY_KINDS, Construct, Named, axiom_of, subject_position
from ontoenrich.ontology.writers.descriptions import kinds_in
from ontoenrich.ontology.writers.layout import (
    TEXT_BREAK,
    Block,
    Insertion,
    Layout,
    Writer,
    by_subject,
    indentation,
)

_HEADINGS = {
    v.OWL_CLASS: "Class",
    v.NAMED_INDIVIDUAL: "Individual",
    v.OBJECT_PROPERTY: "Object Property",
    v.DATA_PROPERTY: "Data Property",
    v.ANNOTATION_PROPERTY: "Annotation Property",
}


def spell_literal(value: Value, prefixes: Mapping[str, str]) -> str:
    """A literal in functional or Manchester syntax. Neither has an escape for a line break."""
    text = re.sub(r'["\\]', r"\\\g<0>", value.text).replace("\n", TEXT_BREAK)
    suffix = (
        f"@{value.language}"
        if value.language
        else value.datatype and f"^^{v.abbreviated(value.datatype, prefixes)}"
    )
    return f'"{text}"{suffix}'


class Functional(Writer):
    def __init__(self, source: SourceText, document: Document, stated: set[Triple]) -> None:
        super().__init__(source, document, stated)
        self._kinds = kinds_in(document.graph)
        words = tokens.owl_tokens(self.text)
        self._layout = Layout(self.text, list(self._blocks(words)), words[-2].end())

    def _blocks(self, words: list[re.Match[str]]) -> Iterator[Block]:
        """The axioms inside `Ontology(…)`, each with its operands' first words."""
        depth, first = 0, 0
        operands: list[tuple[str, str]] = []
        for number, token in enumerate(words):
            word = token[0]
            if word == "(":
                depth += 1
                if depth == 2:
                    first, operands = number - 1, []
            elif word == ")":
                depth -= 1
                if depth == 1:
                    yield self._block(words[first], operands, token.end())
            elif depth == 2 and word != "Annotation":
                operands.append((word, words[min(number + 2, len(words) - 1)][0]))

    def _block(self, name: re.Match[str], operands: list[tuple[str, str]], end: int) -> Block:
        word, inner = operands[min(subject_position(name[0]), len(operands) - 1)]
        if name[0] == "Declaration":
            return Block(tokens.expand(inner, self.document.prefixes), name.start(), end, word)
        subject = tokens.expand(word, self.document.prefixes)
        is_header = name[0] in ("Import", "Annotation")
        return Block(subject, name.start(), end, "header" if is_header else self._kinds.get(subject, "other"))

    def insertions(self, changes: list[Change]) -> Iterator[Insertion]:
        layout = self._layout
        margin = "\n" + ((layout.blocks and indentation(self.text, layout.blocks[-1].start)) or "")
        declarations = [block for block in layout.blocks if block.kind in ENTITY_KINDS.values()]
        for subject, own in by_subject(changes):
            kind, lines = self._kinds.get(subject, "other"), ""
            for change in sorted(own, key=lambda change: change.axiom != "annotation"):
                line = margin + self._spell(axiom_of(change))
                if change.axiom != "declare":
                    lines += line
                    continue
                kind = change.value.text
                has_peers = layout.peers(ENTITY_KINDS[kind]) or not declarations
                block = layout.neighbor(subject, ENTITY_KINDS[kind]) if has_peers else declarations[-1]
                yield Insertion(layout.after(block), line, rank=-1)
            block = layout.neighbor(subject, kind)
            is_new = block is None or (block.subject, block.kind) != (subject, kind)
            if lines and is_new and "\n# Class: " in self.text and kind in _HEADINGS:
                lines = (
                    f"\n\n# {_HEADINGS[kind]}: {self._name(subject)} ({self._label(subject, own)})\n{lines}"
                )
            yield Insertion(layout.after(block), lines, rank=is_new)

    def _label(self, subject: str, changes: list[Change]) -> str:
        labels = (change.value.text for change in changes if change.predicate == v.RDFS_LABEL)
        return " ".join(next(labels, self._name(subject)).split())

    def _name(self, iri: str) -> str:
        return v.abbreviated(iri, self.document.prefixes)

    def _spell(self, part: Construct | Named | Value) -> str:
        if isinstance(part, Value):
            return spell_literal(part, self.document.prefixes)
        if isinstance(part, Named):
            return self._name(part.iri)
        operands = [self._spell(operand) for operand in part.operands]
        if part.name == "Declaration" and isinstance(entity := part.operands[-1], Named):
            operands[-1] = f"{entity.kind}({operands[-1]})"
        return f"{part.name}({' '.join(operands)})"
