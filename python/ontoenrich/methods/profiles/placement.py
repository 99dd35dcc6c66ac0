"""The nearest concepts of each term, and how often such a neighbor is a true parent."""

from collections.abc import Callable

import numpy as np
from scipy.optimize import isotonic_regression

from ontoenrich.methods.profiles.collocations import Indices
from ontoenrich.methods.profiles.divergence import Divergence
from ontoenrich.methods.profiles.fitting import Floats
from ontoenrich.methods.profiles.refinement import NothingToFit
from ontoenrich.model.run import HeldOut
from ontoenrich.ontology.snapshot import Ontology

PARENTS = 10
TERMS_AT_ONCE = 1000
HOLD_OUT_EVERY = 5
ENOUGH_HELD_OUT = 20
PRIOR_TRIALS, PRIOR_FIRST = 10, 0.1  # Keeps a rate from a handful of concepts away from 0 and 1.


def nearest(divergence: Divergence, concepts: Indices, terms: Indices) -> Indices:
    """A row of concepts for each term, the least divergent first."""
    blocks = np.split(terms, range(TERMS_AT_ONCE, len(terms), TERMS_AT_ONCE))
    orders = (np.argsort(divergence.matrix(concepts, block).T, kind="stable") for block in blocks)
    return np.concatenate([concepts[order[:, :PARENTS]] for order in orders])


def parent_rates(
    ontology: Ontology, concepts: Indices, fit: Callable[[Indices], Divergence]
) -> tuple[Floats, HeldOut | None]:
    """For each rank, the chance that the concept there is a direct parent, measured on held-out concepts.

    `fit` takes the positions in `concepts` to fit.
    """
    prior = PRIOR_FIRST / np.arange(1, PARENTS + 1)
    held = [at for at, number in enumerate(concepts) if ontology.current[number].parents][::HOLD_OUT_EVERY]
    rest = np.setdiff1d(np.arange(len(concepts)), held)
    try:
        divergence = fit(rest)
    except NothingToFit:
        return prior, None
    hits = np.zeros((len(held), PARENTS), bool)
    placed = nearest(divergence, concepts[rest], concepts[held])
    for row, number, others in zip(hits, concepts[held], placed, strict=True):
        row[: len(others)] = [
            ontology.current[other].iri in ontology.current[number].parents for other in others
        ]
    rates = (hits.sum(axis=0) + PRIOR_TRIALS * prior) / (len(held) + PRIOR_TRIALS)
    rates = isotonic_regression(rates, increasing=False).x
    if len(held) < ENOUGH_HELD_OUT:
        return rates, None
    first, top_five = hits[:, 0].mean(), hits[:, :5].any(axis=1).mean()
    return rates, HeldOut(len(held), round(float(first), 4), round(float(top_five), 4))
