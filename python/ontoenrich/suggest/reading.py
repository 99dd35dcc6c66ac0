"""A corpus with its terms recognised: what discovery hands to every later signal."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus.arrays import Corpus, Mentions
from ontoenrich.model.suggestions import Term
from ontoenrich.ontology.snapshot import Ontology


@dataclass
class Reading:
    """`terms` lists `ontology.current`, in order, and then the new terms.

    `mentions` index it, longest match first and without overlaps. `termhood` is 1 for a concept, and for a
    new term the confidence that it is one.
    """

    ontology: Ontology
    corpus: Corpus
    terms: list[Term]
    termhood: NDArray[np.float32]
    mentions: Mentions
