"""Signals from how the corpus uses a term and the concepts."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from ontoenrich.corpus.arrays import Corpus, Mentions
from ontoenrich.corpus.matching import find_mentions
from ontoenrich.suggest.placement.bags import BagIndex, Bags, Scores, hashed
from ontoenrich.suggest.placement.lexical import LexicalSignals
from ontoenrich.suggest.placement.query import Query, Usage
from ontoenrich.suggest.reading import Reading, concept_names
from ontoenrich.suggest.statements import coordinations, hypernym_statements

MENTIONS_READ = 100  # Of each term, spread over the corpus.
PASSAGE_SENTENCES = 6


def usages(reading: Reading) -> list[Usage]:
    """For each of the reading's terms."""
    found, concepts = _spans(reading.mentions, len(reading.terms)), len(reading.ontology.current)
    for said in hypernym_statements(reading):
        if said.parent < concepts:
            kinds = found[said.child].kinds
            kinds[said.parent] = kinds.get(said.parent, 0) + said.strength**2
    for pair in coordinations(reading):
        for term, other in ((pair.first, pair.second), (pair.second, pair.first)):
            if other < concepts:
                found[term].listed_with[other] = found[term].listed_with.get(other, 0) + 1
    return found


def _spans(mentions: Mentions, terms: int) -> list[Usage]:
    order = np.argsort(mentions.term, kind="stable")
    found = []
    for own in np.split(order, np.searchsorted(mentions.term[order], np.arange(1, terms))):
        read = own[:: len(own) // MENTIONS_READ + 1]
        found.append(Usage(mentions.first[read], mentions.stop[read]))
    return found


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
        # Nested mentions count, so that a concept's bags do not depend on which longer terms are known.
        self.concept_mentions = find_mentions(
            corpus, concept_names(reading.ontology, corpus.language), nested=True
        )
        mentions = _mentions(_spans(self.concept_mentions, self._size))
        self._bags: dict[str, Callable[[Mentions, int], Bags]] = {
            "same sentence": partial(self._places, sentences=1),
            "same passage": partial(self._places, sentences=PASSAGE_SENTENCES),
            "context": partial(self._window, width=8, in_order=False),
            "slot": partial(self._window, width=2, in_order=True),
        }
        self._indexes = {
            name: BagIndex(bags(mentions, self._size), np.arange(self._size), self._size)
            for name, bags in self._bags.items()
        }

    def scores(self, queries: Sequence[Query]) -> dict[str, Scores]:
        used = [query.usage for query in queries]
        mentions = _mentions(used)
        scores = {
            name: self._indexes[name].similarity(bags(mentions, len(used)))
            for name, bags in self._bags.items()
        }
        return scores | {
            "context described": self._descriptions.similarity(self._window(mentions, len(used), 12, False)),
            "stated kind": self._stated([usage.kinds for usage in used]),
            "listed together": self._stated([usage.listed_with for usage in used]),
        }

    def _places(self, mentions: Mentions, count: int, sentences: int) -> Bags:
        return Bags(mentions.term, self._corpus.sentence[mentions.first] // sentences, count)

    def _window(self, mentions: Mentions, count: int, width: int, in_order: bool) -> Bags:
        """The content words around each mention or, `in_order`, every word with its distance and side."""
        corpus, steps = self._corpus, np.arange(width)
        tokens = np.hstack([mentions.first[:, None] - 1 - steps, mentions.stop[:, None] + steps])
        sentence = corpus.sentence[mentions.first][:, None]
        inside = (tokens >= corpus.sentence_start[sentence]) & (tokens < corpus.sentence_start[sentence + 1])
        mention, slot = np.nonzero(inside)
        keys = corpus.key[tokens[inside]]
        if in_order:
            return Bags(mentions.term[mention], self._key_hashes[keys] + 7919 * slot, count)
        kept = self._is_content[keys]
        return Bags(mentions.term[mention[kept]], self._key_hashes[keys[kept]], count)

    def _stated(self, counts: list[dict[int, float]]) -> Scores:
        scores = np.zeros((len(counts), self._size), np.float32)
        for row, by_concept in zip(scores, counts, strict=True):
            row[list(by_concept)] = [count / (count + 0.5) for count in by_concept.values()]
        return scores
