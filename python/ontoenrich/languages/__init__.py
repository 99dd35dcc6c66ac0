"""All that differs between languages. Each has a folder named by its code, which is found, not listed."""

import functools
import importlib
from typing import TYPE_CHECKING

from ontoenrich.languages.data import DEFAULT_LANGUAGE as DEFAULT_LANGUAGE
from ontoenrich.languages.data import WITH_FOLDER as WITH_FOLDER
from ontoenrich.languages.data import any_word as any_word
from ontoenrich.languages.data import in_any_language as in_any_language
from ontoenrich.languages.data import listed_in_order as listed_in_order

if TYPE_CHECKING:
    from ontoenrich.languages.base import Language


@functools.cache
def get_language(code: str) -> "Language":
    """A language with no folder gets a dictionary, a stop list and the default grammar."""
    from ontoenrich.languages.base import Language  # It loads numpy, which most commands do without.

    kind: type[Language] = Language
    if code in WITH_FOLDER:
        kind = importlib.import_module(f"{__name__}.{code}").LANGUAGE
    return kind(code)


def function_words(code: str) -> frozenset[str]:
    """Articles, prepositions, pronouns and the like, in lower case."""
    return get_language(code).function_words
