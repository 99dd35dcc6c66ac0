"""The noun phrases of a corpus, counted. Spellings with the same keys are one phrase."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ontoenrich.corpus.arrays import Bytes, Corpus, Floats, Ints, Mask, Numbers, Part, Tag
from ontoenrich.corpus.counting import (
    prints_of,
)
from ontoenrich.corpus.fingerprints import Fingerprints
from ontoenrich.corpus.sets import places_in
from ontoenrich.corpus.word_classes import LONGEST, Word, among_words
from ontoenrich.languages.grammar import Grammar
from ontoenrich.model.derived import once

FEW_PHRASES = 600  # With fewer repeated phrases than this, those seen once count too.
SAMPLE = 200
MOSTLY_DOTTED = 0.9  # A word that a full stop follows so often is clipped.


@dataclass
class Phrases:
    """Each phrase has an even sample of its occurrences. Together, in text order, they begin at `first`,
    and `owner` has their phrases. Those of the phrase p are the `rows[starts[p]:starts[p + 1]]`.

    `count` is its number of occurrences and `units` that of the documents or passages that hold it.
    """

    corpus: Corpus
    grammar: Grammar
    prints: Fingerprints
    words: list[list[str]]
    length: Ints
    count: Numbers
    units: Numbers
    documents: Numbers
    starts: Numbers
    rows: Ints
    first: Ints
    owner: Ints

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def are_few(self) -> bool:
        """The corpus is so small that phrases seen once count too."""
        return bool(np.count_nonzero(self.count > 1) < FEW_PHRASES)

    @cached_property
    def keys(self) -> list[str]:
        return [" ".join(words) for words in self.words]

    @cached_property
    def number(self) -> dict[str, int]:
        return {key: phrase for phrase, key in enumerate(self.keys)}

    @cached_property
    def head(self) -> Numbers:
        """The position of each phrase's head among its words."""
        return np.array([self.grammar.head(words) for words in self.words], np.intp)

    @cached_property
    def stop(self) -> Ints:
        return self.first + self.length[self.owner]

    @cached_property
    def head_token(self) -> Ints:
        return self.first + self.head.astype(np.int32)[self.owner]

    @cached_property
    def sentence(self) -> Ints:
        return self.corpus.sentence[self.first]

    @cached_property
    def opening(self) -> Ints:
        """The first token of each occurrence's sentence."""
        return self.corpus.sentence_start[self.sentence]

    @cached_property
    def closing(self) -> Ints:
        return self.corpus.sentence_start[self.sentence + 1]

    @cached_property
    def before(self) -> Bytes:
        """The class of the word before each occurrence."""
        return self.class_at(self.first - 1)

    @cached_property
    def after(self) -> Bytes:
        return self.class_at(self.stop)

    @cached_property
    def lead(self) -> Ints:
        """The token before each occurrence and its article."""
        return np.asarray(self.first - 1 - (self.before == Word.ARTICLE.value))

    @cached_property
    def joins_left(self) -> Mask:
        """The occurrences that a modifier or noun precedes."""
        return self.before <= Word.PARTICIPLE.value

    @cached_property
    def joins_right(self) -> Mask:
        """The occurrences that the rest of a longer noun phrase follows."""
        return self.after <= (Word.PARTICIPLE if self.grammar.head_first else Word.NOUN).value

    @cached_property
    def whole(self) -> Mask:
        return ~self.joins_left & ~self.joins_right

    @cached_property
    def modifies(self) -> Mask:
        """The occurrences that describe a later noun: "heat-pump (and gas-boiler) systems"."""
        if self.grammar.head_first:
            return np.zeros(len(self.first), np.bool_)
        corpus, is_joined = self.corpus, self.joins_list(self.stop)
        later = (np.minimum(self.stop[is_joined] + step, len(corpus.glued) - 1) for step in (2, 3))
        is_joined[is_joined] = np.logical_or(*map(corpus.glued.__getitem__, later))
        return np.asarray((self.after <= Word.GERUND.value) | is_joined)

    @cached_property
    def in_heading(self) -> Mask:
        return self.corpus.is_heading[self.sentence]

    @cached_property
    def running(self) -> Mask:
        """The occurrences whose capitals mean something: not in a heading, nor first in a sentence."""
        opening = self.opening + (self.corpus.tag[self.opening] == Tag.NUMBER.value)  # That of a section.
        after_quote = self.forms_where(frozenset('"“„«:•'))[self.corpus.form[self.first - 1]]
        return np.asarray(~self.in_heading & (self.first > opening) & ~after_quote)

    @cached_property
    def tokens(self) -> Numbers:
        """The tokens of one occurrence of each phrase, a row each, filled up with the last."""
        offsets = np.minimum(np.arange(self.length.max(initial=1)), self.length[:, None] - 1)
        return np.asarray(self.first[self.rows[self.starts[:-1]], None] + offsets)

    @cached_property
    def has_empty_head(self) -> Mask:
        empty = self.grammar.empty_nouns | self.grammar.measure_nouns | self.grammar.vague
        return np.array(
            [words[at] in empty for words, at in zip(self.words, self.head, strict=True)], np.bool_
        )

    @cached_property
    def malformed(self) -> Mask:
        """It ends in a clipped word ("lat."), points into the text ("Table 1"), or has another noun's
        adjective ("chaîne tendus").
        """
        corpus, at, endings = self.corpus, self.tokens, self.grammar.plural_endings
        keys = corpus.key[at]
        is_number = np.array([len(key) == 1 or not key.isalpha() for key in corpus.keys])[keys]
        is_part = among_words(corpus.keys, self.grammar.numbered_parts)[keys]
        clipped = _is_clipped(corpus)[keys[:, -1]] | (is_part[:, :-1] & is_number[:, 1:]).any(axis=1)
        if not self.grammar.head_first or at.shape[1] < 2:
            return np.asarray(clipped)
        ends_plural = np.array([form.endswith(endings) for form in corpus.forms])[corpus.form[at[:, :2]]]
        lemma_does = np.array([lemma.endswith(endings) for lemma in corpus.lemmas])[corpus.lemma[at[:, 1]]]
        modifier = np.isin(corpus.word_class[at[:, 1]], (Word.ADJECTIVE, Word.PARTICIPLE))
        return np.asarray(clipped | (modifier & ends_plural[:, 1] & ~lemma_does & ~ends_plural[:, 0]))

    def modified_by(self, keys: Container[str]) -> Mask:
        """The phrases with such a modifier. One before a hyphen is no modifier: "one-time password"."""
        corpus, at = self.corpus, self.tokens
        is_glued_on = corpus.glued[(at + 1) % len(corpus.glued)]
        modifies = (at != at[np.arange(len(at)), self.head, None]) & ~is_glued_on
        return np.asarray((among_words(corpus.keys, keys)[corpus.key[at]] & modifies).any(axis=1))

    def sample(self, phrase: int, most: int = SAMPLE) -> Ints:
        """The rows of up to `most` of a phrase's occurrences, spread over the corpus."""
        start, stop = self.starts.item(phrase), self.starts.item(phrase + 1)
        return self.rows[start : stop : -(-(stop - start) // most)]

    def by_part(self) -> Iterator[tuple[Part, slice]]:
        """Each part of the corpus, with the rows of its occurrences."""
        bounds = self.first.searchsorted(self.corpus.sentence_start[self.corpus.part_start]).tolist()
        return zip(self.corpus.parts, map(slice, bounds, bounds[1:]), strict=True)

    def numbers_at(self, spans: Ints) -> Numbers:
        """For rows of first token and stop, the phrase with the same keys, or -1."""
        order, numbers = np.argsort(self.prints), np.full(len(spans), -1)
        for size in range(1, LONGEST + 1):
            own = np.flatnonzero(spans[:, 1] - spans[:, 0] == size)
            places = places_in(self.prints[order], prints_of(self.corpus.key, spans[own, 0], size))
            numbers[own] = np.append(order, -1)[places]
        return numbers

    def total(self, values: Mask | Floats) -> Floats:
        """Sums over the sampled occurrences of each phrase."""
        return np.bincount(self.owner, values, len(self)).astype(np.float64)

    def share(self, values: Mask | Floats) -> Floats:
        return self.total(values) / np.diff(self.starts)

    def beside(self, tokens: Ints) -> tuple[Ints, Mask]:
        """One token for each occurrence, made safe to look up, and whether it is in the same sentence."""
        return tokens.clip(0, len(self.corpus.form) - 1), (tokens >= self.opening) & (tokens < self.closing)

    def class_at(self, tokens: Ints) -> Bytes:
        safe, inside = self.beside(tokens)
        return np.where(inside, self.corpus.word_class[safe], np.uint8(Word.OTHER))

    def key_at(self, tokens: Ints, among: Container[str]) -> Mask:
        safe, inside = self.beside(tokens)
        return np.asarray(inside & among_words(self.corpus.keys, among)[self.corpus.key[safe]])

    def joins_list(self, tokens: Ints) -> Mask:
        """Whether each token is a comma or a conjunction of its occurrence's sentence."""
        corpus, (safe, inside) = self.corpus, self.beside(tokens)
        return np.asarray(
            inside & (self._is_comma[corpus.form[safe]] | (corpus.tag[safe] == Tag.CONJUNCTION.value))
        )

    @cached_property
    def _is_comma(self) -> Mask:
        return self.forms_where({","})

    def forms_where(self, among: Container[str]) -> Mask:
        return among_words(self.corpus.forms, among)


@once
def _is_clipped(corpus: Corpus) -> Mask:
    """The keys that a full stop nearly always follows, and after which a sentence somewhere goes on."""
    is_stop = among_words(corpus.forms, {"."})
    before = corpus.tokens_where(lambda part: is_stop[corpus.form[part.tokens]]) - 1
    before = before[before >= 0]
    keys, goes_on = corpus.key[before], np.zeros(len(corpus.keys), np.bool_)
    goes_on[keys[corpus.sentence_start[corpus.sentence[before] + 1] > before + 3]] = True
    return goes_on & (np.bincount(keys, minlength=len(goes_on)) > MOSTLY_DOTTED * (corpus.key_uses + 0.5))
