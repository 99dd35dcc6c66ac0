"""German adjectives in a label take the strong nominative ending, which depends on the noun's gender."""

import re

import numpy as np

from ontoenrich.corpus.arrays import Corpus, Tag

ENDINGS = "er", "e", "es"  # Masculine, feminine, neuter.
# What the word before a singular noun says for each gender.
VOTES = {
    "das": (0, 0, 3),
    "ins": (0, 0, 3),
    "den": (2, 0, 0),
    "einen": (3, 0, 0),
    "die": (0, 2, 0),
    "eine": (0, 3, 0),
    "einer": (0, 3, 0),
    "zur": (0, 3, 0),
    "der": (1, 1, -2),
    **dict.fromkeys(("dem", "des", "ein", "einem", "eines", "im", "am", "zum", "vom", "beim"), (1, -2, 1)),
}
SUFFIXES = (
    re.compile(r"(ismus|ling|or|er|ant|ist)$"),
    re.compile(r"(ung|heit|keit|schaft|ion|tät|ik|ur|enz|anz|e)$"),
    re.compile(r"(chen|lein|um|ment|en|nis)$"),
)


class Genders:
    def __init__(self, corpus: Corpus) -> None:
        self._number = {form: number for number, form in enumerate(corpus.forms)}
        says = np.array([VOTES.get(form.lower(), (0, 0, 0)) for form in corpus.forms])
        articles = np.flatnonzero(np.abs(says).sum(axis=1)[corpus.form[:-2]])
        nouns = articles + 1 + (corpus.tag[articles + 1] == Tag.ADJECTIVE.value)
        self._votes = np.zeros((len(corpus.forms), len(ENDINGS)), np.int64)
        np.add.at(self._votes, corpus.form[nouns], says[corpus.form[articles]])

    def nominative(self, adjective: str, noun: str | None) -> str:
        """The adjective before this singular noun or, with None, before a plural."""
        stem = re.sub(r"e[mnrs]?$", "", adjective)
        if stem == adjective or (adjective[0].isupper() and adjective.endswith("er")):  # "Wiener Börse"
            return adjective
        if noun is None:
            return stem + "e"
        votes = 2 * self._votes[self._number[noun]] if noun in self._number else np.zeros(len(ENDINGS))
        votes = votes + [suffix.search(noun) is not None for suffix in SUFFIXES]
        return stem + ENDINGS[int(votes.argmax())]
