"""The one text pass: the arrays that every method reads."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, wraps
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus import fingerprints
from ontoenrich.languages import get_language
from ontoenrich.languages.grammar import Grammar
from ontoenrich.languages.tags import Tag as Tag
from ontoenrich.model.run import Skipped
from ontoenrich.model.suggestions import Evidence

Ints = NDArray[np.int32]
Derived = TypeVar("Derived")
Span = tuple[int, int]  # Tokens first..stop.

VOCABULARIES = {"form": "forms", "lemma": "lemmas", "key": "keys"}
COLUMNS = dict.fromkeys([*VOCABULARIES, "start", "end"], "int32") | {"tag": "uint8", "glued": "bool"}
ENOUGH_UNITS = 50
PASSAGE_SENTENCES = (3, 60)  # The least and the most.
IDEAL_TOKENS = 24
CLUTTER_COST = 4
TOKENS_AT_ONCE, SENTENCES_AT_ONCE = 1 << 22, 100_000
GAP = "\n[…]\n"  # Stands for text that is left out.


def tally(column: Ints, size: int, where: NDArray[np.bool_] | None = None) -> NDArray[np.intp]:
    """How many tokens have each value. `np.bincount` would first copy a whole column, at twice its size."""
    counts = np.zeros(size, np.intp)
    for start in range(0, len(column), TOKENS_AT_ONCE):
        part = slice(start, start + TOKENS_AT_ONCE)
        counts += np.bincount(column[part] if where is None else column[part][where[part]], minlength=size)
    return counts


@dataclass(slots=True)
class Entry:
    """Of a glossary. In the document's text its head is start..head_end; its definition stops at `end`."""

    term: str
    definition: str
    names: list[str]
    start: int
    head_end: int
    end: int


@dataclass(slots=True)
class Document:
    """`page_starts` holds the offset in `text` of each page, for formats that have pages.

    Where text is left out, `cuts` has the start of each stretch, and how much later it is in the whole text.
    """

    id: str
    text: str
    path: str | None = None
    title: str = ""
    citation: str | None = None
    page_starts: list[int] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    cuts: tuple[tuple[int, int], ...] = ()

    def quoted(self, start: int, end: int, marks: list[Span]) -> Evidence:
        """Its offsets count in the whole text."""
        shift = self.cuts[bisect_right(self.cuts, start, key=itemgetter(0)) - 1][1] if self.cuts else 0
        page = bisect_right(self.page_starts, start + shift) or None
        return Evidence(self.id, start + shift, end + shift, self.text[start:end], marks, page)


class Census(NamedTuple):
    """Counts over all of a corpus, for the phrases with these sorted fingerprints."""

    documents: int
    tokens: int
    phrases: NDArray[np.uint64]
    phrase_counts: NDArray[np.intp]
    phrase_documents: NDArray[np.intp]


