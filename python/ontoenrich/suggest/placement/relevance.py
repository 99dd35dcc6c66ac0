"""Whether the documents are about the ontology's field at all."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ontoenrich.model.suggestions import NewConcept
from ontoenrich.ranking.features import Described
from ontoenrich.suggest.placement.features import Describer
from ontoenrich.suggest.placement.options import CONCEPTS

BEST_TERMS = 100
# Unrelated pairs of the tasks' ontologies and corpora stay under both, and related pairs pass one.
SHARE_NAMED, SIMILARITY = 0.25, 0.47
IN_SCOPE = 0.5  # What remains of a term's chance then.


def relevance(options: Described, describer: Describer) -> dict[str, float]:
    similarity = options.named(slice(BEST_TERMS))["meaning"][:, CONCEPTS]
    is_own = describer.taxonomy.is_own[options.candidates[:BEST_TERMS, CONCEPTS]]
    return {
        "concepts named": float(_is_named(describer).mean()),
        "best terms' similarity": float((similarity * is_own).max(axis=1, initial=0).mean()),
    }


def _is_named(describer: Describer) -> NDArray[np.bool_]:
    return np.asarray(describer.mentions[describer.taxonomy.is_own] > 0)


def discount_unrelated(terms: Sequence[NewConcept], options: Described, describer: Describer) -> list[str]:
    """A note, if the documents name few concepts and their first terms are like none."""
    share_named, similarity = relevance(options, describer).values()
    if share_named >= SHARE_NAMED or similarity >= SIMILARITY:
        return []
    for term in terms:
        term.measures["termhood"] = round(term.measures["termhood"] * IN_SCOPE, 3)
    is_named = _is_named(describer)
    named, size = is_named.sum(), len(is_named)
    return [
        f"The documents hardly touch this ontology: they name {named:,} of its {size:,} concepts, and their "
        "terms are unlike its own. Few suggestions will fit."
    ]
