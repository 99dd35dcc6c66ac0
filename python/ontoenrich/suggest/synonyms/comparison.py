"""Signals from the words in which a phrase and a name differ."""

import math
import re
from difflib import SequenceMatcher

import numpy as np

from ontoenrich.corpus.arrays import Corpus, Tag
from ontoenrich.suggest.synonyms.edits import NOTHING, Bag, Edits, share_a_stem
from ontoenrich.suggest.terms.lexicon import Lexicon

# Prefixes that turn a word into its opposite or its sibling, in the languages that borrow from Latin and Greek.
CONTRAST = re.compile(
    r"^(non|un|in|im|ir|dis|de|dé|anti|a|hyper|hypo|micro|macro|mikro|makro|inter|intra|extra|endo|exo|ecto|"
    r"pre|pré|post|sub|super|supra|infra|ex|uni|bi|mono|poly|over|under|über|unter|up|down|ein|aus|homo|hetero)"
)
NUMBERING = re.compile(r"\d+\w?|[ivx]+|\w")


class Comparison:
    def __init__(self, lexicon: Lexicon, edits: Edits, corpus: Corpus) -> None:
        self.lexicon, self.edits = lexicon, edits
        self._contrasted = _coordinated_words(corpus)

    def closest_name(self, words: list[str], concept: int) -> int | None:
        """The concept's name with the most words in common, the phrase itself apart."""
        lexicon, bags = self.lexicon, self.edits.bags
        names = [name for name in lexicon.names(concept) if lexicon.words[name] != words]
        if len(names) < 2:
            return names[0] if names else None
        stems = {word[:5] for word in lexicon.grammar.content(words)}

        def likeness(name: int) -> float:
            theirs = {word[:5] for word in bags[name]}
            return len(stems & theirs) / (len(stems | theirs) or 1)

        return max(names, key=likeness)

    def signals(self, words: list[str], name: int, own_concept: int) -> dict[str, float]:
        """Only those that are not zero."""
        lexicon, grammar = self.lexicon, self.lexicon.grammar
        theirs = lexicon.words[name]
        bag, their_bag = frozenset(grammar.content(words)), self.edits.bags[name]
        added, dropped, derived = _differences(bag, their_bag)
        head, their_head = words[grammar.head(words)], lexicon.heads[name]
        if "".join(words) == "".join(theirs):
            return {"respaced": 1.0, "overlap": 1.0}
        found = {"overlap": 1 - (len(added) + len(dropped)) / (len(bag) + len(their_bag) or 1)}
        if not added and not dropped:
            same_head = head == their_head or share_a_stem(head, their_head)
            found["other head" if not same_head else "derived" if derived else "reordered"] = 1.0
            found["derived word"] = float(len(bag) == 1)
        elif not dropped:
            found["adds head" if head in added else "adds modifier"] = 1.0
        elif not added:
            qualifier = "(" in theirs and theirs[: theirs.index("(")] == words
            found[
                "drops qualifier"
                if qualifier
                else "drops head"
                if their_head in dropped
                else "drops modifier"
            ] = 1.0
        elif len(added) == len(bag):
            found["no word shared"] = 1.0
        else:
            found["swaps head" if head in added else "swaps modifier"] = 1.0
        found["words changed"] = min(max(len(added), len(dropped), 1) - 1, 3)
        found["numbering"] = float(any(NUMBERING.fullmatch(word) for word in added + dropped))
        if (
            len(added) <= 1
            and len(dropped) <= 1
            and (edit := (added, dropped) if added or dropped else derived)
        ):
            one, other = (side[0] if side else NOTHING for side in edit)
            found |= self._edit_signals(one, other, (int(lexicon.concept[name]), own_concept))
        return found

    def _edit_signals(self, one: str, other: str, without: tuple[int, int]) -> dict[str, float]:
        same, different = self.edits.precedents(one, other, without)
        if NOTHING in (one, other):
            return {"word is optional": same / (same + different + 1), "word matters": math.log1p(different)}
        opposed = _unprefixed(one) & _unprefixed(other)
        found = {
            "swap keeps": math.log1p(same),
            "swap keeps mostly": same / (same + different + 0.5),
            "swap changes": math.log1p(different),
            "opposite prefix": float(bool(opposed)),
            "listed together": float((one, other) in self._contrasted or (other, one) in self._contrasted),
        }
        if not opposed and one[0] == other[0] and abs(len(one) - len(other)) <= 2 and len(one) > 3:
            found["respelled"] = float(SequenceMatcher(None, one, other).ratio() >= 0.85)
        if min(len(one), len(other)) > 3 and not opposed:
            found["longer compound"] = float(one.endswith(other))
            found["shorter compound"] = float(other.endswith(one))
        return found


def _differences(ours: Bag, theirs: Bag) -> tuple[list[str], list[str], tuple[list[str], list[str]] | None]:
    """The words only we have, those only they have, and a pair set aside because it shares a stem."""
    added, dropped, derived = sorted(ours - theirs), sorted(theirs - ours), None
    for word in added[:]:
        if twin := next((other for other in dropped if share_a_stem(word, other)), None):
            added.remove(word)
            dropped.remove(twin)
            derived = [word], [twin]
    return added, dropped, derived


def _unprefixed(word: str) -> set[str]:
    rests = {word[size:] for size in range(1, 7) if CONTRAST.fullmatch(word[:size])}
    return {rest for rest in rests | {word} if len(rest) > 3}


def _coordinated_words(corpus: Corpus) -> set[tuple[str, str]]:
    """Authors write "dorsal and ventral", but not "kidney and renal"."""
    at = np.flatnonzero(corpus.tag[1:-1] == Tag.CONJUNCTION.value) + 1
    at = at[(corpus.tag[at - 1] <= Tag.ADJECTIVE.value) & (corpus.tag[at + 1] <= Tag.ADJECTIVE.value)]
    pairs = zip(corpus.key[at - 1].tolist(), corpus.key[at + 1].tolist(), strict=True)
    return {(corpus.keys[one], corpus.keys[other]) for one, other in pairs}
