"""A sequence database as flat arrays, and the terms in which patterns over it are written.

A pattern is a row of steps. A step is 2 * item, plus 1 if the item opens a new itemset.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ontoenrich.model.errors import OntoenrichError

Ints = NDArray[np.int32]
Integers = NDArray[np.integer[Any]]
UNLIMITED = 2**31 - 1


class Limits(NamedTuple):
    """Successive itemsets of a pattern lie at most `gap` apart, and all within `window` itemsets."""

    gap: int = UNLIMITED
    window: int = UNLIMITED

    @classmethod
    def of(cls, gap: int | None, window: int | None) -> "Limits":
        return cls(min(gap or UNLIMITED, UNLIMITED), min(window or UNLIMITED, UNLIMITED))


NO_LIMITS = Limits()


@dataclass
class Sequences:
    """One cell for each item of each itemset, sorted by `time`, then `item`.

    `time` numbers the itemsets (sentences) through the whole database, and `unit` the sequences (documents).
    """

    item: Ints
    time: Ints
    unit: Ints

    @classmethod
    def of(cls, item: ArrayLike, time: ArrayLike, unit: ArrayLike) -> "Sequences":
        """Take occurrences in any order, with repeats. Each unit must be one stretch of time."""
        cells = np.array(time, np.int64)
        unit_at = np.zeros(cells.max(initial=0) + 1, np.int32)
        unit_at[cells] = unit
        cells <<= 32
        cells |= np.asarray(item, np.int32)
        cells.sort()
        cells = cells[changes(cells)]
        items = cells.astype(np.int32)
        cells >>= 32
        return cls(items, cells.astype(np.int32), unit_at[cells])

    def where(self, kept: NDArray[np.bool_]) -> "Sequences":
        return Sequences(self.item[kept], self.time[kept], self.unit[kept])

    def by_item(self) -> Ints:
        """The cells in order of item, then time."""
        return np.sort(self.item.astype(np.int64) << 32 | np.arange(len(self.item))).astype(np.int32)

    def item_supports(self) -> Integers:
        order = self.by_item()
        item = self.item[order]
        return np.bincount(item[changes(item) | changes(self.unit[order])])


@dataclass
class Database:
    """`size` sequences, and the name of each item. `numbers` are the items' own, if they came with any."""

    sequences: Sequences
    size: int
    names: Sequence[str | int]
    numbers: Sequence[int] | None = None

    @classmethod
    def of(cls, sequences: Sequence[Sequence[Collection[str | int]]]) -> "Database":
        itemsets = [(unit, itemset) for unit, sequence in enumerate(sequences) for itemset in sequence]
        if any(isinstance(itemset, str) or not isinstance(itemset, Collection) for _, itemset in itemsets):
            raise OntoenrichError('a sequence is a list of itemsets, such as [{"rain"}, {"cause", "flood"}]')
        names = {name for _, itemset in itemsets for name in itemset}
        items = {
            name: n for n, name in enumerate(sorted(names, key=lambda name: (isinstance(name, str), name)))
        }
        cells = [
            (items[name], time, unit) for time, (unit, itemset) in enumerate(itemsets) for name in itemset
        ]
        numbers = [name for name in items if isinstance(name, int) and name >= 0]
        columns = np.array(cells, np.int64).reshape(-1, 3).T
        return cls(
            Sequences.of(*columns),
            len(sequences),
            list(items),
            numbers if len(numbers) == len(items) else None,
        )


def changes(values: Integers) -> NDArray[np.bool_]:
    """Where each run of equal values begins."""
    begins = np.ones(len(values), np.bool_)
    begins[1:] = values[1:] != values[:-1]
    return begins


def spread(starts: Integers, sizes: Integers) -> Integers:
    """The ranges start..start+size, one after another."""
    offsets = np.cumsum(sizes) - sizes
    indices: Integers = np.repeat(starts - offsets, sizes) + np.arange(sizes.sum())
    return indices


def steps_of(itemsets: Sequence[Sequence[ArrayLike]]) -> Ints:
    """Rows of steps for patterns of one shape, given as itemsets of parallel arrays."""
    columns = iter(np.broadcast_arrays(*(np.atleast_1d(item) for itemset in itemsets for item in itemset)))
    blocks = []
    for itemset in itemsets:
        block = 2 * np.sort(np.column_stack([next(columns) for _ in itemset]), axis=1)
        block[:, 0] += 1
        blocks.append(block)
    return np.hstack(blocks).astype(np.int32)
