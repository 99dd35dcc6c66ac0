"""All that a reading's sentences state. Only the passages that the last run did not meet are read."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from ontoenrich import cache, shards
from ontoenrich.corpus import fingerprints
from ontoenrich.corpus.arrays import Corpus, Tag, tally
from ontoenrich.corpus.fingerprints import Fingerprints
from ontoenrich.corpus.matching import word_keys
from ontoenrich.corpus.word_classes import among_words
from ontoenrich.model.progress import progress
from ontoenrich.suggest.parsing.chunking import Terms, parses
from ontoenrich.suggest.parsing.finding import FINDING, NO_TERM, Statements
from ontoenrich.suggest.parsing.hypernyms import Hypernym
from ontoenrich.suggest.parsing.moving import Move
from ontoenrich.suggest.parsing.passages import Passages, Shard, passages_of, shard_of
from ontoenrich.suggest.parsing.symbols import Symbol
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.statements.memo import once_per_reading
from ontoenrich.suggest.statements.mention_trust import mention_trust

VERB_IN_USES = 5  # A lemma is a verb if it is one in so many of its uses.
WORTH_REMEMBERING = 500  # Passages.
PREPOSITIONS = Symbol.OF + Symbol.IN
VERBS = Symbol.VERB + Symbol.CAN + Symbol.MAY + Symbol.HAVE + Symbol.DOUBT + Symbol.ADVERB


@dataclass
class Stated:
    """In corpus order. `uses` counts the phrases that each term heads: all, before a preposition, and before
    a verb.
    """

    statements: Statements
    uses: NDArray[np.intp]


class Coordination(NamedTuple):
    """`items` is the length of the list."""

    first: int
    second: int
    sentence: int
    items: int


class _Memory(msgspec.Struct):
    """The sorted fingerprints of the passages that were read, and what those state that state anything."""

    passages: bytes = b""
    found: dict[int, Statements] = {}


@once_per_reading
def hypernym_statements(reading: Reading) -> list[Hypernym]:
    """Each place where a sentence says that one term is a kind of another, in the order of the corpus."""
    return sorted(stated(reading).statements.hypernyms, key=lambda one: (one.sentence, one.child, one.parent))


@once_per_reading
def coordinations(reading: Reading) -> list[Coordination]:
    """Each pair of terms in a list such as "rain, snow and hail", the lower number first."""
    return [
        Coordination(*pair, one.sentence, one.items)
        for one in stated(reading).statements.listings
        for pair in combinations(sorted(one.terms), 2)
    ]


@once_per_reading
def stated(reading: Reading) -> Stated:
    corpus, result = reading.corpus, Stated(Statements(), np.zeros((3, len(reading.terms)), np.intp))
    if not corpus.grammar.cues:
        return result
    name = _memory_name(corpus)
    memory = msgspec.msgpack.decode(entry, type=_Memory) if (entry := cache.fetch(name)) else _Memory()
    terms, met, unread = _term_fingerprints(reading), list[Passages](), list[int]()

    def new_passages() -> Iterator[Shard]:
        given = _terms(reading)
        verbs = np.zeros(len(corpus.lemmas), np.uint64)
        nouns = np.flatnonzero(among_words(corpus.lemmas, given.verbs))
        verbs[nouns] = fingerprints.of_words(given.verbs[corpus.lemmas[noun]] for noun in nouns.tolist())
        for parse in parses(corpus, given):
            progress("Reading what the documents state", int(parse.first[0]), len(corpus.form))
            result.uses += [parse.uses_before(own, len(reading.terms)) for own in ("", PREPOSITIONS, VERBS)]
            met.append(passages_of(parse, terms, verbs))
            distinct, rows = np.unique(met[-1].fingerprint, return_index=True)
            rows = rows[fingerprints.places_in(np.frombuffer(memory.passages, np.uint64), distinct) < 0]
            if len(rows):
                unread.append(len(rows))
                yield shard_of(parse, met[-1].only(np.sort(rows)), terms)

    with closing(shards.results(FINDING, new_passages())) as results:
        for found in results:
            memory.found |= found
    passages = Passages(*map(np.concatenate, zip(*met, strict=True)))
    numbers, kept = {own: number for number, own in enumerate(terms[:-1].tolist())} | NO_TERM, {}
    places = passages.fingerprint, passages.first, corpus.sentence_start[passages.first]
    for passage, sentence, token in zip(*(column.tolist() for column in places), strict=True):
        if passage in memory.found:
            kept[passage] = memory.found[passage]
            result.statements.add(kept[passage], Move(numbers, sentence, token))
    if sum(unread) >= WORTH_REMEMBERING:
        cache.store(name, msgspec.msgpack.encode(_Memory(np.sort(passages.fingerprint).tobytes(), kept)))
    return result


def _memory_name(corpus: Corpus) -> str:
    """A corpus is known by the least of its sentences' fingerprints, which a few more seldom change."""
    return FINDING.key(corpus.language.encode() + corpus.sentence_fingerprints.min().tobytes())


