"""A shallow parse: the corpus as a string of noun phrases, cues and other words."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus.arrays import Corpus, Ints, Mentions, Span, Tag
from ontoenrich.languages.grammar import Grammar
from ontoenrich.suggest.statements.symbols import Pattern, Symbol, compiled

OPENING = "ADVERB{1,2} COMMA | [IN BY TO AS BECAUSE WHERE DOING INCLUDING] [^START COMMA]{0,14} COMMA"
# What a subject can follow, and how surely its clause is then said of things in general.
BEFORE_SUBJECT = [
    (compiled(f"(?: {before} ) ADVERB? (?= NOT_FINITE{{0,12}}? [TERM HEADED] )"), strength)
    for before, strength in [
        ("WHERE | START SUCH_AS COMMA", 0.5),
        ("FINITE [^START COMMA]{0,20} COMMA AND", 0.75),
        ("[COLON BUT BECAUSE] | THAT (?<= [VERB DONE DOING] THAT )", 0.9),
        (f"START [AND BUT]? (?: {OPENING} )?", 1.0),
    ]
]
NOUN_PHRASE = compiled("NP")
CLAUSE_END = compiled("[START STOP COMMA COLON AND BUT BECAUSE WHERE]")
UNSTATED = compiled("[NOT DOUBT]")
OWNER = compiled("NP PREPOSITION ARTICLE $")


def describing(grammar: Grammar) -> frozenset[str]:
    """The modifiers that make a phrase a description, not a name."""
    return grammar.vague | grammar.degrees | grammar.opinions | grammar.pointers


class Setting(NamedTuple):
    """What a shard is told of the whole: the key of each concept's label, the verbs, and its own place."""

    concept_keys: list[str]
    verbs: list[str]
    first_token: int = 0
    first_sentence: int = 0


