"""The few word classes that phrase grammars are written in."""

import re
from collections.abc import Container, Iterable
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus.arrays import Corpus, Tag, once_per_corpus
from ontoenrich.corpus.cited_authors import cited_authors
from ontoenrich.corpus.fingerprints import Fingerprints
from ontoenrich.languages.data import entries, table
from ontoenrich.languages.grammar import Grammar

Classes = NDArray[np.uint8]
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


def fits_grammar(grammar: Grammar, classes: Iterable[int]) -> bool:
    return re.fullmatch(grammar.shape, "".join(LETTERS[word] for word in classes)) is not None


def among_words(vocabulary: list[str], among: Container[str]) -> NDArray[np.bool_]:
    return np.fromiter(map(among.__contains__, vocabulary), np.bool_, len(vocabulary))


@once_per_corpus
def word_classes(corpus: Corpus) -> Classes:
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
    latin = np.flatnonzero(among_words(corpus.keys, LATIN_ENDS)[corpus.key[1:]])
    classes[latin] = classes[latin + 1] = Word.ADJECTIVE
    # Inside a hyphenated word, any part will do: "out-of-pocket", "take-off".
    classes[:-1][corpus.glued[1:]] = Word.NOUN
    classes[corpus.glued & (classes > Word.SYMBOL.value)] = Word.NOUN
    # The first half of "Finanz- und Wirtschaftskrise".
    dashes = np.flatnonzero(among_words(corpus.forms, {"-"})[corpus.form[1:]])
    classes[dashes[corpus.end[dashes] == corpus.start[dashes + 1]]] = Word.OTHER
    classes[cited_authors(corpus, classes == Word.ARTICLE.value)] = Word.OTHER
    classes[seen_before(corpus.sentence_fingerprints)[corpus.sentence]] = Word.OTHER
    return classes


def seen_before(sentences: Fingerprints) -> NDArray[np.bool_]:
    """Such as stock headings and notices: they are no new evidence."""
    repeated = np.ones(len(sentences), np.bool_)
    repeated[np.unique(sentences, return_index=True)[1]] = False
    return repeated
