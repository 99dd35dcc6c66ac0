"""The places that a term may take: under a concept, under another new term, or atop a new branch."""

from collections.abc import Sequence

import numpy as np

from ontoenrich.ontology.snapshot import Entity, Name
from ontoenrich.ranking.features import Described, Features, in_blocks
from ontoenrich.ranking.similarity import Numbers, Scores, hashed, highest
from ontoenrich.suggest.placement.features import NEARNESS, Describer
from ontoenrich.suggest.placement.lexical import LexicalSignals
from ontoenrich.suggest.placement.query import Query
from ontoenrich.suggest.placement.senses import Senses
from ontoenrich.suggest.placement.usage import stated
from ontoenrich.suggest.placement.wholes import is_thing_for_abstraction
from ontoenrich.suggest.placement.wording import Words

NEW_OPTIONS = 6
CONCEPTS, TERMS = slice(-NEW_OPTIONS - 1), slice(-NEW_OPTIONS - 1, -1)  # Their slots.
MOST_NEW_PARENTS = 3000  # Of a longer list, the shortest terms.
TERMS_AT_ONCE = 256
# The signals that compare a term with a concept and with a new term alike, and how each nominates the latter.
SHARED = {
    "meaning": 0.6,
    "spelling": 0.0,
    "ending": 0.2,
    "head": 2.0,
    "inside": 0.3,
    "around": -1.0,
    "genus": 1.0,
    "stated kind": 1.5,
    "listed together": 0.0,
    "WordNet kind": 1.0,
    "WordNet head": 0.0,
    "WordNet synonym": 0.0,
    "WordNet narrower": -0.5,
    "WordNet kin": 0.2,
}
CONTESTED = "meaning", "head", "stated kind", "genus", "WordNet kind", "WordNet kin"
# What the ranker of concepts hands on: the shared signals, and something of each concept's family.
OF_FAMILY = (
    "meaning: best child",
    "head: best parent",
    "listed together: best child",
    "WordNet kind: best child",
    "WordNet kin: mean child",
    "children",
    "depth",
    "children share its head",
)
HANDED_ON = [*(f"{signal}: own" for signal in SHARED), *OF_FAMILY, *NEARNESS]
RANKED = "ranker's odds", "ranker's score"
TERMHOOD_POWER = np.float32(0.25)  # How much a doubtful term loses as a parent.


def _traits(words: Sequence[Words], mentions: Sequence[int] | Numbers, senses: Senses) -> Features:
    """What is compared of terms or labels, a row for each."""
    return {
        "head": hashed([own[-1:] or [""] for own in words]).feature,
        "length": np.log1p([len(own) for own in words]),
        "mentions": np.log1p(mentions),
        "in WordNet": senses.is_whole,
        "specificity": senses.specificity,
        "categories": senses.categories,
    }


