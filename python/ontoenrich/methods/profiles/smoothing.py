"""Similarity-based smoothing (Dagan, Pereira and Lee, 1994): a term borrows from similar concepts."""

import numpy as np
from scipy import sparse

from ontoenrich.methods.profiles.collocations import Indices

LENDERS, BORROWED = 20, 0.6
TERMS_AT_ONCE = 500


def row_shares(counts: sparse.csr_array) -> sparse.csr_array:
    totals = counts.sum(axis=1)
    return (sparse.diags_array(1 / np.where(totals > 0, totals, 1)) @ counts).tocsr()


def ppmi_vectors(counts: sparse.csr_array, concepts: Indices) -> sparse.csr_array:
    """Unit rows of positive pointwise mutual information, against the concepts' common profile."""
    background = row_shares(sparse.csr_array(counts[concepts].sum(axis=0)[None])).toarray()[0]
    vectors = row_shares(counts)
    vectors.data = np.log(np.maximum(vectors.data / background[vectors.indices], 1))
    vectors.eliminate_zeros()
    lengths = np.sqrt((vectors * vectors).sum(axis=1))
    return (sparse.diags_array(1 / np.where(lengths > 0, lengths, 1)) @ vectors).tocsr()


def with_similar(shares: sparse.csr_array, counts: sparse.csr_array, concepts: Indices) -> sparse.csr_array:
    """Each row mixed with those of the other concepts whose vectors are nearest, by squared cosine."""
    vectors = ppmi_vectors(counts, concepts)
    known, lent, blocks = vectors[concepts].T.tocsr(), shares[concepts], []
    for start in range(0, shares.shape[0], TERMS_AT_ONCE):
        rows = slice(start, start + TERMS_AT_ONCE)
        cosines = (vectors[rows] @ known).toarray()
        cosines[np.arange(shares.shape[0])[rows, None] == concepts] = 0
        last = -min(LENDERS, len(concepts))
        cosines[cosines < np.partition(cosines, last)[:, last, None]] = 0
        borrowed = row_shares(sparse.csr_array(cosines**2)) @ lent
        blocks.append(row_shares((1 - BORROWED) * shares[rows] + BORROWED * borrowed))
    return sparse.vstack(blocks, format="csr")
