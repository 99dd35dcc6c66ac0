"""Signals from how the corpus uses a term and the concepts."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ontoenrich.corpus.arrays import Corpus, Mentions
from ontoenrich.ranking.similarity import BagIndex, Bags, Scores, hashed
from ontoenrich.suggest.placement.lexical import LexicalSignals
from ontoenrich.suggest.placement.query import Query, Usage
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.statements import coordinations, hypernym_statements

MENTIONS_READ = 100  # Of each term, spread over the corpus.
PASSAGE_SENTENCES = 4
HALF_SURE = 0.5  # Statements.
CONTEXT_TOKENS = 10  # On each side.


def usages(reading: Reading) -> list[Usage]:
    """For each of the reading's terms."""
    found, concepts = _spans(reading.mentions, len(reading.terms)), len(reading.ontology.current)

    def count(other: int, weight: float, of_concepts: dict[int, float], of_new: dict[str, float]) -> None:
        if other < concepts:
            of_concepts[other] = of_concepts.get(other, 0) + weight
        else:
            label = reading.terms[other].label
            of_new[label] = of_new.get(label, 0) + weight

    for said in hypernym_statements(reading):
        count(said.parent, said.strength**2, found[said.child].kinds, found[said.child].new_kinds)
    for pair in coordinations(reading):
        for term, other in ((pair.first, pair.second), (pair.second, pair.first)):
            count(other, 1, found[term].listed_with, found[term].listed_with_new)
    return found


def _spans(mentions: Mentions, terms: int) -> list[Usage]:
    order = np.argsort(mentions.term, kind="stable")
    first, stop = mentions.first[order], mentions.stop[order]
    bounds = np.searchsorted(mentions.term[order], np.arange(terms + 1)).tolist()
    spread = (slice(start, end, (end - start) // MENTIONS_READ + 1) for start, end in pairwise(bounds))
    return [Usage(first[read], stop[read]) for read in spread]


def _mentions(used: Sequence[Usage]) -> Mentions:
    term = np.repeat(np.arange(len(used), dtype=np.int32), [len(usage.first) for usage in used])
    first, stop = np.concatenate([u.first for u in used]), np.concatenate([u.stop for u in used])
    return Mentions(first, stop, term)


class UsageSignals:
    def __init__(self, reading: Reading, lexical: LexicalSignals) -> None:
        corpus, concepts = reading.corpus, reading.ontology.current
        self._corpus: Corpus = corpus
        self._descriptions, self._size = lexical.descriptions, len(concepts)
        self._key_hashes = hashed([corpus.keys]).feature
        self._is_content = np.array(list(map(lexical.wording.is_content, corpus.keys)))
        mentions = _mentions(_spans(reading.concept_mentions, self._size))
        own = np.arange(self._size)
        self._same_passage = BagIndex(self._passages(mentions, self._size), own, self._size)
        self._same_context = BagIndex(self._contexts(mentions, self._size), own, self._size)

    def scores(self, queries: Sequence[Query]) -> dict[str, Scores]:
        used = [query.usage for query in queries]
        mentions = _mentions(used)
        contexts = self._contexts(mentions, len(used))
        return {
            "same passage": self._same_passage.similarity(self._passages(mentions, len(used))),
            "context": self._same_context.similarity(contexts),
            "context described": self._descriptions.similarity(contexts),
            "stated kind": stated([usage.kinds for usage in used], self._size),
            "listed together": stated([usage.listed_with for usage in used], self._size),
        }

    def _passages(self, mentions: Mentions, count: int) -> Bags:
        return Bags(mentions.term, self._corpus.sentence[mentions.first] // PASSAGE_SENTENCES, count)

    def _contexts(self, mentions: Mentions, count: int) -> Bags:
        """The content words around each mention, in its sentence."""
        corpus, steps = self._corpus, np.arange(CONTEXT_TOKENS)
        tokens = np.hstack([mentions.first[:, None] - 1 - steps, mentions.stop[:, None] + steps])
        sentence = corpus.sentence[mentions.first][:, None]
        inside = (tokens >= corpus.sentence_start[sentence]) & (tokens < corpus.sentence_start[sentence + 1])
        terms, keys = np.repeat(mentions.term, inside.sum(axis=1)), corpus.key[tokens[inside]]
        kept = self._is_content[keys]
        return Bags(terms[kept], self._key_hashes[keys[kept]], count)


def stated(counts: list[dict[int, float]], width: int) -> Scores:
    scores = np.zeros((len(counts), width), np.float32)
    for row, own in zip(scores, counts, strict=True):
        for other, count in own.items():
            row[other] = count / (count + HALF_SURE)
    return scores
