"""The one text pass: the arrays that every method reads."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus.columns import Column
from ontoenrich.corpus.documents import Library
from ontoenrich.languages import get_language
from ontoenrich.languages.grammar import Grammar
from ontoenrich.languages.tags import Tag as Tag
from ontoenrich.model.run import Skipped
from ontoenrich.model.suggestions import Evidence

Ints = NDArray[np.int32]
Bytes = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Numbers = NDArray[np.intp]
Floats = NDArray[np.float64]
Span = tuple[int, int]  # Tokens first..stop.

VOCABULARIES = {"form": "forms", "lemma": "lemmas", "key": "keys"}
ENOUGH_UNITS = 50
CHAPTER = 1000  # Sentences, as in a long paper.
PASSAGE_SENTENCES = (3, 60)  # The least and the most.


class Part(NamedTuple):
    """Some whole documents."""

    tokens: slice
    sentences: slice


@dataclass
class Corpus:
    """The documents of one language. The token columns run over all of them, in order.

    A column may be on disk, so work on all tokens goes through the `parts`.

    `form`, `lemma` and `key` index the vocabularies of the same names. A form is the token as written. A
    lemma is its dictionary form in lower case. A key folds only what leaves a term the same term (case,
    number, gender, possessive, regional spelling): "accounts" meets "account", and "accounting" does not.
    A hyphen inside a word is no token: it splits the word, and `glued` marks the part that follows it.
    """

    language: str
    documents: Library
    forms: list[str]
    lemmas: list[str]
    keys: list[str]
    form: Column[np.int32]
    lemma: Column[np.int32]
    key: Column[np.int32]
    tag: Column[np.uint8]
    glued: Column[np.bool_]
    start: Column[np.int32]  # Code points into the document's text.
    end: Column[np.int32]
    sentence: Column[np.int32]
    sentence_start: Ints  # The first token of each sentence, then the number of tokens.
    sentence_document: Ints
    part_start: list[int]  # The first sentence of each part, then the number of sentences.
    # What the text pass makes of the above: see `word_classes`, `sentence_traits` and `appositions`.
    word_class: Column[np.uint8] = field(init=False)
    term_shapes: Column[np.uint8] = field(init=False)
    readability: Floats = field(init=False)
    is_heading: Mask = field(init=False)
    refers_back: Mask = field(init=False)
    word_prints: NDArray[np.uint64] = field(init=False)
    reading_prints: NDArray[np.uint64] = field(init=False)
    appositions: Ints = field(init=False)

    @cached_property
    def parts(self) -> list[Part]:
        tokens = pairwise(self.sentence_start[self.part_start].tolist())
        return [Part(slice(*a), slice(*b)) for a, b in zip(tokens, pairwise(self.part_start), strict=True)]

    @property
    def grammar(self) -> Grammar:
        return get_language(self.language).grammar

    @cached_property
    def sentence_unit(self) -> Ints:
        """For each sentence, the unit in which support is counted: 0, 1, ... in reading order.

        A unit is a document. When there are too few, such as one book, long ones are cut into passages.
        """
        if len(self.documents) >= ENOUGH_UNITS:
            return self.sentence_document
        document = self.sentence_document
        lengths = np.bincount(document)
        passage = np.clip(len(document) // (2 * ENOUGH_UNITS), *PASSAGE_SENTENCES)
        # A short text is one voice, however few the others are.
        passages = np.where(lengths > PASSAGE_SENTENCES[1], lengths // passage, 1)
        if passages.sum() < 3:
            passages = np.maximum(lengths // passage, 1)
        return self.cut_evenly(passages)

    @cached_property
    def sentence_chapter(self) -> Ints:
        """The units in which a phrase's spread is counted: a book among many documents has several."""
        chapters = np.bincount(self.sentence_document) // CHAPTER
        if len(self.documents) < ENOUGH_UNITS or chapters.max() < 2:
            return self.sentence_unit
        return self.cut_evenly(np.maximum(chapters, 1))

    def cut_evenly(self, passages: Numbers) -> Ints:
        """For each sentence, its passage, where each document has so many."""
        document, lengths = self.sentence_document, np.bincount(self.sentence_document)
        position = np.arange(len(document)) - (np.cumsum(lengths) - lengths)[document]
        within = position * passages[document] // lengths[document]
        return np.asarray((np.cumsum(passages) - passages)[document] + within, np.int32)

    @property
    def units(self) -> int:
        return int(self.sentence_unit[-1]) + 1

    @cached_property
    def key_numbers(self) -> dict[str, int]:
        return {key: number for number, key in enumerate(self.keys)}

    @cached_property
    def is_repeated(self) -> Mask:
        """The sentences seen before, such as stock headings and notices: they are no new evidence."""
        repeated = np.ones(len(self.word_prints), np.bool_)
        repeated[np.unique(self.word_prints, return_index=True)[1]] = False
        return repeated

    @cached_property
    def key_of_form(self) -> Ints:
        keys = np.zeros(len(self.forms), np.int32)
        for tokens, _ in self.parts:
            keys[self.form[tokens]] = self.key[tokens]
        return keys

    @cached_property
    def key_uses(self) -> Numbers:
        return self.tally("key")

    def tally(self, name: str, where: Callable[[Part], Mask] | None = None) -> Numbers:
        """For each form, lemma or key, how many tokens have it."""
        counts = np.zeros(len(getattr(self, VOCABULARIES[name])), np.intp)
        for part in self.parts:
            values = getattr(self, name)[part.tokens]
            np.add.at(counts, values[where(part)] if where else values, 1)
        return counts

    def tagged(self, *tags: Tag) -> Callable[[Part], Mask]:
        is_wanted = np.isin(np.arange(len(Tag)), tags)
        return lambda part: is_wanted.take(self.tag[part.tokens])

    def tokens_where(self, holds: Callable[[Part], Mask]) -> Numbers:
        return np.concatenate([np.flatnonzero(holds(part)) + part.tokens.start for part in self.parts])

    def starts_in(self, part: Part) -> Ints:
        """The first token of each of its sentences, then the number of its tokens."""
        return self.sentence_start[part.sentences.start : part.sentences.stop + 1] - np.int32(
            part.tokens.start
        )

    def by_token(self, of_sentences: NDArray[Any], part: Part) -> NDArray[Any]:
        """For each token of a part, the value of its sentence."""
        return np.repeat(of_sentences[part.sentences], np.diff(self.starts_in(part)))

    def text(self, first: int, stop: int) -> str:
        """The tokens first..stop of one sentence, as written."""
        document = self.sentence_document[self.sentence[first]]
        return self.documents.text(document, int(self.start[first]), int(self.end[stop - 1]))

    def joined(self, words: Sequence[str], tokens: range) -> str:
        """Words in place of these tokens, joined as those are."""
        text = words[0]
        for word, token in zip(words[1:], tokens[1:], strict=True):
            text += (
                "-" if self.glued[token] else "" if self.start[token] == self.end[token - 1] else " "
            ) + word
        return text

    def keys_of(self, first: int, stop: int) -> list[str]:
        return [self.keys[key] for key in self.key[first:stop].tolist()]

    def evidence(self, sentence: int, marks: Iterable[Span] = ()) -> Evidence:
        """A sentence, with the token spans to highlight. An earlier mark brings in its own sentence."""
        marks = list(marks)
        first, stop = self.sentence_start[sentence : sentence + 2].tolist()
        if marks and (earliest := min(marks)[0]) < first:
            first = self.sentence_start[self.sentence[earliest]]
        start, end = int(self.start[first]), int(self.end[stop - 1])
        spans = sorted((int(self.start[a]) - start, int(self.end[b - 1]) - start) for a, b in marks)
        return self.documents.quoted(self.sentence_document[sentence], start, end, spans)


