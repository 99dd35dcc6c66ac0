"""Long documents as short stretches, so that sharing one says something of two terms."""

import numpy as np

from ontoenrich.corpus.arrays import Corpus, Ints


def passage_of(corpus: Corpus, sentences: int) -> Ints:
    """For each sentence, its passage: 0, 1, ... A document is cut evenly, into parts of about this length."""
    lengths = np.bincount(corpus.sentence_document)
    return corpus.cut_evenly(np.maximum(lengths // sentences, lengths > 0))