@dataclass
class Corpus:
    """The documents of one language. The token arrays run over all of them, in order.

    `form`, `lemma` and `key` index the vocabularies of the same names. A form is the token as written. A
    lemma is its dictionary form in lower case. A key folds only what leaves a term the same term (case,
    number, gender, possessive, regional spelling): "accounts" meets "account", and "accounting" does not.
    A hyphen inside a word is no token: it splits the word, and `glued` marks the part that follows it.
    """

    language: str
    documents: list[Document]
    forms: list[str]
    lemmas: list[str]
    keys: list[str]
    form: Ints
    lemma: Ints
    key: Ints
    tag: NDArray[np.uint8]
    glued: NDArray[np.bool_]
    start: Ints  # Code points into the document's text.
    end: Ints
    sentence: Ints
    sentence_start: Ints  # The first token of each sentence, then the number of tokens.
    sentence_document: Ints
    census: Census | None = None  # If these are only some of the sentences.

    @classmethod
    def of(
        cls, language: str, documents: list[Document], parts: dict[str, Any], lengths: Ints, document: Ints
    ) -> "Corpus":
        """From the COLUMNS and VOCABULARIES by name, and the length and the document of each sentence."""
        return cls(
            language,
            documents,
            **parts,
            sentence=np.repeat(np.arange(len(lengths), dtype=np.int32), lengths),
            sentence_start=np.cumsum(np.insert(lengths, 0, 0), dtype=np.int32),
            sentence_document=document,
        )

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
        position = np.arange(len(document)) - (np.cumsum(lengths) - lengths)[document]
        within = position * passages[document] // lengths[document]
        return np.asarray((np.cumsum(passages) - passages)[document] + within, np.int32)

    @property
    def units(self) -> int:
        return int(self.sentence_unit[-1]) + 1

    @cached_property
    def derived(self) -> dict[object, Any]:
        return {}

    @cached_property
    def key_numbers(self) -> dict[str, int]:
        return {key: number for number, key in enumerate(self.keys)}

    @cached_property
    def form_fingerprints(self) -> fingerprints.Fingerprints:
        return fingerprints.of_words(self.forms)

    @cached_property
    def sentence_fingerprints(self) -> fingerprints.Fingerprints:
        """Equal for sentences of the same words."""
        found = np.zeros(len(self.sentence_document), np.uint64)
        for at in range(0, len(found), SENTENCES_AT_ONCE):
            starts = self.sentence_start[at : at + SENTENCES_AT_ONCE + 1]
            words = self.form_fingerprints[self.form[starts[0] : starts[-1]]]
            found[at : at + SENTENCES_AT_ONCE] = np.add.reduceat(words, starts[:-1] - starts[0])
        return found

    @cached_property
    def key_uses(self) -> NDArray[np.intp]:
        return tally(self.key, len(self.keys))

    @cached_property
    def readability(self) -> NDArray[np.float64]:
        """For each sentence, 0 at best. It falls with an unusual length, and with numbers and punctuation."""
        size = np.diff(self.sentence_start)
        is_clutter = (self.tag == Tag.NUMBER.value) | (self.tag == Tag.PUNCTUATION.value)
        clutter = np.add.reduceat(is_clutter, self.sentence_start[:-1], dtype=np.int32) / size
        return np.asarray(-np.abs(np.log(size / IDEAL_TOKENS)) - CLUTTER_COST * clutter)

    @cached_property
    def is_heading(self) -> NDArray[np.bool_]:
        """For each sentence, whether it lacks closing punctuation, or is written as a title is."""
        starts = self.sentence_start
        small = np.array([form.islower() for form in self.forms])[self.form]
        has_small = np.logical_or.reduceat(small & (self.tag <= Tag.ADVERB.value), starts[:-1])
        return np.asarray((self.tag[starts[1:] - 1] != Tag.PUNCTUATION) | ~has_small)

    def text(self, first: int, stop: int) -> str:
        """The tokens first..stop of one sentence, as written."""
        document = self.documents[int(self.sentence_document[self.sentence[first]])]
        return document.text[int(self.start[first]) : int(self.end[stop - 1])]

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
        document, marks = self.documents[int(self.sentence_document[sentence])], list(marks)
        first, stop = self.sentence_start[sentence : sentence + 2].tolist()
        if marks and (earliest := min(marks)[0]) < first:
            first = self.sentence_start[self.sentence[earliest]]
        start, end = int(self.start[first]), int(self.end[stop - 1])
        spans = sorted((int(self.start[a]) - start, int(self.end[b - 1]) - start) for a, b in marks)
        return document.quoted(start, end, spans)


def once_per_corpus(function: Callable[[Corpus], Derived]) -> Callable[[Corpus], Derived]:
    """The result is kept with the corpus, and shared: it must not be changed."""

    @wraps(function)
    def remembering(corpus: Corpus) -> Derived:
        if function not in corpus.derived:
            corpus.derived[function] = function(corpus)
        result: Derived = corpus.derived[function]
        return result

    return remembering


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

    def only(self, rows: slice) -> "Mentions":
        return Mentions(self.first[rows], self.stop[rows], self.term[rows])

    def by_term(self, terms: int) -> list[NDArray[np.intp]]:
        """For each term, the numbers of its mentions."""
        counts = np.bincount(self.term, minlength=terms)
        return np.split(np.argsort(self.term, kind="stable"), np.cumsum(counts))[:terms]


def all_overlap(ones: Sequence[Span], others: Sequence[Span]) -> bool:
    """Whether each span shares a token with its counterpart."""
    return all(a[0] < b[1] and b[0] < a[1] for a, b in zip(ones, others, strict=True))
