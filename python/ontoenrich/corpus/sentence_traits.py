"""What the text pass notes of each sentence."""

import numpy as np

from ontoenrich.corpus import fingerprints
from ontoenrich.corpus.arrays import Held, Tag
from ontoenrich.corpus.word_classes import among_words

IDEAL_TOKENS = 24
CLUTTER_COST = 4
OPENING_TOKENS = 6  # As in '"On the contrary, it'.


def note_traits(corpus: Held) -> None:
    """Set these:

    `readability` is 0 at best. It falls with an unusual length, and with numbers and punctuation.
    `is_heading` says that it lacks closing punctuation, or is written as a title is.
    `refers_back` says that a pronoun near its start may stand for the subject of the sentence before.
    `word_prints` are equal for sentences of the same words, and `reading_prints` for those that also have
    the same order, spacing and tags.
    """
    tag, grammar = corpus.tag, corpus.grammar
    starts, sizes = corpus.sentence_start[:-1], np.diff(corpus.sentence_start)
    place = np.arange(len(tag), dtype=np.uint32) - np.repeat(starts, sizes).view(np.uint32)

    is_clutter = (tag == Tag.NUMBER.value) | (tag == Tag.PUNCTUATION.value)
    clutter = np.add.reduceat(is_clutter, starts, dtype=np.int32) / sizes
    corpus.readability = -np.abs(np.log(sizes / IDEAL_TOKENS)) - CLUTTER_COST * clutter

    is_small = np.fromiter(map(str.islower, corpus.forms), np.bool_)[corpus.form]
    has_small = np.logical_or.reduceat(is_small & (tag <= Tag.ADVERB.value), starts)
    corpus.is_heading = (tag[starts + sizes - 1] != Tag.PUNCTUATION) | ~has_small

    pronouns = grammar.singular_pronouns | grammar.plural_pronouns
    is_pronoun = among_words(list(map(str.lower, corpus.forms)), pronouns)[corpus.form]
    corpus.refers_back = np.logical_or.reduceat(is_pronoun & (place < OPENING_TOKENS), starts)

    words = fingerprints.of_words(corpus.forms)[corpus.form]
    touches = (corpus.start == np.roll(corpus.end, 1)) & (place > 0)
    how = place << 16 | tag.astype(np.uint32) << 2 | corpus.glued.view(np.uint8) << 1 | touches
    corpus.word_prints = np.add.reduceat(words, starts)
    corpus.reading_prints = np.add.reduceat(fingerprints.of_rows([words, how], len(words)), starts)
