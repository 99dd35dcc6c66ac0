"""What is known of a form before any context is seen."""

import functools
import struct
import sys
from enum import IntFlag, auto

import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus.arrays import Tag
from ontoenrich.languages.base import Language, has_inner_capital, plain
from ontoenrich.languages.tags import Odds

CHOICES = 3  # The most states that the tagger weighs for one token.
HOPELESS = 9.0  # A state this much less likely than the best is not weighed.
NO_CHOICE = -1e4
LONGEST_WORD = 64  # Gene sequences and encoded data are not analysed.
FORMS_REMEMBERED = 150_000
READING = np.dtype([("state", np.uint8, CHOICES), ("score", np.float32, CHOICES)])
ENTRY = np.dtype([("shape", np.uint32), ("readings", READING, 2)])


class Shape(IntFlag):
    SMALL = auto()  # All in lower case.
    CAPITAL = auto()  # Starts with one.
    ACRONYM = auto()
    LETTER = auto()  # One alone.
    DIGITS = auto()
    FUNCTION = auto()
    ABBREVIATION = auto()
    POSSESSIVE = auto()
    TAKES_PREPOSITION = auto()
    TO = auto()
    NO_WORD = auto()  # A web address, a gene sequence.
    STOP = auto()
    CLOSER = auto()
    BULLET = auto()
    COMMA = auto()
    OPENER = auto()  # A capital after it says nothing.
    COMMON = auto()  # Has a capital, and is likelier an ordinary word than a name.


Shapes = NDArray[np.uint32]
_MARKS = {
    Shape.STOP: ".!?…。！？؟।։",
    Shape.CLOSER: ")]}\"'”’»“«",
    Shape.BULLET: "-–—*•◦▪‣●#>|",
    Shape.COMMA: ",(&/",
    Shape.OPENER: ":\"“„«‘'•–—|",
}


def has(shapes: Shapes, wanted: Shape) -> NDArray[np.bool_]:
    """Which have any of the wanted flags."""
    return np.asarray(shapes & wanted.value != 0)


class Vocabulary:
    """A form has two readings: one where a capital says nothing, and one where it counts."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self._state_numbers = {state: number for number, state in enumerate(language.tag_model.tags)}
        remembered = functools.lru_cache(FORMS_REMEMBERED)
        self.entry = remembered(self._entry)
        self.key = remembered(functools.partial(word_key, language=language))
        self.lemma = remembered(self._lemma)
        self._packed = remembered(self._pack)

    def entries(self, forms: list[str]) -> NDArray[np.void]:
        return np.frombuffer(b"".join(map(self.entry, forms)), ENTRY)

    def reading(self, odds: Odds) -> bytes:
        return self._packed(tuple(odds.items()))

    def _entry(self, written: str) -> bytes:
        form = plain(written[:LONGEST_WORD])
        if len(written) > 1 and written[0] in "([":  # "(S)" of "(S)-limonene" is no punctuation.
            form = "x" + form
        odds = self.language.odds(form)
        caseless, shape = self.reading(odds), self._shape(written, form)
        if form.istitle() and self.language.tag_model.tags[max(odds, key=odds.__getitem__)] != Tag.PROPER:
            shape |= Shape.COMMON.value * self.language.is_word(form.lower())
        cased = self.reading(self.language.odds_with_capital(form)) if form[0].isupper() else caseless
        return shape.to_bytes(4, sys.byteorder) + caseless + cased

    def _lemma(self, form: str, tag: int) -> str:
        return self.language.lemma(plain(form), _TAGS[tag]) if len(form) <= LONGEST_WORD else form.lower()

    def _pack(self, odds: tuple[tuple[str, float], ...]) -> bytes:
        best = sorted(odds, key=lambda choice: -choice[1])[:CHOICES]
        top, prior = best[0][1], self.language.tag_model.prior
        best = [choice for choice in best if choice[1] > top - HOPELESS]
        states = [self._state_numbers[state] for state, _ in best]
        scores = [p - top - prior[state] for state, p in best]
        spare = CHOICES - len(best)
        return struct.pack(
            f"={CHOICES}B{CHOICES}f", *states, *states[:1] * spare, *scores, *[NO_CHOICE] * spare
        )

    def _shape(self, written: str, form: str) -> int:
        if not form[0].isalnum():
            return sum(shape.value for shape, marks in _MARKS.items() if written in marks)
        if len(written) > LONGEST_WORD or form.startswith(("http:", "https:", "www.")):
            return Shape.NO_WORD.value
        language, word = self.language, form.lower()
        shape = _SMALL if word == form and form[0].islower() else 0
        if not shape:
            shape = (
                form[0].isupper() * _CAPITAL | has_inner_capital(form) * _ACRONYM | form.isdigit() * _DIGITS
            )
        if len(form) == 1 and form.isalpha():
            shape |= Shape.LETTER.value
        if word in language.function_words:
            shape |= Shape.FUNCTION.value | (word == language.infinitive_marker) * Shape.TO.value
        if word in language.words("take_preposition"):
            shape |= Shape.TAKES_PREPOSITION.value
        if word in language.abbreviations and not has_inner_capital(form):
            shape |= Shape.ABBREVIATION.value
        if "'" in form and language.possessive and language.bare(form) != form:
            shape |= Shape.POSSESSIVE.value
        return shape


def word_key(form: str, language: Language) -> str:
    return language.key(plain(form)) if len(form) <= LONGEST_WORD else form.lower()


# Arithmetic on members of an enumeration is slow.
_SMALL, _CAPITAL, _ACRONYM, _DIGITS = map(int, (Shape.SMALL, Shape.CAPITAL, Shape.ACRONYM, Shape.DIGITS))
_TAGS = list(Tag)
