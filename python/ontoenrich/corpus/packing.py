"""Parts of a corpus: cut out, packed so that they can travel, and joined."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus.arrays import COLUMNS, VOCABULARIES, Corpus, Ints


class Column(NamedTuple):
    """Numbers from 0 up, in as few bytes each as the largest needs."""

    dtype: str
    data: bytes

    @classmethod
    def of(cls, numbers: NDArray[Any]) -> "Column":
        dtype = np.min_scalar_type(numbers.max(initial=0))
        return cls(dtype.str, numbers.astype(dtype).tobytes())

    def array(self, dtype: str = "int32") -> NDArray[Any]:
        return np.frombuffer(self.data, self.dtype).astype(dtype)


class Packed(msgspec.Struct):
    """A corpus without its documents."""

    language: str
    words: dict[str, list[str]]
    columns: dict[str, Column]
    sentence_lengths: Column
    sentence_document: Column


def runs(starts: Ints, sizes: Ints) -> Ints:
    """The ranges start..start+size, one after another."""
    numbers = np.repeat(starts - np.cumsum(sizes, dtype=np.int32) + sizes, sizes)
    return numbers + np.arange(len(numbers), dtype=np.int32)


def excerpt(corpus: Corpus, sentences: Ints) -> tuple[Corpus, Ints]:
    """A corpus of these sentences and only their words, and where each of its tokens is in the whole."""
    starts = corpus.sentence_start[sentences]
    lengths = corpus.sentence_start[sentences + 1] - starts
    tokens = runs(starts, lengths)
    parts = {name: getattr(corpus, name)[tokens] for name in COLUMNS}
    for name, plural in VOCABULARIES.items():
        vocabulary = getattr(corpus, plural)
        is_used = np.zeros(len(vocabulary), np.bool_)
        is_used[parts[name]] = True
        parts[plural] = [vocabulary[number] for number in np.flatnonzero(is_used).tolist()]
        parts[name] = (np.cumsum(is_used, dtype=np.int32) - 1)[parts[name]]
    return Corpus.of(
        corpus.language, corpus.documents, parts, lengths, corpus.sentence_document[sentences]
    ), tokens


def packed(corpus: Corpus) -> Packed:
    return Packed(
        corpus.language,
        {plural: getattr(corpus, plural) for plural in VOCABULARIES.values()},
        {name: Column.of(getattr(corpus, name)) for name in COLUMNS},
        Column.of(np.diff(corpus.sentence_start)),
        Column.of(corpus.sentence_document),
    )


def unpacked(part: Packed) -> Corpus:
    columns: dict[str, Any] = {name: part.columns[name].array(dtype) for name, dtype in COLUMNS.items()}
    lengths, document = part.sentence_lengths.array(), part.sentence_document.array()
    return Corpus.of(part.language, [], columns | part.words, lengths, document)


def joined(parts: Iterable[Corpus], tokens: int) -> dict[str, Any]:
    """The COLUMNS and VOCABULARIES of parts that have so many tokens in all."""
    numbers: dict[str, defaultdict[str, int]] = {name: defaultdict(count().__next__) for name in VOCABULARIES}
    columns, done = {name: np.empty(tokens, dtype) for name, dtype in COLUMNS.items()}, 0
    for part in parts:
        for name, whole in columns.items():
            column = getattr(part, name)
            if name in VOCABULARIES:
                words = getattr(part, VOCABULARIES[name])
                column = np.fromiter(map(numbers[name].__getitem__, words), np.int32)[column]
            whole[done : done + len(column)] = column
        done += len(part.form)
    return columns | {plural: list(numbers[name]) for name, plural in VOCABULARIES.items()}
