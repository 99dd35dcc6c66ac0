"""Fit, keep the influential properties, widen the context, and fit again."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from threadpoolctl import threadpool_limits

from ontoenrich.methods.profiles.collocations import IN_NAME, Indices, Text, commonest
from ontoenrich.methods.profiles.distances import Measure, distance_by_steps
from ontoenrich.methods.profiles.divergence import Divergence, Profiles
from ontoenrich.methods.profiles.fitting import fit_weights
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.progress import progress

# Taken literally, every collocator is a property, up to what keeps the fit under 2 GB.
USUAL_PROPERTIES, LITERAL_PROPERTIES, MOST_CELLS = 1500, 6000, 10_000_000


class NothingToFit(OntoenrichError):
    """The ontology and the documents leave the weights undecided."""


@dataclass(frozen=True)
class Settings:
    distance: Measure = "path"
    max_path: int = 2
    window: int = 5
    steps: int = 1
    max_properties: int | None = None
    smoothing: float = 0.5
    literal: bool = False


def refine(
    text: Text, concepts: Indices, path_lengths: NDArray[np.uint8], settings: Settings
) -> list[Divergence]:
    """The fit of each step to `concepts`, which are `path_lengths` apart."""
    by_steps = distance_by_steps(settings.distance, settings.max_path)
    _require_contrast(path_lengths, by_steps)
    usual = LITERAL_PROPERTIES if settings.literal else USUAL_PROPERTIES
    limit = settings.max_properties or min(usual, MOST_CELLS // len(concepts))
    lemmas, counts = name_words(text, concepts, 0 if settings.literal else limit)
    windows = np.full(len(lemmas), IN_NAME)
    fits = []
    for step in range(settings.steps):
        progress("Fitting the weights", step, settings.steps)
        window = settings.window * (step + 1)
        everything = text.count_collocators(window, content_only=not settings.literal)
        added = commonest(everything[concepts], text.corpus.lemmas, limit)
        if not len(added):
            raise NothingToFit("no word shares a sentence with a concept")
        lemmas = np.concatenate((lemmas, added))
        windows = np.concatenate((windows, np.full(len(added), window)))
        counts = sparse.hstack((counts, everything[:, added]), format="csr")

        profiles = Profiles.from_counts(
            lemmas, windows, counts, concepts, settings.smoothing, not settings.literal
        )
        attested = counts.sum(axis=1) > 0
        fitted = np.flatnonzero(attested[concepts])
        with threadpool_limits(1):  # Rounding must not depend on the number of cores.
            weights = fit_weights(profiles.of(concepts[fitted]), path_lengths[fitted][:, fitted], by_steps)
        influential = np.flatnonzero(weights)
        if not len(influential):
            raise NothingToFit("the concepts all stand near the same words")
        fits.append(Divergence(profiles.keeping(influential), weights[influential], len(weights), attested))
        lemmas, windows, counts = lemmas[influential], windows[influential], counts[:, influential]
    return fits


def name_words(text: Text, concepts: Indices, limit: int) -> tuple[Indices, sparse.csr_array]:
    """The lemmas that a concept's name shares with another term's, and their counts for each term."""
    counts = text.count_collocators(IN_NAME, content_only=True)
    lemmas = commonest(counts[concepts], text.corpus.lemmas, counts.shape[1])
    shared = lemmas[np.bincount(counts.indices, minlength=counts.shape[1])[lemmas] > 1][:limit]
    return shared, counts[:, shared]


def _require_contrast(path_lengths: NDArray[np.uint8], by_steps: NDArray[np.float64]) -> None:
    occurs = np.zeros(len(by_steps), bool)
    for row in path_lengths:
        occurs[row] = True
    if len(np.unique(by_steps[1:][occurs[1:]])) < 2:
        raise NothingToFit(
            f"the {len(path_lengths)} concepts found in the documents are all equally far apart, "
            "so there are no distances to fit"
        )
