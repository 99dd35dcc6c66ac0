"""Clauses that say how two terms are related: subject, verb, object."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.statements.parse import Parse, Span, once_per_reading, parsed
from ontoenrich.suggest.statements.predicates import Predicate, predicate_of
from ontoenrich.suggest.statements.symbols import Symbol, compiled

SUBJECTS = "CLAUSE (?P<subjects>LIST)"
DEFINED = f"{SUBJECTS} BE GENUS NP COMMA?"
AUXILIARIES = "(?P<auxiliaries> ADVERB? CAN? ADVERB? (?: [BE WAS BEEN PRONOUN] | HAVE BEEN? )? ADVERB? )"
OBJECTS = "ADVERB{0,2} (?P<preposition>PREPOSITION)? (?P<objects>LIST)"
# What follows a whole object: not "of", and no verb whose subject it is.
END = "(?= ADVERB? [START STOP COMMA DASH COLON AND BUT BECAUSE WHICH THAT IN BY TO AS SUCH_AS INCLUDING] )"
VERB_OBJECTS = f"{AUXILIARIES} (?P<verb>[VERB DONE]) {OBJECTS} {END}"
STATE = f"(?P<auxiliaries> BE ADVERB? ) A? (?P<verb>[ADJECTIVE TERM HEADED NOUNS]) {OBJECTS} {END}"
VERB_LAST = f"{OBJECTS} (?: IN ITEM )? ADVERB{{0,2}} (?P<verb>[VERB DONE])"

IN_ORDER = [
    (compiled(pattern), strength)
    for pattern, strength in [
        (f"{SUBJECTS} ASIDE? {VERB_OBJECTS}", 1.0),
        (f"{SUBJECTS} ASIDE? {STATE}", 1.0),
        # A levee is a wall that prevents floods; a flood is a hazard caused by rain
        (f"{DEFINED} (?: [WHICH THAT] | (?= DONE ) ) {VERB_OBJECTS}", 0.9),
        # Levees, which prevent floods
        (f"(?P<subjects>TERM) COMMA WHICH {VERB_OBJECTS}", 0.6),
        # The floods caused by rain
        (f"(?P<subjects>TERM) COMMA? (?P<auxiliaries>) (?P<verb>DONE) (?= BY ) {OBJECTS} (?! OF )", 0.5),
    ]
]
OUT_OF_ORDER = [
    (compiled(pattern), strength)
    for pattern, strength in [
        # Regen kann Hochwasser auslösen; Hochwasser wird durch Regen ausgelöst
        (f"{SUBJECTS} ASIDE? (?P<auxiliaries>[CAN BE WAS HAVE]) {VERB_LAST}", 1.0),
        # weil Regen Hochwasser auslöst
        (f"BECAUSE (?P<subjects>LIST) {VERB_LAST} (?P<auxiliaries>[CAN BE WAS HAVE]{{0,2}})", 0.9),
        # Ein Deich ist ein Wall, der Hochwasser verhindert
        (f"{DEFINED} [THE WHICH] {VERB_LAST} (?P<auxiliaries>[CAN BE WAS HAVE]{{0,2}})", 0.9),
        # Im Sommer löst Regen Hochwasser aus
        (
            f"START (?: ADVERB | IN ITEM ) (?P<auxiliaries>) (?P<verb>VERB) (?P<subjects>ITEM) {OBJECTS} {END}",
            0.8,
        ),
    ]
]
ONE_CASE = compiled("THIS ARTICLE $")
ATTACHED = compiled("NP PREPOSITION ARTICLE $")
# "Causes stars to collapse", "turns ice into water": the object is only half of what is said.
SECOND_OBJECT = compiled("[TO AS]")


class Clause(NamedTuple):
    subject: int
    predicate: Predicate
    object: int
    sentence: int
    strength: float
    marks: tuple[Span, Span, Span]


@once_per_reading
def clauses(reading: Reading) -> list[Clause]:
    """Each stated relation between two terms, in the order of the corpus. Passives are turned round."""
    parse = parsed(reading)
    if parse is None:
        return []
    strongest: dict[tuple[int, int, int], Clause] = {}
    for pattern, strength in IN_ORDER + (OUT_OF_ORDER if parse.grammar.verb_last else []):
        for match in pattern.finditer(parse.symbols):
            if (
                Symbol.TERM in match["subjects"]
                and Symbol.TERM in match["objects"]
                and parse.is_stated(match)
            ):
                for clause in _clauses(parse, match, strength):
                    strongest.setdefault((clause.sentence, clause.subject, clause.object), clause)
    return [strongest[place] for place in sorted(strongest)]


def _clauses(parse: Parse, match: re.Match[str], strength: float) -> Iterator[Clause]:
    predicate = predicate_of(parse, match)
    subjects_start = match.start("subjects")
    if predicate is None or parse.text(subjects_start) in parse.grammar.oblique:
        return
    if subjects_start == match.start() and ATTACHED.search(
        parse.symbols, max(subjects_start - 4, 0), subjects_start
    ):
        return
    if SECOND_OBJECT.match(parse.symbols, match.end("objects")) and not parse.grammar.verb_last:
        strength *= 0.4
    verb = match.start("verb")
    for subject, subject_share in _whole_terms(parse, *match.span("subjects")):
        for target, target_share in _whole_terms(parse, *match.span("objects")):
            acting, receiving = (target, subject) if predicate.passive else (subject, target)
            if parse.term[acting] != parse.term[receiving]:
                yield Clause(
                    int(parse.term[acting]),
                    predicate,
                    int(parse.term[receiving]),
                    parse.sentence(verb),
                    strength * predicate.strength * subject_share * target_share,
                    (parse.span(acting), parse.span(verb), parse.span(receiving)),
                )


def _whole_terms(parse: Parse, start: int, end: int) -> Iterator[tuple[int, float]]:
    """The items of a list that are terms, each with how surely the kind is meant, not one case of it."""
    items = parse.noun_phrases(start, end)
    for unit in items:
        if parse.symbols[unit] != Symbol.TERM or ONE_CASE.search(parse.symbols, max(unit - 3, start), unit):
            continue
        if not parse.shares_words(unit, items):
            yield unit, 1.0 if len(items) == 1 else 0.8
