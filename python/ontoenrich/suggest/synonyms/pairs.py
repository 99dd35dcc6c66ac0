"""Pairs of a name and a concept that it may belong to, with the signals that tell.

The ontology's own names are the examples. A synonym, seen through its concept's other names, is a right
pair. A label, with its concept taken out, makes wrong pairs with siblings, parents and opposites.
"""

from itertools import chain
from typing import NamedTuple

import numpy as np

from ontoenrich.corpus.arrays import Floats, Mask, Numbers
from ontoenrich.ranking.features import Described, Features
from ontoenrich.ranking.logistic import Examples
from ontoenrich.ranking.network import Model
from ontoenrich.shards.memos import recalled
from ontoenrich.suggest.synonyms.comparison import SIGNALS, Comparison, Difference
from ontoenrich.suggest.terms.meaning import NAMES_ENCODED, Meanings, NameIndex

NEAREST_CONCEPTS = 4
EXAMPLE_SYNONYMS, FEWEST_LABELS = 600, 200
# Phrases count as wrong pairs, though some are right: only they show what a mere piece of a name is like.
PHRASE_WEIGHT = 0.3
RIVALS_AVERAGED = 5
LEAST_DISTANCE, SMOOTHING = 0.01, 0.1


class Queries(NamedTuple):
    """Names to find a concept for. `concept` is the one that has the name, or -1.

    Where that name `is_label`, the whole concept is treated as absent; otherwise just the name is.
    """

    words: list[list[str]]
    meanings: Meanings
    concept: Numbers
    is_label: Mask


class Question(NamedTuple):
    """What a query's differences depend on, beside the lexicon."""

    words: tuple[str, ...]
    near: tuple[int, ...]
    own: int
    absent: int


class Pairs:
    """Pair p joins the query `query[p]` to `concept[p]`."""

    def __init__(
        self, queries: Queries, index: NameIndex, comparison: Comparison, usual_distance: float = 0
    ) -> None:
        self.queries, self.index, self.usual_distance = queries, index, usual_distance
        lexicon = index.lexicon
        self._key = np.array(
            [lexicon.by_key.get(" ".join(words), [-1])[0] for words in queries.words], np.intp
        )
        self._name_key = np.array([lexicon.by_key[key][0] for key in lexicon.keys])
        self._absent = np.where(queries.is_label, queries.concept, -1)
        self._owners = lexicon.concept[queries.meanings.nearest]
        visible = self._name_key[queries.meanings.nearest] != self._key[:, None]
        self._near = queries.meanings.similarity * (visible & (self._owners != self._absent[:, None]))
        owners, absents = np.where(self._near > 0, self._owners, -1).tolist(), self._absent.tolist()
        asked = [
            Question(tuple(words), tuple(c for c in dict.fromkeys(near) if c >= 0)[:NEAREST_CONCEPTS], *known)
            for words, near, *known in zip(
                queries.words, owners, queries.concept.tolist(), absents, strict=True
            )
        ]

        def compared(question: Question) -> dict[int, Difference]:
            words, near, own, absent = list(question.words), *question[1:]
            concepts = [c for c in dict.fromkeys([*near, *comparison.edits.reworded(words)]) if c != absent]
            return comparison.differences(words, concepts, own, absent)

        found = recalled(compared, asked, dict[Question, dict[int, Difference]], lambda: lexicon.digest)
        self.differences = [difference for own in found for difference in own.values()]
        self.query = np.repeat(np.arange(len(found)), list(map(len, found)))
        self.concept = np.fromiter(chain.from_iterable(found), np.intp)

    def examples(self) -> Examples:
        columns = {name: np.zeros(len(self.query)) for name in SIGNALS}
        for pair, difference in enumerate(self.differences):
            for name, value in difference.signals.items():
                if value:
                    columns[name][pair] = value
        lexicon, own = self.index.lexicon, self.queries.concept[self.query]
        signals = columns | self.meaning_signals()
        signals["concept's names"] = np.log(
            np.maximum(np.diff(lexicon.starts)[self.concept] - (own == self.concept), 1)
        )
        signals["leaf"] = lexicon.is_leaf[self.concept]
        signals["one word"] = np.array([len(words) == 1 for words in self.queries.words], np.bool_)[
            self.query
        ]
        signals["one word left"] = signals["one word"] * (columns["drops head"] + columns["drops modifier"])
        return Examples(signals, own == self.concept, np.where(own >= 0, 1.0, PHRASE_WEIGHT))

    def meaning_signals(self) -> Features:
        vectors = self.queries.meanings.vectors
        similarity = np.zeros((NAMES_ENCODED, len(self.query)))
        for place in range(NAMES_ENCODED):
            name = self.index.names[self.concept, place]
            similarity[place] = self.index.similarity(vectors, self.query, name).round(3)
            similarity[place] *= self._name_key[name] != self._key[self.query]
        best = similarity.max(axis=0)
        rivals = -np.sort(
            -self._near[self.query] * (self._owners[self.query] != self.concept[:, None]), axis=1
        )
        # Distances as shares of the usual one mean the same for every encoder.
        usual = max(1 - float(np.median(best)), LEAST_DISTANCE) if len(best) else 1.0
        self.usual_distance = usual = self.usual_distance or usual

        def closeness(values: Floats) -> Floats:
            return np.asarray(-np.log((1 - np.minimum(values, 1)) / usual + SMOOTHING))

        return {
            "close": closeness(best),
            "close to label": closeness(similarity[0]),
            "closest": best >= rivals[:, 0],
            "close rival": closeness(rivals[:, 0]),
            "close rivals": closeness(rivals[:, :RIVALS_AVERAGED].mean(axis=1)),
        }


def duplicate_chances(signals: Features) -> Floats:
    """For each pair, the chance that an ontology has the query as a name of the concept, if it has it."""
    if not len(signals["leaf"]):
        return np.zeros(0)
    return np.asarray(Model.shipped("duplicates").probabilities(Described.singly(signals))[:, 0], np.float64)


def likeliest(query: Numbers, concept: Numbers, chances: Floats, queries: int) -> tuple[Numbers, Floats]:
    """For each query, the concept that it most likely names and the chance of that."""
    order = np.argsort(chances, kind="stable")
    best, most = np.full(queries, -1), np.zeros(queries)
    best[query[order]], most[query[order]] = concept[order], chances[order]
    return best, most


def own_names(index: NameIndex) -> Queries:
    """Synonyms, and as many labels of leaves. No name that two concepts share is an example."""
    lexicon = index.lexicon
    leaves = index.likeliest_first(index.names[lexicon.is_leaf, 0].tolist())
    synonyms, labels = (
        [name for name in names if len(lexicon.by_key[lexicon.keys[name]]) == 1][:EXAMPLE_SYNONYMS]
        for names in (index.synonyms, leaves)
    )
    names = synonyms + labels[: max(len(synonyms), FEWEST_LABELS)]
    meanings = index.search([lexicon.texts[name] for name in names])
    words = [lexicon.words[name] for name in names]
    return Queries(words, meanings, lexicon.concept[names], np.arange(len(names)) >= len(synonyms))
