"""The hierarchy as arrays. Concepts are numbered as in `Ontology.current`."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontoenrich.ontology.snapshot import Ontology


class Edges(NamedTuple):
    """The neighbours of concept c are targets[starts[c]:starts[c + 1]]."""

    starts: NDArray[np.int64]
    targets: NDArray[np.int64]

    def of(self, concept: int) -> NDArray[np.int64]:
        return self.targets[self.starts[concept] : self.starts[concept + 1]]


def edges(lists: Sequence[Sequence[int]]) -> Edges:
    starts = np.cumsum([0, *map(len, lists)], dtype=np.int64)
    return Edges(starts, np.array([target for targets in lists for target in targets], np.int64))


class Taxonomy:
    def __init__(self, ontology: Ontology) -> None:
        self.number = {concept.iri: number for number, concept in enumerate(ontology.current)}
        self.size = len(self.number)
        parents = [self._numbers(concept.parents) for concept in ontology.current]
        self._children = [self._numbers(ontology.children[iri]) for iri in self.number]
        self.parents, self.children = edges(parents), edges(self._children)
        self.parent_count = np.diff(self.parents.starts)
        self.child_count = np.diff(self.children.starts)
        imported = np.array([concept.imported for concept in ontology.current], np.bool_)
        self.is_own = ~imported | imported.all()  # These, and not what it imports, set an ontology's scope.
        self.depth = np.zeros(self.size, np.int64)
        for depth, level in enumerate(self._levels(np.flatnonzero(self.parent_count == 0).tolist())):
            self.depth[level] = depth
        # A concept's size is divided among its parents, so that no branch is more than the whole.
        sizes = np.ones(self.size)
        for concept in np.argsort(-self.depth, kind="stable").tolist():
            for parent in parents[concept]:
                sizes[parent] += sizes[concept] / len(parents[concept])
        self.shares = np.sqrt(np.minimum(sizes / self.size, 1)).astype(np.float32)

    def _numbers(self, iris: list[str]) -> list[int]:
        return [self.number[iri] for iri in iris if iri in self.number]

    def _levels(self, level: list[int]) -> Iterator[list[int]]:
        seen = set(level)
        while level:
            yield level
            level = sorted({child for concept in level for child in self._children[concept]} - seen)
            seen.update(level)

    def branch(self, concept: int, most: int | None = None) -> list[int]:
        """A concept and everything below it."""
        return list(islice(chain.from_iterable(self._levels([concept])), most))
