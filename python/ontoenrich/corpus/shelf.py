"""A list that may be larger than memory."""

import copy
import tempfile
import weakref
from array import array
from collections.abc import Iterable, Iterator
from typing import Generic, Self, TypeVar

import msgspec

from ontoenrich.model.errors import OntoenrichError

Item = TypeVar("Item")
BYTES_IN_MEMORY = 32_000_000


class _Spool:
    """Its file has no name, and goes when nothing refers to it, however the program ends."""

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(BYTES_IN_MEMORY)  # noqa: SIM115
        self._ends = array("q", [0])
        weakref.finalize(self, self._file.close)

    def add(self, data: bytes) -> int:
        try:
            self._file.seek(self._ends[-1])
            self._file.write(data)
            self._file.flush()
        except OSError as error:
            raise OntoenrichError(
                f"a large corpus needs a temporary file: {error.strerror}; set TMPDIR to a folder with room"
            ) from error
        self._ends.append(self._ends[-1] + len(data))
        return len(self._ends) - 2

    def read(self, record: int) -> bytes:
        self._file.seek(self._ends[record])
        return self._file.read(self._ends[record + 1] - self._ends[record])


class Shelf(Generic[Item]):
    """Items that msgspec can encode, kept in a temporary file once they are many. Each read gives a copy."""

    def __init__(self, kind: type[Item], items: Iterable[Item] = ()) -> None:
        self._spool, self._records = _Spool(), array("q")
        self._decode = msgspec.msgpack.Decoder(kind).decode
        self.extend(items)

    def extend(self, items: Iterable[Item]) -> range:
        """Their numbers."""
        first = len(self)
        self._records.extend(map(self._spool.add, map(msgspec.msgpack.encode, items)))
        return range(first, len(self))

    def append(self, item: Item) -> int:
        return self.extend([item]).start

    def only(self, numbers: Iterable[int]) -> Self:
        """A shelf of these items, which shares the file."""
        part = copy.copy(self)
        part._records = array("q", map(self._records.__getitem__, numbers))
        return part

    def __len__(self) -> int:
        return len(self._records)

    def __getitem__(self, number: int) -> Item:
        return self._decode(self._spool.read(self._records[number]))

    def __setitem__(self, number: int, item: Item) -> None:
        self._records[number] = self._spool.add(msgspec.msgpack.encode(item))

    def __iter__(self) -> Iterator[Item]:
        return map(self._decode, map(self._spool.read, self._records))
