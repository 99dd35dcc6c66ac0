"""Numbers that tell phrases and sentences apart, and are the same in every shard."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

Fingerprints = NDArray[np.uint64]
_MIX = np.uint64(0x9E3779B97F4A7C15)


def of_words(words: Iterable[str]) -> Fingerprints:
    return np.frombuffer(
        b"".join(blake2b(word.encode(errors="surrogatepass"), digest_size=8).digest() for word in words),
        "<u8",
    )


def of_rows(columns: Iterable[NDArray[np.unsignedinteger]], rows: int) -> Fingerprints:
    digest = np.zeros(rows, np.uint64)
    for column in columns:
        digest += column
        digest *= _MIX
        digest ^= digest >> np.uint64(29)
    return digest


def of_phrases(phrases: Sequence[Sequence[str]]) -> Fingerprints:
    """From the keys of their words."""
    words = of_words(word for phrase in phrases for word in phrase)
    sizes = np.array(list(map(len, phrases)), np.intp)
    starts, found = np.cumsum(sizes) - sizes, np.zeros(len(phrases), np.uint64)
    for size in np.unique(sizes).tolist():
        first = starts[sizes == size]
        found[sizes == size] = of_rows((words[first + offset] for offset in range(size)), len(first))
    return found


def places_in(table: Fingerprints, sought: Fingerprints) -> NDArray[np.intp]:
    """Where each is in a sorted table, or -1."""
    if not len(table):
        return np.full(len(sought), -1)
    places = table.searchsorted(sought)
    return np.where(table.take(places, mode="clip") == sought, places, -1)
