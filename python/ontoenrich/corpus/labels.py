"""The label of a phrase: its usual spelling in the corpus, uninflected, in the ontology's style."""

from collections import Counter, defaultdict
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ontoenrich.corpus.arrays import Corpus, Mask, Numbers, Part, Tag
from ontoenrich.corpus.phrases import Phrases
from ontoenrich.corpus.style import Style
from ontoenrich.corpus.word_classes import Word
from ontoenrich.languages import get_language
from ontoenrich.languages.base import is_acronym
from ontoenrich.model.derived import once

LOOKED_AT = 24
TAGS = list(Tag)
LOWER_CASE_VOTES = 4  # Authors capitalise terms for emphasis, but do not write names in lower case.
SHORTEST_WORD = 3  # A shorter part of a hyphenated word is a prefix or a letter.
ALWAYS_PLURAL = 6  # So many uses, and none in the singular: "human rights".


class Spelling(NamedTuple):
    """One way to write a phrase: how often it was seen, how often in running prose, and where.

    `modifying` counts its uses before another noun, where it may owe a hyphen to its place.
    """

    times: int
    running: int
    first: int
    inflected: bool
    capitals: int  # Words with one.
    modifying: int


def _votes(spelling: Spelling) -> float:
    return float(spelling.running / LOWER_CASE_VOTES ** min(spelling.capitals, 2))


@once
def _form_uses(corpus: Corpus) -> tuple[dict[str, int], Numbers]:
    """Each form's number, and how often it stands inside a sentence of running prose."""

    def is_running(part: Part) -> Mask:
        running = ~corpus.by_token(corpus.is_heading, part)
        running[corpus.starts_in(part)[:-1]] = False
        return running

    return {form: number for number, form in enumerate(corpus.forms)}, corpus.tally("form", is_running)


