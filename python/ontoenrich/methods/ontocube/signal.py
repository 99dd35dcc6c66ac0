"""ONTOCUBE's two measures as signals for other rankers, which have their terms and need no database."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ontoenrich.corpus.arrays import Corpus, Mentions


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
