"""Long documents as short stretches, so that sharing one says something of two terms."""

import numpy as np

from ontoenrich.corpus.arrays import Corpus, Ints


def passage_of(corpus: Corpus, sentences: int) -> Ints:
    """For each sentence, its passage: 0, 1, ... A document is cut evenly, into parts of about this length."""
    document = corpus.sentence_document
    lengths = np.bincount(document)
    parts = np.maximum(lengths // sentences, lengths > 0)
    position = np.arange(len(document)) - (np.cumsum(lengths) - lengths)[document]
    within = position * parts[document] // lengths[document]
    return np.asarray((np.cumsum(parts) - parts)[document] + within, np.int32)
