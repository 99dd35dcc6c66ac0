"""Signals from embeddings, among them a learned projection from child to parent (Fu et al., 2014)."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, chain, pairwise

import numpy as np
from scipy import sparse

from ontoenrich.ranking.similarity import Rows, Scores, times_sparse
from ontoenrich.suggest.encoder import Encoder
from ontoenrich.suggest.encoder.products import Targets
from ontoenrich.suggest.placement.query import Query
from ontoenrich.suggest.placement.taxonomy import Taxonomy

KEPT = np.float32(0.3)  # How much of its own meaning a term is expected to share with its parent.
RIDGE, INTERCEPT = 1.0, 0.3
TERM_IN_DEFINITION = np.float32(0.5)
LARGEST_BRANCH = 200
CENTRE_SHRINKAGE = 10  # The mean of a few labels is pulled towards zero, as by so many more.


def unit(vectors: Scores) -> Scores:
    scaled: Scores = vectors / _lengths(vectors)[..., None]
    return scaled


def _lengths(vectors: Scores) -> Scores:
    return np.asarray(np.maximum(np.sqrt(np.einsum("...i,...i->...", vectors, vectors)), 1e-6))


class MeaningSignals:
    def __init__(self, labels: list[str], taxonomy: Taxonomy, encoder: Encoder) -> None:
        self._taxonomy, self._encoder = taxonomy, encoder
        vectors = encoder.encode(labels)
        # Centre the vectors: their mean tells no label from another, and differs between models.
        self._centre = vectors.sum(axis=0) / np.float32(len(labels) + CENTRE_SHRINKAGE)
        self.labels = unit(vectors - self._centre)
        self.likeness = Targets(self.labels).products  # Of vectors to every label.
        starts, targets = taxonomy.parents
        above = sparse.csr_array((np.ones(len(targets), np.float32), targets, starts), (len(labels),) * 2)
        self._family_sums = above.T @ self.labels + self.labels
        # A family's vector is a sum of labels, so a term's likeness to it is a sum of its likenesses to them.
        members = sparse.csr_array(above + sparse.eye_array(len(labels), dtype=np.float32))
        self._in_families = Rows.of(members @ sparse.diags_array(1 / _lengths(self._family_sums)))
        self._steps_up = unit(above @ self.labels) - KEPT * self.labels
        placed = taxonomy.parent_count > 0
        inputs = _with_constant(self.labels[placed])
        self._inverse = np.linalg.inv(inputs.T @ inputs + RIDGE * np.eye(inputs.shape[1], dtype=np.float32))
        self._projection = self._inverse @ (inputs.T @ self._steps_up[placed])

    def vectors(self, texts: Sequence[str]) -> Scores:
        return unit(self._encoder.encode(texts) - self._centre)

    def scores(self, queries: Sequence[Query]) -> dict[str, Scores]:
        terms = self.vectors([query.text for query in queries])
        meaning, inputs = self.likeness(terms), _with_constant(terms)
        family, steps = times_sparse(meaning, self._in_families, len(self.labels)), inputs @ self._projection
        if held_out := {
            row: query.held_out for row, query in enumerate(queries) if query.held_out is not None
        }:
            for row, concept in held_out.items():
                parents = self._taxonomy.parents.of(concept)
                family[row, parents] = unit(self._family_sums[parents] - terms[row]) @ terms[row]
            steps[list(held_out)] -= self._influences(held_out.values(), inputs[list(held_out)])
        projection = self.likeness(unit(steps + KEPT * terms))
        scores = {"meaning": meaning, "family meaning": family, "projection": projection}
        if defined := [row for row, query in enumerate(queries) if query.definition]:
            scores["definition meaning"] = np.zeros_like(family)
            definitions = self.vectors([queries[row].definition for row in defined])
            scores["definition meaning"][defined] = self.likeness(
                unit(definitions + terms[defined] * TERM_IN_DEFINITION)
            )
        return scores

    def _influences(self, concepts: Iterable[int], terms: Scores) -> Scores:
        """What each branch adds to the prediction for its term, in closed form, so none is fitted again."""
        taxonomy = self._taxonomy
        branches = [
            [c for c in taxonomy.branch(top, LARGEST_BRANCH) if taxonomy.parent_count[c]] for top in concepts
        ]
        members = list(chain.from_iterable(branches))
        inputs = _with_constant(self.labels[members])
        solved, errors = inputs @ self._inverse, self._steps_up[members] - inputs @ self._projection
        influences = []
        for term, (start, stop) in zip(
            terms, pairwise(accumulate(map(len, branches), initial=0)), strict=True
        ):
            own = solved[start:stop]
            remaining = np.eye(stop - start, dtype=np.float32) - own @ inputs[start:stop].T
            influences.append(np.linalg.solve(remaining, own @ term) @ errors[start:stop])
        return np.array(influences)


def _with_constant(vectors: Scores) -> Scores:
    return np.hstack([vectors, np.full((len(vectors), 1), INTERCEPT, np.float32)])