class Options:
    """A term's slots are those of its `shortlist`, then NEW_OPTIONS new terms, and last the new branch.

    New terms are numbered after the concepts, and the branch after them. `termhood` is each term's chance
    to be accepted, and 0 for one that can be no parent.
    """

    def __init__(
        self, describer: Describer, queries: Sequence[Query], shortlist: Described, termhood: Scores
    ) -> None:
        self._describer, self._queries, self._shortlist = describer, queries, shortlist
        self._termhood, self._size = termhood, describer.taxonomy.size
        wording, texts = describer.lexical.wording, [query.text for query in queries]
        self.words, self.vectors = wording.head_last(texts), describer.meaning.vectors(texts)
        self.senses = Senses(describer.lookup, texts, self.words)
        self._terms = _traits(self.words, [len(query.usage.first) for query in queries], self.senses)
        concepts = _traits(describer.lexical.label_words, describer.mentions, describer.senses)
        self._all = {name: np.concatenate([concepts[name], own]) for name, own in self._terms.items()}
        self.field: Scores = self.senses.categories @ describer.senses.categories.mean(axis=0)
        possible = sorted(np.flatnonzero(termhood).tolist(), key=lambda term: len(self.words[term]))
        self._parents = np.array(sorted(possible[:MOST_NEW_PARENTS]) or [0], np.intp)
        labels = [texts[term] for term in self._parents]
        self._column = {label: column for column, label in enumerate(labels)}
        entities = [Entity(label, [Name(label, wording.language, "label")]) for label in labels]
        self._lexical = LexicalSignals(entities, wording)
        self._parent_senses = Senses(describer.lookup, labels, self._lexical.label_words)

    def described(self) -> Described:
        return in_blocks(self._block, len(self._queries), TERMS_AT_ONCE)

    def _new(self, rows: slice) -> tuple[Numbers, Features]:
        """The likeliest parents among the terms, or -1, and the shared signals for each."""
        queries = self._queries[rows]
        scores = self._lexical.scores(queries) | self._parent_senses.scores(self.senses, rows)
        scores["meaning"] = self.vectors[rows] @ self.vectors[self._parents].T
        for name, said in (("stated kind", "new_kinds"), ("listed together", "listed_with_new")):
            counts = [getattr(query.usage, said).items() for query in queries]
            known = [{self._column[k]: n for k, n in own if k in self._column} for own in counts]
            scores[name] = stated(known, len(self._parents))
        scores.setdefault("genus", np.zeros_like(scores["meaning"]))
        support = sum(np.float32(weight) * scores[name] for name, weight in SHARED.items())
        support = support * self._termhood[self._parents] ** TERMHOOD_POWER
        support[(scores["head"] == 1) | (np.arange(len(self.words))[rows, None] == self._parents)] = 0
        columns = highest(support, NEW_OPTIONS)
        signals = {name: np.take_along_axis(scores[name], columns, 1) for name in SHARED}
        return np.where(columns < 0, -1, self._parents[columns]), signals

    def _block(self, rows: slice) -> Described:
        concepts, ranked = self._shortlist.candidates[rows], self._shortlist.named(rows)
        terms, signals = self._new(rows)
        branch = np.full((len(terms), 1), self._size + len(self.words))
        candidates = np.hstack([concepts, np.where(terms < 0, -1, terms + self._size), branch])
        used, slot = candidates >= 0, np.arange(candidates.shape[1])[None]
        is_concept, is_branch = slot < concepts.shape[1], slot == slot.max()

        def slots(of_concepts: Scores | float, of_terms: Scores | float) -> Scores:
            parts = np.broadcast_to(of_concepts, concepts.shape), np.broadcast_to(of_terms, terms.shape)
            return np.asarray(np.hstack([*parts, 0 * branch]) * used, np.float32)

        features: Features = {name: slots(ranked[f"{name}: own"], signals[name]) for name in SHARED}
        features |= {name: slots(ranked[name], 0) for name in (*OF_FAMILY, *RANKED)}
        features |= self._compared(rows, candidates[:, :-1])
        features |= self._rivals(features, is_concept, slots(0, self._termhood[terms]))
        chances = 1 / (1 + np.exp(-self._shortlist.named()[RANKED[0]]))
        alike = concepts[:, None, :, None] == self._shortlist.candidates[terms][:, :, None, :]
        features |= {
            "new term": ~is_concept & ~is_branch,
            "new branch": is_branch,
            "ranker's first": slot == 0,
            "share of the ontology": slots(self._describer.taxonomy.shares[concepts], 0),
            "same parents": slots(0, np.einsum("tnab,ta,tnb->tn", alike, chances[rows], chances[terms])),
            **{name: ranked[name][:, :1] for name in NEARNESS},
            "ranker's best odds": ranked[RANKED[0]][:, :1],
            "ranker's best score": ranked[RANKED[1]][:, :1],
            "term's category in the ontology": self.field[rows, None],
            "term's head in WordNet": self.senses.is_known[rows, None],
            "term is an instance": self.senses.is_instance[rows, None],
            **{name: np.array([[value]]) for name, value in self._describer.traits.items()},
        }
        return Described.of(candidates, features)

    def _compared(self, rows: slice, parents: Numbers) -> Features:
        term = {name: values[rows, None] for name, values in self._terms.items()}
        parent = {name: values[parents] for name, values in self._all.items()}
        of_parent = {
            "same head": term["head"] == parent["head"],
            "same category": (term["categories"] * parent["categories"]).sum(axis=2),
            "thing for an abstraction": is_thing_for_abstraction(term["categories"], parent["categories"]),
            "parent's length": parent["length"],
            "parent's mentions": parent["mentions"],
            "parent in WordNet": parent["in WordNet"],
            "parent's specificity": parent["specificity"],
        }
        return {name: np.pad(values, ((0, 0), (0, 1))) for name, values in of_parent.items()} | {
            "term's length": term["length"],
            "term's mentions": term["mentions"],
            "term in WordNet": term["in WordNet"],
            "term's specificity": term["specificity"],
        }

    @staticmethod
    def _rivals(features: Features, is_concept: Numbers, termhood: Scores) -> Features:
        """How the strongest concept and the strongest new term do, and how far each option is behind."""
        rivals: Features = {}
        for name in CONTESTED:
            of_concepts = (features[name] * is_concept).max(axis=1, keepdims=True)
            of_terms = (features[name] * termhood).max(axis=1, keepdims=True)
            rivals[f"{name}: best concept"], rivals[f"{name}: best new term"] = of_concepts, of_terms
            rivals[f"{name}: is the best"] = (features[name] >= features[name].max(axis=1, keepdims=True)) & (
                features[name] > 0
            )
        return rivals
