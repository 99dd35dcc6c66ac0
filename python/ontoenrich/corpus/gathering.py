"""Collecting the documents of files, folders and archives."""

import os
import posixpath
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath

from ontoenrich.corpus import tables
from ontoenrich.corpus.arrays import Document
from ontoenrich.corpus.citations import CITING_FIELDS, citation
from ontoenrich.corpus.decoding import Content
from ontoenrich.corpus.formats import FORMATS, extract
from ontoenrich.corpus.formats.records import holds_text
from ontoenrich.corpus.limits import ARCHIVE_DEPTH, Allowance, check_size
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.progress import progress
from ontoenrich.model.run import Skipped

CLUTTER = (".", "~$", "__MACOSX", "Thumbs.db", "desktop.ini")
FILE_COLUMNS = ("file", "filename", "file name", "path", "document")
KEY_COLUMNS = (*FILE_COLUMNS, "id")
TABLES_BESIDE = ("sources.tsv", "sources.csv", "metadata.tsv", "metadata.csv")


class Gathering:
    """A file's name is its path below the folder or the archive that the user gave."""

    def __init__(self) -> None:
        self._documents: dict[str, Document] = {}
        self.skipped: list[Skipped] = []
        self._described: dict[str, tables.Row] = {}
        self._tables_read: set[Path] = set()

    def add_path(self, path: Path) -> None:
        """A file that the user names must be readable. One in a folder is skipped if it is not."""
        try:
            if path.is_dir():
                files = list(self._walk(path, "", set()))
                for done, (name, file) in enumerate(files):
                    progress("Reading documents", done, len(files))
                    with self._skipping(name):
                        self._add_file(name, file)
            else:
                progress("Reading documents")
                for table in (path.with_name(name) for name in TABLES_BESIDE if name != path.name):
                    if table not in self._tables_read and table.is_file():
                        self._tables_read.add(table)
                        with self._skipping(table.name):
                            self._add_descriptions(table.name, _read(table))
                self._add_file(_tidy(path.name), path, is_root=True)
        except OntoenrichError:
            raise
        except Exception as error:
            raise OntoenrichError(f"{path}: {_reason(error)}") from error

    def finish(self) -> dict[str, Document]:
        """The documents by id, with what the tables say of them."""
        for name, document in self._documents.items():
            if row := self._described.get(name):
                document.title = row["title"] or document.title
                document.citation = citation(row.cells) or document.citation
        return self._documents

    def add(self, document: Document, file: str = "") -> None:
        """Give it an id that no other has."""
        if not document.id or document.id.startswith("#"):
            document.id = file + document.id
        elif file and document.id in self._documents:
            document.id = f"{file}#{document.id}"
        while document.id in self._documents:
            document.id += f"#{len(self._documents) + 1}"
        self._documents[document.id] = document

    @contextmanager
    def _skipping(self, name: str) -> Iterator[None]:
        try:
            yield
        except OntoenrichError:
            raise
        except Exception as error:  # Each format's library has its own ways to fail on a damaged file.
            self.skipped.append(Skipped(name, _reason(error)))

    def _walk(self, folder: Path, prefix: str, visited: set[Path]) -> Iterator[tuple[str, Path]]:
        visited.add(folder.resolve())
        for name, path in sorted((prefix + _tidy(path.name), path) for path in folder.iterdir()):
            if path.name.startswith(CLUTTER):
                continue
            with self._skipping(name):
                if path.is_file():
                    yield name, path
                elif not path.is_dir():
                    raise ValueError("is a broken link or a special file")
                elif path.resolve() not in visited:
                    yield from self._walk(path, name + "/", visited)

    def _add_file(self, name: str, path: Path, is_root: bool = False) -> None:
        allowance = Allowance(path.stat().st_size)
        self._add_content(
            name, partial(_read, path), _tidy_path(path), allowance, "" if is_root else name + "/"
        )

    def _add_content(
        self,
        name: str,
        read: Callable[[], bytes],
        path: str,
        allowance: Allowance,
        prefix: str,
        depth: int = 0,
    ) -> None:
        suffix = PurePosixPath(name.lower().removesuffix(".gz")).suffix
        if suffix not in FORMATS and suffix != ".zip":
            raise ValueError(f"{suffix} is not a supported format")
        data = allowance.gunzip(read()) if name.lower().endswith(".gz") else read()
        if not data:
            raise ValueError("is empty")
        if suffix == ".zip":
            self._add_archive(data, path, allowance, prefix, depth + 1)
        elif suffix not in (".csv", ".tsv") or not self._add_descriptions(name, data):
            documents = extract(data, suffix)
            if not documents:
                raise ValueError("holds no documents")
            for document in documents:
                document.path = path
                self.add(document, name)

    def _add_archive(self, data: bytes, path: str, allowance: Allowance, prefix: str, depth: int) -> None:
        if depth > ARCHIVE_DEPTH:
            raise ValueError(f"is past the limit of {ARCHIVE_DEPTH} archives inside one another")
        archive = allowance.open_zip(data)
        members = sorted(archive.infolist(), key=lambda member: member.filename.split("/"))
        for done, member in enumerate(members):
            progress("Reading documents", done, len(members))
            parts = [part for part in member.filename.split("/") if part not in (".", "..")]
            name = prefix + _tidy("/".join(parts))
            if not member.is_dir() and not any(part.startswith(CLUTTER) for part in parts):
                with self._skipping(name):
                    if member.flag_bits & 1:
                        raise ValueError("is encrypted")
                    check_size(member.file_size)
                    self._add_content(name, partial(archive.read, member), path, allowance, name + "/", depth)

    def _add_descriptions(self, name: str, data: bytes) -> bool:
        """Is it a table of the titles and citations of other files?"""
        table = tables.Table(Content(data))
        header = table.find_header(_describes_files)
        if header is None:
            return False
        if posixpath.basename(name) not in TABLES_BESIDE and (
            holds_text(header.columns) or set(header.columns).isdisjoint(FILE_COLUMNS)
        ):
            return False
        for row in table.rows(header, KEY_COLUMNS):
            file = _tidy(row.first(*KEY_COLUMNS)).replace("\\", "/")
            self._described[posixpath.normpath(posixpath.join(posixpath.dirname(name), file))] = row
        return True


def _describes_files(columns: list[str]) -> bool:
    return not set(columns).isdisjoint(KEY_COLUMNS) and not set(columns).isdisjoint({"title", *CITING_FIELDS})


def _read(path: Path) -> bytes:
    check_size(path.stat().st_size)
    return path.read_bytes()


def _tidy(name: str) -> str:
    """The same on every file system."""
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="replace"))


def _tidy_path(path: Path) -> str:
    return os.fsencode(path.absolute()).decode(errors="replace")


def _reason(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"cannot be read: {error.strerror}"
    message = " ".join(str(error).split())[:200]
    return message if type(error) is ValueError else f"is damaged: {message or type(error).__name__}"
