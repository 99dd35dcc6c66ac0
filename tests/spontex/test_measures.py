from itertools import combinations, permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import spontex_reference as reference
from ontoenrich.methods.spontex import neighbors
from ontoenrich.methods.spontex.equivalence import equivalence_classes
from ontoenrich.methods.spontex.measures import closeness, implication_rate, relationship_level
from ontoenrich.mining.counting import SupportIndex
from ontoenrich.mining.search import mine
from ontoenrich.mining.sequences import Limits
from ontoenrich.model.suggestions import Relation, Term

RAIN, INUNDATION, CAUSE = range(3)
# The paper's Table 3. Each word is an itemset, and each letter an item.
TABLE = {
    "ric": 0.4, "ri c": 0.3, "r ic": 0.3, "r i c": 0.2, "rc i": 0.5, "r c i": 0.3, "i r c": 0.5,
    "c r i": 0.3, "i c r": 0.3, "ic r": 0.3, "i rc": 0.2, "ri": 0.5, "r i": 0.5, "i r": 0.6,
    "rc": 0.5, "r c": 0.6, "c r": 0.5, "r": 1, "i": 0.7, "c": 0.7,
}  # fmt: skip


def table(*itemsets):
    words = ("".join("ric"[item] for item in sorted(np.ravel(itemset))) for itemset in itemsets)
    return np.array([TABLE.get(" ".join(words), 0)])


def test_the_worked_examples_of_the_paper():
    assert closeness(table, RAIN, INUNDATION) == pytest.approx(0.6 / 0.7)
    assert closeness(table, RAIN, CAUSE) == pytest.approx(0.6 / 0.7)
    assert relationship_level(table, RAIN, CAUSE, INUNDATION) == pytest.approx(1)
    assert relationship_level(table, RAIN, INUNDATION, CAUSE) == pytest.approx(0.8)
    assert implication_rate(table, RAIN, CAUSE, INUNDATION) == pytest.approx(1)
    assert implication_rate(table, INUNDATION, CAUSE, RAIN) == pytest.approx(0.5)


@given(reference.databases, st.integers(1, 2), reference.limit, reference.limit)
def test_measures_over_the_tree_and_the_index_follow_the_definitions(database, min_support, gap, window):
    known = reference.frequent(database, min_support, 3, gap, window)

    def freq(pattern):
        return known.get(tuple(tuple(sorted(itemset)) for itemset in pattern), 0)

    sequences, limits = reference.as_sequences(database), Limits.of(gap, window)
    triples = list(permutations(range(6), 3))
    a, b, c = np.array(triples).T
    for lookup in SupportIndex(sequences, min_support, limits), mine(sequences, min_support, 3, limits):
        assert closeness(lookup.support, a, b).tolist() == [
            reference.closeness(freq, *t[:2]) for t in triples
        ]
        levels = [reference.relationship_level(freq, *triple) for triple in triples]
        assert relationship_level(lookup.support, a, b, c).tolist() == levels
        rates = [reference.implication_rate(freq, *triple) for triple in triples]
        assert implication_rate(lookup.support, a, b, c).tolist() == rates


@given(reference.databases)
def test_close_pairs_lists_every_pair_that_meets(database):
    def freq(pattern):
        return reference.support(database, pattern)

    pairs = neighbors.close_pairs(reference.as_sequences(database), 1)
    expected = [(a, b, reference.closeness(freq, a, b), freq([[a, b]])) for a, b in combinations(range(5), 2)]
    found = zip(pairs.first, pairs.second, pairs.closeness, pairs.together, strict=True)
    assert list(found) == [row for row in expected if row[2]]


def test_close_pairs_raises_its_support_to_fit(monkeypatch):
    monkeypatch.setattr(neighbors, "MAX_PAIRS", 20)
    database = [[{0, 1}], [{0, 1}], [set(range(2, 30))]]
    pairs = neighbors.close_pairs(reference.as_sequences(database), 1)
    assert (pairs.min_support, pairs.first.tolist(), pairs.second.tolist()) == (2, [0], [1])


def test_both_kinds_of_equivalence_class():
    triples = [("rain", "cause", end) for end in ("inundation", "landslide", "submersion")]
    triples += [("thaw", "cause", "landslide"), ("rain", "fill", "lake")]
    rules = [Relation(subject=Term(a), label=label, object=Term(b)) for a, label, b in triples]
    assert [
        (c.role, c.anchor.label, c.label, [m.label for m in c.members]) for c in equivalence_classes(rules)
    ] == [
        ("acting", "rain", "cause", ["inundation", "landslide", "submersion"]),
        ("receiving", "landslide", "cause", ["rain", "thaw"]),
    ]
