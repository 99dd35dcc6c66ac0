"""Signals from the words in which a phrase and a concept's name differ."""

import functools
import math
import re
from collections import Counter, defaultdict
from difflib import SequenceMatcher
from itertools import chain
from typing import NamedTuple

import numpy as np

from ontoenrich.corpus.appositions import spelled_out
from ontoenrich.languages import in_any_language
from ontoenrich.suggest.synonyms.edits import CROWDED, NOTHING, Bag, Edits, share_a_stem
from ontoenrich.suggest.terms.lexicon import Lexicon
from ontoenrich.suggest.wordnet import wordnet_for

CONTRASTING_PREFIXES = in_any_language("contrasting_prefixes")  # Languages borrow each other's.
NUMBERING = re.compile(r"\d+[\w']?|[ivx]+|\w|\(.+\)")  # Also "3'" and "(S)".
LOOSE = "broad", "narrow", "related"
STEM = 5
SENSES_COMPARED = 3
LONGEST_SHORT_FORM = 5
LOOSE_PENALTY = 0.2
RESPELLED = 0.85  # The least share of letters that two spellings of a word have in common.
SIGNALS = [
    "a parent's word",
    "abbreviates",
    "adds head",
    "adds modifier",
    "children hold it",
    "derived head",
    "derived modifier",
    "drops head",
    "drops modifier",
    "drops qualifier",
    "first part of a compound",
    "longer compound",
    "most children hold it",
    "no word shared",
    "numbering",
    "only name that holds it",
    "opposite prefix",
    "other head",
    "other names hold it",
    "overlap",
    "rare word added",
    "rare word dropped",
    "rare word shared",
    "rare words swapped",
    "renumbered",
    "reordered",
    "respaced",
    "respelled",
    "same ending",
    "shorter compound",
    "siblings hold it",
    "swap changes",
    "swap keeps",
    "swap keeps mostly",
    "swaps head",
    "swaps modifier",
    "through a loose synonym",
    "through a synonym",
    "word is optional",
    "word matters",
    "words changed",
    "WordNet synonym",
    "WordNet synonym of any name",
    "WordNet swap",
    "WordNet category changes",
    "WordNet tells apart",
]
ENDING = 5  # Letters.


class Difference(NamedTuple):
    """How a phrase differs from the name numbered `name`. `signals` leaves out most SIGNALS that are 0."""

    name: int
    added: list[str]
    dropped: list[str]
    signals: dict[str, float | bool]


