"""The fitted profiles and ONTOCUBE's measures as features of a term and a candidate parent."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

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


def correlation_and_lift(
    corpus: Corpus, mentions: Mentions, terms: int, first: NDArray[np.intp], second: NDArray[np.intp]
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The measures of each pair of terms (first[i], second[i]), and 0 where they are undefined."""
    n = corpus.units
    cells = mentions.term, corpus.sentence_unit[corpus.sentence[mentions.first]]
    tf = sparse.csr_array((np.ones(len(mentions.term)), cells), shape=(terms, n))
    total, documents = tf.sum(axis=1), np.diff(tf.indptr)
    spread = np.sqrt(n * (tf * tf).sum(axis=1) - total**2)

    products = tf[first] * tf[second]
    covariance = n * products.sum(axis=1) - total[first] * total[second]
    scale = spread[first] * spread[second]
    correlation = np.divide(covariance, scale, out=np.zeros(len(scale)), where=scale > 0)
    return correlation, np.diff(products.indptr) / np.maximum(documents[first], documents[second]).clip(1)
