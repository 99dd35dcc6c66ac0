"""Sentences that say what a term is."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ontoenrich.model.suggestions import Definition, NewDefinition
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.statements.parse import Parse, Span, once_per_reading, parsed
from ontoenrich.suggest.statements.symbols import Symbol, compiled

LEAST_CONFIDENCE = 0.45
DEFINED = "(?P<quote> [A THE]? (?P<term>TERM) ) ASIDE?"
OPENS = "START (?: ADVERB COMMA | IN ARTICLE NP COMMA )?"
KIND = "(?P<body> (?: GENUS | [THE OF_THE]? ADVERB? MODIFIERS ) (?P<genus>NP) (?P<rest> [^START]* ) )"
FORMS = [
    (compiled(pattern), confidence, reason)
    for pattern, confidence, reason in [
        (
            f"{OPENS} {DEFINED} ADVERB? (?: BE | CAN BEEN )? ADVERB? MEANS {KIND}",
            0.92,
            "says what the term means",
        ),
        # On appelle crue une montée des eaux; unter Hochwasser versteht man einen hohen Wasserstand
        (
            f"START (?P<quote>) [IS_CALLED IN AS] [A THE]? (?P<term>TERM) (?: MEANS | (?<= IS_CALLED TERM ) ) {KIND}",
            0.92,
            "says what the term means",
        ),
        (f"{OPENS} {DEFINED} BE ADVERB? {KIND}", 0.8, "says what kind of thing it is"),
        (
            f"{OPENS} (?P<quote>) (?P<body> [A THE]? MODIFIERS (?P<genus>NP) (?P<rest> [^START STOP COLON]{{2,30}}? ) )"
            " (?: BE ADVERB? CALLED | IS_CALLED ) [A THE]? (?P<term>TERM) (?= STOP )",
            0.8,
            "gives the term as the name of what it describes",
        ),
        (
            "(?P<term>TERM) [COMMA DASH] (?: WHICH BE )? (?P<quote>) (?P<body> [A THE] ADVERB? MODIFIERS (?P<genus>NP)"
            " (?P<rest> [WHICH THAT DONE OF IN] [^START STOP COMMA DASH COLON]{2,30} ) ) (?= STOP | DASH | COMMA FINITE )",
            0.6,
            "explains the term in passing",
        ),
    ]
]
# What follows the kind, and how surely it sets the term apart from others of that kind.
DIFFERENCES = [
    (compiled(pattern), share)
    for pattern, share in [
        (
            "(?: PREPOSITION LIST ){0,2} (?: COMMA? PREPOSITION? WHICH | THAT | BECAUSE | COMMA PREPOSITION? THE )",
            1.0,
        ),
        ("(?: PREPOSITION LIST ){0,2} COMMA? ADVERB? (?: DONE | DOING | ADJECTIVE PREPOSITION )", 0.95),
        ("PREPOSITION", 0.8),
    ]
]
DOUBTFUL = compiled("[NOT DOUBT]")
ASIDES = compiled("[BUT WAS COLON] | STOP .")
USUAL_LENGTH = 18


class Defining(NamedTuple):
    confidence: float
    reason: str
    sentence: int
    term_span: Span
    quote: Span


def find_definitions(reading: Reading) -> dict[int, Definition]:
    """The best definition of each term that has one, by term number."""
    return {term: _quoted(reading, best) for term, best in _best(reading).items()}


def find_new_definitions(reading: Reading) -> list[NewDefinition]:
    """Definitions for the concepts that have none in the language of the corpus, best first."""
    concepts, language = reading.ontology.current, reading.corpus.language
    found = []
    for term, best in sorted(_best(reading).items(), key=lambda item: -item[1].confidence):
        if term < len(concepts) and not concepts[term].definition(language):
            definition = _quoted(reading, best)
            found.append(
                NewDefinition(
                    iri=concepts[term].iri,
                    label=reading.terms[term].label,
                    definition=definition,
                    confidence=round(best.confidence, 3),
                    reason=f"the sentence {best.reason}",
                    language=language,
                    documents=1,
                    evidence=[reading.corpus.evidence(best.sentence, [best.term_span])],
                )
            )
    return found


def _quoted(reading: Reading, best: Defining) -> Definition:
    text = " ".join(reading.corpus.text(*best.quote).split())
    return Definition(text, reading.corpus.evidence(best.sentence, [best.term_span]))


@once_per_reading
def _best(reading: Reading) -> dict[int, Defining]:
    parse = parsed(reading)
    best: dict[int, Defining] = {}
    if parse is None:
        return best
    for pattern, prior, reason in FORMS:
        for match in pattern.finditer(parse.symbols):
            unit = match.start("term")
            term, confidence = int(parse.term[unit]), prior * _fitness(parse, match)
            if confidence >= LEAST_CONFIDENCE and (term not in best or confidence > best[term].confidence):
                quote = parse.span(match.start("quote"))[0], parse.span(match.end() - 1)[1]
                best[term] = Defining(confidence, reason, parse.sentence(unit), parse.span(unit), quote)
    return dict(sorted(best.items()))


def _fitness(parse: Parse, match: re.Match[str]) -> float:
    """How much a match reads as a definition: a kind, what sets the term apart, and no opinion or occasion."""
    corpus, grammar, genus = parse.corpus, parse.grammar, match.start("genus")
    start, end = parse.bounds(genus)
    if DOUBTFUL.search(parse.symbols, start, genus) or Symbol.QUESTION in parse.symbols[start:end]:
        return 0.0
    first, kind_stop, stop = parse.first[match.start("body")], parse.stop[genus], parse.stop[match.end() - 1]
    kind = {corpus.lemmas[lemma] for lemma in corpus.lemma[first:kind_stop].tolist()}
    words = {corpus.forms[form].lower() for form in corpus.form[first:stop].tolist()}
    fitness = next((share for pattern, share in DIFFERENCES if pattern.match(match["rest"])), 0.4)
    if kind & grammar.opinions or parse.lemma(genus) in grammar.vague_nouns:
        fitness *= 0.5
    if words & grammar.pointers:
        fitness *= 0.6
    if ASIDES.search(match["rest"]):
        fitness *= 0.8
    return fitness * (1 - 0.004 * abs(int(stop - first) - USUAL_LENGTH))
