"""Which sentences to hold of a corpus that is too large to hold whole.

All of it is counted. Part of what is held is an even sample of passages. The rest is a priority sample of
what that would miss: each concept and frequent phrase has a quota of sentences for each role, and keeps
them all if it has no more than that.
"""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

import numpy as np

from ontoenrich import shards
from ontoenrich.corpus import fingerprints
from ontoenrich.corpus.abridging import abridged
from ontoenrich.corpus.arrays import Census, Corpus, Ints
from ontoenrich.corpus.building import Analysed
from ontoenrich.corpus.fingerprints import Fingerprints, places_in
from ontoenrich.corpus.matching import word_keys
from ontoenrich.corpus.phrases import MOST_PHRASES, Floats, Mask, Numbers
from ontoenrich.corpus.shelf import Shelf
from ontoenrich.corpus.word_classes import seen_before
from ontoenrich.model.progress import progress, still_working
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.suggest.parsing.sightings import SIGHTING, Role, Sightings
from ontoenrich.suggest.reading import concept_names

MOST_TOKENS = 15_000_000
EVEN_SHARE = 1 / 3
PASSAGE = 10  # Sentences, which draw their lot together.
COUNTED, FREQUENT = 2_000_000, MOST_PHRASES  # Phrases.
# In proportion to one another. Together they fill the room that there is.
CONCEPT_QUOTAS = {Role.MENTIONED: 3, Role.RELATED: 6, Role.KIND: 3, Role.ABBREVIATED: 2, Role.DEFINED: 3}
PHRASE_QUOTAS = {Role.RELATED: 1, Role.KIND: 1, Role.ABBREVIATED: 1, Role.DEFINED: 1}


def held_for(ontology: Ontology, analysed: Analysed) -> Corpus:
    if analysed.tokens <= MOST_TOKENS:
        return analysed.whole()
    sighted = _Sighted(analysed)
    names = [name for name, _ in concept_names(ontology, analysed.language)]
    concepts = fingerprints.of_phrases(word_keys(names, analysed.language))
    commonest = sighted.commonest()
    phrases = np.union1d(concepts, commonest)
    quotas = np.zeros((len(phrases), len(Role)))
    for own, table in (commonest[:FREQUENT], PHRASE_QUOTAS), (concepts, CONCEPT_QUOTAS):
        quotas[phrases.searchsorted(own)] = [table.get(role, 0) for role in Role]
    times, documents = sighted.counts(phrases)
    kept = _chosen(sighted, sighted.weights(phrases, quotas / times.clip(1)))
    census = Census(len(analysed.documents), analysed.tokens, phrases, times.sum(axis=1), documents)
    return replace(abridged(analysed, kept), census=census)


class _Sighted:
    """The phrases of a corpus, a shard at a time. A sentence that was seen before is no new evidence."""

    def __init__(self, analysed: Analysed) -> None:
        self.document, self.lengths = analysed.sentence_document, analysed.sentence_lengths
        self._shards, sentences = Shelf(Sightings), bytearray()
        with closing(shards.results(SIGHTING, analysed.batches)) as results:
            for sightings in results:
                progress("Counting phrases", self._shards.append(sightings) + 1, len(analysed.batches))
                sentences += sightings.sentences
        self.sentences = np.frombuffer(sentences, np.uint64)
        self.is_new = ~seen_before(self.sentences)

    def commonest(self) -> Fingerprints:
        """Commonest first. Whenever too many are followed, the rarest so far are forgotten."""
        waiting: list[tuple[Fingerprints, Numbers]] = []
        for own, phrase, _, _ in self._occurrences():
            waiting.append((own, np.bincount(phrase, minlength=len(own))))
            if sum(len(own) for own, _ in waiting) > 2 * COUNTED:
                waiting = [_most_counted(waiting)]
        return _most_counted(waiting)[0]

    def counts(self, phrases: Fingerprints) -> tuple[Numbers, Numbers]:
        """How often each has each role, and in how many documents it occurs."""
        times = np.zeros((len(phrases), len(Role)), np.intp)
        documents, latest = np.zeros(len(phrases), np.intp), np.full(len(phrases), -1)
        for phrase, sentence, role in self._occurrences_of(phrases):
            np.add.at(times.ravel(), phrase * len(Role) + role, 1)
            document = self.document[sentence]
            before = np.where(np.diff(phrase, prepend=-1), latest[phrase], np.roll(document, 1))
            np.add.at(documents, phrase[document != before], 1)
            np.maximum.at(latest, phrase, document.astype(np.intp))
        return times, documents

    def weights(self, phrases: Fingerprints, of_role: Floats) -> Floats:
        """For each sentence, the greatest of those of its phrases' roles."""
        weights = np.full(len(self.document), 1 / len(self.document))
        for phrase, sentence, role in self._occurrences_of(phrases):
            np.maximum.at(weights, sentence, of_role[phrase, role])
        return weights

    def _occurrences(self) -> Iterator[tuple[Fingerprints, Numbers, Ints, Ints]]:
        """A shard's phrases, and the phrase, the sentence and the role of each occurrence."""
        done = 0
        for shard in self._shards:
            still_working()
            own = np.frombuffer(shard.phrases, np.uint64)
            phrase = np.repeat(np.arange(len(own)), shard.counts.array())
            sentence = shard.sentence.array() + done
            is_new = self.is_new[sentence]
            yield own, phrase[is_new], sentence[is_new], shard.role.array()[is_new]
            done += len(shard.sentences) // self.sentences.itemsize

    def _occurrences_of(self, phrases: Fingerprints) -> Iterator[tuple[Numbers, Ints, Ints]]:
        for own, phrase, sentence, role in self._occurrences():
            place = places_in(phrases, own)[phrase]
            yield place[place >= 0], sentence[place >= 0], role[place >= 0]


def _most_counted(counted: list[tuple[Fingerprints, Numbers]]) -> tuple[Fingerprints, Numbers]:
    phrases, place = np.unique(np.concatenate([own for own, _ in counted]), return_inverse=True)
    counts = np.bincount(place, np.concatenate([counts for _, counts in counted])).astype(np.intp)
    order = np.argsort(-counts, kind="stable")[:COUNTED]
    return phrases[order], counts[order]


def _chosen(sighted: _Sighted, weights: Floats) -> Mask:
    """A passage's lot comes from its own words, so that one more document changes little else."""
    position = np.arange(len(weights)) - sighted.document.searchsorted(sighted.document)
    opens = position % PASSAGE == 0
    lot = (np.add.reduceat(sighted.sentences, np.flatnonzero(opens)) / 2.0**64)[np.cumsum(opens) - 1]
    even = EVEN_SHARE * MOST_TOKENS / sighted.lengths[sighted.is_new].sum(dtype=np.int64)
    order = np.argsort(np.where(lot < even, 0, lot / weights), kind="stable")
    order = order[sighted.is_new[order]]
    kept = np.zeros(len(weights), np.bool_)
    kept[order[np.cumsum(sighted.lengths[order], dtype=np.int64) <= MOST_TOKENS]] = True
    return kept
