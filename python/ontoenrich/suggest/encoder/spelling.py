"""Vectors from spelling alone: hashed character n-grams."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

DIMENSIONS = 512
MIX = np.uint64(0x9E3779B97F4A7C15)


def character_grams(texts: Sequence[str], size: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The text number and the 31-bit hash of every n-gram, with a space before and after each text."""
    padded = [f" {text.casefold()} " for text in texts]
    letters = np.frombuffer("".join(padded).encode("utf-32-le", "replace"), np.uint32)
    owner = np.repeat(np.arange(len(padded)), [len(text) for text in padded])
    count = max(len(letters) - size + 1, 0)
    hashes = np.zeros(count, np.uint64)
    for offset in range(size):
        hashes = (hashes + letters[offset : offset + count]) * MIX
    inside = owner[:count] == owner[size - 1 :]
    return owner[:count][inside], (hashes[inside] >> np.uint64(33)).astype(np.int64)


def spelling_vectors(texts: Sequence[str]) -> NDArray[np.float32]:
    vectors = np.zeros((len(texts), DIMENSIONS), np.float32)
    for size in (3, 4):
        owner, hashes = character_grams(texts, size)
        signs = ((hashes & 1) * 2 - 1).astype(np.float32)
        np.add.at(vectors, (owner, (hashes >> 1) % DIMENSIONS), signs)
    return vectors
