"""Counting the spans that have a term's shape, in bounded memory. Those with the same keys are one phrase."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontoenrich.compiling.kernels import helper, kernel, prefetch
from ontoenrich.corpus import fingerprints
from ontoenrich.corpus.arrays import Corpus, Ints, Numbers
from ontoenrich.corpus.columns import Column
from ontoenrich.corpus.fingerprints import Fingerprints
from ontoenrich.corpus.sets import distinct
from ontoenrich.corpus.word_classes import LONGEST
from ontoenrich.model.progress import still_working

# A phrase's `first` occurrence, its `count`, and in how many `units` it occurs, the `latest` of them so far.
FIELDS = "size", "first", "count", "units", "latest"
TALLY = np.dtype([("print", np.uint64), *((name, np.int32) for name in FIELDS)], align=True)
FEWEST_SLOT_BITS, MOST_SLOT_BITS = 12, 23
FULL = 0.7
AHEAD = 12  # Spans whose slots are fetched before they are needed.
Tallies = NDArray[np.void]


class Spans(NamedTuple):
    """Of one size, in the order of the text."""

    size: int
    first: Ints
    prints: Fingerprints
    unit: Ints
    document: Ints


Source = Callable[[], Iterable[Spans]]


class _Table(NamedTuple):
    """The fields of TALLY, hashed by `prints`. A slot with no count is free."""

    prints: Fingerprints
    size: Ints
    first: Ints
    times: Ints
    units: Ints
    latest: Ints


def _table(tallies: Tallies) -> _Table:
    return _Table(tallies["print"], *(tallies[name] for name in FIELDS))


def prints_of(key: Column[np.int32], first: Ints, size: int) -> Fingerprints:
    """Equal for spans of the same keys."""
    columns = (key[first + offset].view(np.uint32) for offset in range(size))
    return fingerprints.of_rows(chain([np.array(size, np.uint32)], columns), len(first))


def shaped_spans(corpus: Corpus) -> Iterator[Spans]:
    """All but those in repeated sentences."""
    for part in corpus.parts:
        still_working()
        key, sentence = corpus.key[part.tokens], corpus.sentence[part.tokens]
        shapes = corpus.term_shapes[part.tokens] * ~corpus.by_token(corpus.is_repeated, part)
        opening = np.flatnonzero(shapes).astype(np.int32)
        shapes = shapes[opening]
        for size in range(1, LONGEST + 1):
            first = opening[shapes & (1 << size - 1) > 0]
            prints = prints_of(key, first, size)
            yield _spans(corpus, size, first + part.tokens.start, prints, sentence[first])


def shaped_among(corpus: Corpus, spans: Ints) -> Iterator[Spans]:
    """Those of `shaped_spans` that are among these rows of first token and stop."""
    for size in range(1, LONGEST + 1):
        first = distinct(spans[spans[:, 1] - spans[:, 0] == size, 0])
        sentence = corpus.sentence[first]
        fits = (corpus.term_shapes[first] & (1 << size - 1) > 0) & ~corpus.is_repeated[sentence]
        yield _spans(corpus, size, first[fits], prints_of(corpus.key, first[fits], size), sentence[fits])


def _spans(corpus: Corpus, size: int, first: Ints, prints: Fingerprints, sentence: Ints) -> Spans:
    return Spans(size, first, prints, corpus.sentence_chapter[sentence], corpus.sentence_document[sentence])


def tallies_of(source: Source, expected: int, shares: int = 1, share: int = 0) -> Iterator[Tallies]:
    """Each phrase once. If they do not fit in one table, half are counted at a time, and so on."""
    tallies = np.zeros(1 << min(max(expected.bit_length() + 1, FEWEST_SLOT_BITS), MOST_SLOT_BITS), TALLY)
    room = int(FULL * len(tallies))
    for spans in source():
        room = _count(_table(tallies), spans, shares - 1, share, room)
        if room < 0:
            del tallies
            for half in (share, share + shares):
                yield from tallies_of(source, expected, 2 * shares, half)
            return
    tallies = tallies[tallies["count"] > 0]  # The table goes before the caller works on these.
    yield tallies


def even_samples(source: Source, tallies: Tallies, starts: Numbers) -> tuple[Ints, Ints]:
    """The first tokens of some occurrences, those of phrase p at starts[p]:starts[p + 1].

    And for each phrase, how many documents hold it.
    """
    table = _table(np.zeros(2 << len(tallies).bit_length(), TALLY))
    phrase = np.zeros(len(table.prints), np.int32)
    _enter(table, tallies["print"], tallies["count"], phrase)
    first, progress = np.zeros(starts[-1], np.int32), np.zeros((4, len(tallies)), np.int32)
    for spans in source():
        _sample(table, phrase, spans, starts, progress, first)
    return first, progress[2]


@helper
def _slot(table: _Table, sought: np.uint64) -> np.uint64:
    last = np.uint64(len(table.prints) - 1)
    slot = sought & last
    while table.times[slot] and table.prints[slot] != sought:
        slot = (slot + np.uint64(1)) & last
    return slot


@kernel
def _count(table: _Table, spans: Spans, mask: int, share: int, room: int) -> int:
    """Returns the room that is left, or -1."""
    for row in range(len(spans.first)):
        sought, later = spans.prints[row], spans.prints[min(row + AHEAD, len(spans.first) - 1)]
        prefetch(table.prints, later & np.uint64(len(table.prints) - 1))
        if np.int64(sought >> np.uint64(32)) & mask != share:
            continue
        slot = _slot(table, sought)
        if not table.times[slot]:
            if not room:
                return -1
            room -= 1
            table.prints[slot], table.size[slot], table.first[slot] = sought, spans.size, spans.first[row]
            table.latest[slot] = -1
        table.times[slot] += 1
        table.units[slot] += table.latest[slot] != spans.unit[row]
        table.latest[slot] = spans.unit[row]
    return room


@kernel
def _enter(table: _Table, prints: Fingerprints, counts: Ints, phrase: Ints) -> None:
    for row in range(len(prints)):
        slot = _slot(table, prints[row])
        table.prints[slot], table.times[slot], phrase[slot] = prints[row], counts[row], row


@kernel
def _sample(table: _Table, phrase: Ints, spans: Spans, starts: Numbers, progress: Ints, first: Ints) -> None:
    seen, taken, documents, latest = progress[0], progress[1], progress[2], progress[3]
    for row in range(len(spans.first)):
        slot = _slot(table, spans.prints[row])
        if not table.times[slot]:
            continue
        own = phrase[slot]
        if seen[own] == np.int64(taken[own]) * table.times[slot] // (starts[own + 1] - starts[own]):
            first[starts[own] + taken[own]] = spans.first[row]
            taken[own] += 1
        documents[own] += not seen[own] or latest[own] != spans.document[row]
        seen[own] += 1
        latest[own] = spans.document[row]
