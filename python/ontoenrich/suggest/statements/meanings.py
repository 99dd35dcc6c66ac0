"""What the encoder says about terms: how alike two are, and whether the corpus uses a name as the ontology does."""

import numpy as np
from scipy import sparse

from ontoenrich.suggest.encoder import Encoder
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.statements.association import Floats, Numbers, association, surprise

PAIRS_AT_ONCE = 20_000


class Meanings:
    """Only terms that the corpus mentions may be asked about."""

    def __init__(self, reading: Reading, encoder: Encoder) -> None:
        mentioned = np.unique(reading.mentions.term)
        self._row = np.zeros(len(reading.terms), np.int32)
        self._row[mentioned] = np.arange(len(mentioned))
        self._vectors = encoder.encode([reading.terms[term].label for term in mentioned])

    def similarity(self, one: Numbers, other: Numbers) -> Floats:
        similarity = np.zeros(len(one))
        for start in range(0, len(one), PAIRS_AT_ONCE):
            part = slice(start, start + PAIRS_AT_ONCE)
            left, right = self._vectors[self._row[one[part]]], self._vectors[self._row[other[part]]]
            similarity[part] = np.einsum("ij,ij->i", left, right)
        return similarity
