"""Signals from the letters and words of names and definitions."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain

import numpy as np

from ontoenrich.ontology.snapshot import Entity
from ontoenrich.ranking.similarity import BagIndex, Bags, Scores, hashed
from ontoenrich.suggest.encoder.spelling import character_grams
from ontoenrich.suggest.placement.query import Query
from ontoenrich.suggest.placement.wording import Wording, Words

NAMES_READ = 6  # Of each concept.
DEFINITION_WORDS = 50
LONGEST_NAME = 8
SYNONYM_WEIGHT = 0.85
SAME_HEAD = 0.6
PER_NAME, PER_WORD = 0.3, 0.02  # How quickly a later place in a definition lowers a genus.
SHORTEST_PART = 4  # Letters, for a name inside a compound word.
ENDING_LETTERS, BEGINNING_LETTERS = (3, 4, 5, 7, 9), (4, 5, 7, 9)


class LexicalSignals:
    def __init__(self, concepts: list[Entity], wording: Wording) -> None:
        self.wording, self._size = wording, len(concepts)
        language = wording.language
        synonyms = [
            (name.text, number)
            for number, concept in enumerate(concepts)
            for name in concept.names_in(language)[1:NAMES_READ]
        ]
        names = [concept.label(language) for concept in concepts] + [text for text, _ in synonyms]
        owner = np.array([*range(self._size), *(number for _, number in synonyms)])
        words = wording.head_last(names)
        self.label_words = words[: self._size]
        self._named: dict[str, list[tuple[int, float]]] = defaultdict(list)
        for row, (name, concept) in enumerate(zip(words, owner.tolist(), strict=True)):
            self._named[" ".join(name)].append((concept, 1.0 if row < self._size else SYNONYM_WEIGHT))
        self._name_words = set(chain.from_iterable(words))
        self._labels_with: dict[str, set[int]] = defaultdict(set)
        for concept, label in enumerate(self.label_words):
            for word in label:
                self._labels_with[word].add(concept)
        self._spelling = BagIndex(_letters(names), owner, self._size)
        self._ending = BagIndex(hashed(list(map(_endings, words))), owner, self._size)
        self._beginning = BagIndex(hashed(list(map(_beginnings, words))), owner, self._size)
        definitions = self._definition_words([concept.definition(language) for concept in concepts])
        described = [label + wording.content(rest) for label, rest in zip(words, definitions, strict=False)]
        self.descriptions = BagIndex(hashed(described), np.arange(self._size), self._size)

    def scores(self, queries: Sequence[Query]) -> dict[str, Scores]:
        texts = [query.text for query in queries]
        words = self.wording.head_last(texts)
        scores = {
            "spelling": self._spelling.similarity(_letters(texts)),
            "ending": self._ending.similarity(hashed(list(map(_endings, words)))),
            "beginning": self._beginning.similarity(hashed(list(map(_beginnings, words)))),
            "head": self._containment(words, _heads),
            "inside": self._containment(words, _parts),
            "around": self._longer_names(words),
            "described": self.descriptions.similarity(hashed(words)),
        }
        if any(query.definition for query in queries):
            definitions = self._definition_words([query.definition for query in queries])
            content = list(map(self.wording.content, definitions))
            scores["definition words"] = self.descriptions.similarity(hashed(content))
            scores["genus"] = np.zeros((len(queries), self._size), np.float32)
            for row, term, definition in zip(scores["genus"], words, definitions, strict=True):
                self._mark_genus(row, term, definition)
        return scores

    def _definition_words(self, definitions: list[str]) -> list[Words]:
        openings = [text[: DEFINITION_WORDS * 8] for text in definitions]
        return [words[:DEFINITION_WORDS] for words in self.wording.words(openings)]

    def _containment(self, terms: list[Words], parts_of: Callable[[Words], Iterable[str]]) -> Scores:
        """Concepts whose name is a part of the term; the larger the part, the higher."""
        scores = np.zeros((len(terms), self._size), np.float32)
        for row, words in zip(scores, terms, strict=True):
            letters = len(" ".join(words))
            for part in parts_of(words[-LONGEST_NAME:]):
                for concept, weight in self._named.get(part, ()):
                    row[concept] = max(row[concept], weight * (1 + len(part) / letters) / 2)
        return scores

    def _longer_names(self, terms: list[Words]) -> Scores:
        """Concepts whose label holds the whole term: the likely children, if they also share its head."""
        scores = np.zeros((len(terms), self._size), np.float32)
        for row, words in zip(scores, terms, strict=True):
            holders = [self._labels_with.get(word, set()) for word in words] or [set()]
            for concept in set.intersection(*holders):
                label = self.label_words[concept]
                row[concept] = SAME_HEAD * (label[-1] == words[-1]) + (1 - SAME_HEAD) * len(words) / len(
                    label
                )
        return scores

    def _mark_genus(self, row: Scores, term: Words, definition: Words) -> None:
        """Concepts that a definition names; the earlier, the higher."""
        is_known = [
            word in self._name_words or word in term or not self.wording.is_content(word)
            for word in definition
        ]
        is_known.append(False)
        start = found = 0
        while start < len(definition):
            known = is_known.index(False, start) if self.wording.is_content(definition[start]) else start
            for stop in range(min(known, start + LONGEST_NAME), start, -1):
                words = self.wording.reordered(definition[start:stop])
                named = self._named.get(" ".join(words), [])
                if (named or words == term) and self.wording.is_content(words[-1]):
                    for concept, _ in named if words != term else []:
                        row[concept] = max(row[concept], 1 / (1 + PER_NAME * found + PER_WORD * start))
                    start, found = stop - 1, found + (words != term)
                    break
            start += 1


def _letters(texts: Sequence[str]) -> Bags:
    return Bags(*character_grams(texts, 4), len(texts))


def _endings(words: Words) -> list[str]:
    text = " " + " ".join(words)
    letters = [text[-size:] for size in ENDING_LETTERS if size < len(text)]
    return letters + ["#" + " ".join(words[-size:]) for size in (1, 2, 3) if size <= len(words)]


def _beginnings(words: Words) -> list[str]:
    text = " ".join(words) + " "
    letters = [text[:size] for size in BEGINNING_LETTERS if size < len(text)]
    return letters + ["#" + " ".join(words[:size]) for size in (1, 2) if size <= len(words)]


def _heads(words: Words) -> list[str]:
    """The term without its first words or letters, or without one of its modifiers."""
    text = " ".join(words)
    endings = [text[start:] for start in range(len(text) - SHORTEST_PART + 1)]
    return endings + words[-1:] + [" ".join(words[:at] + words[at + 1 :]) for at in range(len(words) - 1)]


def _parts(words: Words) -> list[str]:
    text = " ".join(words)
    runs = [" ".join(words[first:stop]) for stop in range(len(words) + 1) for first in range(stop)]
    return runs + [text[:stop] for stop in range(SHORTEST_PART, len(text))]