@dataclass
class Held(Corpus):
    """One that is in memory, as a shard of a corpus is."""

    form: Ints
    lemma: Ints
    key: Ints
    tag: Bytes
    glued: Mask
    start: Ints
    end: Ints
    sentence: Ints
    word_class: Bytes = field(init=False)

    @classmethod
    def of(
        cls, language: str, documents: Library, given: dict[str, Any], lengths: Ints, document: Ints
    ) -> "Held":
        """From vocabularies and columns by name, and the length and the document of each sentence."""
        return cls(
            language,
            documents,
            **given,
            sentence=np.repeat(np.arange(len(lengths), dtype=np.int32), lengths),
            sentence_start=np.cumsum(np.insert(lengths, 0, 0), dtype=np.int32),
            sentence_document=document,
            part_start=[0, len(lengths)],
        )


@dataclass
class Corpora:
    """All that was read: one corpus for each language, the largest first."""

    by_language: list[Corpus]
    skipped: list[Skipped] = field(default_factory=list)
    duplicates: int = 0


@dataclass
class Mentions:
    """Where terms occur: tokens first..stop hold the term numbered `term`. Sorted by `first`."""

    first: Ints
    stop: Ints
    term: Ints

    def starting_in(self, first: int, stop: int) -> range:
        """The numbers of those whose first token is among first..stop."""
        # For keys of a wider type, NumPy would convert the whole array each time.
        return range(*self.first.searchsorted(np.array((first, stop), self.first.dtype)).tolist())

    def rows_in(self, part: Part) -> slice:
        own = self.starting_in(part.tokens.start, part.tokens.stop)
        return slice(own.start, own.stop)

    def only(self, rows: slice | Mask | Numbers) -> "Mentions":
        return Mentions(self.first[rows], self.stop[rows], self.term[rows])

    def by_term(self, terms: int) -> list[NDArray[np.intp]]:
        """For each term, the numbers of its mentions."""
        counts = np.bincount(self.term, minlength=terms)
        return np.split(np.argsort(self.term, kind="stable"), np.cumsum(counts))[:terms]


def all_overlap(ones: Sequence[Span], others: Sequence[Span]) -> bool:
    """Whether each span shares a token with its counterpart."""
    return all(a[0] < b[1] and b[0] < a[1] for a, b in zip(ones, others, strict=True))