@dataclass
class Parse:
    """Unit u is `symbols[u]`, and covers the tokens first[u]..stop[u].

    A noun phrase has `term[u]` as its head, or -1, and `trust[u]` says how surely that term is meant.
    """

    corpus: Corpus
    mentions: Mentions
    concept_mentions: Mentions
    setting: Setting
    grammar: Grammar
    symbols: str
    first: Ints
    stop: Ints
    term: Ints
    trust: NDArray[np.float16]

    def matches(self, patterns: Sequence[Pattern]) -> Iterator[tuple[re.Match[str], float]]:
        for regex, strength, opens_clause in patterns:
            if opens_clause:
                for start, share in self._subject_places.items():
                    if match := regex.match(self.symbols, start):
                        yield match, strength * share
            else:
                yield from ((match, strength) for match in regex.finditer(self.symbols))

    @cached_property
    def _subject_places(self) -> dict[int, float]:
        return {
            match.end(): share for regex, share in BEFORE_SUBJECT for match in regex.finditer(self.symbols)
        }

    def uses_before(self, symbols: str = "") -> list[int]:
        """For each term, how many phrases it heads that one of these symbols follows, or any."""
        units = np.flatnonzero(self.term >= 0)
        if symbols:
            following = np.frombuffer(self.symbols.encode(), np.uint8)[units + 1]
            units = units[np.isin(following, list(symbols.encode()))]
        return list(np.bincount(self.term[units]).tolist())

    def corpus_sentence(self, unit: int) -> int:
        """Its number in the whole corpus, of which this may be a shard."""
        return self.sentence(unit) + self.setting.first_sentence

    def corpus_span(self, span: Span) -> Span:
        return span[0] + self.setting.first_token, span[1] + self.setting.first_token

    def sentence(self, unit: int) -> int:
        return int(self.corpus.sentence[self.first[unit]])

    def span(self, unit: int) -> Span:
        return int(self.first[unit]), int(self.stop[unit])

    def term_span(self, unit: int) -> Span:
        """The token span of the term at a phrase's head."""
        inside = self.mentions.starting_in(*self.span(unit))
        at = inside.start + np.argmax(self.mentions.term[inside.start : inside.stop] == self.term[unit])
        return int(self.mentions.first[at]), int(self.mentions.stop[at])

    def size(self, unit: int) -> int:
        return int(self.stop[unit] - self.first[unit])

    def text(self, unit: int) -> str:
        return self.corpus.text(*self.span(unit)).lower().replace("’", "'")

    def words(self, start: int, end: int) -> set[str]:
        """The words of these units, in lower case."""
        forms = self.corpus.form[self.first[start] : self.stop[end - 1]].tolist()
        return {self.corpus.forms[form].lower() for form in forms}

    def is_common_word(self, unit: int) -> bool:
        """Whether a phrase is a term of one word, and no name."""
        one_word = self.symbols[unit] == Symbol.TERM and self.size(unit) == 1
        return one_word and bool(self.corpus.tag[self.first[unit]] != Tag.PROPER)

    def head(self, unit: int) -> int:
        return int(self.first[unit] if self.grammar.head_first else self.stop[unit] - 1)

    def lemma(self, unit: int) -> str:
        return self.corpus.lemmas[int(self.corpus.lemma[self.head(unit)])]

    def key(self, unit: int) -> str:
        return self.corpus.keys[int(self.corpus.key[self.head(unit)])]

    @cached_property
    def describing(self) -> frozenset[str]:
        return describing(self.grammar)

    def is_vague(self, unit: int) -> bool:
        """Whether a phrase's head names no kind of thing by itself."""
        key = self.key(unit)
        return key in self.grammar.empty_nouns or key in self.grammar.dependent_nouns

    def is_plural(self, unit: int) -> bool:
        form = self.corpus.forms[int(self.corpus.form[self.head(unit)])].lower()
        return form != self.lemma(unit) and form.endswith(self.grammar.plural_endings)

    def third_person(self, verb: int) -> str:
        return self._third_person(self.corpus.lemmas[self.corpus.lemma[self.first[verb]]])

    @cached_property
    def _third_person(self) -> Callable[[str], str]:
        return cache(self.grammar.third_person)

    def is_present(self, verb: int) -> bool:
        form, lemma = self.text(verb).split()[0], self.corpus.lemmas[self.corpus.lemma[self.first[verb]]]
        is_singular = form in (self.third_person(verb), self.grammar.has)
        return is_singular or form == lemma or bool(re.search(self.grammar.plural_present, form))

    def verb_of(self, unit: int) -> str | None:
        """The verb from which a phrase's head comes, if the corpus uses it: "erode" for "erosion"."""
        noun = self.lemma(unit)
        guesses = (re.sub(end, verbal, noun) for end, verbal in self.grammar.verb_of if re.search(end, noun))
        return next(filter(self._verbs.__contains__, guesses), None)

    @cached_property
    def _verbs(self) -> set[str]:
        return set(self.setting.verbs)

    def noun_phrases(self, start: int, end: int) -> list[int]:
        return [found.start() for found in NOUN_PHRASE.finditer(self.symbols, start, end)]

    def owner(self, unit: int) -> int | None:
        """The noun phrase that this one hangs on by a preposition, as "bodies" in "bodies of water"."""
        match = OWNER.search(self.symbols, max(unit - 4, 0), unit)
        return match.start() if match else None

    def shares_words(self, unit: int, items: list[int]) -> bool:
        """Whether an item of a list may borrow words from another: "breast and ovarian cancer"."""
        last = items[-1]
        if self.grammar.head_first or self.grammar.verb_last or self.symbols[last - 1] != Symbol.AND:
            return False
        if unit == last:
            return len(items) == 2 and self.size(unit) == 1 < self.size(items[0])
        could_lend = self.size(unit) == 1 or self.symbols[last] != Symbol.TERM
        return could_lend and self.size(last) > self.size(unit) and not self.is_plural(unit)

    def bounds(self, unit: int) -> Span:
        """The units of the sentence around this one, without its START."""
        return self.symbols.rfind(Symbol.START, 0, unit + 1) + 1, self.symbols.find(Symbol.START, unit + 1)

    def is_heading(self, unit: int) -> bool:
        """Whether the sentence around a unit lacks a full stop, as headings and captions do."""
        end = self.bounds(unit)[1]
        return Symbol.STOP not in self.symbols[end - 2 : end]

    def clause_end(self, unit: int) -> int:
        end = CLAUSE_END.search(self.symbols, unit)
        return end.start() if end else unit

    def is_stated(self, stop: int) -> bool:
        """Whether the sentence asserts its units before this one: it is no question, and none casts doubt."""
        start, end = self.bounds(stop - 1)
        return Symbol.QUESTION not in self.symbols[start:end] and not UNSTATED.search(
            self.symbols, start, stop
        )
