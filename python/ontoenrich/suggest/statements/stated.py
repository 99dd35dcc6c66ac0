"""All that a reading's sentences state. Only the passages that the last run did not meet are read."""

from collections import deque
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from ontoenrich import cache, shards
from ontoenrich.corpus.arrays import Corpus, Part
from ontoenrich.corpus.sets import distinct, places_in
from ontoenrich.model.derived import once
from ontoenrich.model.progress import progress
from ontoenrich.suggest.parsing.finding import FINDING, HEAD, NO_TERM, Found, Statements
from ontoenrich.suggest.parsing.hypernyms import Hypernym
from ontoenrich.suggest.parsing.moving import Move
from ontoenrich.suggest.parsing.passages import Passages, Shard, passages_of, shard_of
from ontoenrich.suggest.parsing.symbols import Symbol
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.statements.parse_terms import ParseTerms

WORTH_REMEMBERING = 50  # Passages.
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
    """The sorted fingerprints of the passages of a part, and what was found in them."""

    passages: bytes = b""
    found: Found = msgspec.field(default_factory=Found)


@once
def hypernym_statements(reading: Reading) -> list[Hypernym]:
    """Each place where a sentence says that one term is a kind of another, in the order of the corpus."""
    return sorted(stated(reading).statements.hypernyms, key=lambda one: (one.sentence, one.child, one.parent))


@once
def coordinations(reading: Reading) -> list[Coordination]:
    """Each pair of terms in a list such as "rain, snow and hail", the lower number first."""
    return [
        Coordination(*pair, one.sentence, one.items)
        for one in stated(reading).statements.listings
        for pair in combinations(sorted(one.terms), 2)
    ]


@once
def stated(reading: Reading) -> Stated:
    corpus, result = reading.corpus, Stated(Statements(), np.zeros((3, len(reading.terms)), np.intp))
    if not corpus.grammar.cues:
        return result
    terms, met = ParseTerms(reading), dict[Any, Any]()
    numbers = {name: number for number, name in enumerate(terms.names.tolist())} | NO_TERM
    order = np.argsort(terms.names)
    for passages, found in _found_by_part(corpus, terms):
        places = passages.fingerprint, passages.first, corpus.sentence_start[passages.first]
        for passage, sentence, token in zip(*(column.tolist() for column in places), strict=True):
            if passage in found.statements:
                result.statements.add(found.statements[passage], Move(numbers, sentence, token, met))
        heads = np.frombuffer(found.heads, HEAD)
        prints, copies = np.unique(passages.fingerprint, return_counts=True)
        term = order[terms.names.searchsorted(heads["term"], sorter=order)]
        times = copies[prints.searchsorted(heads["passage"])]
        for uses, symbols in zip(result.uses, ("".join(Symbol), PREPOSITIONS, VERBS), strict=True):
            np.add.at(uses, term, times * np.isin(heads["following"], list(symbols.encode())))
    return result


def _found_by_part(corpus: Corpus, terms: ParseTerms) -> Iterator[tuple[Passages, Found]]:
    """A run's new terms change some passage of every part, so the cache keeps a part passage by passage."""
    waiting = deque[tuple[str, Passages, Found]]()

    def unread() -> Iterator[Shard | None]:
        for part in corpus.parts:
            given, name = terms.of(part), _memory_name(corpus, part)
            passages = passages_of(corpus, part, given, terms.names, terms.verbs)
            entry = cache.fetch(name)
            memory = msgspec.msgpack.decode(entry, type=_Memory) if entry else _Memory()
            waiting.append((name, passages, memory.found))
            prints, rows = np.unique(passages.fingerprint, return_index=True)
            rows = np.sort(rows[places_in(np.frombuffer(memory.passages, np.uint64), prints) < 0])
            yield shard_of(corpus, passages.only(rows), given, terms.names) if len(rows) else None

    with closing(shards.results(FINDING, unread())) as results:
        for done, new in enumerate(results):
            progress("Reading what the documents state", done, len(corpus.parts))
            name, passages, old = waiting.popleft()
            prints, statements = distinct(passages.fingerprint), old.statements | new.statements
            heads = np.frombuffer(old.heads + new.heads, HEAD)
            found = Found(
                {passage: statements[passage] for passage in statements.keys() & prints.tolist()},
                heads[places_in(prints, heads["passage"]) >= 0].tobytes(),
            )
            if new.heads and len(prints) >= WORTH_REMEMBERING:
                cache.store(name, msgspec.msgpack.encode(_Memory(prints.tobytes(), found)))
            yield passages, found


def _memory_name(corpus: Corpus, part: Part) -> str:
    """A part is known by the least of its own sentences' fingerprints, which a few more seldom change."""
    own = corpus.word_prints[part.sentences][~corpus.is_repeated[part.sentences]]
    return FINDING.key(corpus.language.encode() + own.min(initial=2**64 - 1).tobytes())
