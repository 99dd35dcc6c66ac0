"""A number for each token: in memory or, for a large corpus, in a temporary file."""

from collections.abc import Sequence
from typing import Any, Generic, Protocol, SupportsIndex, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus.shelf import Spool

Number = TypeVar("Number", bound=np.generic)
Read = TypeVar("Read", bound=np.generic, covariant=True)

MOST_HELD = 16_000_000  # Tokens.
WINDOW_BITS = 20  # So many of a place's low bits number the tokens that are read at once.


class Column(Protocol[Read]):
    """An array that is only ever indexed. `column[:]` loads all of it."""

    def __len__(self) -> int: ...
    @overload
    def __getitem__(self, index: NDArray[np.integer], /) -> NDArray[Read]: ...
    @overload
    def __getitem__(self, index: SupportsIndex, /) -> Any: ...
    @overload
    def __getitem__(self, index: slice | Sequence[int], /) -> NDArray[Read]: ...


class Growing(Generic[Number]):
    def __init__(self, dtype: np.dtype[Number]) -> None:
        self._dtype, self._held, self._spool = dtype, bytearray(), Spool()

    def extend(self, values: NDArray[Any]) -> None:
        self._held += values.astype(self._dtype, copy=False).data
        if self._spool.size or len(self._held) > MOST_HELD * self._dtype.itemsize:
            self._spool.add(self._held)
            self._held = bytearray()

    def finished(self) -> Column[Number]:
        if self._spool.size:
            return _Spilled(self._spool, self._dtype)
        return np.frombuffer(self._held, self._dtype)


class _Spilled(Generic[Number]):
    def __init__(self, spool: Spool, dtype: np.dtype[Number]) -> None:
        self._spool, self._dtype, self._length = spool, dtype, spool.size // dtype.itemsize

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: Any, /) -> Any:
        if isinstance(index, slice):
            start, stop, _ = index.indices(self._length)
            return self._between(start, max(start, stop))
        if isinstance(index, int | np.integer):
            place = range(self._length)[index]
            return self._between(place, place + 1)[0]
        places = np.asarray(index)
        return self._at(places.ravel()).reshape(places.shape)

    def _between(self, start: int, stop: int) -> NDArray[Number]:
        size = self._dtype.itemsize
        return np.frombuffer(self._spool.read(start * size, stop * size), self._dtype)

    def _at(self, places: NDArray[np.integer]) -> NDArray[Number]:
        found = np.empty(len(places), self._dtype)
        if not len(places):
            return found
        if places.min() < 0:
            places = places % self._length
        window = (places >> WINDOW_BITS).astype(np.uint16)
        order = np.argsort(window, kind="stable")
        for rows in np.split(order, np.flatnonzero(np.diff(window[order])) + 1):
            own = places[rows]
            start = int(own.min())
            found[rows] = self._between(start, int(own.max()) + 1)[own - start]
        return found
