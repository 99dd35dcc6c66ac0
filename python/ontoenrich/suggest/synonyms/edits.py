"""What changing one word of a name does in this ontology: keep the concept, or give another one.

"kidney failure" and "renal failure" name one concept, so kidney/renal keeps the meaning; "left lung" and
"right lung" name two, so left/right does not.
"""

import functools
from collections import defaultdict
from typing import NamedTuple

from ontoenrich.suggest.terms.lexicon import Lexicon
from ontoenrich.suggest.wordnet import wordnet_for

NOTHING = ""  # The other side of an edit that adds or drops a word.
CROWDED = 40
MOST_REWORDINGS = 6
SENSES_PAIRED = 2

Bag = frozenset[str]


class Precedents(NamedTuple):
    same: int
    different: int


UNPRECEDENTED = Precedents(0, 0)


def share_a_stem(one: str, other: str) -> bool:
    """Whether two words start alike, as "retina" and "retinal", or "embryo" and "embryonic"."""
    if one[:4] != other[:4] or not (one.isalpha() and other.isalpha()):
        return False
    common = next((at for at, (a, b) in enumerate(zip(one, other + " ", strict=False)) if a != b), len(one))
    return common >= 4 and min(len(one), len(other)) - common <= 2 and max(len(one), len(other)) - common <= 4


class Edits:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.bags = [frozenset(lexicon.grammar.content(words)) for words in lexicon.words]
        self._concept: list[int] = lexicon.concept.tolist()
        # A frame is a name's bag of words with one taken out. Hashes stand for frames, to save memory.
        self._frames: defaultdict[str, dict[int, int]] = defaultdict(dict)
        self._fillers: defaultdict[int, list[tuple[str, int]]] = defaultdict(list)
        self._swapped: set[tuple[str, str]] = set()  # Between two names of some concept.
        for name, (bag, concept) in enumerate(zip(self.bags, self._concept, strict=True)):
            first = lexicon.starts[concept]
            for word, frame in _frames_of(bag):
                self._frames[word].setdefault(frame, concept)
                fillers = self._fillers[frame]
                if fillers and fillers[-1][1] >= first:
                    self._swapped.update(
                        (word, other) for other, own in fillers[first - name :] if own >= first
                    )
                fillers.append((word, name))
        self._spelled: defaultdict[str, list[int]] = defaultdict(list)
        for name, words in enumerate(lexicon.words):
            self._spelled["".join(words).partition("(")[0]].append(name)
        self._wordnet = wordnet_for(lexicon.language)
        self._with_sense: defaultdict[int, list[int]] = defaultdict(list)
        for name, key in enumerate(lexicon.keys):
            for sense in self._wordnet.senses.get(key, ())[:SENSES_PAIRED]:
                self._with_sense[sense].append(name)
        self._seen: dict[tuple[str, str], list[tuple[int, int]]] = {}
        self._meanings = functools.cache(self._wordnet.meanings)
        self._keeping: dict[tuple[str, str], bool] = {}
        self._reworded: dict[str, list[int]] = {}

    def precedents(self, one: str, other: str, without: tuple[int, int]) -> Precedents:
        """How many concepts outside `without` have two names that differ just so, and how many pairs do."""
        edit = (one, other) if one < other else (other, one)
        if edit not in self._seen:
            first, second = self._frames.get(one, {}), self._frames.get(other, {})
            if len(first) > len(second):
                first, second = second, first
            self._seen[edit] = [(own, second[frame]) for frame, own in first.items() if frame in second]
        if not self._seen[edit]:
            return UNPRECEDENTED
        same, different = set(), 0
        for a, b in self._seen[edit]:
            if a not in without and b not in without:
                if a == b:
                    same.add(a)
                else:
                    different += 1
        return Precedents(len(same), different)

    def reworded(self, words: list[str]) -> list[int]:
        """The concepts with a name of these letters or words, of this sense, or one harmless edit away."""
        if (key := " ".join(words)) not in self._reworded:
            self._reworded[key] = self._rewordings(words)
        return self._reworded[key]

    def _rewordings(self, words: list[str]) -> list[int]:
        names = [*self._spelled.get("".join(words), ())]
        for sense in self._wordnet.senses.get(" ".join(words), ())[:SENSES_PAIRED]:
            names += self._with_sense.get(sense, ())
        for word, frame in _frames_of(frozenset(self._lexicon.grammar.content(words))):
            fillers = self._fillers.get(frame, ())
            for other, name in fillers if len(fillers) <= CROWDED else ():
                if word == other == NOTHING or (word != other and self._may_keep(word, other)):
                    names.append(name)
        concepts = {self._concept[name] for name in names if self._lexicon.words[name] != words}
        return sorted(concepts)[:MOST_REWORDINGS]

    def _may_keep(self, word: str, other: str) -> bool:
        if (keeps := self._keeping.get((word, other))) is None:
            keeps = self._keeping[word, other] = self._keeps(word, other)
        return keeps

    def _keeps(self, word: str, other: str) -> bool:
        ours = self._meanings(word)
        if share_a_stem(word, other) or (ours and ours[0] in self._meanings(other)):
            return True
        if self._swapped.isdisjoint([(word, other), (other, word)]):
            return False
        same, different = self.precedents(word, other, (-1, -1))
        return 2 * same > different


def _frames_of(bag: Bag) -> list[tuple[str, int]]:
    whole = sum(map(hash, bag))
    return [(NOTHING, whole), *((word, whole - hash(word)) for word in bag)]
