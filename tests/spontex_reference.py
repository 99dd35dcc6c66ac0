"""SPONTEX's definitions, written plainly. A database is a list of sequences, each a list of sets."""

from itertools import combinations

import numpy as np
from hypothesis import strategies as st

from ontoenrich.mining.sequences import Sequences

databases = st.lists(
    st.lists(st.frozensets(st.integers(0, 4), max_size=3), max_size=4), min_size=1, max_size=6
)
limit = st.none() | st.integers(1, 3)


def as_sequences(database):
    itemsets = [(unit, itemset) for unit, sequence in enumerate(database) for itemset in sequence]
    cells = [(item, time, unit) for time, (unit, itemset) in enumerate(itemsets) for item in itemset]
    return Sequences.of(*np.array(cells, int).reshape(-1, 3).T)


def contains(sequence, pattern, gap=None, window=None):
    return any(
        all(set(itemset) <= set(sequence[place]) for itemset, place in zip(pattern, places, strict=True))
        and (not gap or all(np.diff(places) <= gap))
        and (not window or places[-1] - places[0] < window)
        for places in combinations(range(len(sequence)), len(pattern))
    )


def support(database, pattern, gap=None, window=None):
    return sum(contains(sequence, pattern, gap, window) for sequence in database)


def frequent(database, min_support, max_length=None, gap=None, window=None):
    items = sorted({item for sequence in database for itemset in sequence for item in itemset})
    found, waiting = {}, [((item,),) for item in items]
    while waiting:
        pattern = waiting.pop()
        if (count := support(database, pattern, gap, window)) >= min_support:
            found[pattern] = count
            if sum(map(len, pattern)) != max_length:
                waiting += [(*pattern, (item,)) for item in items]
                waiting += [(*pattern[:-1], (*pattern[-1], item)) for item in items if item > pattern[-1][-1]]
    return found


def maximal(patterns):
    kept = {}
    for pattern in sorted(patterns, key=lambda pattern: -sum(map(len, pattern))):
        if not any(contains(longer, pattern) for longer in kept):
            kept[pattern] = patterns[pattern]
    return kept


def ratio(freq, part, whole):
    return freq(part) / freq(whole) if freq(whole) else 0


def closeness(freq, c, i):
    orders = [[i, c]], [[i], [c]], [[c], [i]]
    return max(ratio(freq, order, [[alone]]) for order in orders for alone in (c, i))


def relationship_level(freq, c, i, j):
    return max(
        ratio(freq, [[i, j, c]], [[j, c]]),
        ratio(freq, [[c], [i, j]], [[c], [j]]),
        ratio(freq, [[c, i], [j]], [[c], [j]]),
        ratio(freq, [[j], [i, c]], [[j], [c]]),
        ratio(freq, [[j, i], [c]], [[j], [c]]),
    )


def implication_rate(freq, c, i, j):
    return max(ratio(freq, [[c], [i, j]], [[c], [j]]), ratio(freq, [[c, i], [j]], [[c], [j]]))
