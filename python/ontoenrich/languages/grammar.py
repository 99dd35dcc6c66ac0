"""The shape of a language's grammar.toml: how it builds noun phrases and clauses."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from ontoenrich.languages.data import entries

Rewrites = tuple[tuple[str, str], ...]  # Regular expressions, each with its replacement.


class Words(frozenset[str]):
    """Words or phrases as they are listed: in lower case, and a verb as its lemma."""


class Keys(frozenset[str]):
    """The keys of the listed words, so that one entry stands for every number and gender."""


class Grammar(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """With the defaults, a term is a run of content words with one linker at most, and nothing is stated."""

    # Noun phrases
    shape: str = "N{1,3}X?|N{1,2}LN{1,2}"  # A term, in the letters of corpus.word_classes.Word.
    head_first: bool = False  # A noun comes before its modifiers.
    plural_endings: tuple[str, ...] = ("",)  # Needed where nouns and adjectives also inflect for gender.
    linkers: Keys = Keys()  # Prepositions inside a term: "body of water".
    articles: Keys = Keys()
    indefinite: Keys = Keys()  # Determiners that only a count noun takes.
    vague: Keys = Keys()  # Modifiers that say nothing of what a thing is: "other", "important".
    degrees: Keys = Keys()  # Modifiers that mostly just describe one: "large", "rare".
    empty_nouns: Keys = Keys()  # They name no kind of thing: "example", "question".
    measure_nouns: Keys = Keys()  # They head no term, but may open a definition: "a set of".
    numbered_parts: Keys = Keys()  # Of a document: "Table 1".
    quantities: Keys = Keys()  # "A layer of rock" is rock.
    dependent_nouns: Keys = Keys()  # They may head a term, but name nothing alone: "effect".
    naming: Keys = Keys()  # They announce a term: "called".
    copulas: Keys = Keys()  # They follow a term that is being defined.
    aliases: Keys = Keys()  # They stand between two names of one thing: "also known as".
    alias_ends: Keys = Keys()  # They may follow the second name: "auch Schwindsucht genannt".
    classical_singulars: Rewrites = ()  # Guesses at the singular of a Latin or Greek plural.

    # Clauses
    cues: dict[str, Words] = {}  # The words of each symbol of the shallow parse.
    verb_last: bool = False  # The verb, or its particle, can follow the object.
    definite_points_back: bool = False  # "The" mostly picks out a thing that was mentioned before.
    copula: str = ""
    participle_copula: str = ""  # Where a participle takes another: "está formado por".
    has: str = ""  # The label of a whole's link to its part.
    between: str = ""
    genitive: str = ""  # The preposition that a bare genitive stands for.
    contractions: dict[str, str] = {}  # The word inside "au", "zur" or "s'".
    oblique: Words = Words()  # Articles that no subject has.
    reflexive: Words = Words()
    particles: Words = Words()  # Separable prefixes of verbs.
    phrasal: Words = Words()  # Adverbs that make another verb of the one before them: "break down".
    relational_verbs: Words = Words()  # They relate two kinds of thing. Each has its preposition.
    empty_verbs: Words = Words()  # They report, or mean nothing without more words.
    control_verbs: Words = Words()  # Their object may be the subject of a further verb: "cause X to fall".
    light_verbs: Words = Words()  # They leave the meaning to a noun: "have an effect on".
    states: Words = Words()  # What follows "is" in a relation: "part of", "located in".
    emphatic: Words = Words()  # Adjectives that leave a state true: "a major cause of".
    opinions: Words = Words()  # They judge a thing instead of saying what it is.
    pointers: Words = Words()  # They need the text around them, or the occasion.
    inquiries: Words = Words()  # They leave open whether an effect is there: "test", "lack".
    hedges: Words = Words()  # They make a statement a mere possibility.
    singular_pronouns: Words = Words()  # Subjects that stand for the subject of the sentence before.
    plural_pronouns: Words = Words()
    nominalisations: dict[str, str] = {}  # "Effect on" is the label of "the effect of X on Y".
    verb_of: Rewrites = ()  # Guesses at the verb of a noun: "the erosion of Y by X".
    present: Rewrites = (("$", ""),)  # From a lemma to the third person; the first that fits.
    uninflected: Rewrites = ()  # From an agreeing participle or adjective to its listed form.
    plural_present: str = "^$"  # Its ending, where it is not the lemma.
    gerund: str = "^$"  # Its ending, where it can pass for a noun.
    conditional: str = "^$"  # The ending of a verb that only supposes.
    same_relation: tuple[Words, ...] = ()  # Each lists labels and property names that mean one relation.

    def third_person(self, lemma: str) -> str:
        ending, rewritten = next(rule for rule in self.present if re.search(rule[0], lemma))
        return re.sub(ending, rewritten, lemma, count=1)

    def head(self, words: Sequence[str]) -> int:
        """The position of the word that says what kind of thing a term is."""
        if self.head_first:
            return 0
        last = next((at for at, word in enumerate(words) if at and self._ends_core(word)), len(words)) - 1
        while last > 0 and (len(words[last]) == 1 or words[last].replace(".", "").isdigit()):
            last -= 1
        return last

    def content(self, words: Sequence[str]) -> list[str]:
        """The words without linkers, articles and punctuation. A single letter may be a name's part."""
        return [
            word
            for word in words
            if (word.isalnum() or len(word) > 1)
            and word not in self.linkers
            and (word not in self.articles or len(word) == 1)
        ]

    def signature(self, words: list[str]) -> str:
        """The same for "brain stem", "brainstem" and "stem of the brain"."""
        at = next((at for at, word in enumerate(words) if word in self.linkers), None)
        if at is None:
            return "".join(words).replace("ae", "e")
        rest = [word for word in words[at:] if word not in self.linkers and word not in self.articles]
        return "".join(words[:at] + rest if self.head_first else rest + words[:at]).replace("ae", "e")

    def _ends_core(self, word: str) -> bool:
        return word in self.linkers or word == "("


def read_grammar(table: dict[str, Any], key: Callable[[str], str]) -> Grammar:
    def listed(kind: type, text: str) -> frozenset[str]:
        if kind is Keys:
            return Keys(" ".join(map(key, entry.split())) for entry in entries(text))
        return Words(entries(text))

    return msgspec.convert(table, Grammar, dec_hook=listed)
