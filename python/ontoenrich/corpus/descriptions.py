"""Tables that give the titles and citations of other files."""

import posixpath
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from ontoenrich.corpus.citations import CITING_FIELDS, citation
from ontoenrich.corpus.decoding import Content
from ontoenrich.corpus.documents import Document
from ontoenrich.corpus.formats.records import from_fields, holds_text
from ontoenrich.corpus.tables import Row, Table
from ontoenrich.languages import listed_in_order

FILE_COLUMNS = listed_in_order("file_fields")
KEY_COLUMNS = (*FILE_COLUMNS, "id")
TABLES_BESIDE = [stem + suffix for stem in ("sources", "metadata") for suffix in (".tsv", ".csv", ".xlsx")]


@dataclass
class Description:
    """Row `number` of the table that has the name `table` in the corpus, and `path` on the disk."""

    table: str
    path: str
    number: int
    row: Row

    @property
    def file(self) -> str:
        return unicodedata.normalize("NFC", self.row.first(*KEY_COLUMNS)).replace("\\", "/")

    def apply(self, document: Document) -> None:
        document.title = self.row["title"] or document.title
        document.citation = citation(self.row.cells) or document.citation

    def as_document(self) -> Document:
        return from_fields(self.row.cells, self.number)


def read_descriptions(name: str, path: str, content: Content) -> list[Description]:
    """None, if it is another kind of table."""
    table = Table(content)
    header = table.find_header(_describes_files)
    if header is None or (
        posixpath.basename(name).lower() not in TABLES_BESIDE
        and (holds_text(header.columns) or set(header.columns).isdisjoint(FILE_COLUMNS))
    ):
        return []
    return [Description(name, path, *numbered) for numbered in enumerate(table.rows(header, KEY_COLUMNS), 1)]


def _describes_files(columns: list[str]) -> bool:
    return not set(columns).isdisjoint(KEY_COLUMNS) and not set(columns).isdisjoint({"title", *CITING_FIELDS})


class Finder:
    """The document that a row means. People get the letter case, the folder or the suffix wrong."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = set(names)
        self._alike = defaultdict(set)
        for name in self._names:
            base = posixpath.basename(name.casefold())
            for short in (name.casefold(), base, posixpath.splitext(base)[0]):
                self._alike[short].add(name)

    def find(self, description: Description) -> str:
        """Its name, or "" unless exactly one fits."""
        path = posixpath.normpath(posixpath.join(posixpath.dirname(description.table), description.file))
        for name in (path, description.file):
            if name in self._names:
                return name
        written = description.file.casefold()
        alike = self._alike[path.casefold()] or {
            name
            for name in self._alike[posixpath.basename(written)]
            if "/" not in written or f"/{written}".endswith(f"/{name.casefold()}")
        }
        return next(iter(alike)) if len(alike) == 1 else ""
