"""An encoder that computes each text's vector once, and remembers it between runs."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import accumulate, chain, groupby

import msgspec
import numpy as np
from numpy.typing import NDArray

from ontoenrich import cache
from ontoenrich.shards.threads import begun

Vectors = NDArray[np.float32]
Codes = NDArray[np.int8]
WORTH_SAVING = 200
PART_LETTERS = 6000  # A tenth of a second's work.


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
        self._under_way: dict[Callable[[str], list[Codes]], list[str]] = {}
        self._learning = threading.RLock()

    def encode(self, texts: Sequence[str]) -> Vectors:
        """One unit vector for each text."""
        if not all(map(self._rows.__contains__, texts or [""])):
            with self._learning, self.expecting(texts or [""]):
                self._finish(set(texts or [""]))
        rows = [self._rows[text] for text in texts]  # First, since another thread may replace the codes.
        vectors = self._codes[rows].astype(np.float32)
        vectors /= np.maximum(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)), 1)[:, None]
        return vectors

    @contextmanager
    def expecting(self, texts: Iterable[str]) -> Iterator[None]:
        """Other cores start on these texts, while the caller goes on until it needs a new vector."""
        with ExitStack() as stack:
            with self._learning:
                if new := set(texts).difference(self._rows, *self._under_way.values()):
                    parts = _parts(new)
                    results = stack.enter_context(begun(self._coded, parts))
                    self._under_way[results] = list(chain.from_iterable(parts))
                    stack.callback(self._under_way.pop, results, None)
            yield

    def wake(self) -> None:
        """Load the model now, and not when the first new text comes."""
        self._compute([""])

    def _coded(self, texts: list[str]) -> Codes:
        vectors = self._compute(texts)
        vectors *= 127 / np.maximum(np.abs(vectors).max(axis=1, keepdims=True), 1e-9)
        return np.rint(vectors).astype(np.int8)

    def _finish(self, needed: set[str]) -> None:
        for results in [results for results, own in self._under_way.items() if not needed.isdisjoint(own)]:
            texts, codes = self._under_way.pop(results), np.concatenate(results("Encoding terms"))
            known = len(self._rows)
            size = known + len(texts)
            if size > len(self._codes):
                self._codes = np.resize(self._codes, (size + size // 4, codes.shape[1]))
            self._codes[known:size] = codes
            self._rows.update(zip(texts, range(known, size), strict=True))
        if self._entry and len(self._rows) - self._saved >= WORTH_SAVING:
            self._saved = len(self._rows)
            stored = list(self._rows), self._codes[: self._saved].data
            cache.store(self._entry, msgspec.msgpack.encode(stored))


def _parts(texts: set[str]) -> list[list[str]]:
    """Each has texts of about one length."""
    ordered = sorted(texts, key=lambda text: (len(text), text.lower(), text))
    letters = accumulate(map(len, ordered))
    return [list(part) for _, part in groupby(ordered, lambda _: next(letters) // PART_LETTERS)]
