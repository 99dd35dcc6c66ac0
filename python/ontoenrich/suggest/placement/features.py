"""For each term, a few dozen candidate parents and what every signal says about each."""

from collections.abc import Callable, Sequence

import numpy as np

from ontoenrich.compiling.kernels import kernel
from ontoenrich.model.derived import once
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.ranking import tables
from ontoenrich.ranking.features import Described, in_blocks
from ontoenrich.ranking.similarity import Numbers, Scores, highest
from ontoenrich.shards.threads import blocks
from ontoenrich.suggest.encoder import Encoder
from ontoenrich.suggest.placement.family import Families
from ontoenrich.suggest.placement.lexical import LexicalSignals
from ontoenrich.suggest.placement.meaning import MeaningSignals
from ontoenrich.suggest.placement.neighborhood import (
    ABSENT,
    NEAREST,
    VIEWS,
    describe,
    nominate,
)
from ontoenrich.suggest.placement.query import Query
from ontoenrich.suggest.placement.senses import SenseLookup, Senses
from ontoenrich.suggest.placement.taxonomy import Taxonomy
from ontoenrich.suggest.placement.usage import UsageSignals
from ontoenrich.suggest.placement.wording import Wording
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.wordnet import wordnet_for

CANDIDATES = 44
SIZES_SEEN = 30, 10_000  # In training. A network is not to be trusted outside what it has seen.
LEAF_POPULARITY, POPULARITY_SUPPORT, LEAST_SUPPORT = np.float32(0.5), np.float32(0.15), np.float32(1e-3)
NO_SCORE = np.zeros(1, np.float32)
BLOCK_CELLS = 1 << 21  # Terms times concepts, for one signal at one time.
# How much each signal's nearest concepts count when choosing candidates: themselves, and their parents.
SIGNALS: dict[str, list[float]] = tables.load("parent_candidates")["itself, its parents"]
# How well these signals find any concept at all tells whether a term is in scope, or is there already.
NEARNESS = {
    f"{signal}: {count} nearest": (signal, count)
    for signal in ("meaning", "spelling", "around", "described", "same passage", "WordNet kin")
    for count in (1, 8)
} | {f"{signal}: 1 nearest": (signal, 1) for signal in ("inside", "listed together", "WordNet synonym")}


@once
def wording_of_concepts(ontology: Ontology, language: str) -> tuple[LexicalSignals, SenseLookup, Senses]:
    lexical, labels = (
        LexicalSignals(ontology.current, Wording(language)),
        [one.label(language) for one in ontology.current],
    )
    lookup = SenseLookup(wordnet_for(language), labels, lexical.label_words)
    return lexical, lookup, Senses(lookup, labels, lexical.label_words)


class Describer:
    def __init__(self, ontology: Ontology, language: str, encoder: Encoder, reading: Reading | None) -> None:
        self.taxonomy, self._encoder = Taxonomy(ontology), encoder
        self.labels = [concept.label(language) for concept in ontology.current]
        self.meaning = MeaningSignals(self.labels, self.taxonomy, encoder)
        self.lexical, self.lookup, self.senses = wording_of_concepts(ontology, language)
        self.usage = UsageSignals(reading, self.lexical) if reading else None
        mentioned = reading.concept_mentions.term if reading else np.zeros(0, np.int32)
        self.mentions = np.bincount(mentioned, minlength=self.taxonomy.size)
        words = self.lexical.label_words
        self._families = Families(self.taxonomy, self.labels, words, self.meaning.labels, self.mentions)
        self.traits = {
            "ontology's size": np.log(np.clip(self.taxonomy.size, *SIZES_SEEN)),
            "ontology's roots": np.sqrt(np.mean(self.taxonomy.parent_count == 0)),
            "thesaurus": float(ontology.idiom == "skos"),
            "WordNet at hand": float(self.senses.is_known.any()),
        }

    def describe(
        self,
        queries: Sequence[Query],
        step: str,
        within: list[int] | None = None,
        reduced: Callable[[Described], Described] = lambda block: block,
    ) -> Described:
        """`within` limits the candidates to these concepts. Each block of terms is `reduced` at once."""
        # Encoded together here, so that the threads only look vectors up.
        self._encoder.encode([text for query in queries for text in (query.text, query.definition)])
        size = min(max(BLOCK_CELLS // self.taxonomy.size, 16), 256)
        return in_blocks(lambda rows: reduced(self._block(queries[rows], within)), len(queries), size, step)

    def _block(self, queries: Sequence[Query], within: list[int] | None) -> Described:
        taxonomy = self.taxonomy
        scores = self.meaning.scores(queries) | self.lexical.scores(queries)
        texts = [query.text for query in queries]
        words = self.lexical.wording.head_last(texts)
        senses = Senses(self.lookup, texts, words)
        scores |= self.senses.scores(senses)
        if self.usage:
            scores |= self.usage.scores(queries)
        branches = [[] if query.held_out is None else taxonomy.branch(query.held_out) for query in queries]
        rows = np.repeat(np.arange(len(queries)), list(map(len, branches)))
        hidden = rows, np.array([concept for branch in branches for concept in branch], np.intp)
        support, nearest = np.zeros((len(queries), taxonomy.size), np.float32), {}
        for name, signal in scores.items():
            signal[hidden] = ABSENT
            nearest[name] = highest(signal, NEAREST)
            itself, its_parents = SIGNALS[name]
            nominate(nearest[name], taxonomy.parents, itself, its_parents, support)
        _add_popularity(support, self._families.popularity(queries))
        support[hidden] = ABSENT
        if within is not None:
            support[:, np.setdiff1d(np.arange(taxonomy.size), within)] = ABSENT
        candidates = highest(support, CANDIDATES)
        similarity = np.take_along_axis(scores["meaning"], candidates, 1) * (candidates >= 0)
        others = self._families.features(queries, words, similarity, candidates)
        others["support"] = np.log(np.maximum(np.take_along_axis(support, candidates, 1), LEAST_SUPPORT))
        others["same category"] = (self.senses.categories[candidates] * senses.categories[:, None]).sum(
            axis=2
        )
        others["term in WordNet"] = senses.is_whole[:, None]
        others["share of the ontology"] = taxonomy.shares[candidates]
        others |= {name: np.array(value) for name, value in self.traits.items()}
        others |= {
            name: _mean(scores[signal], nearest[signal][:, :count]) if signal in scores else NO_SCORE
            for name, (signal, count) in NEARNESS.items()
        }
        names = [*(f"{signal}: {view}" for signal in SIGNALS for view in VIEWS), *others]
        features = np.zeros((*candidates.shape, len(names)), np.float32)
        for name, columns in zip(SIGNALS, blocks(len(SIGNALS) * len(VIEWS), len(VIEWS)), strict=True):
            if name in scores:
                views = features[..., columns]
                describe(scores[name], nearest[name], candidates, taxonomy.parents, taxonomy.children, views)
        features[..., -len(others) :] = Described.of(candidates, others).features
        return Described(candidates, features, names)


def _mean(scores: Scores, concepts: Numbers) -> Scores:
    return np.asarray((np.take_along_axis(scores, concepts, 1) * (concepts >= 0)).mean(axis=1, keepdims=True))


@kernel
def _add_popularity(support: Scores, popularity: Scores) -> None:
    for query in range(len(support)):
        for concept in range(support.shape[1]):
            own = popularity[query, concept]
            scaled = support[query, concept] * (own + LEAF_POPULARITY)
            support[query, concept] = scaled + POPULARITY_SUPPORT * own + LEAST_SUPPORT
