"""Lists that may be larger than memory."""

import copy
import tempfile
import threading
import weakref
from array import array
from collections.abc import Iterable, Iterator
from typing import Generic, Self, TypeVar

import msgspec

from ontoenrich import cache
from ontoenrich.model.errors import OntoenrichError

Item = TypeVar("Item")

BYTES_IN_MEMORY, BYTES_AT_ONCE = 32_000_000, 1 << 20


class Spool:
    """Bytes in a temporary file. It has no name, and goes when nothing refers to it, however we end."""

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(BYTES_IN_MEMORY)  # noqa: SIM115
        self._turn, self._unwritten, self.size = threading.Lock(), bytearray(), 0
        weakref.finalize(self, self._file.close)

    def add(self, data: bytes | bytearray | memoryview) -> None:
        self._unwritten += data
        self.size += len(data)
        if len(self._unwritten) >= BYTES_AT_ONCE:
            self._write()

    def read(self, start: int, stop: int) -> bytes:
        with self._turn:
            if self._unwritten and stop > self.size - len(self._unwritten):
                self._write()
            self._file.seek(start)
            return self._file.read(stop - start)

    def _write(self) -> None:
        try:
            self._file.seek(self.size - len(self._unwritten))
            self._file.write(self._unwritten)
            self._file.flush()
        except OSError as error:
            raise OntoenrichError(
                f"a large corpus needs a temporary file: {error.strerror}; set TMPDIR to a folder with room"
            ) from error
        self._unwritten.clear()


class Shelf(Generic[Item]):
    """Items that msgspec can encode, kept in a temporary file once they are many. Each read gives a copy."""

    def __init__(self, kind: type[Item]) -> None:
        self._spool, self._starts, self._stops = Spool(), array("q"), array("q")
        self._decode = msgspec.msgpack.Decoder(kind).decode

    def append(self, item: Item) -> int:
        """Its number."""
        self._starts.append(0)
        self._stops.append(0)
        self[-1] = item
        return len(self._starts) - 1

    def extend(self, items: Iterable[Item]) -> range:
        first = len(self)
        for item in items:
            self.append(item)
        return range(first, len(self))

    def only(self, numbers: list[int]) -> Self:
        """A shelf of these items, which shares the file."""
        part = copy.copy(self)
        part._starts, part._stops = (
            array("q", map(own.__getitem__, numbers)) for own in (self._starts, self._stops)
        )
        return part

    def digest(self) -> str:
        """Of all that was ever put on it."""
        size = self._spool.size
        starts = range(0, size, BYTES_AT_ONCE)
        return cache.digest(self._spool.read(start, min(start + BYTES_AT_ONCE, size)) for start in starts)

    def __len__(self) -> int:
        return len(self._starts)

    def __getitem__(self, number: int) -> Item:
        return self._decode(self._spool.read(self._starts[number], self._stops[number]))

    def __setitem__(self, number: int, item: Item) -> None:
        self._starts[number] = self._spool.size
        self._spool.add(msgspec.msgpack.encode(item))
        self._stops[number] = self._spool.size

    def __iter__(self) -> Iterator[Item]:
        return map(self._decode, map(self._spool.read, self._starts, self._stops))
