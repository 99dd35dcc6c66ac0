"""Algorithms 1 and 2, and the one-role check, on numbered items. Concepts have the lowest numbers."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontoenrich.methods.spontex.measures import Rates, Support, implication_rate, relationship_level
from ontoenrich.methods.spontex.neighbors import Pairs
from ontoenrich.mining.sequences import Integers, changes, spread
from ontoenrich.model.progress import progress

TRIPLES_AT_ONCE = 1 << 16
DOUBT = 3  # Documents added to a rate's denominator for ranking, so that 30 of 32 comes before 3 of 3.


@dataclass
class NeighborSets:
    """One row for each neighbor, by concept and then closest first."""

    concept: Integers
    item: Integers
    closeness: Rates
    support: Integers


class Rule(NamedTuple):
    """`support` is that of the pattern which gave the implication rate."""

    acting: int
    label: int
    receiving: int
    level: float
    rate: float
    support: int
    score: float

    def measures(self) -> dict[str, int | float]:
        return {"relationship_level": round(self.level, 4), "implication_rate": round(self.rate, 4)}


@dataclass
class PairSet:
    """Unordered pairs of items, for testing many at once."""

    pairs: Collection[tuple[int, int]] = ()

    def __post_init__(self) -> None:
        self._keys = np.array([*sorted(min(pair) << 32 | max(pair) for pair in self.pairs), 2**62], np.int64)

    def holds(self, a: Integers, b: Integers) -> NDArray[np.bool_]:
        keys = np.minimum(a, b).astype(np.int64) << 32 | np.maximum(a, b)
        return np.asarray(self._keys[np.searchsorted(self._keys, keys)] == keys)


def neighbor_sets(
    pairs: Pairs, concepts: int, min_closeness: float, most: int, linked: PairSet, barred: PairSet
) -> NeighborSets:
    """The `most` closest items of each concept, and besides them the close ones that it is `linked` to."""
    close = np.flatnonzero((pairs.closeness >= min_closeness) & (pairs.first < concepts))
    close = close[~barred.holds(pairs.first[close], pairs.second[close])]
    mutual = close[pairs.second[close] < concepts]
    pair = np.concatenate([close, mutual])
    concept = np.concatenate([pairs.first[close], pairs.second[mutual]])
    item = np.concatenate([pairs.second[close], pairs.first[mutual]])
    order = np.lexsort((item, -pairs.together[pair], -pairs.support[pair], -pairs.closeness[pair], concept))
    rank = np.arange(len(order)) - np.searchsorted(concept[order], concept[order])
    kept = order[(rank < most) | linked.holds(concept[order], item[order])]
    return NeighborSets(concept[kept], item[kept], pairs.closeness[pair[kept]], pairs.support[pair[kept]])


def labelled_rules(
    sets: NeighborSets, support: Support, label_merit: Rates, min_implication: float, barred: PairSet
) -> list[Rule]:
    """For each concept and two of its neighbors, the better role and direction. Best first.

    Of two items with the same relationship level, the one with more `label_merit` is the label.
    """
    later = np.searchsorted(sets.concept, sets.concept, side="right") - np.arange(len(sets.concept)) - 1
    cuts = np.flatnonzero(changes(np.cumsum(later) // TRIPLES_AT_ONCE))
    rules: set[Rule] = set()
    for done, rows in enumerate(np.split(np.arange(len(later)), cuts[1:])):
        progress("Finding rules", done, len(cuts))
        one, two = np.repeat(rows, later[rows]), spread(rows + 1, later[rows])
        allowed = ~barred.holds(sets.item[one], sets.item[two])
        one, two = one[allowed], two[allowed]
        j, k = np.minimum(sets.item[one], sets.item[two]), np.maximum(sets.item[one], sets.item[two])
        rules.update(_best_readings(support, sets.concept[one], j, k, label_merit, min_implication))
    return sorted(rules, key=lambda rule: (-rule.score, -rule.level, rule))


def _best_readings(
    support: Support, concept: Integers, j: Integers, k: Integers, merit: Rates, min_implication: float
) -> Iterator[Rule]:
    of_j, of_k = relationship_level(support, concept, j, k), relationship_level(support, concept, k, j)
    j_labels = (of_j > of_k) | ((of_j == of_k) & (merit[j] > merit[k]))
    level = np.maximum(of_j, of_k)
    label, other = np.where(j_labels, j, k), np.where(j_labels, k, j)
    return directed(support, concept, label, other, level, min_implication)


def directed(
    support: Support,
    concept: Integers,
    label: Integers,
    other: Integers,
    level: Rates,
    min_implication: float,
) -> Iterator[Rule]:
    """Each triple in the direction that has the higher implication rate, if that is high enough."""
    hopeful = (level > 0) & (level >= min_implication)  # No implication rate is above the level.
    label, other = label[hopeful], other[hopeful]
    low, high = np.minimum(concept[hopeful], other), np.maximum(concept[hopeful], other)
    forward, backward = (
        implication_rate(support, low, label, high),
        implication_rate(support, high, label, low),
    )
    before, after = support([low], [high]), support([high], [low])
    turned = (backward > forward) | ((backward == forward) & (after > before))
    rate, whole = np.where(turned, backward, forward), np.where(turned, after, before)
    count = np.rint(rate * whole).astype(np.int64)
    acting, receiving = np.where(turned, high, low), np.where(turned, low, high)
    columns = acting, label, receiving, level[hopeful], rate, count, count / (whole + DOUBT)
    kept = (rate > 0) & (rate >= min_implication)
    return map(Rule, *(column[kept].tolist() for column in columns))


def with_one_role(rules: Iterable[Rule], terms: Iterable[int], labels: Iterable[int]) -> Iterator[Rule]:
    """An item is a term or a label, never both. Its role in the ontology, else in its best rule, holds."""
    is_label = dict.fromkeys(labels, True) | dict.fromkeys(terms, False)
    for rule in rules:
        roles = {rule.acting: False, rule.label: True, rule.receiving: False}
        if all(is_label.get(item, role) == role for item, role in roles.items()):
            is_label |= roles
            yield rule
