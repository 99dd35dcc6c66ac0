"""Signals from WordNet about a phrase. Without WordNet they are all 0."""

from collections import Counter

import numpy as np

from ontoenrich.corpus.phrases import Phrases
from ontoenrich.ranking.features import Features
from ontoenrich.suggest.terms.lexicon import Lexicon
from ontoenrich.suggest.wordnet import wordnet_for

SMOOTHING = 0.02  # Added to the share of a category.


def wordnet_signals(phrases: Phrases, lexicon: Lexicon) -> Features:
    wordnet = wordnet_for(lexicon.language)

    def category(head: str) -> int:
        return wordnet.categories[senses[0]] if (senses := wordnet.senses.get(head)) else -1

    senses = [wordnet.senses.get(key, ()) for key in phrases.keys]
    count, single = np.array(list(map(len, senses))), phrases.length == 1
    heads = [category(words[at]) for words, at in zip(phrases.words, phrases.head.tolist(), strict=True)]
    of_labels = Counter(category(lexicon.heads[label]) for label in lexicon.starts[:-1])
    typical = {
        kind: np.log((of_labels[kind] / len(lexicon) + SMOOTHING) / (times / len(heads) + SMOOTHING))
        for kind, times in Counter(heads).items()
    }
    return {
        "in WordNet": ~single & (count > 0),
        "word in WordNet": single & (count > 0),
        "word's senses": single * np.log(np.maximum(count, 1)),
        "WordNet instance": np.array([bool(own) and own[0] in wordnet.instances for own in senses], np.bool_),
        "category of names": np.array([typical[kind] for kind in heads]),
    }
