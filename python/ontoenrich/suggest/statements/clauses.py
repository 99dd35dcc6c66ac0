"""Clauses that say how two terms are related: subject, verb, object."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ontoenrich.corpus.arrays import Span, Tag
from ontoenrich.corpus.matching import term_key
from ontoenrich.languages import get_language
from ontoenrich.model.suggestions import Term
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.statements.clause_patterns import IN_ORDER, OUT_OF_ORDER, SEQUELS
from ontoenrich.suggest.statements.memo import once_per_reading
from ontoenrich.suggest.statements.parser import parsed
from ontoenrich.suggest.statements.predicates import Predicate, predicate_of
from ontoenrich.suggest.statements.shallow_parse import Parse
from ontoenrich.suggest.statements.symbols import Symbol

# What stands before a term may say that one case is meant, not the kind.
QUALIFIERS: dict[str, float] = {
    Symbol.THIS: 0.3,
    Symbol.ADJECTIVE: 0.3,
    Symbol.DONE: 0.3,
    Symbol.STOP: 0.3,
    Symbol.OTHER: 0.3,
    Symbol.SOME: 0.7,
}
PLAIN_ENOUGH = 0.5  # Only a clause this strong can bring in a phrase that is no known term.
LONGEST_PHRASE = 5
INCOMPLETE, BUSY = 0.35, 0.3  # Shares of the uses of a term; see Parse.dependence and Parse.agency.


class Clause(NamedTuple):
    subject: int
    predicate: Predicate
    object: int
    sentence: int
    strength: float
    marks: tuple[Span, Span, Span]


@dataclass
class Clauses:
    """The clauses number `ends`: the reading's terms, then phrases that only a clause shows to be terms."""

    found: list[Clause]
    ends: list[Term]


@once_per_reading
def clauses(reading: Reading) -> Clauses:
    """Each stated relation with a term at one end or both, in corpus order. Passives are turned round."""
    parse, ends = parsed(reading), list(reading.terms)
    if parse is None:
        return Clauses([], ends)
    phrases: dict[bytes, int] = {}
    capitals = 2 * sum(term.label[:1].isupper() for term in ends) > len(ends)
    singulars = not get_language(parse.corpus.language).modifiers_agree and 3 * sum(
        end.label[-1:] == "s" for end in ends
    ) < len(ends)
    spellings: dict[str, str] = {}

    def number(unit: int) -> int:
        if parse.symbols[unit] == Symbol.TERM:
            return int(parse.term[unit])
        key = parse.corpus.key[slice(*parse.span(unit))].tobytes()
        if phrases.setdefault(key, len(ends)) == len(ends):
            text = _as_written(parse, unit)
            if singulars and parse.is_plural(unit) and text.endswith(plural := parse.text(unit).split()[-1]):
                text = text.removesuffix(plural.split("-")[-1]) + parse.lemma(unit)
            ends.append(Term(text[0].upper() + text[1:] if capitals and text.split()[0].islower() else text))
        return phrases[key]

    found: dict[tuple[int, int, int], Clause] = {}
    for match, strength in parse.matches(IN_ORDER + (OUT_OF_ORDER if parse.grammar.verb_last else [])):
        if Symbol.TERM not in match["subjects"] + match["objects"]:
            continue
        predicate = predicate_of(parse, match)
        if predicate is None or not _is_asserted(parse, match):
            continue
        label = spellings.setdefault(term_key(predicate.label, parse.corpus.language), predicate.label)
        verb, predicate = match.start("verb"), predicate._replace(label=label)
        for acting, receiving, weight in _pairs(parse, match, predicate, strength):
            subject, target, sentence = number(acting), number(receiving), parse.sentence(verb)
            if subject != target:
                marks = parse.span(acting), parse.span(verb), parse.span(receiving)
                found.setdefault(
                    (sentence, subject, target), Clause(subject, predicate, target, sentence, weight, marks)
                )
    return Clauses([found[place] for place in sorted(found)], ends)


def _is_asserted(parse: Parse, match: re.Match[str]) -> bool:
    subject = match.start("subjects")
    if parse.text(subject) in parse.grammar.oblique:
        return False
    if subject == match.start() and parse.owner(subject) is not None:
        return False  # In "a cloud of gas that blocks light", the verb may belong to either.
    # "Nicht" stands after the object.
    return parse.is_stated(parse.clause_end(match.end()) if parse.grammar.verb_last else match.end())


