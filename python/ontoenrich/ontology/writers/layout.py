"""Where new text goes in a file, whatever its syntax: beside its entity, or in order among its peers."""

import re
from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

from ontoenrich.model.changes import Change
from ontoenrich.ontology.documents import Document
from ontoenrich.ontology.graph import Triple
from ontoenrich.ontology.text import SourceText

# Writers end lines with "\n", which becomes the file's own line end. This one stays a line feed.
TEXT_BREAK = "\0"
MOSTLY = 0.9
_REST_OF_LINE = re.compile(r"[ \t]*(?:#[^\r\n]*|<!--(?:(?!-->).)*-->[ \t]*)?(?=\r?\n|\Z)")
Item = TypeVar("Item")


class UnwritableError(Exception):
    """Why this file cannot take these changes."""


@dataclass(frozen=True, slots=True)
class Insertion:
    """Insertions at one offset go in the order of their `rank`, then in the order given."""

    offset: int
    text: str
    rank: int = 0


@dataclass(frozen=True, slots=True)
class Block:
    """A top-level statement, element, frame or stanza. One with no subject stays with the block before it."""

    subject: str
    start: int
    end: int
    kind: str = ""


class Writer:
    """Turns changes into insertions for one file. `stated` holds the file's comparable triples."""

    def __init__(self, source: SourceText, document: Document, stated: set[Triple]) -> None:
        self.text = source.text
        self.document = document
        self.stated = stated
        self.location = document.path.resolve().as_uri()

    def expressible(self, changes: list[Change]) -> list[Change]:
        """The changes as this syntax can state them, with whatever stating them implies."""
        return changes

    def insertions(self, changes: list[Change]) -> Iterable[Insertion]:
        raise NotImplementedError


class Layout:
    """The blocks of a file, in order. `end` is where text goes when there are none."""

    def __init__(self, text: str, blocks: Sequence[Block], end: int) -> None:
        self.text, self.blocks, self._end = text, blocks, end
        self._numbers = {block: number for number, block in enumerate(blocks)}
        self._by_subject = group(blocks, lambda block: block.subject)
        self._by_kind = group((block for block in blocks if block.subject), lambda block: block.kind)
        self._sorted: dict[str, list[Block]] = {}

    def about(self, subject: str) -> list[Block]:
        return self._by_subject.get(subject, [])

    def peers(self, kind: str) -> list[Block]:
        return self._by_kind.get(kind, [])

    def neighbor(self, subject: str, kind: str) -> Block | None:
        """The block to follow: the subject's own, its predecessor if the file is sorted, or the last."""
        if own := [block for block in self.about(subject) if block.kind == kind]:
            return own[-1]
        if not (peers := self.peers(kind)):
            return self.blocks[-1] if self.blocks else None
        if kind not in self._sorted:
            in_order = sum(a.subject <= b.subject for a, b in pairwise(peers)) >= MOSTLY * (len(peers) - 1)
            self._sorted[kind] = sorted(peers, key=lambda block: block.subject) if in_order else []
        before = bisect_left(self._sorted[kind], subject, key=lambda block: block.subject)
        return self._sorted[kind][before - 1] if before else peers[-1]

    def last_of(self, block: Block) -> Block:
        """The last of the subjectless blocks, such as axiom annotations, that follow this one."""
        number = self._numbers[block]
        while number + 1 < len(self.blocks) and not self.blocks[number + 1].subject:
            number += 1
        return self.blocks[number]

    def after(self, block: Block | None) -> int:
        return line_end(self.text, self.last_of(block).end if block else self._end)

    def separator(self, subject: str, kind: str, default: str) -> str:
        """What comes before a block: the file's own spacing, and Protégé's comment with the IRI."""
        for block in reversed((self.peers(kind) or self.blocks)[-20:]):
            if number := self._numbers[block]:
                gap = self.text[line_end(self.text, self.blocks[number - 1].end) : block.start].replace(
                    "\r", ""
                )
                if not gap.strip():
                    return gap
                heading = rf"\s*(#+|<!--)\s*{re.escape(block.subject)}\s*(-->)?\s*"
                if block.subject and re.fullmatch(heading, gap) and "--" not in subject:
                    return gap.replace(block.subject, subject)
        return default


def group(items: Iterable[Item], key: Callable[[Item], Hashable]) -> dict[Hashable, list[Item]]:
    groups: dict[Hashable, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def by_subject(changes: Iterable[Change]) -> list[tuple[str, list[Change]]]:
    groups = group(changes, lambda change: change.subject).values()
    return sorted(((own[0].subject, own) for own in groups), key=lambda pair: pair[0])


def line_end(text: str, offset: int) -> int:
    """The end of the line if only a comment follows, so that a diff shows whole new lines."""
    rest = _REST_OF_LINE.match(text, offset)
    return rest.end() if rest else offset


def indentation(text: str, offset: int) -> str | None:
    """The space before this offset, or None if it does not start its line."""
    start = offset
    while start and text[start - 1] in " \t":
        start -= 1
    return text[start:offset] if not start or text[start - 1] == "\n" else None


def relative(iri: str, base: str, text: str, is_usual: bool = False) -> str | None:
    """The IRI relative to the base, if the file's `text` writes IRIs so, or if it would hold a local path."""
    document, folder = base.partition("#")[0], base.rpartition("/")[0] + "/"
    if iri.startswith(document + "#") and (is_usual or base.startswith("file:")):
        return iri.removeprefix(document)
    if not (base.startswith("file:") and iri.startswith("file:///")):
        return None
    shared, steps = folder, 0
    while not iri.startswith(shared) and len(shared) > len("file:///"):
        shared, steps = shared[:-1].rpartition("/")[0] + "/", steps + 1
    return (
        None
        if not iri.startswith(shared) or (steps and "../" not in text)
        else "../" * steps + iri.removeprefix(shared)
    )
