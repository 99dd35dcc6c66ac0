"""Hearst patterns, which state that one term is a kind of another, and terms that are listed together."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ontoenrich.corpus.arrays import Span
from ontoenrich.ranking import tables
from ontoenrich.suggest.parsing.moving import Move
from ontoenrich.suggest.parsing.shallow_parse import Parse
from ontoenrich.suggest.parsing.symbols import Symbol, compiled, patterns, share_left

STRICT = 0.7
# Each pattern's strength, and what each doubt leaves of it.
STRENGTHS: dict[str, float] = tables.load("hypernyms")["patterns"]
SHARES: dict[str, float] = tables.load("hypernyms")["doubts"]
PARENT = "(?P<parent>NP)"
COPULA = "CLAUSE (?P<children>LIST) ASIDE? (?: BE | BE? MEANS ) (?P<hedge>ADVERB)?"
# After "for example," a list that a verb follows is that verb's subject.
EXAMPLES = "(?: COMMA (?! EXAMPLES ADVERB? FINITE ) )? (?P<children>EXAMPLES)"
PATTERNS = patterns(
    # Hazards such as floods; such hazards as floods; hazards, including floods
    (f"{PARENT} SUCH_AS {EXAMPLES}", STRENGTHS["such as"]),
    (f"{PARENT} [COMMA DASH] SUCH_AS {EXAMPLES}", STRENGTHS["comma, such as"]),
    (f"SUCH MODIFIERS {PARENT} AS {EXAMPLES}", STRENGTHS["such X as"]),
    (f"{PARENT} [COMMA DASH]? (?P<plural>INCLUDING) {EXAMPLES}", STRENGTHS["including"]),
    # Floods and other hazards
    (
        f"(?P<children>NP (?:COMMA ITEM){{0,12}}) COMMA? AND ARTICLE OTHER KIND_OF? MODIFIERS {PARENT}",
        STRENGTHS["and other"],
    ),
    # A flood is a hazard; floods are hazards; the flood is the hazard that
    (f"{COPULA} GENUS {PARENT}", STRENGTHS["is a"]),
    (
        f"{COPULA} OF_THE? MODIFIERS {PARENT} (?= COMMA? [WHICH THAT DONE] | COMMA THE )",
        STRENGTHS["is the X that"],
    ),
    (f"{COPULA} (?P<plural>OF_THE?) MODIFIERS {PARENT}", STRENGTHS["are"]),
    (f"{COPULA} THE ADVERB? MODIFIERS {PARENT}", STRENGTHS["is the"]),
    (f"(?P<children>NP) COMMA? WHICH BE ADVERB? GENUS {PARENT}", STRENGTHS["which is a"]),
    # The flood, a hazard that
    (
        f"(?P<children>NP) (?<! A NP) [COMMA DASH] GENUS {PARENT} (?! ADVERB? FINITE | COMMA? AND | COMMA A)",
        STRENGTHS["apposition"],
    ),
    # A hazard called a flood; kinds of hazard are floods and storms
    (f"{PARENT} COMMA? CALLED (?P<children>LIST)", STRENGTHS["called"]),
    (f"KIND_OF MODIFIERS {PARENT} [BE COLON] (?P<children>EXAMPLES)", STRENGTHS["kinds are"]),
)
COORDINATION = compiled("NP (?: COMMA ITEM ){0,12} COMMA? AND ITEM")
# In "rain feeds rivers and snow feeds glaciers", "and" joins clauses.
AFTER_OBJECT = compiled("(?<= [VERB DONE OF BY TO IN] ) ARTICLE NP AND ITEM FINITE")
UNFINISHED = compiled("[OF OF_THE] | NP")
RESTRICTED = compiled("[DOING DONE THAT]")
IN_RELATIVE_CLAUSE = compiled("[THAT WHICH] ADVERB? VERB PREPOSITION? ARTICLE $")
QUALIFIED = compiled("[THIS SOME ADJECTIVE DONE]")
RELATIVE_REACH = 6  # Units before the parent in which a relative clause may open.


class Hypernym(NamedTuple):
    """`strength` is STRICT or more where the pattern is a sure one and both terms are whole phrases."""

    child: int
    parent: int
    sentence: int
    strength: float
    marks: tuple[Span, Span]

    def moved(self, move: Move) -> "Hypernym":
        child, parent, sentence, strength, (one, other) = self
        marks = move.span(one), move.span(other)
        return Hypernym(move.term[child], move.term[parent], sentence + move.sentences, strength, marks)


class Listing(NamedTuple):
    """The terms of a list such as "rain, snow and hail", which has so many `items`."""

    terms: tuple[int, ...]
    sentence: int
    items: int

    def moved(self, move: Move) -> "Listing":
        return Listing(
            tuple(map(move.term.__getitem__, self.terms)), self.sentence + move.sentences, self.items
        )


def hypernyms_in(parse: Parse) -> list[Hypernym]:
    strongest: dict[tuple[int, int, int], Hypernym] = {}
    for match, strength in parse.matches(PATTERNS):
        for found in _statements(parse, match, strength):
            place = found.sentence, found.child, found.parent
            if place not in strongest or found.strength > strongest[place].strength:
                strongest[place] = found
    return list(strongest.values())


def listings_in(parse: Parse) -> Iterator[Listing]:
    for match in COORDINATION.finditer(parse.symbols):
        if match[0].count(Symbol.TERM) + match[0].count(Symbol.HEADED) > 1 and not AFTER_OBJECT.search(
            parse.symbols, max(match.start() - 2, 0), match.end() + 1
        ):
            items, sentence = parse.noun_phrases(*match.span()), parse.sentence(match.start())
            terms = {int(parse.term[unit]) for unit in items if not parse.shares_words(unit, items)} - {-1}
            if len(terms) > 1:
                yield Listing(tuple(terms), sentence, len(items))


def _statements(parse: Parse, match: re.Match[str], strength: float) -> Iterator[Hypernym]:
    items = parse.noun_phrases(*match.span("children"))
    children = [unit for unit in items if parse.term[unit] >= 0]
    if not children:
        return
    doubts = {
        "not asserted": not parse.is_stated(match.end()),
        # "Fixed costs are often sunk costs"
        "hedged": match.groupdict().get("hedge") or parse.is_heading(children[0]),
        # "Enceladus, like Europa"
        "compares": "plural" in match.re.groupindex and not parse.is_plural(match.start("parent")),
    }
    strength *= share_left(doubts, SHARES)
    for parent, unit, share in _parents(parse, match):
        for child in children:
            if parse.term[child] != parent:
                weight = strength * share * _wholeness(parse, child, items, match)
                marks = parse.span(child), parse.span(unit)
                yield Hypernym(int(parse.term[child]), parent, parse.sentence(child), round(weight, 3), marks)


def _parents(parse: Parse, match: re.Match[str]) -> Iterator[tuple[int, int, float]]:
    """The terms that the parent phrase may name: the term, its unit, and how surely it is the one meant."""
    unit = match.start("parent")
    readings = [(unit, SHARES["unfinished parent"] if UNFINISHED.match(parse.symbols, unit + 1) else 1.0)]
    if parse.symbols[unit + 1] in Symbol.OF + Symbol.OF_THE and not parse.is_vague(unit):
        readings = [(unit, SHARES["parent with of"])]  # A disease of the liver is a disease.
    if unit < match.start("children") and (owner := parse.owner(unit)) is not None:
        # "A threat to animals such as bats", but "bodies of water such as lakes"
        either = SHARES["either of two"]
        readings = [
            (unit, SHARES["plural after a preposition"] if parse.is_plural(unit) else either),
            (owner, either),
        ]
    elif unit < match.start("children") and IN_RELATIVE_CLAUSE.search(
        parse.symbols, max(unit - RELATIVE_REACH, 0), unit
    ):
        readings = [(unit, SHARES["in a relative clause"])]  # "Firms that issue cards, including banks"
    for unit, share in readings:
        term = int(parse.term[unit])
        if term >= 0:
            modified = share_left({"modified parent": parse.symbols[unit] != Symbol.TERM}, SHARES)
            yield term, unit, share * float(parse.trust[unit]) * modified
        heads = (
            own
            for own, name, is_label in parse.concepts_at_head(unit)
            if is_label and name != parse.span(unit)
        )
        if (head := next(heads, term)) != term:
            yield head, unit, share * SHARES["head of the parent"]


def _wholeness(parse: Parse, child: int, items: list[int], match: re.Match[str]) -> float:
    """Less than 1 where the statement is made of a longer phrase, or of one case, and not of the term."""
    symbols = parse.symbols
    partial = (
        symbols[child] == Symbol.HEADED
        or UNFINISHED.match(symbols, child + 1)
        or RESTRICTED.match(symbols, child + 1)
    )
    is_partial = partial or QUALIFIED.match(symbols, child - 1) or parse.shares_words(child, items)
    before_other = (
        symbols[child + 1 : child + 3] == Symbol.AND + Symbol.OTHER and symbols[child - 1] != Symbol.THE
    )
    doubts = {
        "partial child": is_partial,
        # "Price and other economic adjustments"
        "may be a modifier": not is_partial
        and before_other
        and parse.size(child) == 1
        and not parse.is_plural(child),
        "child after a preposition": child == match.start() and parse.owner(child) is not None,
    }
    return float(parse.trust[child]) * share_left(doubts, SHARES)
