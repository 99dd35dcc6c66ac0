"""The few word classes that phrase grammars are written in."""

import functools
import re
from collections.abc import Container, Iterable, Sequence
from enum import IntEnum
from typing import Any

import numpy as np

from ontoenrich.corpus.arrays import Bytes, Held, Mask, Tag
from ontoenrich.corpus.cited_authors import cited_authors
from ontoenrich.corpus.sets import distinct
from ontoenrich.languages.data import entries, table

LONGEST = 6  # Words of a term.
LETTERS = "NAPGXLD."
LATIN_ENDS = frozenset(entries(table("others.toml")["latin_ends"]))


class Word(IntEnum):
    """In the order of LETTERS. There are eight, so that a run of them is an octal number."""

    NOUN = 0
    ADJECTIVE = 1
    PARTICIPLE = 2
    GERUND = 3
    SYMBOL = 4  # A number or a single letter.
    LINKER = 5
    ARTICLE = 6
    OTHER = 7


def has_shape(shape: str, classes: Iterable[int]) -> bool:
    return re.fullmatch(shape, "".join(LETTERS[word] for word in classes)) is not None


def among_words(vocabulary: Sequence[object], among: Container[Any]) -> Mask:
    return np.fromiter(map(among.__contains__, vocabulary), np.bool_, len(vocabulary))


def word_classes(corpus: Held) -> Bytes:
    grammar = corpus.grammar
    by_tag = np.full(len(Tag), Word.OTHER, np.uint8)
    by_tag[[Tag.NOUN, Tag.PROPER]] = Word.NOUN
    by_tag[Tag.ADJECTIVE] = Word.ADJECTIVE
    by_tag[Tag.PARTICIPLE] = Word.PARTICIPLE
    by_tag[Tag.GERUND] = Word.GERUND
    by_tag[Tag.NUMBER] = Word.SYMBOL
    classes = by_tag[corpus.tag]
    nominal = classes == Word.NOUN.value
    letters = np.array([len(form) for form in corpus.forms])
    possessive = np.array([form.endswith(("'s", "’s", "s'", "s’")) for form in corpus.forms])
    classes[nominal & (letters == 1)[corpus.form]] = Word.SYMBOL
    # "Crohn's" is part of a term, and "the bank's" is not.
    owners = np.flatnonzero(nominal & possessive[corpus.form])
    classes[owners] = np.where(corpus.tag[owners] == Tag.PROPER.value, Word.ADJECTIVE, Word.OTHER)
    classes[among_words(corpus.keys, grammar.articles)[corpus.key] & ~nominal] = Word.ARTICLE
    if grammar.linkers:
        classes[among_words(corpus.keys, grammar.linkers)[corpus.key] & ~nominal] = Word.LINKER
    else:
        classes[(corpus.tag == Tag.OTHER.value) & (letters <= 3)[corpus.form]] = Word.LINKER
    goes_on = corpus.sentence[1:] == corpus.sentence[:-1]
    latin = np.flatnonzero(among_words(corpus.keys, LATIN_ENDS)[corpus.key[1:]] & goes_on)
    classes[latin] = classes[latin + 1] = Word.ADJECTIVE
    # Inside a hyphenated word, any part will do: "out-of-pocket", "take-off".
    classes[:-1][corpus.glued[1:]] = Word.NOUN
    classes[corpus.glued & (classes > Word.SYMBOL.value)] = Word.NOUN
    # The first half of "Finanz- und Wirtschaftskrise".
    dashes = np.flatnonzero(among_words(corpus.forms, {"-"})[corpus.form[1:]] & goes_on)
    classes[dashes[corpus.end[dashes] == corpus.start[dashes + 1]]] = Word.OTHER
    classes[cited_authors(corpus, classes == Word.ARTICLE.value)] = Word.OTHER
    return classes


def term_shapes(corpus: Held) -> Bytes:
    """For each token, a bit for each length at which a span from it has a term's shape and splits no word."""
    classes, shapes = corpus.word_class, np.zeros(len(corpus.form), np.uint8)
    continues = np.append(classes[1:] != Word.OTHER.value, False)
    continues[corpus.sentence_start[1:] - 1] = False
    is_initial = np.array([len(form) == 2 and form[1] == "." for form in corpus.forms])  # "E. coli"
    splits = np.append(corpus.glued[1:], False) | is_initial[corpus.form]
    first = np.flatnonzero((classes <= Word.SYMBOL.value) & ~np.append(False, splits[:-1]))
    shape = classes[first].astype(np.intp)
    for size in range(1, LONGEST + 1):
        codes = distinct(shape)
        fits = np.zeros(len(Word) ** size, np.bool_)
        fits[codes] = [_fits(corpus.grammar.shape, code, size) for code in codes.tolist()]
        last = first + (size - 1)
        shapes[first[fits[shape] & ~splits[last]]] |= 1 << size - 1
        longer = continues[last]
        first = first[longer]
        shape = shape[longer] * len(Word) + classes[first + size]
    return shapes


@functools.cache
def _fits(shape: str, code: int, size: int) -> bool:
    return has_shape(shape, map(int, f"{code:0{size}o}"))
