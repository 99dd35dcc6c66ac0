"""Which capitals mean something."""

import numpy as np

from ontoenrich.corpus.arrays import Ints
from ontoenrich.corpus.languages.base import Language
from ontoenrich.corpus.tokens import Mask, Tokens, numbered
from ontoenrich.corpus.vocabulary import Shape, Shapes, has


def telling_capitals(tokens: Tokens, shapes: Shapes, starts: Ints, language: Language) -> Mask:
    """The tokens whose capital marks a name or, in German, a noun.

    At the start of a sentence and in a heading, the rest of the document decides.
    """
    capital, small = has(shapes, Shape.CAPITAL), has(shapes, Shape.SMALL)
    content = ~has(shapes, Shape.FUNCTION)
    is_word = capital | small
    words_before = np.cumsum(is_word) - is_word
    required = words_before == np.repeat(words_before[starts[:-1]], np.diff(starts))
    required[1:] |= has(shapes[:-1], Shape.OPENER)
    if not language.capitalises_nouns:
        titled = _count(capital & content & ~required, starts) > 4 * _count(small & content, starts)
        required |= np.repeat(titled, np.diff(starts))
    chosen = capital & ~required
    if language.capitalises_nouns:
        return chosen

    as_name, as_word = _usage(tokens, capital, chosen, small)
    name = capital & content & ~has(shapes, Shape.ACRONYM) & (as_name > as_word)
    # "States" in "United States" is part of a name, though the document also speaks of states.
    joins = (chosen | name) & content & ~has(shapes, Shape.ACRONYM)
    opens = ~joins
    opens[starts[:-1]] = True
    run = np.cumsum(opens)
    in_name = joins & (np.bincount(run, name)[run] > 0)
    return np.asarray(in_name | (chosen & has(shapes, Shape.ACRONYM | Shape.LETTER)))


def _count(flags: Mask, starts: Ints) -> Ints:
    return np.add.reduceat(flags, starts[:-1], dtype=np.int32)


def _usage(tokens: Tokens, capital: Mask, chosen: Mask, small: Mask) -> tuple[Ints, Ints]:
    """For each capital, how often its document gives the word one by choice, and how often it does not."""
    spellings, word_of_form = numbered([form.lower() for form in tokens.forms])
    word = word_of_form[tokens.form]
    has_capital = np.zeros(len(spellings), np.bool_)
    has_capital[word[capital]] = True
    at = np.flatnonzero(has_capital[word])
    text = np.searchsorted(tokens.text_first, at, side="right")
    _, group = np.unique(text * len(spellings) + word[at], return_inverse=True)
    usage = np.zeros((2, len(word)), np.int32)
    usage[0, at] = np.bincount(group, chosen[at])[group]
    usage[1, at] = np.bincount(group, small[at])[group]
    return usage[0], usage[1]
