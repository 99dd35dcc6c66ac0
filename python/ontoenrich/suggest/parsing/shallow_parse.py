"""A shallow parse: the corpus as a string of noun phrases, cues and other words."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus.arrays import Held, Ints, Mentions, Span, Tag
from ontoenrich.languages.grammar import Grammar
from ontoenrich.suggest.parsing.symbols import Pattern, Symbol, compiled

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


@dataclass
class Parse:
    """Unit u is `symbols[u]`, and covers the tokens first[u]..stop[u].

    A noun phrase has `term[u]` as its head, or -1, and `trust[u]` says how surely that term is meant.
    Terms below the number `concepts` are concepts. `is_label` says which of their nested mentions are by the
    label. `verbs` has the verb from which a noun comes.
    """

    corpus: Held
    symbols: str
    first: Ints
    stop: Ints
    term: Ints
    trust: NDArray[np.float16]
    mentions: Mentions
    concept_mentions: Mentions
    is_label: NDArray[np.bool_]
    concepts: int
    verbs: dict[str, str]

    @cached_property
    def grammar(self) -> Grammar:
        return self.corpus.grammar

    def matches(self, patterns: Sequence[Pattern]) -> Iterator[tuple[re.Match[str], float]]:
        places = self._subject_places
        for regex, strength, opens_clause in patterns:
            if opens_clause:
                found = filter(None, map(regex.match, repeat(self.symbols), places))
                yield from ((match, strength * places[match.start()]) for match in found)
            else:
                yield from zip(regex.finditer(self.symbols), repeat(strength))

    @cached_property
    def _subject_places(self) -> dict[int, float]:
        return {
            match.end(): share for regex, share in BEFORE_SUBJECT for match in regex.finditer(self.symbols)
        }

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
        if self.symbols[unit] == Symbol.START:
            return ""
        corpus, tokens = self.corpus, range(self.first[unit], self.stop[unit])
        words = [corpus.forms[corpus.form[token]] for token in tokens]
        return corpus.joined(words, tokens).lower().replace("’", "'")

    def concepts_at_head(self, unit: int) -> Iterator[tuple[int, Span, bool]]:
        """Those whose name holds a phrase's head, longest first, and whether the name is the label."""
        known, (first, stop) = self.concept_mentions, self.span(unit)
        for at in known.starting_in(first, stop):
            name = int(known.first[at]), int(known.stop[at])
            if (name[0] == first and name[1] < stop) if self.grammar.head_first else name[1] == stop:
                yield int(known.term[at]), name, bool(self.is_label[at])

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
        return self.verbs.get(self.lemma(unit))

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
