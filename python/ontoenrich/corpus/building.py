"""From documents to a Corpus, a batch of texts at a time."""

import functools
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from itertools import count
from typing import Any, NamedTuple

import msgspec
import numpy as np

from ontoenrich import shards
from ontoenrich.corpus.arrays import COLUMNS, VOCABULARIES, Corpus, Document, Tag
from ontoenrich.corpus.casing import telling_capitals
from ontoenrich.corpus.sentences import sentence_starts
from ontoenrich.corpus.tagging import tag_tokens
from ontoenrich.corpus.tokens import HAS_WORD, numbered, tokenize
from ontoenrich.corpus.vocabulary import Vocabulary
from ontoenrich.garbage import collector_paused
from ontoenrich.languages import get_language
from ontoenrich.model.progress import progress

BATCH_CHARACTERS = 800_000  # On average. In a small corpus, it is a quarter of that.
SMALL_CORPUS = 16 * BATCH_CHARACTERS


class Piece(NamedTuple):
    """Of a document's text."""

    offset: int
    text: str


class Texts(NamedTuple):
    language: str
    pieces: list[Piece]


class Batch(msgspec.Struct):
    """Some pieces, with vocabularies of their own. Arrays are held as their bytes."""

    words: dict[str, list[str]]
    columns: dict[str, bytes]
    sentence_lengths: bytes
    piece_lengths: list[int]  # In sentences.


@collector_paused()
def build_corpus(documents: list[Document], language: str) -> Corpus:
    numbers: dict[str, defaultdict[str, int]] = {name: defaultdict(count().__next__) for name in VOCABULARIES}
    columns = {name: bytearray() for name in COLUMNS}
    sentence_lengths, piece_lengths = bytearray(), list[int]()
    pieces = [(number, piece) for number, one in enumerate(documents) for piece in _pieces(one.text)]
    batches = (Texts(language, batch) for batch in _batches([piece for _, piece in pieces]))
    progress("Analysing text", 0, len(pieces))
    with closing(shards.results(ANALYSIS, batches)) as analysed:
        for batch in analysed:
            for column, data in batch.columns.items():
                if column in VOCABULARIES:
                    renumbered = np.fromiter(map(numbers[column].__getitem__, batch.words[column]), np.int32)
                    data = renumbered[np.frombuffer(data, np.int32)].tobytes()
                columns[column] += data
            sentence_lengths += batch.sentence_lengths
            piece_lengths += batch.piece_lengths
            progress("Analysing text", len(piece_lengths), len(pieces))
    _vocabulary.cache_clear()

    parts: dict[str, Any] = {name: np.frombuffer(columns[name], dtype) for name, dtype in COLUMNS.items()}
    parts |= {plural: list(numbers[name]) for name, plural in VOCABULARIES.items()}
    sentence_document = np.repeat(np.array([number for number, _ in pieces], np.int32), piece_lengths)
    return Corpus.of(language, documents, parts, np.frombuffer(sentence_lengths, np.int32), sentence_document)


def _pieces(text: str) -> Iterator[Piece]:
    """A very long text is cut, between paragraphs if it has any, to bound the memory that a batch needs."""
    start = 0
    while start < len(text):
        end = start + BATCH_CHARACTERS
        if end < len(text):
            cuts = (text.rfind(mark, end - BATCH_CHARACTERS // 2, end) for mark in ("\n\n", ".\n", ". ", " "))
            end = next((cut + 1 for cut in cuts if cut >= 0), end)
        if HAS_WORD(piece := text[start:end]):
            yield Piece(start, piece)
        start = end


def _batches(pieces: list[Piece]) -> Iterator[list[Piece]]:
    """A text's content decides whether it ends a batch, so that a new one changes only its own."""
    is_small = sum(len(piece.text) for piece in pieces) < SMALL_CORPUS
    usual = BATCH_CHARACTERS // 4 if is_small else BATCH_CHARACTERS
    batch, size = [], 0
    for piece in pieces:
        batch.append(piece)
        size += len(piece.text)
        if zlib.crc32(piece.text[:2000].encode()) % usual < len(piece.text) or size > 4 * usual:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


@functools.lru_cache(1)
def _vocabulary(language: str) -> Vocabulary:
    """Shared by the batches, so that a form is analysed once."""
    return Vocabulary(get_language(language))


def _analyse(texts: Texts) -> Batch:
    """Every vocabulary is in order of first use, so that where batches end never shows in a result."""
    pieces, vocabulary = texts.pieces, _vocabulary(texts.language)
    language = vocabulary.language
    tokens = tokenize([piece.text for piece in pieces], language.code)
    entries = vocabulary.entries(tokens.forms)
    shapes = entries["shape"][tokens.form]
    starts = sentence_starts(tokens, shapes, language)
    reading = 2 * tokens.form + telling_capitals(tokens, shapes, starts, language)
    tag = tag_tokens(vocabulary, entries["readings"].ravel(), reading, shapes, tokens.glued, starts)

    keys, key_of_form = numbered(list(map(vocabulary.key, tokens.forms)))
    pair = tokens.form * len(Tag) + tag
    first_use = np.full(len(tokens.forms) * len(Tag), len(pair))
    np.minimum.at(first_use, pair, np.arange(len(pair)))
    used = np.sort(first_use[first_use < len(pair)])
    used_forms = map(tokens.forms.__getitem__, tokens.form[used].tolist())
    lemma_of_pair = np.zeros(len(first_use), np.int32)
    lemmas, lemma_of_pair[pair[used]] = numbered(list(map(vocabulary.lemma, used_forms, tag[used].tolist())))

    origin = np.repeat(
        tokens.text_start - np.array([piece.offset for piece in pieces], np.int32), np.diff(tokens.text_first)
    )
    columns = {
        "form": tokens.form,
        "lemma": lemma_of_pair[pair],
        "key": key_of_form[tokens.form],
        "start": tokens.start - origin,
        "end": tokens.end - origin,
        "tag": tag,
        "glued": tokens.glued,
    }
    return Batch(
        {"form": tokens.forms, "lemma": lemmas, "key": keys},
        {name: column.tobytes() for name, column in columns.items()},
        np.diff(starts).tobytes(),
        np.diff(np.searchsorted(starts, tokens.text_first)).tolist(),
    )


ANALYSIS: shards.Task[Texts, Batch] = shards.Task(
    _analyse,
    packages=("corpus", "languages"),
    libraries=("simplemma", "HanTa", "stopwordsiso"),
    worth_spreading=6_000_000,
)
