"""Collecting the documents of files, folders and archives."""

import os
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath

from ontoenrich.corpus.arrays import Document
from ontoenrich.corpus.decoding import Content
from ontoenrich.corpus.descriptions import TABLES_BESIDE, Description, Finder, read_descriptions
from ontoenrich.corpus.formats import FORMATS, TABLES, extract
from ontoenrich.corpus.glossaries import names_glossary
from ontoenrich.corpus.limits import ARCHIVE_DEPTH, Allowance, check_size
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.outputs import own_output
from ontoenrich.model.progress import progress
from ontoenrich.model.run import Skipped

CLUTTER = (".", "~$", "__MACOSX", "Thumbs.db", "desktop.ini")


class Gathering:
    """A file's name is its path below the folder or the archive that the user gave."""

    def __init__(self, languages: Sequence[str] = ()) -> None:
        self._languages = languages
        self._documents: dict[str, Document] = {}
        self.skipped: list[Skipped] = []
        self._descriptions: list[Description] = []
        self._beside: list[Description] = []  # Of a folder that was not given whole.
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
                            self._beside += read_descriptions(
                                table.name, "", Content(_read(table), self._languages)
                            )
                self._add_file(_tidy(path.name), path, is_root=True)
        except OntoenrichError:
            raise
        except Exception as error:
            raise OntoenrichError(f"{path}: {_reason(error)}") from error

    def finish(self) -> dict[str, Document]:
        """The documents by id, with what the tables say of them."""
        finder = Finder([*self._documents, *(one.document for one in self.skipped)])
        for description in self._beside:
            description.apply(self._documents.get(finder.find(description)))
        for description in self._descriptions:
            if name := finder.find(description):
                description.apply(self._documents.get(name))
            elif (record := description.as_document()).text:
                self.add(record, description.table)
            else:
                reason = (
                    f'{description.row.place} names "{description.file}", which is not among the documents'
                )
                self.skipped.append(Skipped(description.table, reason))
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
        if kind := own_output(data):
            raise ValueError(f"is a {kind} that ontoenrich wrote")
        content = Content(data, self._languages, names_glossary(PurePosixPath(name).stem))
        if suffix == ".zip":
            self._add_archive(data, path, allowance, prefix, depth + 1)
        elif suffix in TABLES and (descriptions := read_descriptions(name, path, content)):
            self._descriptions += descriptions
        else:
            documents = extract(content, suffix)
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