class Labeller:
    def __init__(self, phrases: Phrases, style: Style) -> None:
        self.phrases, self.corpus, self.style = phrases, phrases.corpus, style
        corpus, self._language = self.corpus, get_language(self.corpus.language)
        self._digest, rows = np.zeros(len(phrases.first), np.int64), np.arange(len(phrases.first))
        for offset in range(phrases.length.max(initial=0)):
            rows = rows[phrases.first[rows] + offset < phrases.stop[rows]]
            token = phrases.first[rows] + offset
            self._digest[rows] = self._digest[rows] * 1_000_003 + 2 * corpus.form[token] + corpus.glued[token]
        self._form_number, self._inside = _form_uses(corpus)

    def label(self, phrase: int) -> str:
        phrases = self.phrases
        head = int(phrases.head[phrase])
        spellings = self._in_usual_case(self._spellings(phrase), head)
        seen = sum(one.times for one in spellings)
        inflected = sum(one.times for one in spellings if one.inflected)
        plural = self.style.wants_plural(phrases.words[phrase][head]) and 6 * inflected >= seen
        fitting = [one for one in spellings if one.inflected == plural] or spellings
        best = max(
            fitting, key=lambda one: (one.times > one.modifying, _votes(one), -one.capitals, one.times)
        )
        tokens = range(best.first, best.first + int(phrases.length[phrase]))
        words = [self._word(token, trusted=best.running > 0) for token in tokens]
        if (
            not best.running
            and all(map(str.isupper, words))
            and not all(map(self._language.is_short_form, words))
        ):
            words = [self._unshouted(word) for word in words]
        is_name = not self._language.capitalises_nouns and words[head] != words[head].lower()
        singular = not best.inflected
        usual = seen >= ALWAYS_PLURAL and self.style.allows_plural
        if best.inflected and not (plural or usual or is_name):
            singular = self._make_singular(words, tokens, head)
        words = self._language.citation_form(words, self._tags(tokens), singular, self)
        text = self.corpus.joined(words, tokens)
        if self._owes_hyphen(spellings, tokens, words):
            text = " ".join(text.rsplit("-", 1))
        return self.style.cased(text)

    def _in_usual_case(self, spellings: list[Spelling], head: int) -> list[Spelling]:
        """Without those whose head has a capital that running prose does not give it."""
        if not self._form(max(spellings, key=_votes).first + head).islower():
            return spellings
        return [one for one in spellings if self._form(one.first + head).islower()]

    def _owes_hyphen(self, spellings: list[Spelling], tokens: range, words: list[str]) -> bool:
        """Two words take a hyphen before a noun, and lose it alone: "heat-pump system", "heat pump"."""
        if not self.corpus.glued[tokens[-1]] or self._language.modifiers_agree:
            return False
        alone: Counter[bool] = Counter()
        for one in spellings:
            alone[bool(self.corpus.glued[one.first + len(tokens) - 1])] += one.times - one.modifying
        if alone.total():
            return alone[False] >= alone[True]
        unfit = self._language.function_words | self._language.words("contrasting_prefixes")
        parts = [word.lower() for word in words[-2:]]
        return all(
            len(part) >= SHORTEST_WORD and self._language.is_word(part) and part not in unfit
            for part in parts
        )

    def abbreviation(self, phrase: int) -> str:
        """In the singular and in its own letter case, whatever the ontology's style."""
        written = self.variants(phrase)
        text = next((text for text in written if is_acronym(text)), written[0])
        return text.removesuffix("s") if text[:-1].isupper() else text

    def variants(self, phrase: int) -> list[str]:
        """The spellings of a phrase that differ by more than letter case, commonest first."""
        found: dict[str, str] = {}
        for one in sorted(self._spellings(phrase), key=lambda one: (-one.running, -one.times)):
            tokens = range(one.first, one.first + int(self.phrases.length[phrase]))
            text = self.corpus.joined(
                [self._word(token, trusted=one.running > 0) for token in tokens], tokens
            )
            found.setdefault(text.lower(), text)
        return list(found.values())

    def _spellings(self, phrase: int) -> list[Spelling]:
        rows = self.phrases.sample(phrase, LOOKED_AT)
        groups: defaultdict[int, list[tuple[bool, bool, int]]] = defaultdict(list)
        phrases = self.phrases
        columns = (column[rows].tolist() for column in (phrases.running, phrases.modifies, phrases.first))
        for digest, use in zip(self._digest[rows].tolist(), zip(*columns, strict=True), strict=True):
            groups[digest].append(use)
        spellings, head_at, length = [], int(phrases.head[phrase]), int(phrases.length[phrase])
        for uses in groups.values():
            running, modifying, (first, *_) = zip(*uses, strict=True)
            forms = [self.corpus.forms[form] for form in self.corpus.form[first : first + length].tolist()]
            head, form = first + head_at, forms[head_at]
            inflected = form.lower() != self._lemma(head) and int(self.corpus.tag[head]) <= Tag.PROPER
            inflected &= not (form.isupper() and self._language.is_short_form(form))
            capitals = sum(word[0].isupper() for word in forms)
            spellings.append(Spelling(len(uses), sum(running), first, inflected, capitals, sum(modifying)))
        return spellings

    def _form(self, token: int) -> str:
        return self.corpus.forms[int(self.corpus.form[token])]

    def _lemma(self, token: int) -> str:
        return self.corpus.lemmas[int(self.corpus.lemma[token])]

    def _times_inside(self, form: str) -> int:
        return int(self._inside[self._form_number[form]]) if form in self._form_number else 0

    def _word(self, token: int, trusted: bool) -> str:
        """A token, without the capitals that it owes to a heading or to opening a sentence."""
        form = self._form(token)
        if trusted or len(form) == 1 or form.islower():
            return form
        if self._language.capitalises_nouns and self.corpus.word_class[token] == Word.NOUN:
            return form
        lower, written = self._times_inside(form.lower()), self._times_inside(form)
        if form.istitle():
            return (
                form.lower()
                if 4 * lower >= written and (lower or int(self.corpus.tag[token]) != Tag.PROPER)
                else form
            )
        return form.lower() if lower > written else form

    def _unshouted(self, word: str) -> str:
        """The usual spelling of a word that a heading has in capitals."""
        if self._times_inside(word) or len(word) == 1 or not self._language.is_word(word.lower()):
            return word
        return word.capitalize() if self._language.capitalises_nouns else word.lower()

    def _make_singular(self, words: list[str], tokens: range, head: int) -> bool:
        """Unless the corpus often has the word, and never in the singular: "binoculars"."""
        lemma = self._lemma(tokens[head])
        lemma = lemma.capitalize() if words[head][0].isupper() else lemma
        frequent = self._times_inside(words[head]) >= ALWAYS_PLURAL
        if not self.has(lemma) and self._language.doubts_singular(words, head, lemma, frequent):
            return False
        if self.phrases.grammar.head_first:
            linkers = [at for at, token in enumerate(tokens) if self.corpus.word_class[token] == Word.LINKER]
            agreeing = range(1, min(linkers, default=len(words)))
            singulars = [
                self._language.singular_modifier(words[at], self._lemma(tokens[at])) for at in agreeing
            ]
            if None in singulars:
                return False
            words[1 : agreeing.stop] = filter(None, singulars)
        words[head] = lemma
        return True

    def _tags(self, tokens: range) -> list[Tag]:
        """Any part of a hyphenated word but the last counts as a noun."""
        classes = self.corpus.word_class[tokens.start : tokens.stop - 1].tolist()
        tags = [Tag.NOUN if word == Word.NOUN else Tag.ADJECTIVE for word in classes]
        return [*tags, TAGS[self.corpus.tag[tokens[-1]]]]

    def has(self, form: str) -> bool:
        return form in self._form_number

    def function_words_before(self, noun: str) -> Counter[str]:
        return self._function_words_before[self._form_number.get(noun, -1)]

    @cached_property
    def _function_words_before(self) -> defaultdict[int, Counter[str]]:
        """For each form, those that stand before it or before its adjective."""
        corpus, size = self.corpus, len(self.corpus.forms)
        is_function = np.array([form.lower() in self._language.function_words for form in corpus.forms])
        found: defaultdict[int, Counter[str]] = defaultdict(Counter)
        for tokens, _ in corpus.parts:
            form, tag = corpus.form[tokens], corpus.tag[tokens]
            before = np.flatnonzero(is_function[form[:-2]])
            nouns = before + 1 + (tag[before + 1] == Tag.ADJECTIVE.value)
            pairs, times = np.unique(form[nouns].astype(np.int64) * size + form[before], return_counts=True)
            for pair, count in zip(pairs.tolist(), times.tolist(), strict=True):
                found[pair // size][corpus.forms[pair % size].lower()] += count
        return found
