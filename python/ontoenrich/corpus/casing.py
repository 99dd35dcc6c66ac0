"""Which capitals mean something."""

import numpy as np

from ontoenrich.corpus.arrays import Ints, Mask
from ontoenrich.corpus.tokens import Tokens, numbered
from ontoenrich.corpus.vocabulary import Shape, Shapes, has
from ontoenrich.languages.base import Language


def telling_capitals(tokens: Tokens, shapes: Shapes, starts: Ints, language: Language) -> Mask:
    """The tokens whose capital marks a name or, in some languages, a noun.

    At the start of a sentence and in a heading, the rest of the document decides.
    """
    capital, small, acronym = (has(shapes, flag) for flag in (Shape.CAPITAL, Shape.SMALL, Shape.ACRONYM))
    content = ~has(shapes, Shape.FUNCTION)
    is_word, lengths = capital | small, np.diff(starts)
    words_before: Ints = np.cumsum(is_word, dtype=np.int32) - is_word
    required: Mask = words_before == np.repeat(words_before[starts[:-1]], lengths)
    required[1:] |= has(shapes[:-1], Shape.OPENER)
    shouted = (_count(acronym, starts) > 1) & (_count(is_word & ~acronym & content, starts) == 0)
    short_form = acronym & ~np.repeat(shouted, lengths)
    if language.capitalises_nouns:
        return np.asarray((capital & ~required & ~acronym) | short_form)
    titled = _count(capital & content & ~required, starts) > 4 * _count(small & content, starts)
    chosen = capital & ~required & ~np.repeat(titled, lengths)

    as_name, as_word = _usage(tokens, capital, chosen, small)
    name = capital & content & ~acronym & (as_name > as_word)
    # "States" in "United States" is part of a name, though the document also speaks of states.
    joins = (chosen | name) & content & ~acronym
    opens = ~joins
    opens[starts[:-1]] = True
    run = np.cumsum(opens)
    in_name = joins & (np.bincount(run, name)[run] > 0)
    return np.asarray(in_name | short_form | (chosen & has(shapes, Shape.LETTER)))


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
