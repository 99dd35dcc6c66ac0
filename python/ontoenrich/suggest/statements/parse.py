"""A shallow parse: the corpus as a string of noun phrases, cues and other words."""

import functools
import re
import weakref
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus.arrays import Corpus, Ints, Mentions
from ontoenrich.corpus.matching import find_mentions
from ontoenrich.model.progress import progress
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.statements.grammars import GRAMMARS
from ontoenrich.suggest.statements.grammars.grammar import Grammar, listed
from ontoenrich.suggest.statements.phrases import Block, units_of
from ontoenrich.suggest.statements.symbols import Symbol, compiled

Span = tuple[int, int]
Result = TypeVar("Result")

BLOCK_SENTENCES = 50_000
PUNCTUATION = {
    Symbol.COMMA: ",",
    Symbol.DASH: "—–-",
    Symbol.COLON: ":",
    Symbol.STOP: ".;!",
    Symbol.QUESTION: "?",
}
NOUN_PHRASE = compiled("NP")
UNSTATED = compiled("[NOT DOUBT]")


@dataclass
class Parse:
    """Unit u is `symbols[u]`. It covers the tokens first[u]..stop[u], and `term[u]` is its head term, or -1."""

    corpus: Corpus
    grammar: Grammar
    symbols: str
    first: Ints
    stop: Ints
    term: Ints

    def sentence(self, unit: int) -> int:
        return int(self.corpus.sentence[self.first[unit]])

    def span(self, unit: int) -> Span:
        return int(self.first[unit]), int(self.stop[unit])

    def text(self, unit: int) -> str:
        return self.corpus.text(*self.span(unit)).lower().replace("’", "'")

    def head(self, unit: int) -> int:
        return int(self.first[unit] if self.grammar.head == "first" else self.stop[unit] - 1)

    def lemma(self, unit: int) -> str:
        return self.corpus.lemmas[self.corpus.lemma[self.head(unit)]]

    def is_plural(self, unit: int) -> bool:
        return self.corpus.forms[self.corpus.form[self.head(unit)]].lower() != self.lemma(unit)

    def noun_phrases(self, start: int, end: int) -> list[int]:
        return [found.start() for found in NOUN_PHRASE.finditer(self.symbols, start, end)]

    def shares_words(self, unit: int, items: list[int]) -> bool:
        """Whether an item of a list may borrow words from another: "breast and ovarian cancer"."""
        if len(items) < 2 or self.grammar.head == "first":
            return False
        last = items[-1]
        bare = self.symbols[last - 1] == Symbol.AND
        if unit != last:
            return (
                bare
                and self.stop[last] - self.first[last] > 1
                and self.stop[unit] - self.first[unit] == 1
                and not self.is_plural(unit)
            )
        return (
            bare
            and self.stop[unit] - self.first[unit] == 1
            and bool(self.stop[items[0]] - self.first[items[0]] > 1)
        )

    def bounds(self, unit: int) -> Span:
        """The units of the sentence around this one, without its START."""
        return self.symbols.rfind(Symbol.START, 0, unit + 1) + 1, self.symbols.find(Symbol.START, unit + 1)

    def is_stated(self, match: re.Match[str]) -> bool:
        """Whether the sentence asserts what was matched: it is no question, and nothing before casts doubt."""
        start, end = self.bounds(match.end() - 1)
        asked = Symbol.QUESTION in self.symbols[start:end]
        return not asked and not UNSTATED.search(self.symbols, start, match.end())


def once_per_reading(function: Callable[[Reading], Result]) -> Callable[[Reading], Result]:
    """Keep the result for as long as the reading lives. The result must not refer to the reading."""
    results: dict[int, Result] = {}

    @functools.wraps(function)
    def remembering(reading: Reading) -> Result:
        if id(reading) not in results:
            results[id(reading)] = function(reading)
            weakref.finalize(reading, results.pop, id(reading))
        return results[id(reading)]

    return remembering


@once_per_reading
def parsed(reading: Reading) -> Parse | None:
    """The parse of a reading, or None for a language without patterns."""
    corpus = reading.corpus
    grammar = GRAMMARS.get(corpus.language)
    if grammar is None:
        return None
    cues = [(cue, ord(symbol)) for symbol, cues in grammar.cues.items() for cue in sorted(listed(cues))]
    long_cues = find_mentions(corpus, [pair for pair in cues if re.search(r"[ ./]|['-]\w", pair[0])])
    form_symbol = _form_symbols(corpus, cues)
    edges = [*corpus.sentence_start[:-1:BLOCK_SENTENCES].tolist(), len(corpus.tag)]
    blocks = []
    for done, (first, stop) in enumerate(pairwise(edges)):
        progress("Reading what the documents state", done, len(edges) - 1)
        block = Block(
            tag=corpus.tag[first:stop],
            glued=corpus.glued[first:stop],
            opens=np.diff(corpus.sentence[first:stop], prepend=-1) != 0,
            cue=form_symbol[corpus.form[first:stop]],
            long_cues=_within(long_cues, first, stop),
            mentions=_within(reading.mentions, first, stop),
        )
        symbol, unit_first, unit_stop, term = units_of(block, grammar)
        blocks.append((symbol, unit_first + first, unit_stop + first, term))
    symbol, unit_first, unit_stop, term = (np.concatenate(column) for column in zip(*blocks, strict=True))
    # The last sentence ends at a START too, so that patterns need not look out for the end of the string.
    return Parse(corpus, grammar, symbol.tobytes().decode() + Symbol.START, unit_first, unit_stop, term)


def _form_symbols(corpus: Corpus, cues: list[tuple[str, int]]) -> NDArray[np.uint8]:
    symbols = dict(cues) | {mark: ord(symbol) for symbol, marks in PUNCTUATION.items() for mark in marks}
    symbols |= {
        mark: ord(kept) for kept, marks in {"(": "([", ")": ")]", '"': "\"“”„«»‘’'"}.items() for mark in marks
    }
    # A word in capitals is an abbreviation: "WAS", "AS" and "NO" are no cues.
    words = (
        form if len(form) > 1 and form.isupper() and form.isalpha() else form.lower() for form in corpus.forms
    )
    return np.array([symbols.get(word.replace("’", "'"), 0) for word in words], np.uint8)


def _within(mentions: Mentions, first: int, stop: int) -> Mentions:
    part = slice(*np.searchsorted(mentions.first, [first, stop]))
    return Mentions(mentions.first[part] - first, mentions.stop[part] - first, mentions.term[part])
