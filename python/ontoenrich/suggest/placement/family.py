"""What a candidate parent and its children are like, and whether the term is like them."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from ontoenrich.ranking.features import Features
from ontoenrich.ranking.similarity import Numbers, Scores, hashed, paired_products
from ontoenrich.suggest.placement.query import Query
from ontoenrich.suggest.placement.taxonomy import Taxonomy
from ontoenrich.suggest.placement.wording import Words

WORDS_COMPARED = 6
POPULARITY = np.float32(0.12)
TRAITS = np.dtype(
    [
        (name, np.float32)
        for name in [
            "children",
            "leaves",
            "attested",
            "attested_leaves",
            "length",
            "single",
            "capitalised",
            "parents",
            "share_words",
            "share_head",
            "similarity",
        ]
    ]
)


class Families:
    def __init__(
        self, taxonomy: Taxonomy, labels: list[str], words: list[Words], vectors: Scores, mentions: Numbers
    ) -> None:
        self._taxonomy, self._mentions = taxonomy, mentions
        self._words = _table(words)
        self._lengths = np.count_nonzero(self._words, axis=1)
        child, parent = np.repeat(np.arange(taxonomy.size), taxonomy.parent_count), taxonomy.parents.targets
        is_leaf, is_attested = taxonomy.child_count[child] == 0, mentions[child] > 0
        traits = [
            np.ones(len(child)),
            is_leaf,
            is_attested,
            is_leaf & is_attested,
            np.log1p(self._lengths[child]),
            self._lengths[child] == 1,
            _capitalised(labels)[child],
            taxonomy.parent_count[child],
            _shared(self._words[child], self._words[parent]) > 0,
            self._words[child, 0] == self._words[parent, 0],
            paired_products(vectors, child, vectors, parent),
        ]
        self._edge_traits = np.stack(traits, axis=1, dtype=np.float32)
        self._sums = np.zeros((taxonomy.size, len(traits)), np.float32)
        np.add.at(self._sums, parent, self._edge_traits)
        self._popularity = _popularity(self._sums)

    def popularity(self, queries: Sequence[Query]) -> Scores:
        """How readily each concept takes a child, whatever the term."""
        popularity = np.tile(self._popularity, (len(queries), 1))
        for row, query in zip(popularity, queries, strict=True):
            for parent, traits in self._own_edges(query):
                row[parent] = _popularity(self._sums[parent] - traits)[0]
        return popularity

    def features(
        self, queries: Sequence[Query], words: list[Words], similarity: Scores, candidates: Numbers
    ) -> Features:
        """`similarity` is that of each term to each of its candidates."""
        sums = self._sums[candidates]
        for row, query in enumerate(queries):
            for parent, traits in self._own_edges(query):
                sums[row, candidates[row] == parent] -= traits
        total = sums.view(TRAITS)[..., 0]
        mean = (sums / np.maximum(total["children"], 1)[..., None]).view(TRAITS)[..., 0]
        has_children, term_words = total["children"] > 0, _table(words)[:, None]
        length = np.count_nonzero(term_words, axis=2)
        capitalised = _capitalised([query.text for query in queries])[:, None]
        shared = _shared(term_words, self._words[candidates]) / np.maximum(self._lengths[candidates], 1)
        covered = _shared(self._words[candidates], term_words) / np.maximum(length, 1)
        same_head = term_words[..., 0] == self._words[candidates, 0]
        return {
            "children": np.log1p(total["children"]),
            "leaf children": np.log1p(total["leaves"]),
            "attested children": np.log1p(total["attested"]),
            "attested leaf children": np.log1p(total["attested_leaves"]),
            "has children": has_children,
            "share of leaves": mean["leaves"],
            "share attested": mean["attested"],
            "children share its words": mean["share_words"],
            "children share its head": mean["share_head"],
            "children's similarity": mean["similarity"],
            "children's parents": np.log1p(mean["parents"]),
            "unlike them in length": has_children * abs(mean["length"] - np.log1p(length)),
            "unlike them in being one word": has_children * abs(mean["single"] - (length == 1)),
            "unlike them in capitals": has_children * abs(mean["capitalised"] - capitalised),
            "more similar than they": has_children * (similarity - mean["similarity"]),
            "shares no word, as they do": mean["share_words"] * (shared == 0),
            "shares no head, as they do": mean["share_head"] * ~same_head,
            "its words in the term": shared,
            "the term's words in it": covered,
            "holds the term": covered == 1,  # "Spinal cord segment" is no parent of "spinal cord".
            "same head": same_head,
            "depth": np.log1p(self._taxonomy.depth[candidates]),
            "parents": np.log1p(self._taxonomy.parent_count[candidates]),
            "mentions": np.log1p(self._mentions[candidates]),
            "length": np.log1p(self._lengths[candidates]),
            "term's length": np.log1p(length),
            "term's mentions": np.log1p([[len(query.usage.first)] for query in queries]),
            "term is defined": np.array([[bool(query.definition)] for query in queries]),
        }

    def _own_edges(self, query: Query) -> list[tuple[int, Scores]]:
        """What a held-out concept added to each of its parents."""
        if query.held_out is None:
            return []
        starts, targets = self._taxonomy.parents
        edges = range(starts[query.held_out], starts[query.held_out + 1])
        return [(targets[edge], self._edge_traits[edge]) for edge in edges]


def _popularity(sums: Scores) -> Scores:
    total = sums.view(TRAITS).ravel()
    popularity: Scores = POPULARITY * (np.log1p(total["children"]) + np.log1p(total["attested"]))
    return popularity


def _table(names: list[Words]) -> Numbers:
    """A row of word hashes for each name, the head first, then zeros."""
    bags = hashed([words[::-1][:WORDS_COMPARED] for words in names])
    table = np.zeros((len(names), WORDS_COMPARED), np.int64)
    table[bags.bag, np.arange(len(bags.bag)) - np.searchsorted(bags.bag, bags.bag)] = bags.feature + 1
    return table


def _shared(words: Numbers, others: Numbers) -> Numbers:
    """How many of the others' words are among the words."""
    is_among = reduce(np.logical_or, (words[..., at, None] == others for at in range(WORDS_COMPARED)))
    count: Numbers = (is_among & (others > 0)).sum(axis=-1)
    return count


def _capitalised(labels: list[str]) -> Scores:
    return np.array([any(word[0].isupper() for word in label.split()[1:]) for label in labels], np.float32)
