"""The keys of the words of names. A whole ontology's take long to work out, so the cache keeps them."""

import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import msgspec

from ontoenrich import cache
from ontoenrich.corpus.building import ANALYSIS
from ontoenrich.corpus.vocabulary import word_key
from ontoenrich.languages import get_language

MANY = 1000  # Names that are worth reading the cache for, and new words that are worth writing it for.
MOST_WORDS = 150_000


class Keys(dict[str, str]):
    def __init__(self, language: str) -> None:
        self._language, self._stored, self._is_recalled = get_language(language), 0, False

    def __missing__(self, form: str) -> str:
        if len(self) > MOST_WORDS:
            self.clear()
            self._stored = 0
        key = self[form] = word_key(form, self._language)
        return key

    @contextmanager
    def for_names(self, names: int) -> Iterator[Callable[[str], str]]:
        if names >= MANY and not self._is_recalled:
            self._is_recalled = True
            if entry := cache.fetch(self._entry):
                self.update(msgspec.msgpack.decode(entry))
                self._stored = len(self)
        yield self.__getitem__
        if names >= MANY and len(self) >= self._stored + MANY:
            self._stored = len(self)
            cache.store(self._entry, msgspec.msgpack.encode(self))

    @property
    def _entry(self) -> str:
        return ANALYSIS.key(f"keys in {self._language.code}".encode())


keys_of = functools.cache(Keys)