def _term_fingerprints(reading: Reading) -> Fingerprints:
    """A term's number changes from run to run, and its name does not. The last is that of no term."""
    mentioned = np.union1d(reading.mentions.term, reading.concept_mentions.term)
    names, namesakes = [], Counter[str]()
    for term in map(reading.terms.__getitem__, mentioned.tolist()):
        name = f"<{term.iri}>" if term.iri else f'"{term.label}"'
        namesakes[name] += 1
        names.append(f"{name}{namesakes[name]}")
    found = np.zeros(len(reading.terms) + 1, np.uint64)
    found[mentioned] = fingerprints.of_words(names)
    return found


def _terms(reading: Reading) -> Terms:
    return Terms(
        reading.mentions,
        mention_trust(reading),
        reading.concept_mentions,
        _by_label(reading),
        len(reading.ontology.current),
        _verbs_of_nouns(reading.corpus),
    )


def _by_label(reading: Reading) -> NDArray[np.bool_]:
    """Which of the concepts' mentions have the words of the label."""
    corpus, known = reading.corpus, reading.concept_mentions
    concepts, concept = np.unique(known.term, return_inverse=True)
    labels = word_keys([reading.terms[number].label for number in concepts.tolist()], corpus.language)
    keys = np.array([corpus.key_numbers.get(key, -1) for label in labels for key in label], np.int32)
    sizes = np.array(list(map(len, labels)), np.int32)
    starts = np.cumsum(sizes) - sizes
    is_label = np.asarray(known.stop - known.first == sizes[concept])
    rows = np.flatnonzero(is_label)
    for at in range(sizes.max(initial=0)):
        rows = rows[sizes[concept[rows]] > at]
        is_label[rows] &= corpus.key[known.first[rows] + at] == keys[starts[concept[rows]] + at]
    return is_label


def _verbs_of_nouns(corpus: Corpus) -> dict[str, str]:
    """The verb from which a noun comes, if the corpus uses it: "erode" for "erosion"."""
    is_verb = (corpus.tag == Tag.VERB.value) | (corpus.tag == Tag.PARTICIPLE.value)
    as_verb, uses = (tally(corpus.lemma, len(corpus.lemmas), where) for where in (is_verb, None))
    verbs = {
        corpus.lemmas[lemma] for lemma in np.flatnonzero(as_verb * VERB_IN_USES >= uses.clip(1)).tolist()
    }
    found, lemmas = dict[str, str](), "\n".join(["", *corpus.lemmas, ""])
    for ending, verbal in corpus.grammar.verb_of:
        for match in re.finditer(ending, lemmas, re.MULTILINE):
            stem = lemmas[lemmas.rfind("\n", 0, match.start()) + 1 : match.start()]
            if stem + verbal in verbs:
                found.setdefault(stem + match[0], stem + verbal)
    return found
