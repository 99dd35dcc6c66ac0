"""How an ontology writes its labels: letter case, singular or plural, and what stands between words."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Literal

from ontoenrich.corpus.matching import word_keys
from ontoenrich.languages import get_language

Case = Literal["lower", "sentence", "title"]
# What stands between the words of a label that is written so.
JOINERS = {
    " ": re.compile(r".+ .+"),
    "": re.compile(r"[^\W_]*[a-z][A-Z][a-z][^\W_]*"),
    "_": re.compile(r"\S+_\S+"),
}


class Style:
    def __init__(self, labels: Sequence[str], language: str, like: "Style | None" = None) -> None:
        """With no labels, it is that of running text, or `like` that of another language's labels."""
        self._language = get_language(language)
        self._minor = self._language.function_words
        labels = [label for label in labels if label]
        written = {
            joiner: sum(bool(form.fullmatch(label)) for label in labels) for joiner, form in JOINERS.items()
        }
        self.joiner = max(written, key=written.__getitem__)
        if self.joiner != " ":
            labels = [re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", label) for label in labels]
        self.case = self._case([label.split() for label in labels])
        if like and not labels:
            self.joiner, self.case = like.joiner, "lower" if like.case == "lower" else "sentence"
        self._plurals: defaultdict[str, Counter[bool]] = defaultdict(Counter)
        for label, keys in zip(labels, word_keys(labels, language), strict=True):
            words = label.lower().split()
            if keys and len(words) == len(keys):
                head = self._language.grammar.head(keys)
                word, key = words[head], keys[head]
                self._plurals[key][word != key and word.endswith(("s", "x")) > key.endswith(("s", "x"))] += 1
        plural = sum(votes[True] for votes in self._plurals.values())
        # Mass nouns stay singular in any thesaurus, so a third of plurals means that count nouns take one.
        self.plural = 3 * plural > len(labels)
        self.allows_plural = 25 * plural > len(labels) or not self._language.plural_in_s

    def wants_plural(self, head: str) -> bool:
        """As the labels with the same head word have it, or else as labels do in general."""
        votes = self._plurals.get(head)
        if votes and votes.total() > 1 and votes[True] != votes[False]:
            return votes[True] > votes[False]
        return self.plural

    def cased(self, text: str) -> str:
        """`text` is written as in running prose. Words with capitals of their own, like "mRNA", keep them."""
        words = text.split(" ")
        for at, word in enumerate(words):
            raised = self.case != "lower" if at == 0 else self.case == "title" and word not in self._minor
            if raised and word.split("-")[0].islower() and word[0].isascii() | (len(word.split("-")[0]) > 1):
                words[at] = word[0].upper() + word[1:]
        return " ".join(words)

    def joined(self, label: str) -> str:
        """As "CraterLake" or "crater_lake", where labels are written so."""
        if self.joiner:
            return label.replace(" ", self.joiner)
        first, *others = re.split(r"[ -]+(?=[^\W_])", label)
        return first + "".join(word[0].upper() + word[1:] for word in others)

    def _case(self, labels: list[list[str]]) -> Case:
        first = [words[0][0].isupper() for words in labels if words and not words[0].isupper()]
        if self._language.capitalises_nouns:  # Nouns have a capital anyway; only a leading adjective tells.
            first = [words[0][0].isupper() for words in labels if len(words) > 1]
        later = [
            word[0].isupper()
            for words in labels
            for word in words[1:]
            if word.isalpha() and not word.isupper() and word not in self._minor
        ]
        if 2 * sum(first) <= len(first):
            return "lower"
        return (
            "title"
            if 3 * sum(later) > 2 * len(later) and not self._language.capitalises_nouns
            else "sentence"
        )