def _pairs(
    parse: Parse, match: re.Match[str], predicate: Predicate, strength: float
) -> Iterator[tuple[int, int, float]]:
    """The acting and the receiving noun phrase of each relation that a match states, and how surely."""
    strength *= predicate.strength * _plainness(parse, match)
    for subject, subject_share in _whole_phrases(parse, *match.span("subjects")):
        for target, target_share in _whole_phrases(parse, *match.span("objects")):
            acting, receiving = (target, subject) if predicate.passive else (subject, target)
            weight = strength * subject_share * target_share
            if parse.is_common_word(acting) and parse.agency[parse.term[acting]] > BUSY:
                weight *= 0.4
            if Symbol.CAN in match["auxiliaries"] and parse.corpus.tag[parse.head(subject)] == Tag.PROPER:
                weight *= 0.6  # What one named thing is able to do.
            terms = (parse.symbols[subject] + parse.symbols[target]).count(Symbol.TERM)
            if terms == 2 or (terms == 1 and predicate.relational and weight >= PLAIN_ENOUGH):
                yield acting, receiving, weight


def _plainness(parse: Parse, match: re.Match[str]) -> float:
    share = 1.0
    if not parse.grammar.verb_last:
        share = next((share for sequel, share in SEQUELS if sequel.match(parse.symbols, match.end())), 1.0)
        if match["adverbs"] and not match["preposition"]:
            share *= 0.5
    verb = match.start("verb")
    start, end = parse.bounds(verb)
    titled = match["verb"] in Symbol.VERB + Symbol.DONE and parse.corpus.text(*parse.span(verb)).istitle()
    if titled or parse.is_heading(verb):
        share *= 0.4
    if verb == match.end("subjects") and match["verb"] == Symbol.DONE:
        share *= 0.65  # "Floods caused by rain" picks out some floods.
    if parse.words(start, verb) & parse.grammar.pointers:
        share *= 0.7
    if Symbol.DOUBT in parse.symbols[match.end() : end]:
        share *= 0.5
    if (parse.corpus.tag[parse.first[start] : parse.stop[match.end() - 1]] == Tag.NUMBER).any():
        share *= 0.6  # A worked example or a measurement.
    return share


def _whole_phrases(parse: Parse, start: int, end: int) -> Iterator[tuple[int, float]]:
    """The items of a list that name a kind of thing, each with how surely the kind is meant."""
    items = parse.noun_phrases(start, end)
    for unit in items:
        is_term, one_word = parse.symbols[unit] == Symbol.TERM, parse.size(unit) == 1
        if parse.is_vague(unit) and (one_word or not is_term):
            continue
        if parse.shares_words(unit, items) or not (is_term or _could_be_term(parse, unit)):
            continue
        before = parse.symbols[unit - 1]
        if before in Symbol.COMMA + Symbol.AND and parse.symbols[unit - 2] == Symbol.ADJECTIVE:
            before = Symbol.ADJECTIVE
        share = QUALIFIERS.get(before, 1.0) * (1.0 if len(items) == 1 else 0.9)
        if is_term:
            share *= float(parse.trust[unit])
        if parse.is_common_word(unit):
            dependence = parse.dependence[parse.term[unit]] * (
                2 if parse.symbols[unit + 1] == Symbol.IN else 1
            )
            share *= 0.4 if dependence > INCOMPLETE else 1
            share *= 0.75 if parse.grammar.definite_points_back and before == Symbol.THE else 1
        yield unit, share


def _could_be_term(parse: Parse, unit: int) -> bool:
    words = re.split(r"[\s\-]+", parse.text(unit))
    if len(words) == 1 and parse.symbols[unit + 1] in Symbol.IN + Symbol.TO + Symbol.BY + Symbol.DONE:
        return False  # "Mutations in the gene"
    if parse.first[unit] != parse.stop[unit - 1]:
        return False  # A part of it stood in brackets.
    grammar = parse.grammar
    if not grammar.head_first and parse.corpus.tag[parse.head(unit)] not in (Tag.NOUN, Tag.PROPER):
        return False
    plain_words = all(word.isalnum() and not word.isdigit() for word in words)
    keys = set(parse.corpus.keys_of(*parse.span(unit)))
    describing = (
        keys & grammar.vague or keys & grammar.degrees or {*words} & (grammar.opinions | grammar.pointers)
    )
    return len(words) <= LONGEST_PHRASE and plain_words and not describing


def _as_written(parse: Parse, unit: int) -> str:
    """A phrase, without the capital that it owes to opening a sentence."""
    corpus, (first, stop) = parse.corpus, parse.span(unit)
    text = " ".join(corpus.text(first, stop).split())
    keeps_capital = corpus.tag[first] == Tag.PROPER or (
        parse.grammar.verb_last and corpus.tag[first] == Tag.NOUN
    )
    if (
        parse.symbols[unit - 1] == Symbol.START
        and corpus.forms[corpus.form[first]].istitle()
        and not keeps_capital
    ):
        return text[0].lower() + text[1:]
    return text
