"""When two names are the same term."""

import functools
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ontoenrich.corpus.keying import keys_of
from ontoenrich.corpus.tokens import tokenize


def term_key(text: str, language: str) -> str:
    """Equal for two spellings of one term. Not for showing."""
    return _term_key(text, language)


def term_keys(texts: Sequence[str], language: str) -> list[str]:
    return [" ".join(keys) for keys in word_keys(texts, language)]


def word_keys(texts: Sequence[str], language: str) -> list[list[str]]:
    with keys_of(language).for_names(len(texts)) as key_of:
        return [list(map(key_of, forms)) for forms in split_names(texts, language)]


@functools.lru_cache(1 << 17)
def _term_key(text: str, language: str) -> str:
    return term_keys([text], language)[0]


def split_names(texts: Sequence[str], language: str) -> Iterator[list[str]]:
    """The forms of each. Most names are words and spaces, and need no tokenizer."""
    is_simple = [text.replace(" ", "").isalnum() and "\u02bc" not in text for text in texts]
    others = [text for text, simple in zip(texts, is_simple, strict=True) if not simple]
    if others:
        tokens = tokenize(others, language)
        forms = list(map(tokens.forms.__getitem__, tokens.form.tolist()))
        rest = (forms[first:stop] for first, stop in pairwise(tokens.text_first.tolist()))
    for text, simple in zip(texts, is_simple, strict=True):
        yield text.split() if simple else next(rest)
