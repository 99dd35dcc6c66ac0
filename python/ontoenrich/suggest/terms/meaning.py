"""Signals from embeddings: how near a phrase is to the ontology's names, and how like them."""

import zlib
from functools import cached_property
from operator import call
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus.arrays import Floats, Mask, Numbers
from ontoenrich.ranking.features import Features, standardised
from ontoenrich.ranking.ridge import leave_one_out
from ontoenrich.ranking.similarity import paired_products
from ontoenrich.shards.threads import side_by_side
from ontoenrich.suggest.encoder import Encoder
from ontoenrich.suggest.encoder.products import Targets
from ontoenrich.suggest.terms.lexicon import Lexicon

Vectors = NDArray[np.float32]
SYNONYMS_ENCODED = 2000
NAMES_ENCODED = 4  # For one concept.
NEAREST = 16
LABELS_COMPARED = 4000
NEAREST_AVERAGED = 8


class Meanings(NamedTuple):
    """Texts as vectors, each with the numbers of the lexicon's nearest names, best first."""

    vectors: Vectors
    nearest: Numbers
    similarity: Floats


class NameIndex:
    """All labels as vectors, and the synonyms most like the words and phrases of this `vocabulary`.

    `names[c]` holds the encoded names of the concept c, filled up with its label.
    """

    def __init__(self, lexicon: Lexicon, encoder: Encoder, vocabulary: set[str]) -> None:
        self.lexicon, self.encoder, self._vocabulary = lexicon, encoder, vocabulary
        labels = set(lexicon.starts)
        others = [
            n for n, kind in enumerate(lexicon.kinds) if n not in labels and kind not in ("hidden", "broad")
        ]
        self.names = np.repeat(np.array(lexicon.starts[:-1], np.intp)[:, None], NAMES_ENCODED, axis=1)
        self.synonyms: list[int] = []
        filled = np.ones(len(lexicon), np.intp)
        for name in self.likeliest_first(others):
            if len(self.synonyms) == SYNONYMS_ENCODED:
                break
            if filled[concept := lexicon.concept[name]] < NAMES_ENCODED:
                self.names[concept, filled[concept]] = name
                filled[concept] += 1
                self.synonyms.append(name)
        self.encoded = np.unique(self.names)
        self.texts = [lexicon.texts[name] for name in self.encoded.tolist()]

    @cached_property
    def _vectors(self) -> Vectors:
        return self.encoder.encode(self.texts)

    @cached_property
    def _targets(self) -> Targets:
        return Targets(self._vectors)

    def likeliest_first(self, names: list[int]) -> list[int]:
        """The corpus's own phrases first, then short names in its words, and otherwise as if at random."""
        words, keys = self.lexicon.words, self.lexicon.keys

        def unlikeness(name: int) -> tuple[bool, bool, bool, int]:
            return (
                keys[name] not in self._vocabulary,
                not self._vocabulary.issuperset(words[name]),
                len(words[name]) > 3,
                zlib.crc32(keys[name].encode()),
            )

        return sorted(names, key=unlikeness)

    def vectors(self, names: Numbers) -> Vectors:
        return self._vectors[np.searchsorted(self.encoded, names)]

    def similarity(self, vectors: Vectors, rows: Numbers, names: Numbers) -> Vectors:
        """Of each of these rows to its name."""
        return paired_products(vectors, rows, self._vectors, np.searchsorted(self.encoded, names))

    def search(self, texts: list[str]) -> Meanings:
        vectors = self.encoder.encode(texts)
        nearest, similarity = self._targets.nearest(vectors, NEAREST)
        return Meanings(vectors, self.encoded[nearest], similarity.round(3))


def meaning_signals(
    meanings: Meanings, index: NameIndex, concept: Numbers, positive: Mask, weight: Floats
) -> Features:
    """`concept` is the one that a phrase names, or -1. It is left out of that phrase's signals."""
    owners = index.lexicon.concept[meanings.nearest]
    foreign = owners != concept[:, None]
    others = -np.sort(-meanings.similarity * foreign, axis=1)
    peers, closeness = Targets(meanings.vectors).nearest(meanings.vectors, NEAREST)
    itself = np.where(
        (concept >= 0)[:, None], concept[peers] == concept[:, None], peers == np.arange(len(peers))[:, None]
    )
    closeness = (closeness * ~itself) ** 2
    attested = ((positive * weight)[peers] * closeness).sum(axis=1)
    like_attested, like_labels = side_by_side(
        call,
        [
            lambda: leave_one_out(meanings.vectors, positive, weight),
            lambda: _likeness(meanings.vectors, index, concept),
        ],
    )
    return {
        "nearest name": standardised(others[:, 0]),
        "nearest names": standardised(others[:, :NEAREST_AVERAGED].mean(axis=1)),
        "crowded": standardised(closeness.mean(axis=1)),
        "among attested names": standardised(attested / (closeness.sum(axis=1) + 1e-6)),
        "like attested names": standardised(like_attested),
        "like all labels": standardised(like_labels),
    }


def _likeness(phrases: Vectors, index: NameIndex, concept: Numbers) -> Floats:
    """How label-like each phrase is, by a linear classifier of unattested labels against corpus phrases."""
    labels = np.delete(index.lexicon.starts[:-1], concept[concept >= 0])
    # Every phrase stands on the same side, so being a name earns nothing here.
    vectors = np.concatenate([phrases, index.vectors(labels[:: len(labels) // LABELS_COMPARED + 1])])
    is_label = np.arange(len(vectors)) >= len(phrases)
    return leave_one_out(vectors, is_label, np.ones(len(vectors)))[: len(phrases)]
