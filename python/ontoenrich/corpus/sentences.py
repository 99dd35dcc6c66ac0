"""Where sentences start."""

import numpy as np

from ontoenrich.corpus.arrays import Ints, Mask
from ontoenrich.corpus.tokens import Tokens
from ontoenrich.corpus.vocabulary import Shape, Shapes, has
from ontoenrich.languages.base import Language

LONGEST_SENTENCE = 250  # Tokens. Text without any punctuation is cut here.
WRAP_WIDTHS = (30, 135)  # Characters. A shorter line ends by choice, and a longer one is a paragraph.
MOST_CLOSERS = 3
FULL_LINE = 0.9  # Of the usual width, with the next word.


def sentence_starts(tokens: Tokens, shapes: Shapes, language: Language) -> Ints:
    """The first token of each sentence, then the number of tokens."""
    opens = np.zeros(len(shapes) + 1, np.bool_)
    opens[tokens.text_first] = True
    opens[_after_line_ends(tokens, shapes)] = True
    opens[_after_stops(tokens, shapes, opens, language)] = True
    starts = np.flatnonzero(opens)
    for at in np.flatnonzero(np.diff(starts) > LONGEST_SENTENCE):
        opens[starts[at] : starts[at + 1] : LONGEST_SENTENCE] = True
    return np.flatnonzero(opens).astype(np.int32)


def _after_stops(tokens: Tokens, shapes: Shapes, opens: Mask, language: Language) -> Ints:
    touches = np.concatenate([[False], tokens.start[1:] == tokens.end[:-1], [False] * 2])
    shapes = np.append(shapes, np.zeros(2, np.uint32))
    stop = np.flatnonzero(has(shapes, Shape.STOP) & ~np.append(opens, True)).astype(np.int32)
    before = shapes[stop - 1]
    # A footnote's number may follow the stop, as a closing quote or bracket may.
    after = stop + 1 + (touches[stop + 1] & has(shapes[stop + 1], Shape.DIGITS) & has(before, Shape.SMALL))
    first_code = np.append(tokens.codes[tokens.start], [0, 0])
    for _ in range(MOST_CLOSERS):
        spaced_guillemet = (first_code[after] == ord("»")) & language.spaces_quotes
        after += has(shapes[after], Shape.CLOSER) & (touches[after] | spaced_guillemet)
    following = shapes[after]
    is_free = ~touches[after] & ~has(following, Shape.SMALL | Shape.STOP)
    is_free &= ~np.isin(first_code[after], [ord(mark) for mark in ",;:)]"])

    is_dot = (first_code[stop] == ord(".")) & touches[stop]
    length = tokens.end[stop - 1] - tokens.start[stop - 1]
    before_number = has(following, Shape.DIGITS)
    counts = has(before, Shape.DIGITS) & (length <= 2)
    doubtful = has(before, Shape.LETTER) | (before_number & (length <= 3))
    doubtful |= counts & language.dots_ordinals
    doubtful |= has(before, Shape.ABBREVIATION)
    # After "et al.", only a word such as "The" shows that a sentence starts.
    # After "vitamin C.", any word but a name does.
    starter = has(following, Shape.FUNCTION) & has(following, Shape.CAPITAL) & ~has(following, Shape.ACRONYM)
    starter |= _ends_in_letter(shapes, stop) & has(following, Shape.COMMON | Shape.ACRONYM)
    starter &= ~has(shapes[np.minimum(after + 1, len(shapes) - 1)], Shape.STOP)
    numbers_an_item = (counts | has(before, Shape.LETTER)) & opens[stop - 1]
    ends = is_free & ~(is_dot & ((doubtful & ~starter) | numbers_an_item))
    return np.asarray(after[ends], np.int32)


def _ends_in_letter(shapes: Shapes, stop: Ints) -> Mask:
    """The stops after a letter that belongs to the words before it, as in "kinase A" and "A or B"."""
    word = shapes[stop - 2]
    is_noun = has(word, Shape.SMALL | Shape.COMMON | Shape.ACRONYM) & ~has(word, Shape.FUNCTION)
    is_listed = has(shapes[stop - 3], Shape.LETTER) & ~has(word, Shape.STOP)
    return np.asarray(has(shapes[stop - 1], Shape.LETTER) & (is_noun | is_listed))


def _after_line_ends(tokens: Tokens, shapes: Shapes) -> Ints:
    """A line break ends a sentence, unless the line was only full."""
    breaks = np.flatnonzero(np.isin(tokens.codes, [ord("\n"), ord("\f"), ord("\u2029")]))
    first, count = np.unique(np.searchsorted(tokens.start, breaks), return_counts=True)
    length = tokens.end[first[1:] - 1] - tokens.start[first[:-1]]
    first, single, length = first[1:-1], count[1:-1] == 1, length[:-1]
    last, following = shapes[first - 1], shapes[first]

    could_wrap = single & (length >= WRAP_WIDTHS[0])
    runs_on = could_wrap & has(following, Shape.SMALL) & ~has(last, Shape.STOP)
    dangles = has(last, Shape.COMMA) | (has(last, Shape.FUNCTION) & has(last, Shape.SMALL))
    text = np.searchsorted(tokens.text_first, first, side="right") - 1
    wrapped = runs_on & (length <= WRAP_WIDTHS[1])
    lines = np.bincount(text, wrapped)[text]
    width = np.bincount(text, wrapped * length)[text] / np.maximum(lines, 1)
    is_wrapped = lines >= np.maximum(np.bincount(text, could_wrap)[text] / 4, 1)
    is_full = is_wrapped & (length + tokens.end[first] - tokens.start[first] >= FULL_LINE * width)

    second = shapes[np.minimum(first + 1, len(shapes) - 1)]
    is_item = has(following, Shape.BULLET) | (
        has(following, Shape.DIGITS | Shape.LETTER)
        & has(second, Shape.STOP | Shape.CLOSER)
        & ~dangles
        & ~is_full
    )
    continues = (runs_on | (single & dangles) | (could_wrap & is_full)) & ~is_item
    return np.asarray(first[~continues & ~tokens.glued[first]], np.int32)
