"""How often two terms share a sentence, and whether that is more than chance would give."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus.arrays import Ints, Mentions, Tag
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.statements.memo import once_per_reading
from ontoenrich.suggest.statements.mention_trust import UNEXPLAINED_ABBREVIATION, mention_trust

Floats = NDArray[np.float64]
Numbers = NDArray[np.integer]

REACH = 6  # A mention meets this many of the next ones, so that long lists cost no more than prose.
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


@once_per_reading
def association(reading: Reading) -> Association:
    corpus, size = reading.corpus, len(reading.terms)
    mentions = _as_nouns(reading)
    sentence = corpus.sentence[mentions.first]
    left, right = _meetings(sentence, mentions.term)
    apart = ~_in_one_phrase(reading, mentions, left, right)
    left, right = left[apart], right[apart]
    code = _code(mentions.term[left], mentions.term[right], size)
    gap = np.abs(mentions.first[right] - mentions.stop[left] - 2)
    obscurity = 100 * (GAP_COST * gap - corpus.readability[sentence[left]])

    order = np.lexsort((left, code))
    code, left, right, obscurity = code[order], left[order], right[order], obscurity[order]
    new_pair = np.diff(code, prepend=-1) != 0
    starts = np.flatnonzero(new_pair)
    pair = np.cumsum(new_pair) - 1
    clearest = (
        np.minimum.reduceat((obscurity.astype(np.int64) << 32) + np.arange(len(code)), starts) & 0xFFFFFFFF
    )

    def distinct(place: Ints) -> Numbers:
        return np.bincount(pair[new_pair | (np.diff(place, prepend=-1) != 0)], minlength=len(starts))

    holding = np.unique(sentence.astype(np.int64) * size + mentions.term) % size
    return Association(
        mentions,
        np.bincount(holding, minlength=size).astype(np.float64),
        len(corpus.sentence_document),
        code[starts],
        *np.divmod(code[starts], size),
        distinct(sentence[left]).astype(np.float64),
        distinct(corpus.sentence_document[sentence[left]]),
        (left[clearest], right[clearest]),
    )


def _code(one: Numbers, other: Numbers, size: int) -> NDArray[np.int64]:
    return np.minimum(one, other).astype(np.int64) * size + np.maximum(one, other)


def _as_nouns(reading: Reading) -> Mentions:
    """The mentions, without words used as verbs or adjectives, and abbreviations that may mean anything."""
    mentions = reading.mentions
    noun = np.isin(reading.corpus.tag[mentions.first], [Tag.NOUN, Tag.PROPER])
    kept = (noun | (mentions.stop - mentions.first > 1)) & (
        mention_trust(reading) > 2 * UNEXPLAINED_ABBREVIATION
    )
    return Mentions(mentions.first[kept], mentions.stop[kept], mentions.term[kept])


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
