"""The parts of speech that all languages share."""

from enum import IntEnum


class Tag(IntEnum):
    NOUN = 0
    PROPER = 1
    ADJECTIVE = 2
    VERB = 3  # Finite or infinitive.
    PARTICIPLE = 4  # Past participle.
    GERUND = 5  # Present participle.
    AUXILIARY = 6  # Be, have, do and the modals.
    ADVERB = 7
    DETERMINER = 8
    PREPOSITION = 9
    CONJUNCTION = 10
    PRONOUN = 11
    NUMBER = 12
    PUNCTUATION = 13
    OTHER = 14
