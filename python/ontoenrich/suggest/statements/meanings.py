"""What the encoder says about terms: how alike they are, and whether the corpus uses them in their sense."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ontoenrich.languages.word_lists import frequencies
from ontoenrich.model.suggestions import Term
from ontoenrich.suggest.encoder import Encoder
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.statements.association import Floats, Numbers, association

PAIRS_AT_ONCE = 20_000
RELATIVES = 12
UNRELATED = ["tax", "kidney", "comet", "firewall", "silk weaving", "river bank", "verb phrase", "treaty"]
RARE, EVERYDAY = 3e-6, 1e-4  # Shares of all words in the language at large.


class Meanings:
    """Ask by number about terms that the corpus mentions, and about `phrases`, which are numbered after them.

    Likeness is the cosine less that of two unrelated terms, so that 0 means the same for any encoder.
    """

    def __init__(self, reading: Reading, encoder: Encoder, phrases: Sequence[Term] = ()) -> None:
        self._reading, self._encoder = reading, encoder
        self._terms = [*reading.terms, *phrases]
        counts = np.bincount(reading.mentions.term, minlength=len(reading.terms))
        self._mentioned = np.flatnonzero(np.append(counts, np.ones(len(phrases))))
        self._row = np.zeros(len(self._terms), np.int32)
        self._row[self._mentioned] = np.arange(len(self._mentioned))
        self._vectors = encoder.encode([self._terms[term].label for term in self._mentioned])
        self._centre = self._vectors.mean(axis=0)
        unrelated = encoder.encode(UNRELATED)
        self._typical = float(np.median(unrelated @ unrelated.T))

    def likeness(self, one: Numbers, other: Numbers) -> Floats:
        cosine = np.zeros(len(one))
        for start in range(0, len(one), PAIRS_AT_ONCE):
            part = slice(start, start + PAIRS_AT_ONCE)
            left, right = self._vectors[self._row[one[part]]], self._vectors[self._row[other[part]]]
            cosine[part] = np.einsum("ij,ij->i", left, right)
        return cosine - self._typical

    def nearest(self, terms: Numbers, groups: Sequence[Sequence[str]]) -> Floats:
        """Each term's likeness to the nearest of its group of concepts (IRIs); 0 for an empty group."""
        return self._best(self._vectors[self._row[terms]], groups, self._typical) - self._typical

    def commonness(self) -> Floats:
        """For each term, from 0 for a phrase or a rare word to 1 for an everyday word."""
        known, terms = frequencies(self._reading.corpus.language), self._terms
        frequency = np.full(len(terms), RARE)
        frequency[self._mentioned] = [known.get(terms[term].label.casefold(), 0) for term in self._mentioned]
        commonness: Floats = np.interp(np.log(np.maximum(frequency, RARE)), np.log([RARE, EVERYDAY]), [0, 1])
        return commonness

    def other_sense(self, commonness: Floats) -> Floats:
        """For each term, from 0 to 1: how likely it is a common word whose company in the corpus has nothing
        to do with its relatives in the ontology, as "shock" in a text on prices and an ontology of plasmas.
        """
        ontology, pairs = self._reading.ontology, association(self._reading)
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
            doubt[words[known]] = np.clip(1.5 - 2 * fit[known] / usual, 0, 1)
        return doubt * np.minimum(2 * commonness, 1)

    def _best(self, vectors: NDArray[np.float32], groups: Sequence[Sequence[str]], default: float) -> Floats:
        concepts, language = self._reading.ontology.concepts, self._reading.corpus.language
        members = [(row, iri) for row, group in enumerate(groups) for iri in group[:RELATIVES]]
        owners = [row for row, _ in members]
        relatives = self._encoder.encode([concepts[iri].label(language) for _, iri in members])
        best = np.full(len(groups), np.nan)
        np.fmax.at(best, owners, np.einsum("ij,ij->i", relatives, vectors[owners]))
        return np.where(np.isnan(best), default, best)
