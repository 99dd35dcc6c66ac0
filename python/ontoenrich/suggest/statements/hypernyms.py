"""Statements that one term is a kind of another, and terms that are listed together."""

import re
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from ontoenrich.corpus.matching import term_keys
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.statements.parse import Parse, Span, once_per_reading, parsed
from ontoenrich.suggest.statements.symbols import Symbol, compiled

STRICT = 0.7
PARENT = "(?P<parent>NP)"
PATTERNS = [
    (compiled(pattern), strength)
    for pattern, strength in [
        # Hazards such as floods; such hazards as floods; hazards, including floods
        (f"{PARENT} [COMMA DASH]? SUCH_AS COMMA? (?P<children>EXAMPLES)", 0.85),
        (f"SUCH MODIFIERS {PARENT} AS (?P<children>EXAMPLES)", 0.85),
        (f"{PARENT} [COMMA DASH]? INCLUDING (?P<children>EXAMPLES)", 0.7),
        # Floods and other hazards
        (
            f"(?P<children>NP (?:COMMA ITEM){{0,12}}) COMMA? AND ARTICLE OTHER KIND_OF? MODIFIERS {PARENT}",
            0.85,
        ),
        # A flood is a hazard; floods are hazards; the flood is the hazard that
        (f"CLAUSE (?P<children>LIST) ASIDE? (?:BE | BE? MEANS) ADVERB? GENUS {PARENT}", 0.9),
        (f"CLAUSE (?P<children>LIST) ASIDE? BE ADVERB? [SOME OF_THE]? MODIFIERS {PARENT}", 0.75),
        (f"CLAUSE (?P<children>LIST) ASIDE? (?:BE | BE? MEANS) ADVERB? THE ADVERB? MODIFIERS {PARENT}", 0.6),
        (f"(?P<children>NP) COMMA? WHICH BE ADVERB? GENUS {PARENT}", 0.7),
        # The flood, a hazard that
        (
            f"(?P<children>NP) (?<! A NP) [COMMA DASH] GENUS {PARENT} (?! ADVERB? FINITE | COMMA? AND | COMMA A)",
            0.7,
        ),
        # A hazard called a flood; kinds of hazard are floods and storms
        (f"{PARENT} COMMA? CALLED (?P<children>LIST)", 0.65),
        (f"KIND_OF MODIFIERS {PARENT} (?:BE | COLON) (?P<children>EXAMPLES)", 0.7),
    ]
]
COORDINATION = compiled("NP (?: COMMA ITEM ){0,12} COMMA? AND ITEM (?! FINITE )")
COMPLEMENT = Symbol.OF + Symbol.OF_THE
OWNER = compiled("NP [OF OF_THE IN] ARTICLE $")


class Hypernym(NamedTuple):
    """`strength` is STRICT or more where the pattern is a sure one and both terms are whole phrases."""

    child: int
    parent: int
    sentence: int
    strength: float
    marks: tuple[Span, Span]


class Coordination(NamedTuple):
    first: int
    second: int
    sentence: int


@once_per_reading
def hypernym_statements(reading: Reading) -> list[Hypernym]:
    """Each place where a sentence says that one term is a kind of another, in the order of the corpus."""
    parse = parsed(reading)
    if parse is None:
        return []
    labels = [term.label for term in reading.terms[: len(reading.ontology.current)]]
    concepts = {key: number for number, key in enumerate(term_keys(labels, reading.corpus.language))}
    strongest: dict[tuple[int, int, int], Hypernym] = {}
    for pattern, strength in PATTERNS:
        for match in pattern.finditer(parse.symbols):
            for found in _statements(parse, match, strength, concepts):
                place = found.sentence, found.child, found.parent
                if place not in strongest or found.strength > strongest[place].strength:
                    strongest[place] = found
    return [strongest[place] for place in sorted(strongest)]


@once_per_reading
def coordinations(reading: Reading) -> list[Coordination]:
    """Each pair of terms in a list such as "rain, snow and hail", the lower number first."""
    parse = parsed(reading)
    if parse is None:
        return []
    found = []
    for match in COORDINATION.finditer(parse.symbols):
        terms = {int(parse.term[unit]) for unit in parse.noun_phrases(*match.span())} - {-1}
        found += [
            Coordination(*pair, parse.sentence(match.start())) for pair in combinations(sorted(terms), 2)
        ]
    return found


def _statements(
    parse: Parse, match: re.Match[str], strength: float, concepts: dict[str, int]
) -> Iterator[Hypernym]:
    children = [unit for unit in parse.noun_phrases(*match.span("children")) if parse.term[unit] >= 0]
    if not children or Symbol.THIS in match["children"][:1]:
        return
    if not parse.is_stated(match):
        strength *= 0.5
    for parent, unit, share in _parents(parse, match, concepts):
        for child in children:
            if parse.term[child] != parent:
                weight = strength * share * _wholeness(parse, child, match)
                marks = parse.span(child), parse.span(unit)
                yield Hypernym(int(parse.term[child]), parent, parse.sentence(child), round(weight, 3), marks)


def _parents(
    parse: Parse, match: re.Match[str], concepts: dict[str, int]
) -> Iterator[tuple[int, int, float]]:
    """The terms that the parent phrase may name: the term, its unit, and how surely it is the one meant."""
    unit = match.start("parent")
    readings = [(unit, 0.6 if parse.symbols[unit + 1] in COMPLEMENT else 1.0)]
    if unit < match.start("children") and (owner := OWNER.search(parse.symbols, max(unit - 4, 0), unit)):
        # "Bodies of water such as lakes", but also "a threat to animals such as bats".
        readings = [(unit, 0.7), (owner.start(), 0.45)]
    for unit, share in readings:
        term = int(parse.term[unit])
        if term >= 0:
            yield term, unit, share * (1 if parse.symbols[unit] == Symbol.TERM else 0.85)
        head = _concept_at_head(parse, unit, concepts)
        if head not in (None, term):
            yield head, unit, share * 0.75


def _concept_at_head(parse: Parse, unit: int, concepts: dict[str, int]) -> int | None:
    keys = [parse.corpus.keys[key] for key in parse.corpus.key[slice(*parse.span(unit))].tolist()]
    for size in range(len(keys) - 1, 0, -1):
        head = " ".join(keys[:size] if parse.grammar.head == "first" else keys[-size:])
        if head in concepts:
            return concepts[head]
    return None


def _wholeness(parse: Parse, child: int, match: re.Match[str]) -> float:
    """Less than 1 where the child is a piece of a longer phrase, of which the statement is made."""
    symbols = parse.symbols
    whole = symbols[child] == Symbol.TERM and symbols[child + 1] not in COMPLEMENT + Symbol.DOING
    owned = child == match.start() and OWNER.search(symbols, max(child - 4, 0), child)
    return (1 if whole else 0.45) * (0.7 if owned else 1)
