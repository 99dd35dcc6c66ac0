"""Holding only some sentences of a corpus, with offsets that still count in the whole documents."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus.arrays import GAP, Corpus, Document, Ints
from ontoenrich.corpus.building import Analysed
from ontoenrich.corpus.packing import excerpt, joined, unpacked


def abridged(analysed: Analysed, kept: NDArray[np.bool_]) -> Corpus:
    """The `kept` sentences, and every entry of a glossary."""
    sentences = np.flatnonzero(kept)
    lengths, owner = analysed.sentence_lengths[sentences], analysed.sentence_document[sentences]
    parts = joined(_excerpts(analysed, kept), int(lengths.sum()))

    # A stretch is sentences that follow one another in a document.
    opens = np.flatnonzero((np.diff(sentences, prepend=-2) != 1) | (np.diff(owner, prepend=-1) != 0))
    sizes = np.add.reduceat(lengths, opens)
    stops = np.cumsum(sizes)
    stretches = np.column_stack([parts["start"][stops - sizes], parts["end"][stops - 1]])
    bounds = owner[opens].searchsorted(np.arange(len(analysed.documents) + 1)).tolist()
    documents, numbers, shifts = list[Document](), list[int](), list[int]()
    for number, (document, (first, stop)) in enumerate(
        zip(analysed.documents, pairwise(bounds), strict=True)
    ):
        if first < stop or document.entries:
            numbers.append(number)
            documents.append(_cut(document, stretches[first:stop].tolist()))
            shifts += (shift for _, shift in documents[-1].cuts[: stop - first])
    shift = np.repeat(np.array(shifts, np.int32), sizes)
    parts["start"] -= shift
    parts["end"] -= shift
    owner = np.searchsorted(numbers, owner).astype(np.int32)
    return Corpus.of(analysed.language, documents, parts, lengths, owner)


def _excerpts(analysed: Analysed, kept: NDArray[np.bool_]) -> Iterator[Corpus]:
    done = 0
    for batch in map(unpacked, analysed.batches):
        own = kept[done : done + len(batch.sentence_document)]
        sentences: Ints = np.flatnonzero(own).astype(np.int32)
        yield excerpt(batch, sentences)[0]
        done += len(own)


def _cut(document: Document, stretches: list[tuple[int, int]]) -> Document:
    """Its text is these stretches, and then its entries."""
    spans = [*stretches, *((entry.start, entry.end) for entry in document.entries)]
    places = accumulate((end - start + len(GAP) for start, end in spans), initial=0)
    cuts = tuple((place, start - place) for (start, _), place in zip(spans, places, strict=False))
    entries = [
        replace(entry, start=place, head_end=entry.head_end - shift, end=entry.end - shift)
        for entry, (place, shift) in zip(document.entries, cuts[len(stretches) :], strict=True)
    ]
    text = GAP.join(document.text[start:end] for start, end in spans)
    return replace(document, text=text, entries=entries, cuts=cuts)
