"""The sentences in which a pattern occurs."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from ontoenrich.corpus.evidence import quote
from ontoenrich.methods.spontex.items import Items
from ontoenrich.mining.sequences import Integers, Limits
from ontoenrich.model.suggestions import Evidence

SENTENCES_WEIGHED = 20

Itemset = Sequence[int]


class Witnesses:
    def __init__(self, items: Items, limits: Limits) -> None:
        self._corpus, self._mentions = items.corpus, items.mentions
        self._of_item = items.mentions.by_term(len(items.terms))
        self._sentences = [items.corpus.sentence[items.mentions.first[own]] for own in self._of_item]
        self._reach = min(limits.gap, limits.window - 1)

    def units(self, item: int) -> set[int]:
        return set(self._corpus.sentence_unit[self._sentences[item]].tolist())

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
        unit, matches = self._corpus.sentence_unit, []
        for pattern in patterns:
            earlier, later = map(self._holding, pattern)
            at = np.searchsorted(earlier, later)
            earlier, later = earlier[at[at > 0] - 1], later[at > 0]
            fits = (unit[earlier] == unit[later]) & (later - earlier <= self._reach)
            if fits.any():
                nearest = np.flatnonzero(fits)[(later - earlier)[fits].argmin()]
                matches.append(
                    (later[nearest] - earlier[nearest], (earlier[nearest], later[nearest]), pattern)
                )
        _, sentences, itemsets = min(matches, default=(0, (), ()))
        return [
            self._corpus.evidence(sentence, self._marks(sentence, itemset))
            for sentence, itemset in zip(sentences, itemsets, strict=True)
        ]

    def _holding(self, itemset: Itemset) -> Integers:
        """The sentences with all these items, in order, some of them twice."""

        def also_in(few: Integers, many: Integers) -> Integers:
            return few.compress(many.take(many.searchsorted(few), mode="clip") == few)

        return reduce(also_in, sorted((self._sentences[item] for item in itemset), key=len))

    def _marks(self, sentence: int, itemset: Itemset) -> list[tuple[int, int]]:
        found = (self._of_item[item][self._sentences[item].searchsorted(sentence)] for item in itemset)
        return [(int(self._mentions.first[mention]), int(self._mentions.stop[mention])) for mention in found]
