"""Fit, keep the influential properties, widen the context, and fit again."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from threadpoolctl import threadpool_limits

from ontoenrich.methods.profiles.collocations import Indices, Text, commonest
from ontoenrich.methods.profiles.distances import Measure, distance_by_steps
from ontoenrich.methods.profiles.divergence import Divergence, Profiles
from ontoenrich.methods.profiles.fitting import fit_weights
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.progress import progress

# By default every collocator is a property, up to what keeps the fit under 2 GB.
USUAL_PROPERTIES, USUAL_CELLS = 6000, 10_000_000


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


def refine(
    text: Text, concepts: Indices, path_lengths: NDArray[np.uint8], settings: Settings
) -> list[Divergence]:
    """The fit of each step to `concepts`, which are `path_lengths` apart."""
    by_steps = distance_by_steps(settings.distance, settings.max_path)
    _require_contrast(path_lengths, by_steps)
    lemmas = windows = np.empty(0, np.intp)
    counts = sparse.csr_array((text.terms, 0), dtype=np.int32)
    limit = settings.max_properties or min(USUAL_PROPERTIES, USUAL_CELLS // len(concepts))
    fits = []
    for step in range(settings.steps):
        progress("Fitting the weights", step, settings.steps)
        window = settings.window * (step + 1)
        everything = text.count_collocators(window)
        added = commonest(everything[concepts], text.corpus.lemmas, limit)
        if not len(added):
            raise NothingToFit("no word shares a sentence with a concept")
        lemmas = np.concatenate((lemmas, added))
        windows = np.concatenate((windows, np.full(len(added), window)))
        counts = sparse.hstack((counts, everything[:, added]), format="csr")

        profiles = Profiles.from_counts(lemmas, windows, counts, concepts, settings.smoothing)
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


def _require_contrast(path_lengths: NDArray[np.uint8], by_steps: NDArray[np.float64]) -> None:
    occurs = np.zeros(len(by_steps), bool)
    for row in path_lengths:
        occurs[row] = True
    if len(np.unique(by_steps[1:][occurs[1:]])) < 2:
        raise NothingToFit(
            f"the {len(path_lengths)} concepts found in the documents are all equally far apart, "
            "so there are no distances to fit"
        )
