"""The new terms in the ontology's hierarchy, as the rows of the terminal's tree."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from ontoenrich.api.reviewing import Review, Standing
from ontoenrich.model.suggestions import NewConcept, Synonym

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


class Outline:
    """Rows keep the run's order, so that none jumps when the open ones are ranked anew."""

    def __init__(self, review: Review) -> None:
        self._review = review
        self.marked: set[str] = set()
        self._folded: set[str] = set()
        self._terms: dict[str, Standing] = {}
        self.rows: list[Branch] = []
        self.cursor = self.top = 0

    @property
    def current(self) -> Branch:
        return self.rows[self.cursor]

    def refresh(self, key: str | None = None) -> None:
        """The cursor stays on its row, or goes to `key`, and on its line of the screen."""
        key = key or (self.current.key if self.rows else "")
        line, children = self.cursor - self.top, self._children()
        self.rows = [row for root in children[""] for row in self._grown(root, 0, children, frozenset())]
        near = [at for at, row in enumerate(self.rows) if row.key == key]
        self.cursor = min(near, key=lambda at: abs(at - self.cursor), default=self.cursor)
        self.cursor = max(0, min(self.cursor, len(self.rows) - 1))
        self.top = max(0, self.cursor - line)

    def _children(self) -> dict[str, list[str]]:
        review, children = self._review, defaultdict(list)
        rank = {concept.id: at for at, concept in enumerate(review.run.concepts + review.run.individuals)}
        self._terms = {
            id_: row
            for id_, row in sorted(review.rows().items(), key=lambda item: rank.get(item[0], -1))
            if isinstance(row.offered, NewConcept) and row.status in ("open", "accepted")
        }
        for id_, row in self._terms.items():
            parents = [row.result.iri] if isinstance(row.result, Synonym) else row.values["parents"]
            shown = [key for key in parents if key in self._terms or key not in row.needs.values()]
            for key in shown or [""]:
                children[key].append(id_)
        linked = {"", *self._terms}
        for key in list(children):
            path = {key}
            while key not in linked:
                linked.add(key)
                above = next((iri for iri in self._parents(key) if iri not in path), "")
                children[above].append(key)
                path.add(key := above)
        return children

    def _parents(self, iri: str) -> list[str]:
        ontology = self._review.ontology
        known = ontology.concepts.get(iri) if ontology else self._review.run.hierarchy.get(iri)
        return known.parents if known else []

    def _grown(
        self, key: str, depth: int, children: dict[str, list[str]], above: frozenset[str]
    ) -> Iterator[Branch]:
        term = self._terms.get(key)
        label = term.result.label if term else self._review.lookup.labels.get(key, key)
        row = Branch(key, label, depth, term, is_folded=key in self._folded and key in children)
        below = [
            branch
            for child in children.get(key, [])
            if child not in above
            for branch in self._grown(child, depth + 1, children, above | {key})
        ]
        row.open = sum(b.open + _is_open(b) for b in below if b.depth == depth + 1)
        yield row
        yield from () if row.is_folded else below

    def step(self, rows: int) -> None:
        self.cursor = min(max(self.cursor + rows, 0), len(self.rows) - 1)

    def fold(self, is_folded: bool) -> None:
        (self._folded.add if is_folded else self._folded.discard)(self.current.key)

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


def _is_open(branch: Branch) -> bool:
    return branch.standing is not None and branch.standing.status == "open"
