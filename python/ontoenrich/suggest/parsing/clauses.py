"""Clauses that say how two terms are related: open information extraction over the shallow parse."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ontoenrich.corpus.arrays import Span, Tag
from ontoenrich.suggest.parsing import ends, predicates
from ontoenrich.suggest.parsing.clause_patterns import FURTHER_VERB, IN_ORDER, SEQUELS, shapes
from ontoenrich.suggest.parsing.ends import End, ends_in
from ontoenrich.suggest.parsing.moving import Move
from ontoenrich.suggest.parsing.predicates import Predicate, nominal_predicate, possession, predicate_of
from ontoenrich.suggest.parsing.shallow_parse import Parse
from ontoenrich.suggest.parsing.symbols import Symbol, compiled

PLAIN_SHAPES = "main clause", "definition"
# All that can set a clause apart from a plain "rain causes floods".
DOUBTS = (
    *(shape for shape in IN_ORDER if shape != PLAIN_SHAPES[0]),
    *SEQUELS,
    *predicates.DOUBTS,
    *(f"{role} {doubt}" for role in ("subject", "object") for doubt in ends.DOUBTS),
    *("subordinate", "hedged", "adverb", "heading", "pointer", "doubted later", "number", "disagreement"),
)
HARMLESS = {*PLAIN_SHAPES, "passive", "modal", "preposition follows", "subject listed", "object listed"}
HAS_TERM = compiled("[TERM HEADED]")
READERS = {"nominalisation": nominal_predicate, "possession": possession}
DOUBT_SHARE = 0.6  # What one doubt leaves of a clause's strength.
PLAIN_PLACE = 0.8  # See shallow_parse.BEFORE_SUBJECT.


class Clause(NamedTuple):
    """`marks` are the subject, the verb and the object. `trust` says how surely both terms are meant."""

    subject: int
    predicate: Predicate
    object: int
    sentence: int
    marks: tuple[Span, Span, Span]
    doubts: frozenset[str]
    trust: float = 1.0

    @property
    def strength(self) -> float:
        """A rough weight, for counting statements."""
        return self.trust * DOUBT_SHARE ** len(self.doubts - HARMLESS)

    def moved(self, move: Move) -> "Clause":
        subject, predicate, target, sentence, (one, verb, other), doubts, trust = self
        marks = move.span(one), move.span(verb), move.span(other)
        ends = move.term[subject], move.shared(predicate), move.term[target]
        return Clause._make(
            (*ends, sentence + move.sentences, marks, move.shared(doubts), move.shared(trust))
        )


def clauses_in(parse: Parse) -> Iterator[Clause]:
    """An end that is no known term is -1."""
    for shape, patterns in shapes(parse.grammar.verb_last):
        for match, place in parse.matches(patterns):
            if not HAS_TERM.search(match["subjects"] + match["objects"]) or not _is_asserted(parse, match):
                continue
            verbs = [match.start(name) for name in ("verb", "second") if match.groupdict().get(name)]
            for verb in verbs:
                predicate = READERS.get(shape, predicate_of)(parse, match, verb)
                if predicate is None or (doubts := _doubts(parse, match, verb)) is None:
                    continue
                if verb != verbs[-1] and not predicate.relational:
                    continue  # In "burst and send a flood", only the second verb has an object.
                doubts |= {*predicate.doubts, shape} - {PLAIN_SHAPES[0]}
                doubts |= {"subordinate"} if place < PLAIN_PLACE else set()
                for subject, target, more in _pairs(parse, match):
                    acting, receiving = (target, subject) if predicate.passive else (subject, target)
                    yield Clause(
                        acting.term,
                        predicate,
                        receiving.term,
                        parse.sentence(verb),
                        (acting.span, parse.span(verb), receiving.span),
                        frozenset(doubts | more),
                        subject.trust * target.trust,
                    )


def _is_asserted(parse: Parse, match: re.Match[str]) -> bool:
    subject = match.start("subjects")
    if parse.grammar.oblique and parse.text(subject) in parse.grammar.oblique:
        return False
    if "pronoun" in match.re.groupindex and not _refers_back(
        parse, match.start("pronoun"), match.end("subjects") - 1
    ):
        return False
    # "Nicht" stands after the object.
    return parse.is_stated(parse.clause_end(match.end()) if parse.grammar.verb_last else match.end())


def _refers_back(parse: Parse, pronoun: int, subject: int) -> bool:
    """Whether a pronoun agrees with the subject of the sentence before, in the same passage."""
    grammar, document = parse.grammar, parse.corpus.sentence_document
    agreeing = grammar.plural_pronouns if parse.is_plural(subject) else grammar.singular_pronouns
    return (
        parse.text(pronoun) in agreeing
        and document[parse.sentence(pronoun)] == document[parse.sentence(subject)]
    )


def _pairs(parse: Parse, match: re.Match[str]) -> Iterator[tuple[End, End, set[str]]]:
    start, end = match.span("subjects")
    targets = list(ends_in(parse, *match.span("objects"), match.start("verb")))
    for subject in ends_in(parse, start, end, match.start("verb")):
        doubts = {f"subject {doubt}" for doubt in subject.doubts}
        if parse.symbols[end] in Symbol.IN + Symbol.TO + Symbol.BY + Symbol.AS and end < match.start("verb"):
            doubts.add("subject has a preposition")
        if start == match.start() and parse.owner(start) is not None:
            doubts.add("subject hangs on a preposition")  # In "a cloud of gas that glows", either may glow.
        if _disagree(parse, match, subject):
            doubts.add("disagreement")
        for target in targets:
            apart = subject.span[1] <= target.span[0] or target.span[1] <= subject.span[0]
            if apart and max(subject.term, target.term) >= 0:
                yield subject, target, doubts | {f"object {doubt}" for doubt in target.doubts}


def _disagree(parse: Parse, match: re.Match[str], subject: End) -> bool:
    """Whether subject and verb differ in number: then it is another subject's verb, or a noun."""
    verb = match.start("verb")
    if (
        match["verb"] != Symbol.VERB
        or match["auxiliaries"].strip(Symbol.ADVERB)
        or not parse.is_present(verb)
    ):
        return False
    is_singular = parse.text(verb).split()[0] == parse.third_person(verb)
    return "listed" not in subject.doubts and is_singular == parse.is_plural(subject.unit)


