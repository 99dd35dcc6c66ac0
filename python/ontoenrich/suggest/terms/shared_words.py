"""Signals from the words that a phrase shares with the ontology's names.

A phrase that is a name already is scored as if its concept were absent.
"""

import re
from collections import Counter, defaultdict
from itertools import pairwise

import numpy as np

from ontoenrich.corpus.arrays import Floats
from ontoenrich.corpus.matching import term_keys
from ontoenrich.corpus.phrases import Phrases
from ontoenrich.ranking.features import Features
from ontoenrich.suggest.terms.lexicon import Lexicon

ENDING = 4
DEFINITION_LETTERS = 1_000_000  # Of more than this, an even sample is read.
WORD = re.compile(r"\w+")


def wording_signals(phrases: Phrases, lexicon: Lexicon, owners: list[list[int]]) -> Features:
    """`owners` lists, for each phrase, the concepts that it names."""
    own = np.array([len(concepts) for concepts in owners])
    heads = [words[at] for words, at in zip(phrases.words, phrases.head.tolist(), strict=True)]
    longer = phrases.length > 1
    outer = -1 if phrases.grammar.head_first else 0

    def in_names(counts: Counter[str], parts: list[str]) -> Floats:
        return np.asarray(np.log1p(np.maximum([counts.get(part, 0) for part in parts] - own, 0)))

    def in_phrases(parts: list[str]) -> Floats:
        counts = Counter(parts)
        return np.log([counts[part] for part in parts])

    def is_other_name(parts: list[list[str]]) -> Floats:
        found = [lexicon.by_key.get(" ".join(words), ()) if words else () for words in parts]
        return np.array(
            [
                bool(names) and any(lexicon.concept[n] not in mine for n in names)
                for names, mine in zip(found, owners, strict=True)
            ],
            np.float64,
        )

    with_word = lexicon.concepts_with(lexicon.words)
    with_pair = lexicon.concepts_with([_pairs(words) for words in lexicon.words])
    modifiers = [words[outer] for words in phrases.words]
    endings = [head[-ENDING:] for head in heads]
    word_count, pair_count = (defaultdict(int, counts).__getitem__ for counts in (with_word, with_pair))
    rarest = [min(words, key=word_count) for words in phrases.words]
    rarest_pair = [min(_pairs(words), key=pair_count, default="") for words in phrases.words]
    as_head = in_names(lexicon.concepts_with([[head] for head in lexicon.heads]), heads)
    as_modifier = lexicon.concepts_with([[words[outer]] for words in lexicon.words])
    ending = lexicon.concepts_with(
        [[" ".join(words[at:]) for at in range(1, len(words))] for words in lexicon.words]
    )
    opening = lexicon.concepts_with(
        [[" ".join(words[:at]) for at in range(2, len(words))] for words in lexicon.words]
    )
    defining = _in_definitions(phrases, lexicon, owners)
    return {
        "head in names": longer * as_head,
        "word heads names": ~longer * as_head,
        "head in phrases": longer * in_phrases(heads),
        "modifier in names": longer * in_names(as_modifier, modifiers),
        "modifier in phrases": longer * in_phrases(modifiers),
        "ending in names": in_names(lexicon.concepts_with([[h[-ENDING:]] for h in lexicon.heads]), endings),
        "ending in phrases": in_phrases(endings),
        "all words in names": longer * in_names(with_word, rarest),
        "word in names": ~longer * in_names(with_word, rarest),
        "pairs in names": longer * in_names(with_pair, rarest_pair),
        "last in names": np.log1p([ending.get(key, 0) for key in phrases.keys]),
        "first in names": np.log1p([opening.get(key, 0) for key in phrases.keys]),
        "in definitions": longer * np.log1p(defining),
        "word in definitions": ~longer * np.log1p(defining),
        "in a definition": defining > 0,
        "ends in concept": is_other_name([words[1:] for words in phrases.words]),
    }


def _in_definitions(phrases: Phrases, lexicon: Lexicon, owners: list[list[int]]) -> Floats:
    """How many other concepts' definitions use each phrase: an ontology often speaks of what it lacks."""
    texts = [
        (n, c.definition(lexicon.language)) for n, c in enumerate(lexicon.ontology.current) if c.definitions
    ]
    step = sum(len(text) for _, text in texts) // DEFINITION_LETTERS + 1
    definitions = [(concept, WORD.findall(text)) for concept, text in texts[::step]]
    forms = sorted({form for _, words in definitions for form in words})
    key_of = dict(zip(forms, term_keys(forms, lexicon.language), strict=True))
    counts = [0] * len(phrases)
    for concept, words in definitions:
        keys = [key_of[form] for form in words]
        pairs = _pairs(keys)
        triples = map(" ".join, zip(pairs, keys[2:], strict=False))
        for key in phrases.number.keys() & {*keys, *pairs, *triples}:
            phrase = phrases.number[key]
            counts[phrase] += concept not in owners[phrase]
    return np.array(counts, np.float64)


def _pairs(words: list[str]) -> list[str]:
    return list(map(" ".join, pairwise(words)))
