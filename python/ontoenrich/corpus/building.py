"""From documents to a Corpus, a batch of texts at a time."""

import functools
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import closing
from typing import NamedTuple

import numpy as np

from ontoenrich import shards
from ontoenrich.corpus.appositions import find_appositions
from ontoenrich.corpus.arrays import Corpus, Held, Ints, Tag
from ontoenrich.corpus.casing import telling_capitals
from ontoenrich.corpus.documents import Document, Library
from ontoenrich.corpus.packing import Joining, Packed, packed, unpacked
from ontoenrich.corpus.sentence_traits import note_traits
from ontoenrich.corpus.sentences import sentence_starts
from ontoenrich.corpus.tagging import tag_tokens
from ontoenrich.corpus.tokens import HAS_WORD, numbered, tokenize
from ontoenrich.corpus.vocabulary import Vocabulary
from ontoenrich.corpus.word_classes import term_shapes, word_classes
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


@collector_paused()
def analysed(documents: Library, language: str) -> Corpus:
    owners = deque[Ints]()  # For each batch under way, the document of each piece.

    def texts() -> Iterator[Texts]:
        for batch in _batches(documents):
            owners.append(np.array([number for number, _ in batch], np.int32))
            yield Texts(language, [piece for _, piece in batch])

    joining = Joining()
    progress("Analysing text", 0, len(documents))
    with closing(shards.results(ANALYSIS, texts())) as results:
        for batch in results:
            joining.add(unpacked(batch), owners[0])
            progress("Analysing text", int(owners.popleft()[-1]) + 1, len(documents))
    _vocabulary.cache_clear()
    return joining.corpus(language, documents)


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


def _batches(documents: Library) -> Iterator[list[tuple[int, Piece]]]:
    """Pieces, each after its document's number.

    A text's content decides whether it ends a batch, so that a new one changes only its own.
    """
    usual = BATCH_CHARACTERS // 4 if sum(documents.lengths) < SMALL_CORPUS else BATCH_CHARACTERS
    batch, size = [], 0
    for number, text in enumerate(documents.texts()):
        for piece in _pieces(text):
            batch.append((number, piece))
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


def _analyse(texts: Texts) -> Packed:
    """All that is found in text with no ontology, and without the rest of the corpus."""
    corpus = _tagged(texts)
    corpus.word_class = word_classes(corpus)
    corpus.term_shapes, corpus.appositions = term_shapes(corpus), find_appositions(corpus)
    note_traits(corpus)
    offset = np.array([piece.offset for piece in texts.pieces], np.int32)[corpus.sentence_document][
        corpus.sentence
    ]
    corpus.start += offset
    corpus.end += offset
    return packed(corpus)


def _tagged(texts: Texts) -> Held:
    """Every vocabulary is in order of first use, so that where batches end never shows in a result.

    Each piece counts as a document.
    """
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

    origin = np.repeat(tokens.text_start, np.diff(tokens.text_first))
    given = {
        "forms": tokens.forms,
        "lemmas": lemmas,
        "keys": keys,
        "form": tokens.form,
        "lemma": lemma_of_pair[pair],
        "key": key_of_form[tokens.form],
        "start": tokens.start - origin,
        "end": tokens.end - origin,
        "tag": tag,
        "glued": tokens.glued,
    }
    piece = np.repeat(np.arange(len(pieces), dtype=np.int32), np.diff(starts.searchsorted(tokens.text_first)))
    documents = Library(Document("", piece.text) for piece in pieces)
    return Held.of(language.code, documents, given, np.diff(starts), piece)


ANALYSIS: shards.Task[Texts, Packed] = shards.Task(
    _analyse,
    packages=("corpus", "languages"),
    libraries=("simplemma", "HanTa", "stopwordsiso"),
    worth_spreading=6_000_000,
)
