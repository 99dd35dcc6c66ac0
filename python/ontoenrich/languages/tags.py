"""The parts of speech that all languages share, and the models that the tagger decodes."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from ontoenrich.languages.data import entries, table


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


LEXICAL_VERBS = (Tag.VERB, Tag.PARTICIPLE, Tag.GERUND)
VERBS = (*LEXICAL_VERBS, Tag.AUXILIARY)
# The states that a word can be in, each with the logarithm of its odds.
Odds = dict[str, float]


@dataclass
class TagModel:
    """A hidden Markov model, whose states are finer than the tags. State 0 is the edge of a sentence.

    `transition[a, b, c]` is the log probability of c after a and b, and `prior` that of each state.
    """

    tags: dict[str, Tag]
    prior: dict[str, float]
    transition: NDArray[np.float32]


def bigram_model(code: str) -> TagModel:
    """From a language's tagging.toml, where `states` lists each tag's states.

    A row of `costs` has a state, its own cost, then the cost of each state after it, in the rows' order.
    """
    data = table(f"{code}/tagging.toml")
    tag_of = {state: Tag[tag] for tag, states in data["states"].items() for state in states.split()}
    rows = {state: costs for state, *costs in map(str.split, data["costs"].strip().splitlines())}
    odds = -np.array(list(rows.values()), np.float32)
    transition = np.repeat(odds[np.newaxis, :, 1:], len(rows), axis=0)
    prior = dict(zip(rows, odds[:, 0].tolist(), strict=True))
    return TagModel({state: tag_of[state] for state in rows}, prior, transition)


def closed_classes(code: str) -> dict[str, Odds]:
    """From a tagging.toml, where "DET CLIT:4" lists words that are DET, or CLIT at a cost of 4."""
    return {
        word: {state: -float(cost or 0) for state, _, cost in (one.partition(":") for one in states.split())}
        for states, listed in table(f"{code}/tagging.toml")["function_words"].items()
        for word in entries(listed)
    }
