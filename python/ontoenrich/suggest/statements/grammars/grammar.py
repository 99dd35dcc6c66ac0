"""The shape of one language's word lists."""

import re
from dataclasses import dataclass, field
from typing import Literal

from ontoenrich.suggest.statements.symbols import Symbol


def listed(phrases: str) -> frozenset[str]:
    return frozenset(" ".join(phrase.split()) for phrase in phrases.split(","))


@dataclass(frozen=True, kw_only=True)
class Grammar:
    """All words are in lower case. A verb is listed as its lemma, with any preposition that it takes."""

    head: Literal["first", "last"]  # Where a noun phrase has its head.
    verb_last: bool = False  # Whether the verb, or its particle, can follow the object.
    definite_points_back: bool = False  # Whether "the" mostly picks out a thing that was mentioned before.
    plural_endings: tuple[str, ...] = ("",)  # Needed where nouns and adjectives also inflect for gender.
    cues: dict[Symbol, str]
    contractions: dict[str, str] = field(default_factory=dict)  # The preposition inside "au" or "zur".
    oblique: frozenset[str] = frozenset()  # Articles that no subject has.
    reflexive: frozenset[str] = frozenset()
    particles: frozenset[str] = frozenset()  # Separable prefixes of verbs.
    relational_verbs: frozenset[str]  # They say how two kinds of thing are related.
    empty_verbs: frozenset[str]  # They report, or mean nothing without more words.
    states: frozenset[str]  # What follows "is" in a relation: "part of", "located in".
    emphatic: frozenset[str]  # Adjectives that leave a state true: "a major cause of".
    copula: str
    present: tuple[tuple[str, str], ...]  # Rewrites of a lemma into the third person; the first that fits.
    plural_present: str = "^$"  # Its ending, where it is not the lemma.
    conditional: str = "^$"  # The ending of a verb that only supposes.
    same_relation: tuple[str, ...]  # Each lists labels and property names that mean one relation.
    opinions: frozenset[str]  # Words that judge a thing instead of saying what it is.
    degrees: frozenset[str]  # Adjectives that make a phrase a description, not a name.
    pointers: frozenset[str]  # Words that need the text around them, or the occasion.
    vague_nouns: frozenset[str]  # Heads that name no kind of thing.

    def third_person(self, lemma: str) -> str:
        ending, rewritten = next(rule for rule in self.present if re.search(rule[0], lemma))
        return re.sub(ending, rewritten, lemma, count=1)
