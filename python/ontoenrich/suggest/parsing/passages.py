"""A passage is a sentence, with any that follow it and open with a pronoun.

What it states depends on nothing outside it. Its fingerprint covers all that the patterns can read of it:
its words, its units, and which terms stand where. So a run need read only the passages that are new to it.
"""

from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus import fingerprints
from ontoenrich.corpus.arrays import GAP, Ints, Mentions
from ontoenrich.corpus.fingerprints import Fingerprints
from ontoenrich.corpus.packing import Packed, excerpt, packed, runs, unpacked
from ontoenrich.suggest.parsing.shallow_parse import Parse
from ontoenrich.suggest.parsing.symbols import Symbol, compiled

CARRIES_ON = compiled("START (?: ADVERB COMMA )? PRONOUN")


class Passages(NamedTuple):
    """Each has the sentences first..stop."""

    fingerprint: Fingerprints
    first: Ints
    stop: Ints

    def only(self, rows: NDArray[np.intp]) -> "Passages":
        return Passages(self.fingerprint[rows], self.first[rows], self.stop[rows])


class Shard(msgspec.Struct):
    """The parse of some passages, each of which counts as a document. `terms` gives fingerprints."""

    passages: list[int]
    terms: dict[int, int]
    corpus: Packed
    symbols: str
    spans: list[bytes]
    trust: bytes
    is_label: bytes
    concepts: int
    verbs: dict[str, str]


def passages_of(parse: Parse, terms: Fingerprints, verbs: Fingerprints) -> Passages:
    """Those where a term heads a phrase. `terms` has the fingerprint of each term, and then one for none.

    `verbs` has that of each lemma's verb.
    """
    corpus, symbols = parse.corpus, np.frombuffer(parse.symbols[:-1].encode(), np.uint8)
    opens = symbols == ord(Symbol.START)
    for match in CARRIES_ON.finditer(parse.symbols, 1):
        token = int(parse.first[match.start()])
        before, here = corpus.sentence_document[corpus.sentence[token - 1 : token + 1]].tolist()
        opens[match.start()] = before != here or GAP in corpus.text(token - 1, token + 1)
    starts = parse.first[opens]
    stop_sentence = int(corpus.sentence[parse.first[-1]]) + 1
    tokens = np.arange(starts[0], corpus.sentence_start[stop_sentence], dtype=np.int32)
    digest = np.zeros(len(starts), np.uint64)

    def add(table: int, first: Ints, stop: Ints, *columns: NDArray[Any]) -> None:
        """Mix each row of one of four tables, with its place and length, into its passage's fingerprint."""
        bounds = np.append(first.searchsorted(starts), len(first))
        place = (first - np.repeat(starts, np.diff(bounds))).astype(np.uint64) << 32 | table
        place |= (stop - first).astype(np.uint64) << 2
        sums = np.cumsum(fingerprints.of_rows([place, *columns], len(first)))
        digest[:] += np.diff(np.insert(sums, 0, 0)[bounds])

    own = slice(tokens[0], tokens[-1] + 1)
    touching = corpus.start[own] == np.roll(corpus.end[own], 1)
    touching[starts - starts[0]] = False
    word = corpus.form_fingerprints[corpus.form[own]] + verbs[corpus.lemma[own]]
    add(0, tokens, tokens + 1, word, corpus.tag[own] << 2 | corpus.glued[own].view(np.uint8) << 1 | touching)
    kind = parse.trust.view(np.uint16).astype(np.uint32) << 8 | symbols
    add(1, parse.first, parse.stop, terms[parse.term], kind)
    add(2, parse.mentions.first, parse.mentions.stop, terms[parse.mentions.term])
    known = parse.concept_mentions
    add(3, known.first, known.stop, terms[known.term], parse.is_label)
    first = corpus.sentence[starts]
    has_term = np.logical_or.reduceat(parse.term >= 0, np.flatnonzero(opens))
    stop = np.append(first[1:], np.int32(stop_sentence))
    return Passages(digest, first, stop).only(np.flatnonzero(has_term))


def shard_of(parse: Parse, passages: Passages, terms: Fingerprints) -> Shard:
    sizes = passages.stop - passages.first
    sentences = runs(passages.first, sizes)
    corpus, _ = excerpt(parse.corpus, sentences)
    corpus.sentence_document = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
    shifts = np.full(len(parse.corpus.sentence_document), -1, np.int32)
    shifts[sentences] = parse.corpus.sentence_start[sentences] - corpus.sentence_start[:-1]
    spans, kept = list[Ints](), list[NDArray[np.bool_]]()
    for own in Mentions(parse.first, parse.stop, parse.term), parse.mentions, parse.concept_mentions:
        shift = shifts[parse.corpus.sentence[own.first]]
        kept.append(shift >= 0)
        spans.append(np.compress(kept[-1], [own.first - shift, own.stop - shift, own.term], axis=1))
    used = np.unique(np.concatenate([spans[1][2], spans[2][2]]))
    return Shard(
        passages.fingerprint.tolist(),
        dict(zip(used.tolist(), terms[used].tolist(), strict=True)),
        packed(corpus),
        np.frombuffer(parse.symbols[:-1].encode(), np.uint8)[kept[0]].tobytes().decode() + Symbol.START,
        [own.tobytes() for own in spans],
        parse.trust[kept[0]].tobytes(),
        parse.is_label[kept[2]].tobytes(),
        parse.concepts,
        parse.verbs,
    )


def parse_in(shard: Shard) -> Parse:
    units, mentions, known = (np.frombuffer(own, np.int32).reshape(3, -1) for own in shard.spans)
    return Parse(
        unpacked(shard.corpus),
        shard.symbols,
        units[0],
        units[1],
        units[2],
        np.frombuffer(shard.trust, np.float16),
        Mentions(*mentions),
        Mentions(*known),
        np.frombuffer(shard.is_label, np.bool_),
        shard.concepts,
        shard.verbs,
    )
