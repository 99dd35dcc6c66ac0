"""How an ontology writes its labels: letter case, and singular or plural."""

from collections import Counter, defaultdict
from typing import Literal

from ontoenrich.languages import function_words
from ontoenrich.suggest.terms.lexicon import Lexicon

Case = Literal["lower", "sentence", "title"]


class Style:
    def __init__(self, lexicon: Lexicon) -> None:
        self._minor = function_words(lexicon.language)
        labels = [name for name in lexicon.starts[:-1] if lexicon.texts[name]]
        self.case = self._case([lexicon.texts[name].split() for name in labels], lexicon.language)
        self._plurals: defaultdict[str, Counter[bool]] = defaultdict(Counter)
        for name in labels:
            words = lexicon.texts[name].lower().split()
            if len(words) == len(lexicon.words[name]):
                word, key = words[lexicon.grammar.head(lexicon.words[name])], lexicon.heads[name]
                self._plurals[key][word != key and word.endswith(("s", "x")) > key.endswith(("s", "x"))] += 1
        plural = sum(votes[True] for votes in self._plurals.values())
        # Mass nouns stay singular in any thesaurus, so a third of plurals means that count nouns take one.
        self.plural = 3 * plural > len(labels)
        self.allows_plural = (
            25 * plural > len(labels) or lexicon.language == "de"
        )  # Its plurals are not counted.

    def wants_plural(self, head: str) -> bool:
        """As the labels with the same head word have it, or else as labels do in general."""
        votes = self._plurals.get(head, Counter())
        return (
            votes[True] > votes[False] if votes.total() > 1 and votes[True] != votes[False] else self.plural
        )

    def cased(self, text: str) -> str:
        """`text` is written as in running prose. Words with capitals of their own, like "mRNA", keep them."""
        words = text.split(" ")
        for at, word in enumerate(words):
            raised = self.case != "lower" if at == 0 else self.case == "title" and word not in self._minor
            if raised and word.split("-")[0].islower() and word[0].isascii() | (len(word.split("-")[0]) > 1):
                words[at] = word[0].upper() + word[1:]
        return " ".join(words)

    def _case(self, labels: list[list[str]], language: str) -> Case:
        first = [words[0][0].isupper() for words in labels if words and not words[0].isupper()]
        if language == "de":  # Nouns have a capital anyway; only a leading adjective tells.
            first = [words[0][0].isupper() for words in labels if len(words) > 1]
        later = [
            word[0].isupper()
            for words in labels
            for word in words[1:]
            if word.isalpha() and not word.isupper() and word not in self._minor
        ]
        if 2 * sum(first) <= len(first):
            return "lower"
        return "title" if language != "de" and 3 * sum(later) > 2 * len(later) else "sentence"
