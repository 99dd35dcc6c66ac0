"""German adjectives in a label take the strong nominative ending, which depends on the noun's gender."""

import re

import numpy as np

from ontoenrich.languages.base import Attested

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


def nominative(adjective: str, noun: str | None, corpus: Attested) -> str:
    """The adjective before this singular noun or, with None, before a plural."""
    stem = re.sub(r"e[mnrs]?$", "", adjective)
    if stem == adjective or (adjective[0].isupper() and adjective.endswith("er")):  # "Wiener Börse"
        return adjective
    if noun is None:
        return stem + "e"
    votes = np.array([suffix.search(noun) is not None for suffix in SUFFIXES], np.int64)
    for article, times in corpus.function_words_before(noun).items():
        votes += 2 * times * np.array(VOTES.get(article, 0))
    return stem + ENDINGS[int(votes.argmax())]
