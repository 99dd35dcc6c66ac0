"""The miner's result, as users see it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import overload

import numpy as np

from ontoenrich.mining.counting import SupportIndex
from ontoenrich.mining.layout import offsets
from ontoenrich.mining.maximal import maximal_nodes
from ontoenrich.mining.search import MAX_PATTERNS, mine
from ontoenrich.mining.sequences import NO_LIMITS, Database, Integers, Ints, Limits
from ontoenrich.mining.writing import write_patterns
from ontoenrich.model.files import PathLike
from ontoenrich.model.outputs import writing

OUTPUT_KIND = "patterns"

ITEMS_AT_ONCE = 1 << 18


@dataclass(frozen=True, slots=True)
class Pattern:
    """`length` counts items. `support` counts the sequences that hold it, and `frequency` is their share."""

    itemsets: tuple[tuple[str | int, ...], ...]
    length: int
    support: int
    frequency: float

    def __str__(self) -> str:
        return " ".join(f"({', '.join(map(str, itemset))})" for itemset in self.itemsets)


class Patterns(Sequence[Pattern]):
    """Shortest first, then in order of item. Each is built from the prefix tree when it is asked for."""

    def __init__(
        self,
        database: Database,
        min_support: int,
        max_length: int | None = None,
        limits: Limits = NO_LIMITS,
        maximal: bool = False,
        max_patterns: int = MAX_PATTERNS,
    ) -> None:
        self.sequences, self.min_support = database.size, min_support
        self.notes: list[str] = []
        self._database = database
        # Under a limit, a pattern with one more item may be out of bounds, and prove nothing.
        prune = maximal and max_length is None and limits == NO_LIMITS
        self._tree = mine(database.sequences, min_support, max_length, limits, max_patterns, prune)
        self._lookup = SupportIndex(database.sequences, min_support) if prune else self._tree
        self._shown = maximal_nodes(self._tree) if maximal else None
        self._level_start = offsets(np.array([len(level) for level in self._shown or self._tree.keys], int))

    def support(self, *itemsets: Collection[str | int] | str | int) -> int:
        """The support of a frequent pattern, and 0 for any other: `support("rain", ["cause", "flood"])`."""
        sets = [{itemset} if isinstance(itemset, str | int) else set(itemset) for itemset in itemsets]
        if not sets or not all(itemset and itemset <= self._items.keys() for itemset in sets):
            return 0
        return int(self._lookup.support(*([self._items[name] for name in itemset] for itemset in sets))[0])

    def lengths(self) -> dict[int, int]:
        """How many patterns there are of each length."""
        return {level + 1: size for level, size in enumerate(np.diff(self._level_start).tolist()) if size}

    def commonest(self, count: int, min_length: int = 1) -> list[Pattern]:
        best: list[Pattern] = []
        for level, nodes in self._blocks():
            floor = best[-1].support if len(best) == count else 0
            supports = self._tree.supports[level][nodes]
            better = np.flatnonzero(supports > floor) if level + 1 >= min_length else nodes[:0]
            best += self._patterns(level, nodes[better[np.argsort(-supports[better], kind="stable")[:count]]])
            best = sorted(best, key=lambda pattern: -pattern.support)[:count]
        return best

    def save(self, path: PathLike, *, overwrite: bool = False) -> None:
        """Write a table if the name ends in .tsv, and SPMF's format otherwise."""
        with writing(path, OUTPUT_KIND, overwrite=overwrite):
            blocks = (partial(self._rows, *block) for block in self._blocks())
            write_patterns(path, self._database, blocks, len(self))

    def __len__(self) -> int:
        return int(self._level_start[-1])

    def __iter__(self) -> Iterator[Pattern]:
        for block in self._blocks():
            yield from self._patterns(*block)

    @overload
    def __getitem__(self, index: int) -> Pattern: ...
    @overload
    def __getitem__(self, index: slice) -> list[Pattern]: ...
    def __getitem__(self, index: int | slice) -> Pattern | list[Pattern]:
        if isinstance(index, slice):
            return [self[one] for one in range(len(self))[index]]
        place = range(len(self))[index]
        level = int(np.searchsorted(self._level_start, place, side="right")) - 1
        first = place - int(self._level_start[level])
        return self._patterns(level, self._nodes(level, first, first + 1))[0]

    def __repr__(self) -> str:
        return (
            f"<{len(self):,} patterns, each in {self.min_support:,} or more of {self.sequences:,} sequences>"
        )

    @cached_property
    def _items(self) -> dict[str | int, int]:
        return {name: item for item, name in enumerate(self._database.names)}

    def _nodes(self, level: int, first: int, stop: int) -> Integers:
        return self._shown[level][first:stop] if self._shown else np.arange(first, stop)

    def _blocks(self) -> Iterator[tuple[int, Integers]]:
        for length, size in self.lengths().items():
            rows = ITEMS_AT_ONCE // length + 1
            for first in range(0, size, rows):
                yield length - 1, self._nodes(length - 1, first, min(first + rows, size))

    def _rows(self, level: int, nodes: Integers) -> tuple[Ints, Ints]:
        return self._tree.steps(level, nodes), self._tree.supports[level][nodes]

    def _patterns(self, level: int, nodes: Integers) -> list[Pattern]:
        patterns = []
        for steps, support in zip(*(array.tolist() for array in self._rows(level, nodes)), strict=True):
            itemsets: list[list[str | int]] = []
            for step in steps:
                if step & 1:
                    itemsets.append([])
                itemsets[-1].append(self._database.names[step >> 1])
            patterns.append(
                Pattern(tuple(map(tuple, itemsets)), level + 1, support, support / self.sequences)
            )
        return patterns
