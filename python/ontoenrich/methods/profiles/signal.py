"""The fitted divergence as a signal for other rankers: a fit of bounded cost, whatever the ontology."""

from collections.abc import Iterable

import numpy as np

from ontoenrich.corpus.arrays import Corpus, Mentions
from ontoenrich.methods.profiles.collocations import Text
from ontoenrich.methods.profiles.distances import concept_graph, steps_between
from ontoenrich.methods.profiles.divergence import Divergence
from ontoenrich.methods.profiles.refinement import NothingToFit, Settings, refine
from ontoenrich.ontology.snapshot import Ontology

CONCEPTS_FITTED = 600
SETTINGS = Settings(distance="taxonomy", max_properties=500)


def fitted_profiles(
    ontology: Ontology, corpus: Corpus, mentions: Mentions, terms: int, held_out: Iterable[int] = ()
) -> Divergence | None:
    """Fit the most mentioned concepts, but for those held out. `mentions` number `ontology.current` first."""
    frequency = np.bincount(mentions.term, minlength=terms)[: len(ontology.current)]
    frequency[list(held_out)] = 0
    concepts = np.argsort(-frequency, kind="stable")[: min(CONCEPTS_FITTED, np.count_nonzero(frequency))]
    path_lengths = steps_between(concept_graph(ontology, SETTINGS.distance), concepts)
    try:
        return refine(Text(corpus, mentions, terms), concepts, path_lengths, SETTINGS)[-1]
    except NothingToFit:
        return None
