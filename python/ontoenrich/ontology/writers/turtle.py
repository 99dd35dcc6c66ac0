"""Additions to Turtle and N-Triples."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from urllib.parse import urljoin

from ontoenrich.model.changes import Change
from ontoenrich.ontology import tokens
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
from ontoenrich.ontology.writers.layout import Block, Insertion, Layout, Writer, group, line_end, relative

_NAME = r"""(?:[^\s;,.()\[\]<>"'#\\]++|\\.|\.++(?=[\w:%\\-]))++"""
_TOKEN = re.compile(rf"{tokens.TURTLE_STRING}|<[^<>\n]*+>|{tokens.COMMENT}|{_NAME}|\S", re.DOTALL)
_NEXT_PREDICATE = re.compile(r"\s*\n([ \t]*)[^\s.#]\S*( *)")
_DIRECTIVE_LENGTHS = {"@prefix": 4, "@base": 3, "@version": 3, "prefix": 3, "base": 2, "version": 2}
COMMON_ORDERS = 50


def spell(node: Node, name: Callable[[str], str] = "<{}>".format) -> str:
    """A term in Turtle; by default, in N-Triples too."""
    if isinstance(node, str):
        return node if node.startswith("_:") else name(node)
    text, language, datatype = node
    suffix = f"@{language}" if language else datatype and f"^^{name(datatype)}"
    return json.dumps(text, ensure_ascii=False) + suffix


@dataclass(slots=True)
class _Look:
    """`indent` is None where predicates line up under the first. `column` is a padded predicate's width."""

    indent: str | None = "    "
    column: int = 0
    before_mark: str = " "
    subject_alone: bool = False


class Turtle(Writer):
    def __init__(self, source: SourceText, document: Document, stated: set[Triple]) -> None:
        super().__init__(source, document, stated)
        self._base = self.location
        self._prefixes: dict[str, str] = {}
        self._writes_relative = False
        self._type = "a"
        self._open_lines: dict[Block, int] = {}
        self._orders: defaultdict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
        self._kinds = kinds_in(document.graph)
        self._layout = Layout(self.text, list(self._blocks()), len(self.text.rstrip()))

    def _statements(self) -> Iterator[list[re.Match[str]]]:
        """The tokens of each statement or directive, less what is inside brackets."""
        statement, depth = [], 0
        for token in _TOKEN.finditer(self.text, self.text.startswith("\ufeff")):
            word = token[0]
            depth -= word in ")]}"
            if not depth and word[0] != "#":
                statement.append(token)
                if word == "." or (
                    len(statement) < 4 and len(statement) == _DIRECTIVE_LENGTHS.get(statement[0][0].lower())
                ):
                    yield statement
                    statement = []
            depth += word in "([{"

    def _blocks(self) -> Iterator[Block]:
        prefixes: dict[str, str] = {}
        has_started = False
        for statement in self._statements():
            first = statement[0][0]
            if first.lower() in _DIRECTIVE_LENGTHS:
                self._follow([token[0] for token in statement], prefixes, has_started)
                continue
            has_started = True
            subject = "" if first.startswith(("[", "(", "_:")) else tokens.expand(first, prefixes)
            if first.startswith("<") and ":" not in subject:
                subject, self._writes_relative = urljoin(self._base, subject), True
            block = Block(subject, statement[0].start(), statement[-1].end(), self._kinds.get(subject, ""))
            for token in statement:
                if token[0] == ";" and _NEXT_PREDICATE.match(self.text, line_end(self.text, token.end())):
                    self._open_lines[block] = token.end()
            later = (after[0] for before, after in pairwise(statement) if before[0] == ";")
            self._orders[block.kind][statement[1][0], *later] += 1
            if statement[1][0] in ("a", "rdf:type"):
                self._type = statement[1][0]
            yield block

    def _follow(self, words: list[str], prefixes: dict[str, str], has_started: bool) -> None:
        """Only a prefix that means the same throughout the file is safe to use anywhere in it."""
        directive = words[0].lower().removeprefix("@")
        if directive == "base":
            self._base = urljoin(self._base, words[1][1:-1])
        elif directive == "prefix":
            prefix, namespace = words[1][:-1], words[2][1:-1]
            if ":" not in namespace:  # urljoin would drop a final "#".
                namespace = urljoin(self._base, namespace + "x")[:-1]
            prefixes[prefix] = namespace
            if not has_started:
                self._prefixes[prefix] = namespace
            elif self._prefixes.get(prefix) != namespace:
                self._prefixes.pop(prefix, None)

    def insertions(self, changes: list[Change]) -> Iterator[Insertion]:
        layout = self._layout
        for description in descriptions(changes, self.stated):
            subject = description.subject
            kind = self._kinds.get(subject) or description.kind
            block = (
                layout.neighbor(subject, kind)
                if kind or not layout.about(subject)
                else layout.about(subject)[-1]
            )
            own = block if block in self._open_lines and block.subject == subject else None
            sample = own or next(
                (b for b in reversed(layout.peers(kind) or layout.blocks) if b in self._open_lines), None
            )
            look, text = self._look(sample), ""
            self._sort(description, kind)
            if own and description.pairs:
                indent = look.indent if look.indent is not None else " " * (len(self._name(subject)) + 1)
                lines = (
                    f"\n{indent}{line}{look.before_mark};" for line in self._lines(description, look, indent)
                )
                yield Insertion(line_end(self.text, self._open_lines[own]), "".join(lines))
            elif description.pairs:
                text = layout.separator(subject, kind, "\n\n") + self._statement(description, look)
            text += "".join("\n\n" + self._statement(blank, look) for blank in description.blanks)
            yield Insertion(layout.after(block), text, rank=block is None or block.subject != subject)

    def _sort(self, description: Description, kind: str) -> None:
        """Put the predicates in the order in which Protégé would save them, or else in that of the peers."""
        if is_from_owl_api(self.text):
            description.pairs.sort(key=lambda pair: owl_api_order(pair[0]))
            return
        names = {predicate: self._predicate(predicate) for predicate, _ in description.pairs}
        order: list[str] = []
        for name in names.values():
            later = (at for at, other in enumerate(order) if self._precedes(name, other, kind))
            order.insert(next(later, len(order)), name)
        description.pairs.sort(key=lambda pair: order.index(names[pair[0]]))

    def _precedes(self, one: str, other: str, kind: str) -> bool:
        votes = (
            times if order.index(one) < order.index(other) else -times
            for order, times in self._orders[kind].most_common(COMMON_ORDERS)
            if one in order and other in order
        )
        return sum(votes) > 0

    def _look(self, block: Block | None) -> _Look:
        if block is None:
            return _Look()
        mark = self._open_lines[block]
        following = _NEXT_PREDICATE.match(self.text, line_end(self.text, mark))
        subject = _TOKEN.match(self.text, block.start)
        assert following and subject
        indent, padding = following.groups()
        is_alone = line_end(self.text, subject.end()) > subject.end() or self.text[subject.end()] in "\r\n"
        return _Look(
            indent=None if len(indent) == len(subject[0]) + 1 and len(indent) not in (2, 4, 8) else indent,
            column=following.end() - following.end(1) if len(padding) > 1 else 0,
            before_mark=" " if self.text[mark - 2] == " " else "",
            subject_alone=is_alone,
        )

    def _statement(self, description: Description, look: _Look) -> str:
        subject = spell(description.subject, self._name) if description.subject else "[]"
        indent = look.indent if look.indent is not None else " " * (len(subject) + 1)
        body = f"{look.before_mark};\n{indent}".join(self._lines(description, look, indent))
        return subject + (f"\n{indent}" if look.subject_alone else " ") + body + " ."

    def _lines(self, description: Description, look: _Look, indent: str) -> Iterator[str]:
        for pairs in group(description.pairs, lambda pair: pair[0]).values():
            predicate = self._predicate(pairs[0][0]).ljust(look.column - 1) + " "
            under = indent + (" " * len(predicate) if look.indent is None or look.column else indent)
            comma = f"{' ' if look.indent is None else ''},\n{under}"
            yield predicate + comma.join(self._object(value) for _, value in pairs)

    def _object(self, value: Node | Description) -> str:
        if not isinstance(value, Description):
            return spell(value, self._name)
        said = (f"{self._predicate(predicate)} {self._object(inner)}" for predicate, inner in value.pairs)
        return f"[ {' ; '.join(said)} ]"

    def _predicate(self, iri: str) -> str:
        return "a" if iri == v.RDF_TYPE and self._type == "a" else self._name(iri)

    def _name(self, iri: str) -> str:
        name = v.abbreviated(iri, self._prefixes)
        short = name.startswith("<") and relative(iri, self._base, self.text, self._writes_relative)
        return f"<{short}>" if short else name


class NTriples(Turtle):
    def insertions(self, changes: list[Change]) -> Iterator[Insertion]:
        for description in descriptions(changes, self.stated, nest=False):
            own = self._layout.about(description.subject)
            block = own[-1] if own else self._layout.neighbor(description.subject, description.kind)
            lines = (
                f"\n{self._object(each.subject)} {self._name(predicate)} {self._object(value)} ."
                for each in (description, *description.blanks)
                for predicate, value in each.pairs
            )
            yield Insertion(self._layout.after(block), "".join(lines), rank=not own)

    def _name(self, iri: str) -> str:
        # Relative IRIs are Turtle's, but a file that starts like N-Triples may have them.
        return super()._name(iri) if self._writes_relative else f"<{iri}>"
