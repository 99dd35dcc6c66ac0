"""Whether the documents are about the ontology's field at all."""

from collections.abc import Sequence

import numpy as np

from ontoenrich.model.suggestions import NewConcept
from ontoenrich.suggest.placement.features import Describer
from ontoenrich.suggest.placement.options import Placed

BEST_TERMS = 100
# Unrelated pairs of the tasks' ontologies and corpora stay under both, and related pairs pass one.
SHARE_NAMED, SIMILARITY = 0.25, 0.47
IN_SCOPE = 0.25  # What remains of a term's chance then.


def discount_unrelated(terms: Sequence[NewConcept], placed: Placed, describer: Describer) -> list[str]:
    """A note, if the documents name few concepts and their first terms are like none."""
    named, size = np.count_nonzero(describer.mentions), describer.taxonomy.size
    similarity = placed.options.named()["meaning: best concept"][:BEST_TERMS, 0].mean()
    if named >= SHARE_NAMED * size or similarity >= SIMILARITY:
        return []
    for term in terms:
        term.measures["termhood"] = round(term.measures["termhood"] * IN_SCOPE, 3)
    return [
        f"The documents hardly touch this ontology: they name {named:,} of its {size:,} concepts, and their "
        "terms are unlike its own. Few suggestions will fit."
    ]
