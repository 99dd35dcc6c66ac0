"""Sets of numbers as sorted arrays. NumPy's `unique` and `isin` hash, which can take 100 times as long."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Number = TypeVar("Number", bound=np.integer[Any])


def distinct(numbers: NDArray[Number]) -> NDArray[Number]:
    ordered = np.sort(numbers, axis=None)
    return np.asarray(ordered[np.append(True, ordered[1:] != ordered[:-1])[: len(ordered)]])


def places_in(table: NDArray[np.integer], sought: NDArray[np.integer]) -> NDArray[np.intp]:
    """Where each is in a sorted table, or -1."""
    if not len(table):
        return np.full(len(sought), -1)
    places = table.searchsorted(sought)
    return np.where(table.take(places, mode="clip") == sought, places, -1)
