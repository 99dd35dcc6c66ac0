"""A passage is a sentence, with any that follow it and may refer back to it by a pronoun.

What it states depends on nothing outside it. Its fingerprint covers all that the patterns can read of it:
its words, and which terms stand where. So a run need read only the passages that are new to it.
"""

from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus import fingerprints
from ontoenrich.corpus.arrays import Corpus, Ints, Mentions, Part
from ontoenrich.corpus.fingerprints import Fingerprints
from ontoenrich.corpus.packing import Packed, excerpt, packed, runs, unpacked
from ontoenrich.suggest.parsing.chunking import Terms, parse_of
from ontoenrich.suggest.parsing.shallow_parse import Parse


class Passages(NamedTuple):
    """Each has the sentences first..stop."""

    fingerprint: Fingerprints
    first: Ints
    stop: Ints

    def only(self, rows: NDArray[np.intp]) -> "Passages":
        return Passages(self.fingerprint[rows], self.first[rows], self.stop[rows])


class Shard(msgspec.Struct):
    """Some passages, each of which counts as a document, with their `Terms`. `names` gives fingerprints."""

    passages: list[int]
    names: dict[int, int]
    corpus: Packed
    mentions: bytes
    trust: bytes
    concept_mentions: bytes
    is_label: bytes
    concepts: int
    verbs: dict[str, str]


def passages_of(
    corpus: Corpus, part: Part, terms: Terms, names: Fingerprints, verbs: Fingerprints
) -> Passages:
    """Those that hold one of the part's `terms`. `names` has the fingerprint of each term.

    `verbs` has that of each lemma's verb, or 0.
    """
    document = corpus.sentence_document[part.sentences]
    opens = ~corpus.refers_back[part.sentences] | (np.diff(document, prepend=-1) != 0)
    first = np.flatnonzero(opens).astype(np.int32) + np.int32(part.sentences.start)
    starts, digest = corpus.sentence_start[first], np.zeros(len(first), np.uint64)

    def add(table: int, tokens: NDArray[np.integer], *columns: NDArray[Any]) -> None:
        """Mix each row of one of four tables, with its place, into its passage's fingerprint."""
        bounds = np.append(tokens.searchsorted(starts), len(tokens))
        place = (tokens - np.repeat(starts, np.diff(bounds))).astype(np.uint64) << 2 | table
        sums = np.cumsum(fingerprints.of_rows([place, *columns], len(tokens)))
        digest[:] += np.diff(np.insert(sums, 0, 0)[bounds])

    def named(mentions: Mentions) -> tuple[Ints, NDArray[np.uint32], Fingerprints]:
        return mentions.first, (mentions.stop - mentions.first).view(np.uint32), names[mentions.term]

    lemma = corpus.lemma[part.tokens]
    nouns = np.flatnonzero(verbs[lemma])
    add(0, corpus.sentence_start[part.sentences], corpus.reading_prints[part.sentences])
    add(1, nouns + part.tokens.start, verbs[lemma[nouns]])
    add(2, *named(terms.mentions), terms.trust.view(np.uint32))
    add(3, *named(terms.concept_mentions), terms.is_label)
    held = np.diff(terms.mentions.first.searchsorted(starts), append=len(terms.trust))
    return Passages(digest, first, np.append(first[1:], np.int32(part.sentences.stop))).only(
        np.flatnonzero(held)
    )


def shard_of(corpus: Corpus, passages: Passages, terms: Terms, names: Fingerprints) -> Shard:
    sizes = passages.stop - passages.first
    held, tokens = excerpt(corpus, runs(passages.first, sizes))
    held.sentence_document = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
    spans, kept = list[Ints](), list[NDArray[np.bool_]]()
    for own in terms.mentions, terms.concept_mentions:
        first = tokens.searchsorted(own.first).astype(np.int32)
        kept.append(tokens.take(first, mode="clip") == own.first)
        spans.append(np.compress(kept[-1], [first, own.stop - own.first + first, own.term], axis=1))
    used = np.union1d(spans[0][2], spans[1][2])
    return Shard(
        passages.fingerprint.tolist(),
        dict(zip(used.tolist(), names[used].tolist(), strict=True)),
        packed(held),
        spans[0].tobytes(),
        terms.trust[kept[0]].tobytes(),
        spans[1].tobytes(),
        terms.is_label[kept[1]].tobytes(),
        terms.concepts,
        terms.verbs,
    )


def parse_in(shard: Shard) -> Parse:
    mentions, known = (
        Mentions(*np.frombuffer(own, np.int32).reshape(3, -1))
        for own in (shard.mentions, shard.concept_mentions)
    )
    trust, is_label = np.frombuffer(shard.trust, np.float32), np.frombuffer(shard.is_label, np.bool_)
    return parse_of(
        unpacked(shard.corpus), Terms(mentions, trust, known, is_label, shard.concepts, shard.verbs)
    )
