"""Signals from WordNet about a phrase. Without WordNet they are all 0."""

import functools
import math
from collections import Counter, defaultdict
from itertools import chain

import numpy as np

from ontoenrich.corpus.arrays import Numbers
from ontoenrich.corpus.phrases import Phrases
from ontoenrich.ranking.features import Features
from ontoenrich.suggest.terms.lexicon import Lexicon
from ontoenrich.suggest.wordnet import CATEGORIES, WordNet, wordnet_for

SMOOTHING = 0.02  # Added to the share of a category.
UNSEEN_SIBLINGS = 3
USUAL_DEPTH, SHALLOW = 8, 5  # Synsets at and above a sense.
SENSES_RELATED = 2
ABSTRACT = [
    CATEGORIES.index(name) for name in ("top", "attribute", "cognition", "quantity", "relation", "time")
]


def wordnet_signals(phrases: Phrases, lexicon: Lexicon, concept: Numbers) -> Features:
    """`concept` is the one that a phrase names, or -1. It is left out of that phrase's signals."""
    wordnet = wordnet_for(lexicon.language)

    def category(head: str) -> int:
        return wordnet.categories[senses[0]] if (senses := wordnet.senses.get(head)) else -1

    @functools.cache
    def depth(sense: int) -> int:
        return 1 + min(map(depth, wordnet.hypernyms[sense]), default=0)

    senses = [wordnet.senses.get(key, ()) for key in phrases.keys]
    count, single = np.array(list(map(len, senses))), phrases.length == 1
    heads = [category(words[at]) for words, at in zip(phrases.words, phrases.head.tolist(), strict=True)]
    of_labels = Counter(category(lexicon.heads[label]) for label in lexicon.starts[:-1])
    typical = {
        kind: np.log((of_labels[kind] / len(lexicon) + SMOOTHING) / (times / len(heads) + SMOOTHING))
        for kind, times in Counter(heads).items()
    }
    depths = np.array([depth(own[0]) if own else USUAL_DEPTH for own in senses])
    return {
        "in WordNet": ~single & (count > 0),
        "word in WordNet": single & (count > 0),
        "word's senses": single * np.log(np.maximum(count, 1)),
        "WordNet instance": np.array([bool(own) and own[0] in wordnet.instances for own in senses], np.bool_),
        "category of names": np.array([typical[kind] for kind in heads]),
        "WordNet depth": np.log(depths / USUAL_DEPTH),
        "abstract word": single & ((depths <= SHALLOW) | np.isin(heads, ABSTRACT)),
        **_relatives(wordnet, senses, lexicon, concept.tolist()),
    }


def _relatives(wordnet: WordNet, senses: list[tuple[int, ...]], lexicon: Lexicon, own: list[int]) -> Features:
    """An ontology that has "barley" and "oat" wants "rye"."""
    named: defaultdict[int, set[int]] = defaultdict(set)
    below: defaultdict[int, set[int]] = defaultdict(set)
    for key, concept in zip(lexicon.keys, lexicon.concept.tolist(), strict=True):
        for sense in wordnet.senses.get(key, ())[:1]:
            named[sense].add(concept)
            for hypernym in wordnet.hypernyms[sense]:
                below[hypernym].add(concept)
    hyponyms = Counter(chain.from_iterable(wordnet.hypernyms))

    def others(concepts: set[int], phrase: int) -> int:
        return len(concepts) - (own[phrase] in concepts)

    same, parent, siblings = np.zeros((3, len(senses)))
    for phrase, its in enumerate(senses):
        if its:
            above = [hypernym for sense in its[:SENSES_RELATED] for hypernym in wordnet.hypernyms[sense]]
            shares = (others(below[one], phrase) / (hyponyms[one] + UNSEEN_SIBLINGS) for one in above)
            same[phrase] = others(named[its[0]], phrase) > 0
            parent[phrase] = any(others(named[one], phrase) for one in above)
            siblings[phrase] = math.sqrt(max(shares, default=0))
    return {
        "WordNet sense in names": same,
        "WordNet parent in names": parent,
        "WordNet siblings in names": siblings,
    }
