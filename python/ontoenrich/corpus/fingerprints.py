"""Numbers that tell phrases and sentences apart, and are the same in every shard."""

from collections.abc import Iterable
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
