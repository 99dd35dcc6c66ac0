"""The sentences in which a pattern occurs."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from ontoenrich.corpus.evidence import quote
from ontoenrich.methods.spontex.items import Items
from ontoenrich.mining.sequences import Integers
from ontoenrich.model.suggestions import Evidence

SENTENCES_WEIGHED = 20

Itemset = Sequence[int]


class Witnesses:
    def __init__(self, items: Items, reach: int) -> None:
        """A pattern's two sentences are at most `reach` apart."""
        self._corpus, self._mentions, self._unit = items.corpus, items.mentions, items.unit
        self._of_item = items.mentions.by_term(len(items.terms))
        self._sentences = [items.corpus.sentence[items.mentions.first[own]] for own in self._of_item]
        self._reach = reach

    def documents_of(self, *itemset: int) -> set[int]:
        """Those with a sentence that has all these items."""
        return set(self._corpus.sentence_document[self._holding(itemset)].tolist())

    def documents_of_pair(self, a: int, b: int) -> int:
        """Like support, it counts the commonest order."""
        return max(len(self.documents_of(a, b)), self._documents_in_turn(([a], [b]), ([b], [a])))

    def documents_of_rule(self, acting: int, label: int, receiving: int) -> int:
        return self._documents_in_turn(([acting, label], [receiving]), ([acting], [label, receiving]))

    def of_pair(self, a: int, b: int) -> list[Evidence]:
        """A sentence with both items, or else the nearest two with one each."""
        return self._together([a, b], 1)[:1] or self._in_turn(([a], [b]), ([b], [a]))

    def of_rule(self, acting: int, label: int, receiving: int) -> list[Evidence]:
        """Sentences with all three items, if any, then two that count toward the implication rate."""
        whole = self._together([acting, label, receiving], SENTENCES_WEIGHED)[:2]
        counted = self._in_turn(([acting, label], [receiving]), ([acting], [label, receiving]))
        shown = {(passage.document, passage.start) for passage in whole}
        return whole + [passage for passage in counted if (passage.document, passage.start) not in shown]

    def _together(self, itemset: Itemset, weighed: int) -> list[Evidence]:
        sentences = self._holding(itemset)[:weighed].tolist()
        return quote(self._corpus, {sentence: self._marks(sentence, itemset) for sentence in sentences})

    def _in_turn(self, *patterns: tuple[Itemset, Itemset]) -> list[Evidence]:
        """The two sentences, nearest to each other, that match one of these patterns."""
        matches = []
        for pattern in patterns:
            earlier, later = self._matches(pattern)
            if len(earlier):
                at = (later - earlier).argmin()
                matches.append((later[at] - earlier[at], (earlier[at], later[at]), pattern))
        _, sentences, itemsets = min(matches, default=(0, (), ()))
        return [
            self._corpus.evidence(sentence, self._marks(sentence, itemset))
            for sentence, itemset in zip(sentences, itemsets, strict=True)
        ]

    def _documents_in_turn(self, *patterns: tuple[Itemset, Itemset]) -> int:
        if not self._reach:
            return 0
        document = self._corpus.sentence_document
        return max(len(set(document[self._matches(pattern)[0]].tolist())) for pattern in patterns)

    def _matches(self, pattern: tuple[Itemset, Itemset]) -> tuple[Integers, Integers]:
        earlier, later = map(self._holding, pattern)
        at = np.searchsorted(earlier, later)
        earlier, later = earlier[at[at > 0] - 1], later[at > 0]
        fits = (self._unit[earlier] == self._unit[later]) & (later - earlier <= self._reach)
        return earlier[fits], later[fits]

    def _holding(self, itemset: Itemset) -> Integers:
        """The sentences with all these items, in order, some of them twice."""

        def also_in(few: Integers, many: Integers) -> Integers:
            return few.compress(many.take(many.searchsorted(few), mode="clip") == few)

        return reduce(also_in, sorted((self._sentences[item] for item in itemset), key=len))

    def _marks(self, sentence: int, itemset: Itemset) -> list[tuple[int, int]]:
        found = (self._of_item[item][self._sentences[item].searchsorted(sentence)] for item in itemset)
        return [(int(self._mentions.first[mention]), int(self._mentions.stop[mention])) for mention in found]
