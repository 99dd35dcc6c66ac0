"""Parts of a corpus: cut out, packed so that they can travel, and joined."""

from collections import defaultdict
from itertools import count
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus.arrays import VOCABULARIES, Corpus, Held, Ints
from ontoenrich.corpus.columns import Growing
from ontoenrich.corpus.documents import Library
from ontoenrich.model.errors import OntoenrichError

OF_TOKENS = dict.fromkeys([*VOCABULARIES, "start", "end"], "int32") | {"tag": "uint8", "glued": "bool"}
MADE_OF_TOKENS = {"word_class": "uint8", "term_shapes": "uint8"}
OF_SENTENCES = {
    "readability": "float64",
    **dict.fromkeys(["is_heading", "refers_back"], "bool"),
    **dict.fromkeys(["word_prints", "reading_prints"], "uint64"),
}
MADE = MADE_OF_TOKENS | OF_SENTENCES
MOST_TOKENS = 2_000_000_000  # Their places have 32 bits.
APPOSITION = 5  # Numbers: its kind, and two spans.


class PackedArray(NamedTuple):
    """Integers take as few bytes each as the largest needs. None may be negative."""

    dtype: str
    data: bytes

    @classmethod
    def of(cls, numbers: NDArray[Any]) -> "PackedArray":
        dtype = np.min_scalar_type(numbers.max(initial=0)) if numbers.dtype.kind == "i" else numbers.dtype
        return cls(dtype.str, numbers.astype(dtype, copy=False).tobytes())

    def array(self, dtype: str = "int32") -> NDArray[Any]:
        return np.frombuffer(self.data, self.dtype).astype(dtype, copy=False)


class Packed(msgspec.Struct):
    """A corpus without its documents."""

    language: str
    words: dict[str, list[str]]
    columns: dict[str, PackedArray]
    sentence_lengths: PackedArray
    sentence_document: PackedArray
    appositions: PackedArray


def runs(starts: Ints, sizes: Ints) -> Ints:
    """The ranges start..start+size, one after another."""
    numbers = np.repeat(starts - np.cumsum(sizes, dtype=np.int32) + sizes, sizes)
    return numbers + np.arange(len(numbers), dtype=np.int32)


def excerpt(corpus: Corpus, sentences: Ints) -> tuple[Held, Ints]:
    """A corpus of these sentences and only their words, and where each of its tokens is in the whole."""
    starts = corpus.sentence_start[sentences]
    lengths = corpus.sentence_start[sentences + 1] - starts
    tokens = runs(starts, lengths)
    given = {name: getattr(corpus, name)[tokens] for name in OF_TOKENS}
    for name, plural in VOCABULARIES.items():
        vocabulary = getattr(corpus, plural)
        is_used, number = np.zeros(len(vocabulary), np.bool_), np.empty(len(vocabulary), np.int32)
        is_used[given[name]] = True
        used = np.flatnonzero(is_used)
        number[used] = np.arange(len(used))
        given[plural], given[name] = list(map(vocabulary.__getitem__, used.tolist())), number[given[name]]
    held = Held.of(corpus.language, corpus.documents, given, lengths, corpus.sentence_document[sentences])
    for name in MADE:
        setattr(held, name, getattr(corpus, name)[sentences if name in OF_SENTENCES else tokens])
    held.appositions = np.zeros((0, APPOSITION), np.int32)
    return held, tokens


def packed(corpus: Held) -> Packed:
    return Packed(
        corpus.language,
        {plural: getattr(corpus, plural) for plural in VOCABULARIES.values()},
        {name: PackedArray.of(getattr(corpus, name)) for name in OF_TOKENS | MADE},
        *map(PackedArray.of, (np.diff(corpus.sentence_start), corpus.sentence_document, corpus.appositions)),
    )


def unpacked(part: Packed) -> Held:
    given: dict[str, Any] = {name: part.columns[name].array(dtype) for name, dtype in OF_TOKENS.items()}
    lengths, document = part.sentence_lengths.array(), part.sentence_document.array()
    held = Held.of(part.language, Library(), given | part.words, lengths, document)
    for name, dtype in MADE.items():
        setattr(held, name, part.columns[name].array(dtype))
    held.appositions = part.appositions.array().reshape(-1, APPOSITION)
    return held


class Joining:
    """A corpus from its shards, which are added in order."""

    def __init__(self) -> None:
        self._numbers = {name: defaultdict[str, int](count().__next__) for name in VOCABULARIES}
        kinds = OF_TOKENS | MADE_OF_TOKENS | {"sentence": "int32"}
        self._columns = {name: Growing(np.dtype(dtype)) for name, dtype in kinds.items()}
        self._arrays = defaultdict[str, list[NDArray[Any]]](list)
        self._part_start = list[int]()
        self._tokens, self._sentences, self._last_document = 0, 0, -1

    def add(self, shard: Held, documents: Ints) -> None:
        """`documents` has the number of each of the shard's own."""
        if self._tokens + len(shard.form) > MOST_TOKENS:
            raise OntoenrichError(
                f"the corpus has over {MOST_TOKENS:,} words and punctuation marks; split it"
            )
        for name, column in self._columns.items():
            values = getattr(shard, name)
            if name in VOCABULARIES:
                numbers = map(self._numbers[name].__getitem__, getattr(shard, VOCABULARIES[name]))
                values = np.fromiter(numbers, np.int32)[values]
            column.extend(values + self._sentences if name == "sentence" else values)
        for name in OF_SENTENCES:
            self._arrays[name].append(getattr(shard, name))
        self._arrays["start"].append(shard.sentence_start[:-1] + self._tokens)
        self._arrays["document"].append(document := documents[shard.sentence_document])
        is_place = np.arange(APPOSITION) > 0
        self._arrays["appositions"].append(shard.appositions + is_place * np.int32(self._tokens))
        if document[-1] != self._last_document:  # The rest of a long document stays in its part.
            carried_over = int(document.searchsorted(self._last_document, "right"))
            self._part_start.append(self._sentences + carried_over)
        self._tokens += len(shard.form)
        self._sentences += len(document)
        self._last_document = int(document[-1])

    def corpus(self, language: str, documents: Library) -> Corpus:
        arrays = {name: np.concatenate(self._arrays.pop(name)) for name in list(self._arrays)}
        given: dict[str, Any] = {name: column.finished() for name, column in self._columns.items()}
        given |= {plural: list(self._numbers[name]) for name, plural in VOCABULARIES.items()}
        made = {name: given.pop(name) for name in MADE_OF_TOKENS}
        corpus = Corpus(
            language,
            documents,
            **given,
            sentence_start=np.append(arrays.pop("start"), np.int32(self._tokens)),
            sentence_document=arrays.pop("document"),
            part_start=[*self._part_start, self._sentences],
        )
        vars(corpus).update(made | arrays)
        return corpus
