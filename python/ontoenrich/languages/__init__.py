"""What differs between languages: function words, keys, lemmas and the grammar that tags rest on."""

import functools

from ontoenrich.languages.base import Language
from ontoenrich.languages.english import English
from ontoenrich.languages.french import French
from ontoenrich.languages.german import German

_WITH_GRAMMAR = {"en": English, "fr": French, "de": German}


@functools.cache
def get_language(code: str) -> Language:
    return _WITH_GRAMMAR.get(code, Language)(code)


def function_words(code: str) -> frozenset[str]:
    """Articles, prepositions, pronouns and the like, in lower case."""
    return get_language(code).function_words
