"""The English and German models of the Hanover Tagger, for our own decoder."""

import gzip
import pickle
from functools import cache
from importlib.resources import files

import numpy as np

from ontoenrich.garbage import collector_paused
from ontoenrich.languages.tags import Odds, Tag, TagModel

EMPTY, START, END = 0, 1, 2
UNSEEN_TRANSITION = -18.0


class HanoverModel:
    """Its lexicon gives the log probability of a lower-case word in each state."""

    @collector_paused()
    def __init__(self, name: str, tags: dict[Tag, str]) -> None:
        parts = pickle.loads(gzip.decompress(files("HanTa").joinpath(f"morphmodel_{name}.pgz").read_bytes()))
        self._numbers, self._names, self._stems, self._lexicon = parts[0], parts[1], parts[7], parts[15]
        self._variants = parts[8]
        trigrams, priors, cases = parts[9:12]
        tag_of = {state: tag for tag, states in tags.items() for state in states.split()}
        self.capital: Odds = {self._names[n]: odds.get(True, -12.0) for n, odds in cases.items()}

        index = {EMPTY: 0, START: 0, END: 0} | {number: at for at, number in enumerate(priors, 1)}
        transition = np.full((len(priors) + 1,) * 3, UNSEEN_TRANSITION, np.float32)
        columns = cache(lambda following: np.array([index[number] for number in following]))
        for (first, second), following in trigrams.items():
            if first in index and second in index:
                transition[index[first], index[second], columns(tuple(following))] = [*following.values()]
        prior = {"EDGE": 0.0} | {self._names[number]: odds for number, odds in priors.items()}
        self.tag_model = TagModel({state: tag_of.get(state, Tag.OTHER) for state in prior}, prior, transition)

    def odds(self, word: str) -> Odds:
        """Empty for a word that it saw less than three times."""
        return {self._names[number]: odds for number, odds in self._lexicon.get(word, ())}

    def likeliest(self, word: str) -> str:
        entries = self._lexicon.get(word)
        return self._names[entries[0][0]] if entries else ""

    def variants(self, kind: str) -> dict[str, str]:
        """Irregular stems, each with its regular one."""
        return dict(self._variants[self._numbers[kind]])

    def stems(self, kind: str) -> dict[str, float]:
        """All the stems of a kind that it saw, however seldom."""
        return dict(self._stems[self._numbers[kind]])
