"""The noun phrases that a clause relates, and what casts doubt on their naming a kind of thing."""

from collections.abc import Iterator
from typing import NamedTuple

from ontoenrich.corpus.arrays import Span, Tag
from ontoenrich.suggest.parsing.shallow_parse import Parse
from ontoenrich.suggest.parsing.symbols import Symbol, compiled

# What stands before a term may say that one case is meant, not the kind.
QUALIFIERS = {
    **dict.fromkeys(Symbol.THIS + Symbol.OTHER + Symbol.STOP, "pointed to"),
    **dict.fromkeys(Symbol.ADJECTIVE + Symbol.DONE, "loses an adjective"),
    Symbol.SOME: "counted",
}
DOUBTS = (
    *dict.fromkeys(QUALIFIERS.values()),
    "loses a noun",
    "definite",
    "listed",
    "has of",
    "loses its of",
    "has a preposition",
    "hangs on a preposition",
)
SYNONYM_TRUST = 0.5
OF_PHRASE = compiled("[OF OF_THE] ARTICLE NP")


class End(NamedTuple):
    """`term` is -1 for a phrase that is no known term. `trust` says how surely the term is meant."""

    unit: int
    span: Span
    term: int
    trust: float
    doubts: frozenset[str]


def ends_in(parse: Parse, start: int, end: int, verb: int) -> Iterator[End]:
    """The readings of each item of a list, the last with any "of" phrase that is not the relation itself."""
    items = parse.noun_phrases(start, end)
    for unit in items:
        if parse.shares_words(unit, items):
            continue
        doubts = _doubts(parse, unit, len(items))
        longer = OF_PHRASE.match(parse.symbols, unit + 1) if unit == items[-1] != verb - 1 else None
        if longer is None:
            yield from _readings(parse, unit, doubts)
        elif parse.key(unit) in parse.grammar.quantities:
            yield from _readings(parse, longer.end() - 1, doubts | {"counted"})
        else:
            yield End(
                unit, (_start(parse, unit), parse.span(longer.end() - 1)[1]), -1, 1.0, doubts | {"has of"}
            )
            if parse.symbols[unit] == Symbol.TERM and not parse.is_vague(unit):
                yield from _readings(parse, unit, doubts | {"loses its of"})


def _readings(parse: Parse, unit: int, doubts: frozenset[str]) -> Iterator[End]:
    """A whole phrase, and the concept at its head."""
    span, term, trust = parse.span(unit), int(parse.term[unit]), float(parse.trust[unit])
    is_term = parse.symbols[unit] == Symbol.TERM
    if parse.is_vague(unit) and not (is_term and parse.size(unit) > 1):
        return
    if is_term:
        yield End(unit, span, term, trust, doubts)
        if term < parse.concepts:
            return
    elif (start := _start(parse, unit)) == span[0]:
        yield End(unit, span, -1, 1.0, doubts)
    elif term >= 0 and parse.term_span(unit) == (start, span[1]):
        yield End(unit, (start, span[1]), term, trust, doubts | {"loses an adjective"})
        return
    else:
        yield End(unit, (start, span[1]), -1, 1.0, doubts | {"loses an adjective"})
    yield from _concept_at_head(parse, unit, doubts)


def _start(parse: Parse, unit: int) -> int:
    """A phrase's first token after the words that only describe it: "(several large) dams"."""
    corpus, (first, stop) = parse.corpus, parse.span(unit)
    while first < stop - 1 and not corpus.glued[first + 1]:
        if corpus.keys[corpus.key[first]] not in parse.describing:
            break
        first += 1
    return first


def _concept_at_head(parse: Parse, unit: int, doubts: frozenset[str]) -> Iterator[End]:
    (first, stop), corpus = parse.span(unit), parse.corpus
    for concept, head, is_label in parse.concepts_at_head(unit):
        if not corpus.glued[head[0]]:
            dropped = corpus.tag[first : head[0]].tolist() + corpus.tag[head[1] : stop].tolist()
            lost = "loses a noun" if any(tag <= Tag.PROPER for tag in dropped) else "loses an adjective"
            yield End(unit, head, concept, 1.0 if is_label else SYNONYM_TRUST, doubts | {lost})
            return


def _doubts(parse: Parse, unit: int, items: int) -> frozenset[str]:
    before = parse.symbols[unit - 1]
    if before in Symbol.COMMA + Symbol.AND and parse.symbols[unit - 2] == Symbol.ADJECTIVE:
        before = Symbol.ADJECTIVE
    found = {
        QUALIFIERS.get(before, ""): before in QUALIFIERS,
        "definite": parse.grammar.definite_points_back and before == Symbol.THE,
        "listed": items > 1,
    }
    return frozenset(doubt for doubt, holds in found.items() if holds)
