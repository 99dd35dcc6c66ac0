"""The folder of documents, with its citation table and its record of finished queries. Both only grow."""

import csv
import io
import re
from pathlib import Path

from ontoenrich import cache
from ontoenrich.collecting.service import Article
from ontoenrich.corpus.tables import read_table
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import read_bytes, write_bytes
from ontoenrich.review.exports.sheets import FORMULA_STARTS

HEADER = "file\ttitle\tdoi\tpmid\turl\tquery"


class Folder:
    """`files` are those in the table, so that a document which the user deleted does not come back."""

    def __init__(self, path: Path) -> None:
        self._path, self._table, self._record = path, path / "sources.tsv", path / ".collected"
        if not self._table.exists():
            write_bytes(self._table, f"{HEADER}\n".encode())
            write_bytes(self._record, b"")
        if not read_bytes(self._table).removeprefix(b"\xef\xbb\xbf").startswith(HEADER.encode()):
            raise OntoenrichError(f"{self._table}: is not as collect writes it; collect into another folder")
        self.files = {row["file"] for row in read_table(self._table, ["file"])}
        self._finished = set(read_bytes(self._record).split()) if self._record.exists() else set()

    def is_finished(self, search: str) -> bool:
        return cache.key(search).encode() in self._finished

    def finish(self, search: str) -> None:
        _append(self._record, cache.key(search) + "\n")

    def add(self, name: str, article: Article, query: str) -> None:
        """The row comes last: a document without one is fetched again."""
        write_bytes(self._path / name, f"{article.title}\n\n{article.text}\n".encode())
        cells = name, article.title, article.doi, article.pmid, article.url, query
        row = io.StringIO()
        csv.writer(row, "excel-tab", lineterminator="\n").writerow(map(_cell, cells))
        _append(self._table, row.getvalue())
        self.files.add(name)


def file_name(collection: str, id_: str) -> str:
    return f"{collection}-{re.sub(r'[^A-Za-z0-9.-]', '_', id_)[:100]}.txt"


def _cell(text: str) -> str:
    line = " ".join(text.split())
    return f"'{line}" if line.startswith(FORMULA_STARTS) else line


def _append(path: Path, line: str) -> None:
    try:
        with path.open("a+b") as file:
            file.seek(max(file.tell() - 1, 0))
            separator = b"" if file.read(1) in b"\n" else b"\n"  # An editor may have left the last line open.
            file.write(separator + line.encode())
    except OSError as error:
        raise OntoenrichError(f"{path}: cannot be written: {error.strerror}") from error
