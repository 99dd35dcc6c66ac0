"""Collecting the documents of files, folders and archives."""

import os
import re
import unicodedata
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple, TypeVar

from ontoenrich import shards
from ontoenrich.corpus.decoding import Content
from ontoenrich.corpus.descriptions import TABLES_BESIDE, Description, Finder, read_descriptions
from ontoenrich.corpus.documents import Document
from ontoenrich.corpus.formats import FORMATS, LIBRARIES, TABLES, extract
from ontoenrich.corpus.glossaries import names_glossary
from ontoenrich.corpus.limits import ARCHIVE_DEPTH, Allowance, check_size
from ontoenrich.corpus.shelf import Shelf
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.outputs import own_output
from ontoenrich.model.progress import progress, still_working
from ontoenrich.model.run import Skipped

CLUTTER = (".", "~$", "__MACOSX", "Thumbs.db", "desktop.ini")
Kept = TypeVar("Kept")


class Gathered(NamedTuple):
    documents: Iterator[Document]  # Each with an id of its own.
    skipped: list[Skipped]


def gather(sources: Iterable[Path | Document], languages: Sequence[str] = ()) -> Gathered:
    """A file that the user names must be readable. One in a folder is skipped if it is not."""
    return _Gathering(languages).of(sources)


class _Unread(NamedTuple):
    content: Content
    suffix: str


def _documents_or_fault(file: _Unread) -> list[Document] | str:
    return _kept_or_fault(file, list)


def _kept_or_fault(file: _Unread, keep: Callable[[Iterable[Document]], Kept]) -> Kept | str:
    try:
        return keep(map(_encodable, extract(*file))) or "holds no documents"
    except OntoenrichError:
        raise
    except Exception as error:
        return _reason(error)


def _encodable(document: Document) -> Document:
    """JSON allows half a surrogate pair, which no output could hold."""
    for name in ("id", "title", "text", "citation"):
        if (text := getattr(document, name)) and not text.isascii():
            setattr(document, name, re.sub("[\ud800-\udfff]", "\ufffd", text))
    return document


def _holds_documents(read: list[Document] | str) -> bool:
    """Only a success is cached: a failure may be this machine's, and temporary."""
    return not isinstance(read, str)


READING: shards.Task[_Unread, list[Document] | str] = shards.Task(
    _documents_or_fault,
    packages=("corpus", "languages", "model"),
    libraries=LIBRARIES,
    worth_spreading=4_000_000,
    lasting=_holds_documents,
)


@dataclass
class _File:
    """`given` is its path, if the user named it. `place` is how far the reading is when it is done.

    `read` has its documents' numbers on the shelf, or the reason why it has none.
    """

    name: str
    path: str
    given: Path | None
    place: tuple[int, int]
    read: range | str = ""


