"""A language of which we have a dictionary and no grammar."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray
from simplemma import Lemmatizer
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from ontoenrich.languages.tags import Tag
from ontoenrich.languages.word_lists import Dictionary

# The states that a word can be in, each with the logarithm of its odds.
Odds = dict[str, float]

DICTIONARY_NAMES = {"no": "nb", "bs": "hbs", "hr": "hbs", "sr": "hbs"}
COVERED = frozenset({*SUPPORTED_LANGUAGES, *DICTIONARY_NAMES})
LONGEST_FUNCTION_WORD = 5  # Public stop lists also hold content words, which are mostly longer.
LONGEST_WORDLIKE_ACRONYM = 4
PLAIN = str.maketrans(
    "\u2019\u2018\u02bc\u00b4\u2010\u2011\u2013\u201c\u201d", "''''---\"\"", "\u00ad\u200c\u200d"
)

# For the methods of a language, of which there is one instance. Key, lemma and tag ask about the same word.
remembered = lru_cache(maxsize=1 << 16)


@dataclass
class Grammar:
    """A hidden Markov model. State 0 is the edge of a sentence.

    `transition[a, b, c]` is the log probability of c after a and b, and `prior` that of each state.
    """

    tags: dict[str, Tag]
    prior: dict[str, float]
    transition: NDArray[np.float32]


def plain(form: str) -> str:
    """A form without its typography: ligatures, curly quotes, soft hyphens."""
    if form.isascii():
        return form
    return unicodedata.normalize("NFKC", form.translate(PLAIN)).replace(" ", "") or form


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def pairs(text: str) -> dict[str, str]:
    return dict(pair.split(":") for pair in text.split())


def is_acronym(form: str) -> bool:
    """Has a capital beyond its first letter, as "DNA", "QTLs" and "mRNA" do."""
    return not form[1:].islower() and form[1:] != form[1:].lower()


class Language:
    """Methods take `plain` forms."""

    abbreviations = words("al approx ca cf dr eq fig figs no nr pp prof ref sr sra st tab vol vs")
    capitalises_nouns = False
    dots_ordinals = False
    finite_states = words("")  # A sentence usually has a verb in one of these.
    possessive = ""  # The state of the ending that `bare` removes.
    take_preposition = words("")  # After these, "to" does not start an infinitive.

    def __init__(self, code: str) -> None:
        self.code = code
        self._dictionary_name = DICTIONARY_NAMES.get(code, code)

    @cached_property
    def dictionary(self) -> Mapping[str, str]:
        """Form to lemma."""
        return Dictionary(self._dictionary_name) if self.code in COVERED else {}

    @cached_property
    def function_words(self) -> frozenset[str]:
        import stopwordsiso

        listed = stopwordsiso.stopwords({"nb": "no", "nn": "no", "hbs": "hr"}.get(self.code, self.code))
        short = frozenset(word for word in listed if len(word) <= LONGEST_FUNCTION_WORD)
        return short | {word + "'" for word in short}  # As elided in Italian and Catalan.

    @cached_property
    def grammar(self) -> Grammar:
        states = [Tag.OTHER, Tag.NOUN, Tag.PROPER, Tag.NUMBER, Tag.PUNCTUATION]
        tags = {tag.name: tag for tag in states}
        return Grammar(tags, dict.fromkeys(tags, 0.0), np.zeros((len(tags),) * 3, np.float32))

    @cached_property
    def _lemmatizer(self) -> Lemmatizer:
        return Lemmatizer(cache_max_size=0)

    def bare(self, form: str) -> str:
        """Without a possessive ending."""
        return form

    def is_word(self, word: str) -> bool:
        return word in self.dictionary

    def is_short_form(self, form: str) -> bool:
        """An acronym such as "AIDS", and not a word of a heading such as "FLOODS"."""
        return is_acronym(form) and (len(form) <= LONGEST_WORDLIKE_ACRONYM or not self.is_word(form.lower()))

    def key(self, form: str) -> str:
        if self.code not in COVERED or not form.isalpha():
            return form.lower()
        return self._lemmatizer.lemmatize(form.lower(), self._dictionary_name).lower()

    def lemma(self, form: str, tag: Tag) -> str:
        return form.lower() if tag == Tag.PROPER else self.key(form)

    def odds(self, form: str) -> Odds:
        """Where a capital says nothing, as at the start of a sentence."""
        if not form[0].isalnum():
            return {"PUNCTUATION": 0}
        if is_number(form):
            return {"NUMBER": 0}
        return {"OTHER" if form.lower() in self.function_words else "NOUN": 0}

    def odds_with_capital(self, form: str) -> Odds:
        if is_acronym(form):
            return {"NOUN": 0}
        return self.odds(form) if form.lower() in self.function_words else {"PROPER": 0}


is_number = re.compile(r"\d[\d.,⁄]*").fullmatch
