"""What the encoder says about terms: how alike they are, and whether the corpus uses them in their sense."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ontoenrich.corpus.arrays import Floats
from ontoenrich.languages.dictionaries import frequencies
from ontoenrich.model.derived import once
from ontoenrich.ranking.similarity import paired_products
from ontoenrich.suggest.encoder import Encoder
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.statements.association import Association, Numbers, association

RELATIVES = 12
UNRELATED = ["spoon", "violin", "harbor", "verb phrase", "silk weaving", "treaty", "glacier", "chess"]
RARE, EVERYDAY = 3e-6, 1e-4  # Shares of all words in the language at large.
USUAL_SENSE, OTHER_SENSE = 0.75, 0.25  # A word's fit to its contexts, as a share of the median fit.


def commonness_of(labels: Sequence[str], language: str) -> Floats:
    """From 0 for a phrase or a rare word to 1 for an everyday word."""
    known = frequencies(language)
    frequency = np.maximum([known.get(label.casefold(), 0) for label in labels], RARE)
    return np.asarray(np.interp(np.log(frequency), np.log([RARE, EVERYDAY]), [0, 1]))


class Similarities:
    """Ask by number about terms that the corpus mentions.

    Likeness is the cosine less that of two unrelated terms, so that 0 means the same for any encoder.
    """

    def __init__(self, reading: Reading, encoder: Encoder) -> None:
        self._ontology, self._language, self._encoder = reading.ontology, reading.corpus.language, encoder
        mentioned = np.flatnonzero(np.bincount(reading.mentions.term))
        labels = [reading.terms[term].label for term in mentioned]
        self._row = np.zeros(len(reading.terms), np.int32)
        self._row[mentioned] = np.arange(len(mentioned))
        self._vectors = encoder.encode(labels)
        self._centre = self._vectors.mean(axis=0)
        self.commonness = np.zeros(len(reading.terms))
        self.commonness[mentioned] = commonness_of(labels, self._language)
        self.other_sense = self._other_sense(association(reading))
        unrelated = encoder.encode(UNRELATED)
        self._typical = float(np.median(unrelated @ unrelated.T))

    def likeness(self, one: Numbers, other: Numbers) -> Floats:
        cosine = paired_products(self._vectors, self._row[one], self._vectors, self._row[other])
        return cosine.astype(np.float64) - self._typical

    def nearest(self, terms: Numbers, groups: Sequence[Sequence[str]]) -> Floats:
        """Each term's likeness to the nearest of its group of concepts (IRIs); 0 for an empty group."""
        return self._best(self._vectors[self._row[terms]], groups, self._typical) - self._typical

    def _other_sense(self, pairs: Association) -> Floats:
        """For each term, from 0 to 1: how likely it is a common word that the corpus uses in another sense.

        The sign is that the terms around it are unlike its relatives in the ontology.
        """
        ontology, commonness = self._ontology, self.commonness
        words = np.flatnonzero(commonness[: len(ontology.current)] > 0)
        concepts = [ontology.current[word] for word in words]
        groups = [[*concept.parents, *ontology.children[concept.iri]] for concept in concepts]
        ends = self._row[pairs.first], self._row[pairs.second]
        meets = sparse.csr_array((np.log1p(pairs.surprise, dtype=np.float32), ends), [len(self._vectors)] * 2)
        company = (meets + meets.T)[self._row[words]] @ (self._vectors - self._centre)
        company /= np.maximum(np.linalg.norm(company, axis=1, keepdims=True), 1e-9)
        fit = self._best(company, groups, np.nan) - np.einsum("ij,j->i", company, self._centre)
        doubt = np.zeros(len(commonness))
        known = ~np.isnan(fit) & company.any(axis=1)
        if known.any() and (usual := np.median(fit[known])) > 0:
            doubt[words[known]] = np.clip(
                (USUAL_SENSE - fit[known] / usual) / (USUAL_SENSE - OTHER_SENSE), 0, 1
            )
        return doubt * np.minimum(2 * commonness, 1)

    def _best(self, vectors: NDArray[np.float32], groups: Sequence[Sequence[str]], default: float) -> Floats:
        concepts, language = self._ontology.concepts, self._language
        members = [(row, iri) for row, group in enumerate(groups) for iri in group[:RELATIVES]]
        owners = [row for row, _ in members]
        relatives = self._encoder.encode([concepts[iri].label(language) for _, iri in members])
        best = np.full(len(groups), np.nan)
        np.fmax.at(best, owners, np.einsum("ij,ij->i", relatives, vectors[owners]))
        return np.where(np.isnan(best), default, best)


similarities = once(Similarities)
