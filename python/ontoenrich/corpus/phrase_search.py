"""Which phrases of a corpus are kept, and which of their occurrences."""

from collections.abc import Container
from functools import partial

import numpy as np

from ontoenrich.corpus.arrays import Corpus, Floats, Ints, Mask
from ontoenrich.corpus.counting import Source, Tallies, even_samples, shaped_among, shaped_spans, tallies_of
from ontoenrich.corpus.phrases import FEW_PHRASES, SAMPLE, Phrases
from ontoenrich.corpus.sets import distinct, places_in
from ontoenrich.corpus.word_classes import LONGEST, among_words

MOST_PHRASES = 50_000
FAVOUR = 3  # In the contest for those places, how many times a likely term's units count.
TOKENS_PER_PHRASE = 4  # Or more, in most text.


def find_phrases(corpus: Corpus, wanted: Ints | None = None, familiar: Container[str] = ()) -> Phrases:
    """Rare phrases are left out, but for those at the `wanted` rows of first token and stop.

    Of too many, the most widespread stay, with a bonus for single words and phrases of `familiar` keys.
    """
    source, is_familiar = partial(shaped_spans, corpus), among_words(corpus.keys, familiar)
    pins = [] if wanted is None else [spans.prints for spans in shaped_among(corpus, wanted)]
    pinned = distinct(np.concatenate([np.zeros(0, np.uint64), *pins]))
    hopeful = []
    for tallies in tallies_of(source, len(corpus.form) // TOKENS_PER_PHRASE):
        standing = _standings(corpus, tallies, is_familiar)
        is_pinned = places_in(pinned, tallies["print"]) >= 0
        kept = is_pinned.copy()
        kept[np.argsort(-standing)[: MOST_PHRASES + 1]] = True
        hopeful.append((tallies[kept], standing[kept], is_pinned[kept]))
    tallies, standing, is_pinned = map(np.concatenate, zip(*hopeful, strict=True))
    if len(tallies) > MOST_PHRASES:
        tallies = tallies[is_pinned | (standing > np.sort(standing)[-MOST_PHRASES - 1])]
    elif np.count_nonzero(standing) >= FEW_PHRASES:
        tallies = tallies[is_pinned | (standing > 0)]
    return _sampled(corpus, source, tallies)


def phrases_at(corpus: Corpus, spans: Ints) -> Phrases:
    """The phrases at these rows of first token and stop, with no other occurrences.

    Spans that have no term's shape are left out.
    """
    source = list(shaped_among(corpus, spans)).__iter__
    return _sampled(corpus, source, np.concatenate(list(tallies_of(source, len(spans)))))


def _standings(corpus: Corpus, tallies: Tallies, is_familiar: Mask) -> Floats:
    """0 for a phrase that is seen once."""
    rows = np.flatnonzero((tallies["count"] > 1) & (tallies["size"] > 1))
    is_favoured = tallies["size"] == 1
    for offset in range(LONGEST):
        rows = rows[is_familiar[corpus.key[tallies["first"][rows] + offset]]]
        is_last = tallies["size"][rows] == offset + 1
        is_favoured[rows[is_last]], rows = True, rows[~is_last]
    standing = tallies["units"] * np.where(is_favoured, FAVOUR, 1) - 1 / tallies["count"]
    return np.asarray((standing * (tallies["count"] > 1)).astype(np.float32), np.float64)


def _sampled(corpus: Corpus, source: Source, tallies: Tallies) -> Phrases:
    tallies = tallies[np.lexsort((tallies["print"], tallies["size"]))]
    length, count = tallies["size"].copy(), tallies["count"].astype(np.intp)
    taken = np.minimum(count, SAMPLE)
    starts = np.append(0, np.cumsum(taken))
    first, documents = even_samples(source, tallies, starts)
    order = np.sort(first.astype(np.int64) << 32 | np.arange(len(first))).astype(np.int32)
    rows = np.empty_like(order)
    rows[order] = np.arange(len(order))
    owner = np.repeat(np.arange(len(tallies), dtype=np.int32), taken)[order]
    keys = corpus.key[tallies["first"][:, None] + np.minimum(np.arange(LONGEST), length[:, None] - 1)]
    words = [
        list(map(corpus.keys.__getitem__, own[:size]))
        for own, size in zip(keys.tolist(), length.tolist(), strict=True)
    ]
    counted = length, count, tallies["units"].astype(np.intp), documents.astype(np.intp)
    sampled = starts, rows, first[order], owner
    return Phrases(corpus, corpus.grammar, tallies["print"], words, *counted, *sampled)
