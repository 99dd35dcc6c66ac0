"""When two names are the same term, and where terms occur."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ontoenrich.corpus.arrays import Corpus, Mentions
from ontoenrich.corpus.languages import function_words, word_key
from ontoenrich.corpus.tokens import tokenize


def term_key(text: str, language: str) -> str:
    return term_keys([text], language)[0]


def term_keys(texts: Sequence[str], language: str) -> list[str]:
    tokens = tokenize(texts, language)
    keys = [word_key(form, language) for form in tokens.forms]
    words = [keys[form] for form in tokens.form.tolist()]
    return [" ".join(words[first:stop]) for first, stop in pairwise(tokens.text_first.tolist())]


def find_mentions(corpus: Corpus, names: Sequence[tuple[str, int]], nested: bool = False) -> Mentions:
    number = {key: at for at, key in enumerate(corpus.keys)}
    trie: dict = {}
    for key, (_, term) in zip(term_keys([name for name, _ in names], corpus.language), names, strict=True):
        if key and key not in function_words(corpus.language):
            node = trie
            for word in key.split():
                node = node.setdefault(number.get(word, -1), {})
            node.setdefault(None, term)
    keys, sentence = corpus.key.tolist(), corpus.sentence.tolist()
    found, free = [], 0
    for first in np.flatnonzero(np.isin(corpus.key, list(trie))).tolist():
        node, stop, here = trie, first, []
        while stop < len(keys) and sentence[stop] == sentence[first] and (node := node.get(keys[stop])):
            stop += 1
            if None in node:
                here.insert(0, (first, stop, node[None]))
        if nested:
            found += here
        elif here and first >= free:
            found.append(here[0])
            free = here[0][1]
    return Mentions(*np.array(found, np.int32).reshape(-1, 3).T.copy())
