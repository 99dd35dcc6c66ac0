"""The new terms in the ontology's hierarchy, as the rows of the terminal's tree."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain

from ontoenrich.api.reviewing import WAITING, Review, Standing
from ontoenrich.review.standing import reached

MARGIN = 4  # Rows kept in view around the cursor.


@dataclass
class Branch:
    """A new term, or an existing concept with no `standing`. `open` counts the open terms below it."""

    key: str
    label: str
    depth: int
    standing: Standing | None
    open: int = 0
    is_folded: bool = False
    is_repeated: bool = False


class Outline:
    """`Review.tree` below the concepts that lead to it. What has two parents shows its children once."""

    def __init__(self, review: Review) -> None:
        self._review = review
        self.marked: set[str] = set()
        self.shows_unlikely = False
        self._folded: set[str] = set()
        self._terms: dict[str, Standing] = {}
        self._hung: dict[str, list[str]] = {}
        self.rows: list[Branch] = []
        self.cursor = self.top = 0

    @property
    def current(self) -> Branch:
        return self.rows[self.cursor]

    def refresh(self, key: str | None = None) -> None:
        """The cursor stays on its row, or goes to `key`, and on its line of the screen."""
        key = key or (self.current.key if self.rows else "")
        line = self.cursor - self.top
        self._read_tree()
        self.rows = list(self._laid_out())
        near = [at for at, row in enumerate(self.rows) if row.key == key]
        self.cursor = min(near, key=lambda at: abs(at - self.cursor), default=self.cursor)
        self.cursor = max(0, min(self.cursor, len(self.rows) - 1))
        self.top = max(0, self.cursor - line)

    def _read_tree(self) -> None:
        self._hung = defaultdict(list)
        for key, ids in self._review.tree(self.shows_unlikely).items():
            for id_ in ids:
                self._hung[id_] += [key] if key else []
        rows = self._review.rows()
        self._terms = {id_: row for id_, row in rows.items() if id_ in self._hung}
        self._terms |= {id_: self._review.standing(id_) for id_ in self._hung if id_ not in rows}

    def _laid_out(self) -> Iterator[Branch]:
        """The branch with the best term comes first."""
        ontology, labels = self._review.ontology, self._review.lookup.labels
        concepts = ontology.concepts if ontology else self._review.run.hierarchy

        @cache
        def parents(key: str) -> list[str]:
            if key in self._terms:
                return self._hung[key]
            return [iri for iri in concepts[key].parents if iri in labels] if key in concepts else []

        lines = {id_: list(reached(id_, parents)) for id_ in self._terms}
        counts = Counter(key for id_, line in lines.items() if self._is_open(id_) for key in line[1:])
        keys, children = dict.fromkeys(chain.from_iterable(lines.values())), defaultdict(list)
        for key in keys:
            for parent in parents(key) or [""]:
                children[parent].append(key)

        def grown(key: str, depth: int) -> Iterator[Branch]:
            term, own = self._terms.get(key), children.pop(key, [])
            label = term.result.label if term else labels.get(key, key)
            row = Branch(key, label, depth, term, counts[key], key in self._folded and bool(own))
            row.is_repeated = bool(row.open) and not own
            below = [branch for child in own for branch in grown(child, depth + 1)]
            yield from [row] if row.is_folded else [row, *below]

        for key in children.pop("", []):
            yield from grown(key, 0)
        for key in keys:
            if key in children and any(key in reached(parent, parents) for parent in parents(key)):
                yield from grown(key, 0)  # A cycle has no top.

    def _is_open(self, id_: str) -> bool:
        return self._terms[id_].status in WAITING

    def step(self, rows: int) -> None:
        self.cursor = min(max(self.cursor + rows, 0), len(self.rows) - 1)

    def fold(self, is_folded: bool) -> None:
        (self._folded.add if is_folded else self._folded.discard)(self.current.key)

    def toggle_unlikely(self) -> None:
        self.shows_unlikely = not self.shows_unlikely

    def branch(self) -> list[str]:
        return self._review.branch(self.current.key, self.shows_unlikely)

    def mark(self) -> None:
        if self.current.standing:
            self.marked ^= {self.current.key}
        self.step(1)

    def picked(self) -> list[str]:
        """The marked terms, or else the one under the cursor."""
        marked = [id_ for id_ in self._terms if id_ in self.marked]
        return marked or ([self.current.key] if self.current.standing else [])

    def visible(self, height: int) -> list[tuple[bool, Branch]]:
        """Each row on the screen, and whether the cursor is on it."""
        margin = min(MARGIN, height // 3)
        lowest = min(self.cursor + margin, len(self.rows) - 1) - height + 1
        self.top = max(0, min(max(self.top, lowest), self.cursor - margin))
        return [(at == self.cursor, row) for at, row in enumerate(self.rows[self.top :][:height], self.top)]
