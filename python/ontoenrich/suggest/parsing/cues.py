"""Where a grammar's cues occur. Most are function words, which the matching of terms passes over."""

import re

import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus.arrays import Held, Mentions
from ontoenrich.corpus.matching import term_keys
from ontoenrich.languages.grammar import Grammar
from ontoenrich.suggest.parsing.symbols import Symbol

# Cues that only steer the grouping, and are no symbols of the parse.
OPEN, CLOSE, QUOTE, POSSESSIVE = "(", ")", '"', "'"
PUNCTUATION = {
    Symbol.COMMA: ",",
    Symbol.DASH: "—–-",
    Symbol.COLON: ":",
    Symbol.BUT: ";",
    Symbol.STOP: ".!",
    Symbol.QUESTION: "?",
    OPEN: "([",
    CLOSE: ")]",
    QUOTE: "\"“”„«»‘'",
}
SEVERAL_TOKENS = re.compile(r"[ ./]|['-]\w")


class Cues:
    """`by_form` holds, for each form of the corpus, the code of its symbol, or 0."""

    def __init__(self, corpus: Held, grammar: Grammar) -> None:
        self._corpus = corpus
        self._codes = {cue: ord(Symbol[name]) for name, cues in grammar.cues.items() for cue in sorted(cues)}
        texts = [cue for cue in self._codes if SEVERAL_TOKENS.search(cue)]
        self._codes |= {mark: ord(symbol) for symbol, marks in PUNCTUATION.items() for mark in marks}
        self.by_form = np.array([self._code(form) for form in corpus.forms], np.uint8)

        number = corpus.key_numbers
        keyed = zip(term_keys(texts, corpus.language), texts, strict=True)
        long = [([number.get(word, -1) for word in key.split()], self._codes[text]) for key, text in keyed]
        self._long = sorted((cue for cue in long if min(cue[0]) >= 0), key=lambda cue: -len(cue[0]))

    def _code(self, form: str) -> int:
        if len(form) > 1 and form.isupper() and form.isalpha():
            return 0  # "WAS", "AS" and "NO" are abbreviations.
        word = form.lower().replace("’", "'")
        return self._codes.get(word, ord(POSSESSIVE) if word.endswith("'s") else 0)

    def long(self) -> Mentions:
        """The cues of several tokens. Of two that overlap, the longer."""
        key, sentence = self._corpus.key, self._corpus.sentence
        opening = np.flatnonzero(np.isin(key, [words[0] for words, _ in self._long]))
        opening_key = key[opening]
        pairs = set((opening_key.astype(np.int64) << 32 | key.take(opening + 1, mode="clip")).tolist())
        taken = np.zeros(len(key), np.bool_)
        found: list[NDArray[np.int64]] = [np.zeros((3, 0), np.int64)]
        for words, code in self._long:
            if words[1:] and words[0] << 32 | words[1] not in pairs:
                continue
            starts = opening[opening_key == words[0]]
            tokens = starts[starts <= len(key) - len(words), None] + np.arange(len(words))
            fits = (key[tokens] == words) & ~taken[tokens] & (sentence[tokens] == sentence[tokens[:, :1]])
            tokens = tokens[fits.all(axis=1)]
            tokens = tokens[np.diff(tokens[:, 0], prepend=-len(words)) >= len(words)]  # "As well as well as"
            taken[tokens] = True
            found.append(np.stack([tokens[:, 0], tokens[:, -1] + 1, np.full(len(tokens), code)]))
        spans = np.concatenate(found, axis=1)
        return Mentions(*spans[:, np.argsort(spans[0])].astype(np.int32))
