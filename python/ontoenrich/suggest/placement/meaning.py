"""Signals from embeddings."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from ontoenrich.ranking.similarity import Rows, Scores, times_sparse
from ontoenrich.suggest.encoder import Encoder
from ontoenrich.suggest.placement.query import Query
from ontoenrich.suggest.placement.taxonomy import Taxonomy

TERM_IN_DEFINITION = np.float32(0.5)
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
        starts, targets = taxonomy.parents
        above = sparse.csr_array((np.ones(len(targets), np.float32), targets, starts), (len(labels),) * 2)
        self._family_sums = above.T @ self.labels + self.labels
        # A family's vector is a sum of labels, so a term's likeness to it is a sum of its likenesses to them.
        members = sparse.csr_array(above + sparse.eye_array(len(labels), dtype=np.float32))
        self._in_families = Rows.of(members @ sparse.diags_array(1 / _lengths(self._family_sums)))

    def vectors(self, texts: Sequence[str]) -> Scores:
        return unit(self._encoder.encode(texts) - self._centre)

    def scores(self, queries: Sequence[Query]) -> dict[str, Scores]:
        terms = self.vectors([query.text for query in queries])
        meaning = terms @ self.labels.T
        family = times_sparse(meaning, self._in_families, len(self.labels))
        for row, query in enumerate(queries):
            if query.held_out is not None:
                parents = self._taxonomy.parents.of(query.held_out)
                family[row, parents] = unit(self._family_sums[parents] - terms[row]) @ terms[row]
        scores = {"meaning": meaning, "family meaning": family}
        if defined := [row for row, query in enumerate(queries) if query.definition]:
            scores["definition meaning"] = np.zeros_like(family)
            definitions = self.vectors([queries[row].definition for row in defined])
            scores["definition meaning"][defined] = (
                unit(definitions + terms[defined] * TERM_IN_DEFINITION) @ self.labels.T
            )
        return scores
