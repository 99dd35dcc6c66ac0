"""The libraries' dictionaries and word frequencies. They take seconds to unpack, so the cache keeps them."""

import functools
from collections import defaultdict
from collections.abc import Iterator, Mapping
from importlib.metadata import version
from importlib.util import find_spec
from itertools import groupby, islice
from operator import itemgetter
from pathlib import Path
from typing import Any

import msgspec

from ontoenrich import cache

PREFIX = 4


class Dictionary(Mapping[str, str]):
    """Form to lemma, in pages by first letters. A page is decoded when a word of it is first looked up."""

    def __init__(self, name: str) -> None:
        entry = cache.key("dictionary", name, version("simplemma"), str(PREFIX))
        packed = cache.remembered(entry, lambda: _pages(name))
        self._packed = msgspec.msgpack.decode(packed, type=dict[str, msgspec.Raw])
        self._page = functools.cache(self._decoded)

    def _decoded(self, prefix: str) -> dict[str, str]:
        return msgspec.msgpack.decode(self._packed[prefix]) if prefix in self._packed else {}

    def get(self, form: str, default: Any = None) -> Any:
        return self._page(form[:PREFIX]).get(form, default)

    def __contains__(self, form: Any) -> bool:
        return form in self._page(form[:PREFIX])

    def __getitem__(self, form: str) -> str:
        return self._page(form[:PREFIX])[form]

    def __iter__(self) -> Iterator[str]:
        return (form for prefix in self._packed for form in self._page(prefix))

    def __len__(self) -> int:
        return sum(len(self._page(prefix)) for prefix in self._packed)


def dictionary_names() -> list[str]:
    """Read off simplemma's files, since importing it takes longer than many commands do."""
    package = Path(getattr(find_spec("simplemma"), "origin", "")).parent
    return [path.stem for path in package.glob("strategies/dictionaries/data/*.plzma")]


def _pages(name: str) -> bytes:
    from simplemma.strategies.dictionaries.dictionary_factory import _load_dictionary_from_disk

    stored = _load_dictionary_from_disk(name)
    forms, lemmas = (b"\n".join(words).decode().split("\n") for words in (stored, stored.values()))
    pages, entries = defaultdict[str, dict[str, str]](dict), zip(forms, lemmas, strict=True)
    for prefix, alike in groupby(map(itemgetter(slice(PREFIX)), forms)):
        pages[prefix].update(islice(entries, len(list(alike))))
    return msgspec.msgpack.encode(pages)


@functools.cache
def frequencies(language: str) -> dict[str, float]:
    """Each common word's share of all words in the language at large. Empty if that is not known."""

    def packed() -> bytes:
        from wordfreq import available_languages, get_frequency_dict

        known = language in available_languages("small")
        return msgspec.msgpack.encode(get_frequency_dict(language, "small") if known else {})

    entry = cache.key("frequencies", language, version("wordfreq"))
    return msgspec.msgpack.decode(cache.remembered(entry, packed), type=dict[str, float])