def _doubts(parse: Parse, match: re.Match[str], verb: int) -> set[str] | None:
    """None where verb and object are only part of what is said: "causes stars to collapse", "soaks up"."""
    grammar, corpus, symbols = parse.grammar, parse.corpus, parse.symbols
    sequels = () if grammar.verb_last else SEQUELS.items()
    sequel = next((name for name, pattern in sequels if pattern.match(symbols, match.end())), "")
    goes_on = sequel in ("verb follows", "complement follows") or FURTHER_VERB.match(symbols, match.end())
    if sequel == "preposition follows":  # "From spreading", where the tagger saw a noun.
        goes_on = goes_on or re.search(grammar.gerund, parse.text(match.end() + 1))
    if goes_on and parse.lemma(verb) in grammar.control_verbs:
        return None
    if match["adverbs"] and not grammar.verb_last and parse.text(match.start("adverbs")) in grammar.phrasal:
        return None
    start, end = parse.bounds(verb)
    before = parse.words(start, max(verb, start + 1))
    found = {
        sequel: bool(sequel),
        "adverb": bool(match["adverbs"]) and not grammar.verb_last,
        "heading": corpus.is_heading[parse.sentence(verb)] or parse.is_heading(verb),
        "hedged": not before.isdisjoint(grammar.hedges),
        "pointer": not before.isdisjoint(grammar.pointers),
        "doubted later": Symbol.DOUBT in symbols[match.end() : end],
        "number": (corpus.tag[parse.first[start] : parse.stop[match.end() - 1]] == Tag.NUMBER.value).any(),
    }
    return {doubt for doubt, holds in found.items() if holds}
