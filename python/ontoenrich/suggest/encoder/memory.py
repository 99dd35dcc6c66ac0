"""An encoder that computes each text's vector once, and remembers it between runs."""

from collections.abc import Callable, Sequence

import msgspec
import numpy as np
from numpy.typing import NDArray

from ontoenrich import cache

Vectors = NDArray[np.float32]
WORTH_SAVING = 200


class Encoder:
    def __init__(
        self, name: str, revision: str, compute: Callable[[list[str]], Vectors], namespace: str | None
    ) -> None:
        self.name = name
        self.revision = revision
        self._compute = compute
        self._entry = None if namespace is None else cache.key("vectors", revision, namespace)
        self._rows: dict[str, int] = {}
        self._codes = np.zeros((0, 0), np.int8)
        if self._entry and (stored := cache.fetch(self._entry)):
            texts, codes = msgspec.msgpack.decode(stored, type=tuple[list[str], memoryview])
            self._rows = {text: row for row, text in enumerate(texts)}
            self._codes = np.frombuffer(codes, np.int8).reshape(len(texts), -1)
        self._saved = len(self._rows)

    def encode(self, texts: Sequence[str]) -> Vectors:
        """One unit vector for each text."""
        if new := [text for text in dict.fromkeys(texts or [""]) if text not in self._rows]:
            self._learn(new)
        vectors = self._codes[[self._rows[text] for text in texts]].astype(np.float32)
        vectors /= np.maximum(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)), 1)[:, None]
        return vectors

    def wake(self) -> None:
        """Load the model now, and not when the first new text comes."""
        self._compute([""])

    def _learn(self, texts: list[str]) -> None:
        vectors = self._compute(texts)
        vectors *= 127 / np.maximum(np.abs(vectors).max(axis=1, keepdims=True), 1e-9)
        known = len(self._rows)
        needed = known + len(texts)
        if needed > len(self._codes):
            self._codes = np.resize(self._codes, (needed + needed // 4, vectors.shape[1]))
        self._codes[known:needed] = np.rint(vectors)
        self._rows.update(zip(texts, range(known, needed), strict=True))
        if self._entry and needed - self._saved >= WORTH_SAVING:
            cache.store(self._entry, msgspec.msgpack.encode((list(self._rows), self._codes[:needed].data)))
            self._saved = needed
