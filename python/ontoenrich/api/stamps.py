"""Telling cheaply whether an input has changed since the last call."""

import os
from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.ontology.sources import OntologySource

Value = TypeVar("Value")


class Remembered(Generic[Value]):
    """The last few values made, each good for as long as its stamp stays the same."""

    def __init__(self, most: int = 1) -> None:
        self._most = most
        self._kept: list[tuple[Value, Hashable]] = []

    def get(self, make: Callable[[], Value], stamp: Callable[[Value], Hashable]) -> Value:
        for value, then in self._kept:
            if stamp(value) == then:
                return value
        del self._kept[self._most - 1 :]
        value = make()
        self._kept.insert(0, (value, stamp(value)))
        return value


def ontology_stamp(source: OntologySource, last_read: Ontology) -> Hashable:
    if isinstance(source, Ontology):
        return source.fingerprint, source.path
    if isinstance(source, str | os.PathLike):
        return corpus_stamp([source, Path(source).with_name("catalog-v001.xml"), *last_read.files])
    # A live ontology's triples are rows in SQLite, which counts every change.
    return (source, source.world.graph.db.total_changes) if hasattr(source, "world") else object()


def corpus_stamp(source: object) -> Hashable:
    """Texts stand for themselves; a path adds the size and times of each file at or below it."""
    if isinstance(source, str | os.PathLike):
        files = []
        with suppress(OSError, ValueError):
            below = (Path(top, name) for top, _, names in os.walk(os.fspath(source)) for name in names)
            for path in (Path(source).resolve(), *below):
                with suppress(OSError):
                    status = path.stat()
                    files.append((str(path), status.st_size, status.st_mtime_ns, status.st_ctime_ns))
        return str(source), tuple(files)
    if isinstance(source, Mapping):
        return tuple(source.items())
    if isinstance(source, Iterable):
        return tuple(
            corpus_stamp(item) if isinstance(item, str | os.PathLike) else repr(item) for item in source
        )
    return object()
