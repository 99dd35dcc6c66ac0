"""Documents, and a store of them from which to quote."""

import copy
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Self

from ontoenrich import cache
from ontoenrich.corpus.shelf import Shelf
from ontoenrich.model.suggestions import Evidence

LEAF = 4096  # Characters of a text that are stored, and read, together.


@dataclass(slots=True)
class Entry:
    """Of a glossary. In the document's text its head is start..head_end; its definition stops at `end`."""

    term: str
    definition: str
    names: list[str]
    start: int
    head_end: int
    end: int


@dataclass(slots=True)
class Document:
    """`page_starts` holds the offset in `text` of each page, for formats that have pages."""

    id: str
    text: str
    path: str | None = None
    title: str = ""
    citation: str | None = None
    page_starts: list[int] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)


class Library:
    """Documents on shelves. `covers` are the documents without their texts and `entries`."""

    def __init__(self, documents: Iterable[Document] = ()) -> None:
        self.covers, self.lengths = Shelf(Document), array("q")
        self._leaves, self._first_leaf = Shelf(str), array("q")
        self.entries = Shelf(list[Entry])
        for document in documents:
            self.append(document)

    def append(self, document: Document) -> int:
        """Its number."""
        text = document.text
        leaves = self._leaves.extend(text[start : start + LEAF] for start in range(0, len(text), LEAF))
        self._first_leaf.append(leaves.start)
        self.lengths.append(len(text))
        self.entries.append(document.entries)
        return self.covers.append(replace(document, text="", entries=[]))

    def only(self, numbers: list[int]) -> Self:
        part = copy.copy(self)
        part.covers, part.entries = self.covers.only(numbers), self.entries.only(numbers)
        part.lengths, part._first_leaf = (
            array("q", map(own.__getitem__, numbers)) for own in (self.lengths, self._first_leaf)
        )
        return part

    def digest(self) -> str:
        return cache.key(
            self.covers.digest(), self.entries.digest(), self._leaves.digest(), self.lengths.tobytes()
        )

    def text(self, number: int, start: int, end: int) -> str:
        first, last = self._first_leaf[number], (min(end, self.lengths[number]) - 1) // LEAF
        leaves = map(self._leaves.__getitem__, range(first + start // LEAF, first + last + 1))
        return "".join(leaves)[start % LEAF : start % LEAF + end - start]

    def texts(self) -> Iterator[str]:
        return (self.text(number, 0, length) for number, length in enumerate(self.lengths))

    def quoted(self, number: int, start: int, end: int, marks: list[tuple[int, int]]) -> Evidence:
        cover = self.covers[number]
        page = bisect_right(cover.page_starts, start) or None
        return Evidence(cover.id, start, end, self.text(number, start, end), marks, page)

    def __len__(self) -> int:
        return len(self.lengths)

    def __getitem__(self, number: int) -> Document:
        text = self.text(number, 0, self.lengths[number])
        return replace(self.covers[number], text=text, entries=self.entries[number])

    def __iter__(self) -> Iterator[Document]:
        return map(self.__getitem__, range(len(self)))
