"""The noun phrases of a corpus, counted. Spellings with the same keys are one phrase."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus import fingerprints
from ontoenrich.corpus.arrays import Corpus, Ints, Span, Tag
from ontoenrich.corpus.word_classes import Classes, Word, among_words, fits_grammar
from ontoenrich.languages.grammar import Grammar
from ontoenrich.shards.threads import side_by_side

Mask = NDArray[np.bool_]
Numbers = NDArray[np.intp]
Floats = NDArray[np.float64]
Groups = list[tuple[Ints, Numbers]]  # For each length: first tokens by phrase, and how many each phrase has.

LONGEST = 6
MOST_PHRASES = 50_000
FEW_PHRASES = 600  # With fewer repeated phrases than this, those seen once count too.
FAVOUR = 3  # In the contest for those places, how many times a likely term's units count.
SAMPLE = 200
MOSTLY_DOTTED = 0.9  # A word that a full stop follows so often is clipped.


@dataclass
class Phrases:
    """Each phrase has an even sample of its occurrences: first[starts[p]:starts[p + 1]], in text order.

    `count` is its number of occurrences and `units` that of the documents or passages that hold it.
    """

    corpus: Corpus
    grammar: Grammar
    classes: Classes
    words: list[list[str]]
    length: Numbers
    count: Numbers
    units: Numbers
    documents: Numbers
    starts: Numbers
    first: Ints

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def are_few(self) -> bool:
        """The corpus is so small that phrases seen once count too."""
        return bool(np.count_nonzero(self.count > 1) < FEW_PHRASES)

    @cached_property
    def in_all(self) -> tuple[Numbers, Numbers]:
        """The `count` and the `documents`, with those of any sentences that the corpus leaves out."""
        if not (census := self.corpus.census):
            return self.count, self.documents
        place = fingerprints.places_in(census.phrases, fingerprints.of_phrases(self.words))
        count, documents = (
            np.append(one, 0)[place] for one in (census.phrase_counts, census.phrase_documents)
        )
        return np.maximum(self.count, count), np.maximum(self.documents, documents)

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
    def owner(self) -> Numbers:
        """The phrase of each sampled occurrence."""
        return np.repeat(np.arange(len(self)), np.diff(self.starts))

    @cached_property
    def stop(self) -> Numbers:
        return self.first + self.length[self.owner]

    @cached_property
    def lead(self) -> Numbers:
        """The token before each occurrence and its article."""
        return np.asarray(self.first - 1 - (self.class_at(self.first - 1) == Word.ARTICLE), np.intp)

    @cached_property
    def joins_left(self) -> Mask:
        """The occurrences that a modifier or noun precedes."""
        return self.class_at(self.first - 1) <= Word.PARTICIPLE

    @cached_property
    def joins_right(self) -> Mask:
        """The occurrences that the rest of a longer noun phrase follows."""
        last = Word.PARTICIPLE if self.grammar.head_first else Word.NOUN
        return self.class_at(self.stop) <= last

    @cached_property
    def whole(self) -> Mask:
        return ~self.joins_left & ~self.joins_right

    @cached_property
    def modifies(self) -> Mask:
        """The occurrences that describe a later noun: "heat-pump (and gas-boiler) systems"."""
        if self.grammar.head_first:
            return np.zeros(len(self.first), np.bool_)
        corpus, (after, inside) = self.corpus, self.beside(self.stop)
        goes_on = self.forms_where({","})[corpus.form[after]] | (corpus.tag[after] == Tag.CONJUNCTION)
        goes_on &= corpus.glued[self.beside(self.stop + 2)[0]] | corpus.glued[self.beside(self.stop + 3)[0]]
        return np.asarray((self.class_at(self.stop) <= Word.GERUND) | (inside & goes_on))

    @cached_property
    def in_heading(self) -> Mask:
        return np.asarray(self.corpus.is_heading[self.corpus.sentence[self.first]])

    @cached_property
    def running(self) -> Mask:
        """The occurrences whose capitals mean something: not in a heading, nor first in a sentence."""
        opening = self.corpus.sentence_start[self.corpus.sentence[self.first]]
        opening += self.corpus.tag[opening] == Tag.NUMBER  # That of a section.
        before = self.corpus.form[self.first - 1]
        after_quote = self.forms_where(frozenset('"“„«:•'))[before]
        return np.asarray(~self.in_heading & (self.first > opening) & ~after_quote)

    @cached_property
    def tokens(self) -> Numbers:
        """The tokens of one occurrence of each phrase, a row each, filled up with the last."""
        offsets = np.minimum(np.arange(self.length.max(initial=1)), self.length[:, None] - 1)
        return np.asarray(self.first[self.starts[:-1], None] + offsets)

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
        before = np.flatnonzero(self.forms_where({"."})[corpus.form[1:]])
        dotted = np.bincount(corpus.key[before], minlength=len(corpus.keys))
        uses = corpus.key_uses + 0.5
        goes_on = np.zeros(len(dotted), np.bool_)  # Somewhere, the sentence goes on after the stop.
        goes_on[corpus.key[before[corpus.sentence_start[corpus.sentence[before] + 1] > before + 3]]] = True
        clipped = (goes_on & (dotted > MOSTLY_DOTTED * uses))[corpus.key[at[:, -1]]]
        is_number = np.array([len(key) == 1 or not key.isalpha() for key in corpus.keys])[corpus.key[at]]
        is_part = among_words(corpus.keys, self.grammar.numbered_parts)[corpus.key[at]]
        clipped |= (is_part[:, :-1] & is_number[:, 1:]).any(axis=1)
        if not self.grammar.head_first or at.shape[1] < 2:
            return np.asarray(clipped)
        ends_plural = np.array([form.endswith(endings) for form in corpus.forms])[corpus.form[at[:, :2]]]
        lemma_does = np.array([lemma.endswith(endings) for lemma in corpus.lemmas])[corpus.lemma[at[:, 1]]]
        modifier = np.isin(self.classes[at[:, 1]], (Word.ADJECTIVE, Word.PARTICIPLE))
        return np.asarray(clipped | (modifier & ends_plural[:, 1] & ~lemma_does & ~ends_plural[:, 0]))

    def modified_by(self, keys: Container[str]) -> Mask:
        """The phrases with such a modifier. One before a hyphen is no modifier: "one-time password"."""
        corpus, at = self.corpus, self.tokens
        modifies = (at != at[np.arange(len(at)), self.head, None]) & ~np.append(corpus.glued[1:], False)[at]
        return np.asarray((among_words(corpus.keys, keys)[corpus.key[at]] & modifies).any(axis=1))

    def sample(self, phrase: int, most: int = SAMPLE) -> range:
        """Up to `most` of a phrase's occurrences, spread over the corpus."""
        start, stop = int(self.starts[phrase]), int(self.starts[phrase + 1])
        return range(start, stop, -(-(stop - start) // most))

    def total(self, values: Mask | Floats) -> Floats:
        """Sums over the sampled occurrences of each phrase."""
        return np.bincount(self.owner, values, len(self)).astype(np.float64)

    def share(self, values: Mask | Floats) -> Floats:
        return self.total(values) / np.diff(self.starts)

    def beside(self, tokens: Numbers | Ints) -> tuple[Numbers, Mask]:
        """One token for each occurrence, made safe to look up, and whether it is in the same sentence."""
        sentence = self.corpus.sentence
        safe = np.clip(tokens, 0, len(sentence) - 1).astype(np.intp)
        return safe, (safe == tokens) & (sentence[safe] == sentence[self.first])

    def class_at(self, tokens: Numbers | Ints) -> Classes:
        safe, inside = self.beside(tokens)
        return np.where(inside, self.classes[safe], np.uint8(Word.OTHER))

    def key_at(self, tokens: Numbers | Ints, among: Container[str]) -> Mask:
        safe, inside = self.beside(tokens)
        return np.asarray(inside & among_words(self.corpus.keys, among)[self.corpus.key[safe]])

    def forms_where(self, among: Container[str]) -> Mask:
        return among_words(self.corpus.forms, among)


def find_phrases(
    corpus: Corpus, classes: Classes, wanted: Sequence[Span] = (), familiar: Container[str] = ()
) -> Phrases:
    """Rare phrases are left out, but for those at the `wanted` spans.

    Of too many, the most widespread stay, with a bonus for single words and phrases of `familiar` keys.
    """
    groups = side_by_side(lambda spans: _grouped(corpus, spans[1], spans[0]), shaped_spans(corpus, classes))
    return _counted(corpus, classes, groups, _worth_keeping(corpus, groups, familiar), wanted)


def phrases_at(corpus: Corpus, classes: Classes, spans: Sequence[Span]) -> Phrases:
    """The phrases at these spans, with no other occurrences. Spans that have no term's shape are left out."""
    first, stop = np.array(spans, np.int32).reshape(-1, 2).T
    groups = [
        _grouped(corpus, np.intersect1d(fitting, first[stop - first == size]), size)
        for size, fitting in shaped_spans(corpus, classes, np.unique(first))
    ]
    return _counted(corpus, classes, groups, [count > 0 for _, count in groups], ())


def _counted(
    corpus: Corpus, classes: Classes, groups: Groups, chosen: list[Mask], wanted: Sequence[Span]
) -> Phrases:
    lengths, counts, units, documents, samples, words = [], [], [], [], [], []
    for size, ((first, count), kept) in enumerate(zip(groups, chosen, strict=True), 1):
        pinned = np.isin(first, [start for start, stop in wanted if stop - start == size])
        kept[np.searchsorted(np.cumsum(count), np.flatnonzero(pinned), side="right")] = True
        first, count = first[np.repeat(kept, count)], count[kept]
        starts = np.cumsum(count) - count
        sentence = corpus.sentence[first]
        keys = corpus.key[first[starts, None] + np.arange(size)].tolist()
        words += [[corpus.keys[key] for key in phrase] for phrase in keys]
        lengths.append(np.full(len(count), size))
        counts.append(count)
        units.append(_distinct(corpus.sentence_unit[sentence], starts))
        documents.append(_distinct(corpus.sentence_document[sentence], starts))
        samples.append(first[_even_sample(starts, count)])
    count = np.concatenate(counts)
    starts = np.concatenate([[0], np.cumsum(np.minimum(count, SAMPLE))])
    length, first = np.concatenate(lengths), np.concatenate(samples)
    spread = np.concatenate(units), np.concatenate(documents)
    return Phrases(corpus, corpus.grammar, classes, words, length, count, *spread, starts, first)


def _distinct(values: Ints, starts: Numbers) -> Numbers:
    """How many different values each of the sorted runs has."""
    changes = np.diff(values, prepend=-1) != 0
    changes[starts] = True
    return np.add.reduceat(changes, starts, dtype=np.intp)


def shaped_spans(corpus: Corpus, classes: Classes, among: Ints | None = None) -> Iterator[tuple[int, Ints]]:
    """For each length, the first tokens of the spans that have a term's shape and split no word."""
    continues = np.append(classes[1:] != Word.OTHER.value, False)
    continues[corpus.sentence_start[1:] - 1] = False
    is_initial = np.array([len(form) == 2 and form[1] == "." for form in corpus.forms])  # "E. coli"
    splits = np.append(corpus.glued[1:], False) | is_initial[corpus.form]
    opens = (classes <= Word.SYMBOL.value) & ~np.roll(splits, 1)
    first = np.flatnonzero(opens).astype(np.int32) if among is None else among[opens[among]]
    shape = classes[first].astype(np.int32)
    for size in range(1, LONGEST + 1):
        fits = np.bincount(shape) > 0
        for code in np.flatnonzero(fits).tolist():
            fits[code] = fits_grammar(corpus.grammar, map(int, f"{code:0{size}o}"))
        last = first + (size - 1)
        yield size, first[fits[shape] & ~splits[last]]
        longer = continues[last]
        first = first[longer]
        shape = shape[longer] * len(Word) + classes[first + size]


def _grouped(corpus: Corpus, first: Ints, size: int) -> tuple[Ints, Numbers]:
    """The spans sorted so that those with the same keys are together, and the size of each group."""
    digest = fingerprints.of_rows((corpus.key[at:][first].view(np.uint32) for at in range(size)), len(first))
    first = first[np.argsort(digest, kind="stable")]
    digest.sort()
    ends = np.flatnonzero(np.append(digest[1:] != digest[:-1], True)[: len(digest)])
    return first, np.diff(ends, prepend=-1)


def _worth_keeping(corpus: Corpus, groups: Groups, familiar: Container[str]) -> list[Mask]:
    repeated = sum(np.count_nonzero(count > 1) for _, count in groups)
    if repeated <= MOST_PHRASES:
        are_few = repeated < FEW_PHRASES and sum(len(count) for _, count in groups) <= MOST_PHRASES
        return [count >= (1 if are_few else 2) for _, count in groups]
    is_familiar, standings = among_words(corpus.keys, familiar), []
    for size, (first, count) in enumerate(groups, 1):
        starts = np.cumsum(count) - count
        favoured = np.logical_and.reduce([is_familiar[corpus.key[first[starts] + at]] for at in range(size)])
        units = _distinct(corpus.sentence_unit[corpus.sentence[first]], starts)
        standing = units * np.where(favoured | (size == 1), FAVOUR, 1) - 1 / count
        standings.append((standing * (count > 1)).astype(np.float32))
    bar = np.partition(np.concatenate(standings), -MOST_PHRASES - 1)[-MOST_PHRASES - 1]
    return [standing > bar for standing in standings]


def _even_sample(starts: Numbers, count: Numbers) -> Numbers:
    taken = np.minimum(count, SAMPLE)
    owner = np.repeat(np.arange(len(count)), taken)
    rank = np.arange(len(owner)) - (np.cumsum(taken) - taken)[owner]
    return np.asarray(starts[owner] + rank * count[owner] // taken[owner])
