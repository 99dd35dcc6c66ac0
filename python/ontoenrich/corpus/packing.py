"""Some whole documents of a corpus, in a form that can travel."""

from typing import Any

import msgspec
import numpy as np

from ontoenrich.corpus.arrays import COLUMNS, VOCABULARIES, Corpus, Document


class Packed(msgspec.Struct):
    """Its vocabularies hold only its own words. Arrays are held as their bytes."""

    language: str
    texts: list[str]
    words: dict[str, list[str]]
    columns: dict[str, bytes]
    sentence_lengths: bytes
    sentence_document: bytes


def packed(corpus: Corpus, first_sentence: int, stop_sentence: int) -> Packed:
    starts = corpus.sentence_start[first_sentence : stop_sentence + 1]
    document = corpus.sentence_document[first_sentence:stop_sentence]
    columns = {name: getattr(corpus, name)[starts[0] : starts[-1]] for name in COLUMNS}
    words = {}
    for name, plural in VOCABULARIES.items():
        vocabulary = getattr(corpus, plural)
        is_used = np.zeros(len(vocabulary), np.bool_)
        is_used[columns[name]] = True
        words[plural] = [vocabulary[number] for number in np.flatnonzero(is_used).tolist()]
        columns[name] = (np.cumsum(is_used, dtype=np.int32) - 1)[columns[name]]
    return Packed(
        corpus.language,
        [one.text for one in corpus.documents[document[0] : document[-1] + 1]],
        words,
        {name: column.tobytes() for name, column in columns.items()},
        np.diff(starts).tobytes(),
        (document - document[0]).tobytes(),
    )


def unpacked(part: Packed) -> Corpus:
    """Its tokens, sentences and documents are numbered from 0, and its documents have only their texts."""
    columns: dict[str, Any] = {
        name: np.frombuffer(part.columns[name], dtype) for name, dtype in COLUMNS.items()
    }
    return Corpus.of(
        part.language,
        [Document("", text) for text in part.texts],
        columns | part.words,
        np.frombuffer(part.sentence_lengths, np.int32),
        np.frombuffer(part.sentence_document, np.int32),
    )
