"""Signals from embeddings: how near a phrase is to the ontology's names, and how like them."""

import numpy as np
from numpy.typing import NDArray

from ontoenrich.suggest.encoder import Encoder
from ontoenrich.suggest.placement.neighbourhood import highest
from ontoenrich.suggest.terms.learning import Signals, standardised
from ontoenrich.suggest.terms.lexicon import Lexicon
from ontoenrich.suggest.terms.phrases import Floats, Mask, Numbers

Vectors = NDArray[np.float32]
NAMES_ENCODED = 3  # For each concept.
NEAREST = 16
BLOCK = 1 << 23
RIDGE = 4.0


class Meanings:
    """`nearest` holds, for each phrase, numbers of the lexicon's names, best first."""

    def __init__(self, labels: list[str], lexicon: Lexicon, encoder: Encoder) -> None:
        self.lexicon = lexicon
        place = np.arange(len(lexicon.texts)) - np.array(lexicon.starts)[lexicon.concept]
        self.encoded = np.flatnonzero(place < NAMES_ENCODED)
        self.names = encoder.encode([lexicon.texts[name] for name in self.encoded.tolist()])
        self.vectors = encoder.encode(labels)
        nearest = np.zeros((len(labels), NEAREST), np.intp)
        self.similarity = np.zeros(nearest.shape)
        step = max(BLOCK // len(self.names), 64)
        for start in range(0, len(labels), step):
            scores = self.vectors[start : start + step] @ self.names.T
            found = highest(scores, NEAREST)
            nearest[start : start + step] = found
            self.similarity[start : start + step] = np.take_along_axis(scores, found, 1).round(3) * (
                found >= 0
            )
        self.nearest = self.encoded[nearest]

    def signals(self, concept: Numbers, positive: Mask, weight: Floats) -> Signals:
        """`concept` is the one that a phrase names, or -1. It is left out of that phrase's signals."""
        foreign = self.lexicon.concept[self.nearest] != concept[:, None]
        others = -np.sort(-self.similarity * foreign, axis=1)
        return {
            "nearest name": standardised(others[:, 0]),
            "nearest names": standardised(others[:, :8].mean(axis=1)),
            "like attested names": standardised(_held_out_fit(self.vectors, positive, weight)),
            "like all labels": standardised(self._likeness(concept)),
        }

    def _likeness(self, concept: Numbers) -> Floats:
        """The direction that best tells the labels which the corpus lacks from the corpus's phrases."""
        unattested = np.ones(len(self.lexicon), np.bool_)
        unattested[concept[concept >= 0]] = False
        rows = np.searchsorted(self.encoded, self.lexicon.starts[:-1])[unattested]
        rows = rows[:: len(rows) // 6000 + 1]
        # Every phrase stands on the same side, so being a name earns nothing here.
        vectors = np.concatenate([self.vectors, self.names[rows]])
        is_label = np.arange(len(vectors)) >= len(self.vectors)
        return _held_out_fit(vectors, is_label, np.ones(len(vectors)))[: len(self.vectors)]


def _held_out_fit(vectors: Vectors, positive: Mask, weight: Floats) -> Floats:
    """Ridge regression's prediction for each row, had that row been left out."""
    if not positive.any() or positive.all():
        return np.zeros(len(vectors))
    rows = (vectors - vectors.mean(axis=0)).astype(np.float64)
    target = positive - np.average(positive, weights=weight + 1e-9)
    scaled = rows * np.sqrt(weight)[:, None]
    solved = rows @ np.linalg.inv(scaled.T @ scaled + RIDGE * np.eye(rows.shape[1]))
    leverage = weight * np.einsum("ij,ij->i", solved, rows)
    return np.asarray((solved @ (rows.T @ (weight * target)) - leverage * target) / (1 - leverage))
