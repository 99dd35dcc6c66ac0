"""How often two terms share a sentence, and whether that is more than chance would give."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus.arrays import Floats, Ints, Mentions, Tag
from ontoenrich.corpus.sets import distinct
from ontoenrich.model.derived import once
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.statements.mention_trust import UNEXPLAINED_ABBREVIATION, mention_trust

Numbers = NDArray[np.integer]

REACH = 6  # A mention meets this many of the next ones, so that long lists cost no more than prose.
MENTIONS_AT_ONCE = 500_000
GAP_COST = 0.1  # Of readability, for each token more or less than two between the mentions of an example.


@dataclass
class Association:
    """Each pair of terms that meet, once, with first < second. `example` is its clearest two mentions."""

    mentions: Mentions
    sentences: Floats  # For each term, how many hold it.
    total: int
    code: NDArray[np.int64]
    first: Numbers
    second: Numbers
    together: Floats
    documents: Numbers
    example: tuple[Ints, Ints]

    def find(self, one: Numbers, other: Numbers) -> tuple[Numbers, NDArray[np.bool_]]:
        """The places of these pairs, and whether they have one."""
        size = len(self.sentences)
        code = np.where(np.maximum(one, other) < size, _code(one, other, size), -2)
        place = np.searchsorted(self.code, code)
        return place, np.append(self.code, -1)[place] == code

    def expected(self, one: Numbers, other: Numbers) -> Floats:
        """How many sentences would hold both by chance. A phrase outside the reading counts once."""
        sentences = np.append(self.sentences, 1.0)
        both: Floats = sentences.take(one, mode="clip") * sentences.take(other, mode="clip")
        return both / self.total

    @cached_property
    def surprise(self) -> Floats:
        """The log-likelihood ratio of each count against a Poisson chance; 0 if no more than expected."""
        seen, expected = self.together, self.expected(self.first, self.second)
        return np.where(seen > expected, np.maximum(seen * np.log(seen / expected) - seen + expected, 0), 0.0)


class _Meetings(NamedTuple):
    """Rows sorted by `code`. Each stands for some sentences and documents, and has two mentions from them."""

    code: NDArray[np.int64]
    sentences: Ints
    documents: Ints
    obscurity: NDArray[np.int64]
    left: Ints
    right: Ints

    def by_pair(self) -> "_Meetings":
        """One row for each code, with the first of its clearest examples."""
        starts = np.flatnonzero(np.diff(self.code, prepend=-1))
        clearest = (
            np.minimum.reduceat((self.obscurity << 32) + np.arange(len(self.code)), starts) & 0xFFFFFFFF
        )
        sentences, documents = (np.add.reduceat(counts, starts, dtype=np.int32) for counts in self[1:3])
        examples = self.obscurity[clearest], self.left[clearest], self.right[clearest]
        return _Meetings(self.code[starts], sentences, documents, *examples)

    def joined(self, later: "_Meetings") -> "_Meetings":
        order = np.argsort(np.concatenate([self.code, later.code]), kind="stable")
        pairs: Iterable[tuple[Any, Any]] = zip(self, later, strict=True)
        return _Meetings._make(np.concatenate(columns)[order] for columns in pairs)


@once
def association(reading: Reading) -> Association:
    corpus, size = reading.corpus, len(reading.terms)
    mentions = _as_nouns(reading)
    sentence = corpus.sentence[mentions.first]
    document = corpus.sentence_document[sentence]
    edges = sorted({0, *np.searchsorted(document, document[::MENTIONS_AT_ONCE]).tolist()})
    holding, met = np.zeros(size), None
    for start, stop in pairwise([*edges, len(document)]):  # Whole documents, so that their counts add up.
        held = distinct(sentence[start:stop].astype(np.int64) * size + mentions.term[start:stop])
        holding += np.bincount(held % size, minlength=size)
        here = _meetings_among(reading, mentions, sentence, start, stop).by_pair()
        met = met.joined(here).by_pair() if met else here
    assert met
    return Association(
        mentions,
        holding,
        len(corpus.sentence_document),
        met.code,
        *np.divmod(met.code, size),
        met.sentences.astype(np.float64),
        met.documents,
        (met.left, met.right),
    )


def _meetings_among(reading: Reading, mentions: Mentions, sentence: Ints, start: int, stop: int) -> _Meetings:
    corpus = reading.corpus
    left, right = (ends + start for ends in _meetings(sentence[start:stop], mentions.term[start:stop]))
    apart = ~_in_one_phrase(reading, mentions, left, right)
    left, right = left[apart], right[apart]
    code = _code(mentions.term[left], mentions.term[right], len(reading.terms))
    order = np.lexsort((left, code))
    code, left, right = code[order], left[order], right[order]
    gap = np.abs(mentions.first[right] - mentions.stop[left] - 2)
    obscurity = 100 * (GAP_COST * gap - corpus.readability[sentence[left]])
    new_pair = np.diff(code, prepend=-1) != 0
    sentences, documents = (
        (new_pair | (np.diff(place, prepend=-1) != 0)).astype(np.int32)
        for place in (sentence[left], corpus.sentence_document[sentence[left]])
    )
    return _Meetings(code, sentences, documents, obscurity.astype(np.int64), left, right)


def _code(one: Numbers, other: Numbers, size: int) -> NDArray[np.int64]:
    return np.minimum(one, other).astype(np.int64) * size + np.maximum(one, other)


def _as_nouns(reading: Reading) -> Mentions:
    """The mentions, without words used as verbs or adjectives, and abbreviations that may mean anything."""
    mentions = reading.mentions
    noun = np.isin(reading.corpus.tag[mentions.first], [Tag.NOUN, Tag.PROPER])
    kept = (noun | (mentions.stop - mentions.first > 1)) & (
        mention_trust(reading) > 2 * UNEXPLAINED_ABBREVIATION
    )
    return mentions.only(kept)


def _in_one_phrase(reading: Reading, mentions: Mentions, left: Ints, right: Ints) -> NDArray[np.bool_]:
    """Whether a mention may be only a piece of the next one's name: "breast (and ovarian) cancer"."""
    first, stop = mentions.first, mentions.stop
    gap = first[right] - stop[left]
    doubtful = (stop[left] - first[left] == 1) | (reading.termhood[mentions.term[left]] < 0.5)
    borrows = doubtful & (stop[right] - first[right] > 1)
    tag = reading.corpus.tag
    and_or = (gap == 3) & (tag[first[right] - 1] == Tag.CONJUNCTION)
    joined = (tag[stop[left]] == Tag.CONJUNCTION) & ((gap == 1) | and_or)
    return np.asarray((gap == 0) | (borrows & joined))


def _meetings(sentence: Ints, term: Ints) -> tuple[Ints, Ints]:
    lefts = [
        np.flatnonzero((sentence[:-step] == sentence[step:]) & (term[:-step] != term[step:])).astype(np.int32)
        for step in range(1, REACH + 1)
    ]
    return np.concatenate(lefts), np.concatenate([left + step for step, left in enumerate(lefts, 1)])
