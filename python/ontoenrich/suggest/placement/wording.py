"""Names as lists of word keys, in one order for every language: modifiers first, the head last."""

import re
from collections.abc import Sequence

from ontoenrich.corpus.matching import term_keys, word_keys
from ontoenrich.languages import function_words, get_language, in_any_language

Words = list[str]
# A thesaurus's notation before a name ("G.01.2 Europe"), or a qualifier after it ("Mercury (planet)").
DECORATION = re.compile(r"^\w{1,3}(?:\.\d+)+\s+|(?<=\w)\s+\(.*\)$")
SERIAL = re.compile("|".join([r"\d.*|.\d*|[ivx]{2,4}", *sorted(in_any_language("serial_nouns"))]))


class Wording:
    def __init__(self, language: str) -> None:
        self.language = language
        self._head_first = get_language(language).grammar.head_first
        self._function_keys = set(term_keys(sorted(function_words(language)), language))

    def words(self, texts: Sequence[str]) -> list[Words]:
        return [[word for word in keys if word[:1].isalnum()] for keys in word_keys(texts, self.language)]

    def is_content(self, key: str) -> bool:
        return key not in self._function_keys and key[:1].isalnum()

    def content(self, words: Words) -> Words:
        return [word for word in words if word not in self._function_keys]

    def head_last(self, names: Sequence[str]) -> list[Words]:
        """ "Disease of the eye", "eye disease type 2" and "maladie de l'œil" all end in their head."""
        return [self.reordered(words) for words in self.words([DECORATION.sub("", name) for name in names])]

    def reordered(self, words: Words) -> Words:
        if self._head_first:
            return self.content(words)[::-1] or words
        cut = len(words)
        if not self._function_keys.isdisjoint(words):
            cut = next((at for at, word in enumerate(words) if at and word in self._function_keys), cut)
        while cut > 1 and SERIAL.fullmatch(words[cut - 1]):
            cut -= 1
        if cut == len(words):
            return words
        return [word for word in words[cut:] if len(word) == 1 or self.is_content(word)] + words[:cut]
