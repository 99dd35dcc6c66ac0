"""Every phrase of every sentence, and what the sentence seems to say of it. No ontology is needed."""

from collections.abc import Iterator
from dataclasses import replace
from enum import IntEnum

import msgspec
import numpy as np

from ontoenrich import shards
from ontoenrich.corpus import fingerprints
from ontoenrich.corpus.arrays import Corpus, Ints, Mentions
from ontoenrich.corpus.packing import Column, Packed, unpacked
from ontoenrich.corpus.phrases import shaped_spans
from ontoenrich.corpus.word_classes import among_words, word_classes
from ontoenrich.languages.base import is_acronym
from ontoenrich.suggest.parsing.chunking import Terms, parses
from ontoenrich.suggest.parsing.clause_patterns import SHAPES
from ontoenrich.suggest.parsing.definition_patterns import FORMS
from ontoenrich.suggest.parsing.finding import LIBRARIES, PACKAGES
from ontoenrich.suggest.parsing.hypernyms import PATTERNS
from ontoenrich.suggest.parsing.shallow_parse import Parse
from ontoenrich.suggest.parsing.symbols import Symbol


class Role(IntEnum):
    """Of two that a phrase has in one place, the later counts."""

    MENTIONED = 0
    RELATED = 1
    KIND = 2
    ABBREVIATED = 3
    DEFINED = 4


class Sightings(msgspec.Struct):
    """The fingerprints of the `sentences`, and those of the `phrases`, sorted.

    A phrase's occurrences are as many as `counts` says. Each has a `sentence`, in order, and a `role`.
    """

    sentences: bytes
    phrases: bytes
    counts: Column
    sentence: Column
    role: Column


def _sighted(corpus: Corpus) -> Sightings:
    keys = fingerprints.of_words(corpus.keys)[corpus.key]
    spans = list(shaped_spans(corpus, word_classes(corpus)))
    phrase = np.concatenate(
        [fingerprints.of_rows((keys[own + at] for at in range(size)), len(own)) for size, own in spans]
    )
    first = np.concatenate([own for _, own in spans])
    stop = np.concatenate([own + size for size, own in spans])
    order = np.argsort(phrase, kind="stable")
    phrases, counts = np.unique(phrase, return_counts=True)
    return Sightings(
        corpus.sentence_fingerprints.tobytes(),
        phrases.tobytes(),
        Column.of(counts),
        Column.of(corpus.sentence[first[order]]),
        Column.of(_roles(corpus, first, stop)[order]),
    )


SIGHTING: shards.Task[Packed, Sightings] = shards.Task(
    _sighted, PACKAGES, LIBRARIES, worth_spreading=0, unpack=unpacked
)


def _roles(corpus: Corpus, first: Ints, stop: Ints) -> Ints:
    """The patterns are matched as if every noun phrase were a term, and no match is weighed."""
    role_from, stop_from = np.zeros((2, len(corpus.key)), np.int32)
    none = Mentions(*np.zeros((3, 0), np.int32))
    for parse in parses(corpus, Terms(none, np.zeros(0, np.float32), none, np.zeros(0, np.bool_), 0, {})):
        stop_from[parse.first] = parse.stop
        for role, start, end in _stated(
            replace(parse, symbols=parse.symbols.replace(Symbol.NOUNS, Symbol.TERM))
        ):
            for unit in parse.noun_phrases(start, end):
                role_from[parse.first[unit]] = role
    roles = np.where(stop_from[first] == stop, role_from[first], Role.MENTIONED)
    is_short = np.array(list(map(is_acronym, corpus.forms)), np.bool_)[corpus.form]
    opens_short = among_words(corpus.forms, {"("})[corpus.form] & np.roll(is_short, -1)
    return np.asarray(np.maximum(roles, Role.ABBREVIATED * opens_short.take(stop, mode="clip")), np.int32)


def _stated(parse: Parse) -> Iterator[tuple[Role, int, int]]:
    """Each role with the units that have it, in the roles' order."""
    for match, _ in parse.matches(dict(SHAPES[parse.grammar.verb_last])["main clause"]):
        if parse.lemma(match.start("verb")) not in parse.grammar.empty_verbs:
            yield from ((Role.RELATED, *match.span(end)) for end in ("subjects", "objects"))
    for match, _ in parse.matches(PATTERNS):
        yield Role.KIND, *match.span("children")
    for pattern, *_ in FORMS:
        yield from ((Role.DEFINED, *match.span("term")) for match in pattern.finditer(parse.symbols))