class Comparison:
    def __init__(self, lexicon: Lexicon, edits: Edits) -> None:
        self.lexicon, self.edits, self._wordnet = lexicon, edits, wordnet_for(lexicon.language)
        self._holders: defaultdict[str, set[int]] = defaultdict(set)
        for concept, bag in zip(lexicon.concept.tolist(), edits.bags, strict=True):
            for word in bag:
                self._holders[word].add(concept)
        # These do not refer to `self`, so that all is freed as soon as it is done with.
        number, concepts, senses = lexicon.number, lexicon.ontology.current, self._wordnet.senses
        self._stems = stems = functools.cache(lambda name: {word[:STEM] for word in edits.bags[name]})
        self._parents = parents = functools.cache(
            lambda concept: [number[iri] for iri in concepts[concept].parents if iri in number]
        )
        self._above = functools.cache(
            lambda concept: {stem for at in parents(concept) for stem in stems(lexicon.starts[at])}
        )
        self._senses = functools.cache(lambda *words: senses.get(" ".join(words), ()))
        self._categories = functools.cache(
            lambda word: {self._wordnet.categories[sense] for sense in self._senses(word)[:SENSES_COMPARED]}
        )
        self._head = functools.cache(lambda *words: words[lexicon.grammar.head(words)])
        self._content_length = functools.cache(lambda *words: len(lexicon.grammar.content(words)))
        self._rarities: list[float] = (
            1 - np.log1p(np.arange(len(lexicon) + 1)) / math.log1p(len(lexicon))
        ).tolist()

    def differences(
        self, words: list[str], concepts: list[int], own: int, absent: int = -1
    ) -> dict[int, Difference]:
        """Against each concept's most similar name. What the concept `own` says of these words is ignored."""
        lexicon = self.lexicon
        bag = frozenset(lexicon.grammar.content(words))
        stems = {word[:STEM] for word in bag}
        holders = sorted((self._holders.get(word, set()) for word in bag), key=len)
        holding = set.intersection(*holders) - {own} if holders else set()

        def likeness(name: int) -> float:
            theirs = self._stems(name)
            shared = len(stems & theirs)
            overlap = shared and shared / (len(stems) + len(theirs) - shared)
            return overlap - LOOSE_PENALTY * (lexicon.kinds[name] in LOOSE)

        # With "viral infectious disease" and its like as children, a concept is "infectious disease".
        families = Counter(
            chain.from_iterable(map(self._parents, holding if len(holding) <= CROWDED else ()))
        )
        above = [parent for parent, count in families.most_common(1) if count > 1 and parent != absent]
        found, senses = {}, set(self._senses(*words)[:SENSES_COMPARED])
        for concept in dict.fromkeys(concepts + above):
            if names := [name for name in lexicon.names(concept) if lexicon.words[name] != words]:
                name = max(names, key=likeness) if len(names) > 1 else names[0]
                found[concept] = difference = self._compare(words, bag, name, (concept, own))
                signals = difference.signals
                signals["other names hold it"] = math.log1p(len(holding) - (concept in holding))
                signals["only name that holds it"] = not difference.added and holding <= {concept}
                if (children := families.get(concept, 0)) > 1:
                    signals["children hold it"] = children / len(holding)
                    signals["most children hold it"] = children / lexicon.child_count[concept]
                if concept in holding:
                    signals["siblings hold it"] = any(families[up] > 1 for up in self._parents(concept))
                if senses:
                    theirs = (self._senses(*lexicon.words[other])[:SENSES_COMPARED] for other in names)
                    signals["WordNet synonym of any name"] = not senses.isdisjoint(
                        chain.from_iterable(theirs)
                    )
                signals["through a synonym"] = name != lexicon.starts[concept]
                signals["through a loose synonym"] = lexicon.kinds[name] in LOOSE
        return found

    def _compare(self, words: list[str], bag: Bag, name: int, concepts: tuple[int, int]) -> Difference:
        lexicon = self.lexicon
        theirs, their_bag = lexicon.words[name], self.edits.bags[name]
        if "".join(words) == "".join(theirs):
            return Difference(name, [], [], {"respaced": 1, "overlap": 1})
        added, dropped, derived = _unshared(bag, their_bag)
        signals = {
            self._kind(words, name, added, dropped, bool(derived)): 1.0,
            "overlap": 1 - (len(added) + len(dropped)) / (len(bag) + len(their_bag) or 1),
            "words changed": min(max(len(added), len(dropped), 1) - 1, 3),
            "numbering": any(map(NUMBERING.fullmatch, added + dropped)),
        }
        ours, its = self._senses(*words), self._senses(*theirs)
        if ours and its:
            signals["WordNet synonym"] = shared = _shared_sense(ours, its)
            signals["WordNet tells apart"] = not shared
        heads = self._categories(self._head(*words)), self._categories(lexicon.heads[name])
        signals["WordNet category changes"] = all(heads) and heads[0].isdisjoint(heads[1])
        if len(added) == len(dropped) == 1 < len(bag):
            signals["WordNet swap"] = _shared_sense(*map(self._wordnet.meanings, added + dropped))
        if len(added) < len(bag):
            signals["rare word added"] = self._rarity(added, concepts[1])
            signals["rare word dropped"] = self._rarity(dropped, concepts[0])
            signals["rare word shared"] = self._rarity([w for w in bag if w not in added], concepts[1])
            # Two rare words are seldom names of one thing: "Norrie disease", "Norum disease".
            signals["rare words swapped"] = signals["rare word added"] * signals["rare word dropped"]
        if 0 < len(added) <= 2 <= len(dropped):
            # "H-R diagram", "C3 deficiency"
            short, long = "".join(w for w in words if w in added), [w for w in theirs if w in dropped]
            is_short = len(short) <= LONGEST_SHORT_FORM
            signals["abbreviates"] = is_short and spelled_out(short, long) == len(long)
        if bool(added) != bool(dropped):
            signals["a parent's word"] = {word[:STEM] for word in added + dropped} <= self._above(concepts[0])
        if len(added) <= 1 and len(dropped) <= 1 and (added or dropped or derived):
            one, other = ("".join(added), "".join(dropped)) if added or dropped else derived
            signals |= self._edit_signals(one, other, concepts)
        return Difference(name, added, dropped, signals)

    def _kind(self, words: list[str], name: int, added: list[str], dropped: list[str], derived: bool) -> str:
        theirs, head, their_head = self.lexicon.words[name], self._head(*words), self.lexicon.heads[name]
        if added and dropped:
            if len(added) == self._content_length(*words):
                return "no word shared"
            return "swaps head" if head in added else "swaps modifier"
        if added:
            return "adds head" if head in added else "adds modifier"
        if dropped:
            if theirs[: len(words) + 1] == [*words, "("]:
                return "drops qualifier"
            return "drops head" if their_head in dropped else "drops modifier"
        if head == their_head:
            return "derived modifier" if derived else "reordered"
        return "derived head" if share_a_stem(head, their_head) else "other head"

    def _rarity(self, words: list[str], without: int) -> float:
        """From 0 for no word, or one that every concept has, to 1 for a word that no other concept has."""
        fewest = len(self._rarities) - 1
        for word in words:
            concepts = self._holders[word]
            if (others := len(concepts) - (without in concepts)) < fewest:
                fewest = others
        return self._rarities[fewest]

    def _edit_signals(self, one: str, other: str, without: tuple[int, int]) -> dict[str, float]:
        same, different = self.edits.precedents(one, other, without)
        if NOTHING in (one, other):
            return {"word is optional": same / (same + different + 1), "word matters": math.log1p(different)}
        opposed = not _unprefixed(one).isdisjoint(_unprefixed(other))
        signals = {
            "swap keeps": math.log1p(same),
            "swap keeps mostly": same / (same + different + 0.5),
            "swap changes": math.log1p(different),
            "opposite prefix": opposed,
            # "Type 2" is not "type 3", though it is "type II".
            "renumbered": one.isdigit() == other.isdigit() and all(map(NUMBERING.fullmatch, (one, other))),
        }
        if min(len(one), len(other)) > 3 and not opposed:
            alike = one[0] == other[0] and abs(len(one) - len(other)) <= 2
            signals["respelled"] = alike and _is_respelled(one, other)
            signals["longer compound"] = one.endswith(other)
            signals["shorter compound"] = other.endswith(one)
            signals["same ending"] = one[-ENDING:] == other[-ENDING:]
            signals["first part of a compound"] = other.startswith(one) or one.startswith(other)
        return signals


def _is_respelled(one: str, other: str) -> bool:
    letters = SequenceMatcher(None, one, other)
    return letters.quick_ratio() >= RESPELLED and letters.ratio() >= RESPELLED


def _shared_sense(ours: tuple[int, ...], theirs: tuple[int, ...]) -> float:
    """1 for the commonest sense of both, and less for rarer ones."""
    return max(
        (2 / (2 + at + theirs.index(sense)) for at, sense in enumerate(ours) if sense in theirs), default=0
    )


def _unshared(ours: Bag, theirs: Bag) -> tuple[list[str], list[str], tuple[str, ...]]:
    """The words that only one name has, those of the other, and any pair that shares a stem."""
    added, dropped = sorted(ours - theirs), sorted(theirs - ours)
    derived: tuple[str, ...] = ()
    for word in added[:]:
        for other in dropped:
            if word[0] == other[0] and share_a_stem(word, other):
                added.remove(word)
                dropped.remove(other)
                derived = word, other
                break
    return added, dropped, derived


@functools.lru_cache(1 << 15)
def _unprefixed(word: str) -> set[str]:
    rests = {word[size:] for size in range(1, 7) if word[:size] in CONTRASTING_PREFIXES}
    return {rest for rest in rests | {word} if len(rest) > 3}
