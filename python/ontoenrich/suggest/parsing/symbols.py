"""The alphabet of the shallow parse, and regular expressions written in it.

A parsed corpus is one string with a character for each noun phrase, cue or other word. A pattern is then an
ordinary regular expression, which runs at the speed of C and serves every language that has the cues.
"""

import math
import re
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple


class Symbol(StrEnum):
    START = "S"  # Stands before each sentence.
    TERM = "T"  # A noun phrase that is one term and nothing else.
    HEADED = "H"  # A noun phrase whose head is a term.
    NOUNS = "N"  # Any other noun phrase.
    A = "a"
    THE = "t"
    THIS = "d"  # Demonstratives and possessives: what follows is one case, not the kind.
    SOME = "s"
    OF_THE = "D"  # A preposition that holds an article: "des", "du".
    OTHER = "o"
    SUCH = "u"
    NOT = "n"
    DOUBT = "q"  # Whatever follows is supposed, not stated.
    BE = "B"
    WAS = "W"
    BEEN = "E"
    HAVE = "h"
    CAN = "c"
    MAY = "m"
    VERB = "V"
    DONE = "P"
    DOING = "G"
    ADVERB = "r"
    ADJECTIVE = "j"
    PRONOUN = "p"
    OF = "f"
    BY = "b"
    TO = "2"
    AS = "z"
    IN = "i"  # Any other preposition.
    AND = "A"
    BUT = "U"
    WHICH = "w"
    THAT = "y"
    BECAUSE = "Y"
    WHERE = "Z"  # Opens a clause that describes a situation, and need not hold in general.
    COMMA = "0"
    DASH = "1"
    COLON = "3"
    STOP = "4"
    QUESTION = "Q"
    SUCH_AS = "X"
    INCLUDING = "I"
    KIND_OF = "K"
    ONE_OF = "O"
    CALLED = "C"
    IS_CALLED = "L"
    MEANS = "M"
    ELSE = "x"


_PARTS: dict[str, str] = {symbol.name: symbol.value for symbol in Symbol}


def expand(pattern: str) -> str:
    """Write out the names in capitals, and drop the spaces."""
    return "".join(re.sub(r"\b[A-Z][A-Z_]*\b(?![<=])", lambda name: _PARTS[name[0]], pattern).split())


def compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(expand(pattern))


class Pattern(NamedTuple):
    """`strength` is how surely a match means what the pattern stands for."""

    regex: re.Pattern[str]
    strength: float
    opens_clause: bool


def patterns(*table: tuple[str, float]) -> list[Pattern]:
    """One that begins with CLAUSE only matches where the subject of a clause can stand."""
    return [
        Pattern(compiled(text.removeprefix("CLAUSE")), strength, text.startswith("CLAUSE"))
        for text, strength in table
    ]


def share_left(doubts: Mapping[str, object], shares: Mapping[str, float]) -> float:
    """The product of the `shares` of the doubts that hold, by which a match's strength is discounted."""
    return math.prod(shares[doubt] for doubt, holds in doubts.items() if holds)


def _define(**parts: str) -> None:
    for name, pattern in parts.items():
        _PARTS[name] = f"(?:{expand(pattern)})"


_define(
    NP="[TERM HEADED NOUNS]",
    FINITE="[VERB BE WAS HAVE CAN MAY MEANS]",
    NOT_FINITE="[^START VERB BE WAS HAVE CAN MAY MEANS]",
    PREPOSITION="[OF OF_THE BY TO AS IN]",
    ARTICLE="[A THE THIS SOME OF_THE]{0,2}",
    MODIFIERS="(?: ADVERB? [ADJECTIVE DONE] (?: COMMA (?<! BE ADJECTIVE COMMA ) | AND )? ){0,4}",
    ITEM="ARTICLE MODIFIERS NP",
    LIST="ITEM (?: (?: COMMA ITEM ){0,12} COMMA? AND ITEM )?",
    EXAMPLES="ITEM (?: COMMA ITEM ){0,12} (?: COMMA? AND ITEM )?",
    # ", also called Y," or ", a kind of Y,": what may stand between a subject and its verb.
    ASIDE="COMMA (?: ADVERB? CALLED | [A THE WHICH AND] ) [^START COMMA STOP]{1,12} COMMA",
    GENUS="(?: A | ONE_OF | KIND_OF ) (?: ARTICLE ADVERB? MODIFIERS NP? KIND_OF )? ARTICLE ADVERB? MODIFIERS",
)
