"""Algorithms 1 and 2 on clauses, where grammar says which item is the label. Rules rank against chance."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ontoenrich.corpus.arrays import Corpus, Mentions, Tag
from ontoenrich.corpus.evidence import quote
from ontoenrich.corpus.sets import distinct
from ontoenrich.methods.spontex.clauses import ADJACENT, ClauseItems, clause_items
from ontoenrich.methods.spontex.measures import Rates, closeness, relationship_level
from ontoenrich.methods.spontex.neighbors import Pairs
from ontoenrich.methods.spontex.rules import NeighborSets, PairSet, Rule, directed
from ontoenrich.methods.spontex.statements import Statement, loose_statements
from ontoenrich.mining.counting import SupportIndex
from ontoenrich.mining.sequences import Integers
from ontoenrich.model.suggestions import Relation, Term
from ontoenrich.ranking.features import Features
from ontoenrich.ranking.logistic import Logistic, probability

WEIGHTS = "spontex_rules"
PAPER_CLOSENESS, PAPER_IMPLICATION = 0.4, 0.5
DOCUMENT_SHARE, PASSAGE_SHARE = 0.003, 0.00005  # The minimum support.
STRENGTH_MERIT = 10.0  # Of a sentence to quote, beside its readability.


@dataclass(frozen=True)
class Thresholds:
    min_support: int
    min_closeness: float
    min_implication: float = PAPER_IMPLICATION

    @classmethod
    def for_documents(cls, documents: int) -> "Thresholds":
        return cls(max(2 if documents < 100 else 3, math.ceil(DOCUMENT_SHARE * documents)), PAPER_CLOSENESS)

    @classmethod
    def for_passages(cls, passages: int) -> "Thresholds":
        """Among many passages, two common items meet in a small share of theirs, however they belong."""
        return cls(math.ceil(PASSAGE_SHARE * passages), round(min(PAPER_CLOSENESS, 0.5 / passages**0.5), 4))


def weaker_rules(
    corpus: Corpus, terms: Sequence[Term], termhood: Sequence[float], mentions: Mentions, limit: int = 1000
) -> list[Relation]:
    """The rules that word order alone gives, best first. `terms` has the concepts first."""
    items = clause_items(corpus, terms, termhood, mentions, loose_statements(corpus, mentions))
    finder = RuleFinder(items, Thresholds.for_passages(items.units))
    return [finder.relation(rule) for rule in finder.ranked(finder.rules(PairSet()))[:limit]]


def surprise(seen: Rates | Integers, expected: Rates) -> Rates:
    """The log-likelihood ratio of a count against a Poisson chance; 0 if it is no more than expected."""
    excess = np.maximum(seen, expected)
    return np.asarray(excess * np.log(excess / expected) - excess + expected)


class RuleFinder:
    def __init__(self, items: ClauseItems, thresholds: Thresholds) -> None:
        self._items, self._thresholds = items, thresholds
        self._support = SupportIndex(items.sequences, thresholds.min_support, ADJACENT).support
        self._sentences = len(items.unit)
        cells = items.mentions.term.astype(np.int64) << 32 | items.corpus.sentence[items.mentions.first]
        self._share = np.bincount(distinct(cells) >> 32) / self._sentences

    def rules(self, barred: PairSet) -> list[Rule]:
        """No triple but a stated one has an implication rate, so only those are measured."""
        acting, label, receiving = np.array([*self._items.stated], np.int32).reshape(-1, 3).T
        concept, other = np.concatenate([acting, receiving]), np.concatenate([receiving, acting])
        label = np.tile(label, 2)
        kept = (concept < self._items.concepts) & (concept != other) & ~barred.holds(concept, other)
        for neighbor in label, other:
            kept &= closeness(self._support, concept, neighbor) >= self._thresholds.min_closeness
        concept, label, other = concept[kept], label[kept], other[kept]
        level = relationship_level(self._support, concept, label, other)
        found = directed(self._support, concept, label, other, level, self._thresholds.min_implication)
        return sorted(set(found))

    def ranked(self, rules: list[Rule]) -> list[Rule]:
        """The best rule for each pair of terms, with its confidence as its score."""
        if not rules:
            return []
        chances = probability(Logistic.shipped(WEIGHTS).log_odds(self.features(rules))).round(3).tolist()
        best: dict[frozenset[int], Rule] = {}
        for chance, rule in sorted(zip(chances, rules, strict=True), key=lambda pair: -pair[0]):
            best.setdefault(frozenset((rule.acting, rule.receiving)), rule._replace(score=chance))
        return list(best.values())

    def features(self, rules: list[Rule]) -> Features:
        acting, label, receiving = np.array([rule[:3] for rule in rules]).T
        groups = [self._items.stated[rule[:3]] for rule in rules]
        weight = np.array([self._weight(group) for group in groups])
        pair_chance = self._sentences * self._share[acting] * self._share[receiving]
        return {
            "rule_surprise": np.log1p(
                surprise(weight, np.minimum(pair_chance * self._share[label], weight / 2))
            ),
            "pair_surprise": np.log1p(surprise(self._support([acting, receiving]), pair_chance)),
            "plainest_statement": np.array([max(one.strength for one in group) for group in groups]),
            "termhood": np.minimum(self._items.termhood[acting], self._items.termhood[receiving]),
            "partial_ends": np.array([min(map(self._partial_ends, group)) for group in groups]),
            "relational_label": np.array([group[0].relational for group in groups], float),
        }

    def relation(self, rule: Rule) -> Relation:
        items, corpus = self._items, self._items.corpus
        acting, label, receiving = (items.terms[item] for item in rule[:3])
        group = {one.sentence: one for one in items.stated[rule[:3]]}
        lift = len(group) / (self._sentences * self._share[list(rule[:3])].prod())
        return Relation(
            subject=acting,
            label=label.label,
            object=receiving,
            language=corpus.language,
            confidence=rule.score,
            reason=f"in this order in {len(group)} sentence{'s' * (len(group) > 1)}, "
            f"{float(f'{lift:.2g}'):,.10g} times what chance gives",
            documents=len(set(corpus.sentence_document[list(group)].tolist())),
            evidence=quote(
                corpus,
                {sentence: one.marks for sentence, one in group.items()},
                {sentence: STRENGTH_MERIT * one.strength for sentence, one in group.items()},
            ),
            measures=rule.measures() | {"lift": round(float(lift), 2)},
        )

    def neighbor_sets(self, pairs: Pairs, rules: list[Rule], most: int, barred: PairSet) -> NeighborSets:
        """Of a concept's close items, the `most` terms that beat chance furthest, and those of its rules."""
        pair = np.tile(np.arange(len(pairs.first)), 2)
        concept, item = (
            np.concatenate([pairs.first, pairs.second]),
            np.concatenate([pairs.second, pairs.first]),
        )
        close = (concept < self._items.concepts) & (pairs.closeness[pair] >= self._thresholds.min_closeness)
        close &= ~barred.holds(concept, item)
        pair, concept, item = pair[close], concept[close], item[close]
        merit = surprise(pairs.support[pair], self._sentences * self._share[concept] * self._share[item])
        merit[(item >= len(self._items.termhood)) | (pairs.support[pair] < 2)] = 0
        order = np.lexsort((item, -merit, concept))
        pair, concept, item, merit = pair[order], concept[order], item[order], merit[order]
        rank = np.arange(len(order)) - np.searchsorted(concept, concept)
        in_rules = PairSet([pair for rule in rules for pair in combinations(rule[:3], 2)])
        kept = ((rank < most) & (merit > 0)) | in_rules.holds(concept, item)
        return NeighborSets(concept[kept], item[kept], pairs.closeness[pair[kept]], pairs.support[pair[kept]])

    def _partial_ends(self, statement: Statement) -> int:
        """How many are one word after a noun or a name, and so stand for more: "(Wolfram) syndrome"."""
        corpus = self._items.corpus
        opening = corpus.sentence_start[statement.sentence]
        words = [first for first, stop in statement.marks[::2] if stop - first == 1 and first > opening]
        return sum(bool(corpus.tag[word - 1] <= Tag.PROPER) for word in words)

    def _weight(self, group: list[Statement]) -> float:
        """A passage counts once, by its plainest statement, and so does a sentence that is repeated."""
        corpus, plainest = self._items.corpus, sorted(group, key=lambda one: one.strength)
        by_passage = {self._items.unit[one.sentence]: one for one in plainest}.values()
        words = (
            corpus.form[slice(*corpus.sentence_start[one.sentence : one.sentence + 2])] for one in by_passage
        )
        return sum(
            {text.tobytes(): one.strength for text, one in zip(words, by_passage, strict=True)}.values()
        )
