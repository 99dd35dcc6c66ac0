"""Signals from embeddings, among them a learned projection from child to parent (Fu et al., 2014)."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from ontoenrich.ranking.similarity import Scores
from ontoenrich.suggest.encoder import Encoder
from ontoenrich.suggest.placement.query import Query
from ontoenrich.suggest.placement.taxonomy import Taxonomy

KEPT = np.float32(0.3)  # How much of its own meaning a term is expected to share with its parent.
RIDGE, INTERCEPT = 1.0, 0.3
TERM_IN_DEFINITION = np.float32(0.5)
LARGEST_BRANCH = 200
CENTRE_SHRINKAGE = 10  # The mean of a few labels is pulled towards zero, as by so many more.


def unit(vectors: Scores) -> Scores:
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    scaled: Scores = vectors / np.maximum(lengths, 1e-6)[..., None]
    return scaled


class MeaningSignals:
    def __init__(self, labels: list[str], taxonomy: Taxonomy, encoder: Encoder) -> None:
        self._taxonomy, self._encoder = taxonomy, encoder
        vectors = encoder.encode(labels)
        # Centre the vectors: their mean tells no label from another, and differs between models.
        self._centre = vectors.sum(axis=0) / np.float32(len(labels) + CENTRE_SHRINKAGE)
        self.labels = unit(vectors - self._centre)
        starts, targets = taxonomy.parents
        above = sparse.csr_array((np.ones(len(targets), np.float32), targets, starts), (len(labels),) * 2)
        self._family_sums = above.T @ self.labels + self.labels
        self._families = unit(self._family_sums)
        self._steps_up = unit(above @ self.labels) - KEPT * self.labels
        placed = taxonomy.parent_count > 0
        inputs = _with_constant(self.labels[placed])
        self._inverse = np.linalg.inv(inputs.T @ inputs + RIDGE * np.eye(inputs.shape[1], dtype=np.float32))
        self._projection = self._inverse @ (inputs.T @ self._steps_up[placed])

    def vectors(self, texts: Sequence[str]) -> Scores:
        return unit(self._encoder.encode(texts) - self._centre)

    def scores(self, queries: Sequence[Query]) -> dict[str, Scores]:
        terms = self.vectors([query.text for query in queries])
        family, inputs = terms @ self._families.T, _with_constant(terms)
        steps, solved = inputs @ self._projection, inputs @ self._inverse
        for row, query in enumerate(queries):
            if query.held_out is not None:
                parents = self._taxonomy.parents.of(query.held_out)
                family[row, parents] = unit(self._family_sums[parents] - terms[row]) @ terms[row]
                steps[row] -= self._influence(query.held_out, solved[row])
        scores = {
            "meaning": terms @ self.labels.T,
            "family meaning": family,
            "projection": unit(steps + KEPT * terms) @ self.labels.T,
        }
        if defined := [row for row, query in enumerate(queries) if query.definition]:
            scores["definition meaning"] = np.zeros_like(family)
            definitions = self.vectors([queries[row].definition for row in defined])
            scores["definition meaning"][defined] = (
                unit(definitions + terms[defined] * TERM_IN_DEFINITION) @ self.labels.T
            )
        return scores

    def _influence(self, concept: int, solved: Scores) -> Scores:
        """What a branch adds to the regression's prediction, in closed form, so none is fitted again."""
        members = [
            c for c in self._taxonomy.branch(concept, LARGEST_BRANCH) if self._taxonomy.parent_count[c]
        ]
        inputs = _with_constant(self.labels[members])
        remaining = np.eye(len(members), dtype=np.float32) - inputs @ self._inverse @ inputs.T
        errors = self._steps_up[members] - inputs @ self._projection
        return np.asarray(np.linalg.solve(remaining, inputs @ solved) @ errors)


def _with_constant(vectors: Scores) -> Scores:
    return np.hstack([vectors, np.full((len(vectors), 1), INTERCEPT, np.float32)])