class _Gathering:
    """A file's name is its path below the folder or the archive that the user gave.

    The methods that return files yield those that are slow to read, and read the others on the way.
    """

    def __init__(self, languages: Sequence[str]) -> None:
        self._languages = list(languages)
        self._found: list[_File | int | Skipped] = []
        self._awaited: deque[_File] = deque()
        self._place = 0, 0
        self._shelf = Shelf(Document)
        self._documents: dict[str, tuple[int, str | None]] = {}  # By id, the number and the path.
        self._skipped: list[Skipped] = []
        self._descriptions: list[Description] = []
        self._beside: list[Description] = []  # Of a folder that was not given whole.
        self._tables_read: set[Path] = set()

    def of(self, sources: Iterable[Path | Document]) -> Gathered:
        with closing(shards.results(READING, self._files(sources))) as results:
            for read in results:
                file = self._awaited.popleft()
                self._settle(file, read if isinstance(read, str) else self._shelf.extend(read))
                progress("Reading documents", *file.place)
        for found in self._found:
            match found:
                case Skipped():
                    self._skipped.append(found)
                case int():
                    self._add(found)
                case _File(read=str(fault)):
                    self._skipped.append(Skipped(found.name, fault))
                case _File(read=range() as numbers):
                    for number in numbers:
                        self._add(number, found.name, found.path)
        return Gathered(self._finished(self._described()), self._skipped)

    def _finished(self, described: dict[str, list[Description]]) -> Iterator[Document]:
        for name, (number, path) in self._documents.items():
            document = self._shelf[number]
            document.id, document.path = name, path
            for description in described.get(name, ()):
                description.apply(document)
            yield document

    def _files(self, sources: Iterable[Path | Document]) -> Iterator[_Unread]:
        for source in sources:
            if isinstance(source, Document):
                self._found.append(self._shelf.append(_encodable(source)))
                continue
            try:
                yield from self._folder(source) if source.is_dir() else self._named_file(source)
            except OntoenrichError:
                raise
            except Exception as error:
                raise OntoenrichError(f"{source}: {_reason(error)}") from error

    def _folder(self, folder: Path) -> Iterator[_Unread]:
        files = list(self._walk(folder, "", set()))
        for done, (name, path) in enumerate(files):
            self._reach(done, len(files))
            with self._skipping(name):
                yield from self._file(name, path)

    def _named_file(self, path: Path) -> Iterator[_Unread]:
        self._reach(0, 0)
        for table in (path.with_name(name) for name in TABLES_BESIDE if name != path.name):
            if table not in self._tables_read and table.is_file():
                self._tables_read.add(table)
                with self._skipping(table.name):
                    self._beside += read_descriptions(table.name, "", Content(_read(table), self._languages))
        yield from self._file(_tidy(path.name), path, is_root=True)

    def _reach(self, done: int, total: int) -> None:
        self._place = done, total
        if self._awaited:
            still_working()
        else:
            progress("Reading documents", done, total)

    def _settle(self, file: _File, read: range | str) -> None:
        if file.given and isinstance(read, str):
            raise OntoenrichError(f"{file.given}: {read}")
        file.read = read

    def _described(self) -> dict[str, list[Description]]:
        """What the tables say of each document."""
        described = defaultdict[str, list[Description]](list)
        if not self._beside and not self._descriptions:
            return described
        finder = Finder([*self._documents, *(one.document for one in self._skipped)])
        for description in self._beside:
            described[finder.find(description)].append(description)
        for description in self._descriptions:
            if name := finder.find(description):
                described[name].append(description)
            elif (record := description.as_document()).text:
                self._add(self._shelf.append(record), description.table, description.path)
            else:
                reason = (
                    f'{description.row.place} names "{description.file}", which is not among the documents'
                )
                self._skipped.append(Skipped(description.table, reason))
        return described

    def _add(self, number: int, file: str = "", path: str | None = None) -> None:
        """Give a document an id that no other has."""
        name = self._shelf[number].id
        if not name or name.startswith("#"):
            name = file + name
        elif file and name in self._documents:
            name = f"{file}#{name}"
        while name in self._documents:
            name += f"#{len(self._documents) + 1}"
        self._documents[name] = number, path

    @contextmanager
    def _skipping(self, name: str) -> Iterator[None]:
        try:
            yield
        except OntoenrichError:
            raise
        except Exception as error:  # Each format's library has its own ways to fail on a damaged file.
            self._found.append(Skipped(name, _reason(error)))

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

    def _file(self, name: str, path: Path, is_root: bool = False) -> Iterator[_Unread]:
        file = _File(name, _tidy_path(path), path if is_root else None, self._place)
        return self._content(file, partial(_read, path), Allowance(path.stat().st_size), 0)

    def _content(
        self, file: _File, read: Callable[[], bytes], allowance: Allowance, depth: int
    ) -> Iterator[_Unread]:
        name = file.name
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
            yield from self._archive(file, data, allowance, depth + 1)
        elif suffix in TABLES and (descriptions := read_descriptions(name, file.path, content)):
            self._descriptions += descriptions
        elif FORMATS[suffix].is_slow:
            self._found.append(file)
            self._awaited.append(file)
            yield _Unread(content, suffix)
        else:
            self._found.append(file)
            self._settle(file, _kept_or_fault(_Unread(content, suffix), self._shelf.extend))

    def _archive(self, file: _File, data: bytes, allowance: Allowance, depth: int) -> Iterator[_Unread]:
        prefix = "" if file.given else file.name + "/"
        if depth > ARCHIVE_DEPTH:
            raise ValueError(f"is past the limit of {ARCHIVE_DEPTH} archives inside one another")
        archive = allowance.open_zip(data)
        members = sorted(archive.infolist(), key=lambda member: member.filename.split("/"))
        for done, member in enumerate(members):
            self._reach(done, len(members))
            parts = [part for part in member.filename.split("/") if part not in (".", "..")]
            name = prefix + _tidy("/".join(parts))
            if not member.is_dir() and not any(part.startswith(CLUTTER) for part in parts):
                with self._skipping(name):
                    if member.flag_bits & 1:
                        raise ValueError("is encrypted")
                    check_size(member.file_size)
                    inside = _File(name, file.path, None, self._place)
                    yield from self._content(inside, partial(archive.read, member), allowance, depth)


def _read(path: Path) -> bytes:
    check_size(path.stat().st_size)
    return path.read_bytes()


def _tidy(name: str) -> str:
    """A file's name, normalised to be the same on every file system."""
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="replace"))


def _tidy_path(path: Path) -> str:
    return os.fsencode(path.absolute()).decode(errors="replace")


def _reason(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"cannot be read: {error.strerror}"
    message = " ".join(str(error).split())[:200]
    return message if type(error) is ValueError else f"is damaged: {message or type(error).__name__}"
