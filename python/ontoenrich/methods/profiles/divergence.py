"""Smoothed profiles, and the weighted Kullback-Leibler divergence between them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ontoenrich.methods.profiles.collocations import Indices
from ontoenrich.methods.profiles.fitting import Floats
from ontoenrich.methods.profiles.smoothing import row_shares, with_similar


@dataclass
class Profiles:
    """P(w|x) = seen[x, w] + floor[w]: a term's own shares, mixed with those of all the concepts.

    A property w is the lemma `lemmas[w]` within `windows[w]` words. `counts` are what the text shows.
    """

    lemmas: Indices
    windows: Indices
    seen: sparse.csr_array
    floor: Floats
    counts: sparse.csr_array

    @classmethod
    def from_counts(
        cls,
        lemmas: Indices,
        windows: Indices,
        counts: sparse.csr_array,
        concepts: Indices,
        smoothing: float,
        borrowing: bool = False,
    ) -> "Profiles":
        shares = row_shares(counts)
        if borrowing:
            shares = with_similar(shares, counts, concepts)
        background = counts[concepts].sum(axis=0)
        return cls(
            lemmas, windows, (1 - smoothing) * shares, smoothing * background / background.sum(), counts
        )

    def of(self, terms: Indices) -> Floats:
        return np.asarray(self.seen[terms].toarray() + self.floor)

    def keeping(self, properties: Indices) -> "Profiles":
        return Profiles(
            self.lemmas[properties],
            self.windows[properties],
            self.seen[:, properties],
            self.floor[properties],
            self.counts[:, properties],
        )


@dataclass
class Divergence:
    """D_k(x, y) = sum of k(w) P(w|x) log(P(w|x) / P(w|y)), over the properties whose weight is not zero.

    `properties` is how many the fit chose them from. A term that was never seen gives NaN.
    """

    profiles: Profiles
    weights: Floats
    properties: int
    attested: NDArray[np.bool_]

    @cached_property
    def _logs(self) -> sparse.csr_array:
        """log P(w|x) - log floor(w). The floor cancels in a ratio, and this is as sparse as the counts."""
        return (self.profiles.seen @ sparse.diags_array(1 / self.profiles.floor)).log1p()

    @cached_property
    def _weighted(self) -> sparse.csr_array:
        return self.profiles.seen @ sparse.diags_array(self.weights)

    @cached_property
    def _base(self) -> Floats:
        """The part of the sum that the floor of P(w|x) gives, for each y."""
        return np.where(self.attested, self._logs @ (self.weights * self.profiles.floor), np.nan)

    @cached_property
    def _own(self) -> Floats:
        return np.asarray((self._weighted * self._logs).sum(axis=1) + self._base)

    def between(self, concepts: Indices, terms: Indices) -> Floats:
        """One value for each pair (concepts[i], terms[i])."""
        shared = (self._weighted[concepts] * self._logs[terms]).sum(axis=1)
        return np.asarray(self._own[concepts] - self._base[terms] - shared)

    def matrix(self, concepts: Indices, terms: Indices) -> Floats:
        shared = self._weighted[concepts] @ self._logs[terms].T.toarray()
        return np.asarray(self._own[concepts, None] - self._base[terms] - shared)

    def shared(self, concepts: Indices, terms: Indices) -> sparse.csr_array:
        """For each pair, how much each property that both were seen with lowers the divergence."""
        both = (self.profiles.counts[concepts] * self.profiles.counts[terms].astype(bool)).astype(bool)
        return self._weighted[concepts] * self._logs[terms] * both
