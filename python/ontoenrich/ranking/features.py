"""Features are columns with names. A table of weights must name the same ones."""

import threading
from collections.abc import Callable, Collection, Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontoenrich.shards.threads import blocks, side_by_side

Features = dict[str, NDArray[Any]]
Floats = NDArray[np.float64]


class Described(NamedTuple):
    """`candidates` is (query, slot), with -1 in unused slots, and `features` is (query, slot, name)."""

    candidates: NDArray[np.integer]
    features: NDArray[np.float32]
    names: list[str]

    @classmethod
    def of(cls, candidates: NDArray[np.integer], features: Features) -> "Described":
        columns = [np.broadcast_to(values, candidates.shape) for values in features.values()]
        return cls(candidates, np.stack(columns, axis=2, dtype=np.float32), list(features))

    @classmethod
    def singly(cls, features: Features) -> "Described":
        """Each row as a query with one candidate."""
        columns = {name: values[:, None] for name, values in features.items()}
        return cls.of(np.zeros(next(iter(columns.values())).shape, np.intp), columns)

    def columns(self, names: Iterable[str]) -> NDArray[np.float32]:
        return self.features[..., [self.names.index(name) for name in names]]

    def named(self, rows: slice = slice(None)) -> Features:
        return {name: self.features[rows, :, at] for at, name in enumerate(self.names)}


def in_blocks(describe: Callable[[slice], Described], count: int, size: int, step: str = "") -> Described:
    """Queries described side by side, `size` at a time. No block is held beside the whole."""
    wholes, allocating = list[Described](), threading.Lock()

    def fill(rows: slice) -> None:
        block = describe(rows)
        with allocating:
            if not wholes:
                candidates, features = (np.empty((count, *one.shape[1:]), one.dtype) for one in block[:2])
                wholes.append(Described(candidates, features, block.names))
        wholes[0].candidates[rows], wholes[0].features[rows] = block.candidates, block.features

    side_by_side(fill, blocks(count, size), step)
    return wholes.pop()


class FeatureMismatch(LookupError):
    """The code and a table of weights disagree: a name is misspelt, or the table must be fitted again."""


def require(table: str, names: Collection[str], among: Collection[str], lacking: str) -> None:
    if missing := [name for name in names if name not in among]:
        raise FeatureMismatch(f"{table}: no {lacking} for {', '.join(map(repr, missing))}")


def standardised(values: Floats) -> Floats:
    """Z-scores, which are comparable between encoders whose similarities have different ranges."""
    if not values.size:
        return values
    return np.asarray((values - values.mean()) / (values.std() + 1e-3)).round(3)
