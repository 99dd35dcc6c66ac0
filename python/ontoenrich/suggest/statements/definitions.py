"""Sentences that say what a term is."""

import re
from typing import NamedTuple

from ontoenrich.model.suggestions import Definition, NewDefinition
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.statements.memo import once_per_reading
from ontoenrich.suggest.statements.parse import Parse, Span
from ontoenrich.suggest.statements.parsing import parsed
from ontoenrich.suggest.statements.symbols import Symbol, compiled

LEAST_CONFIDENCE = 0.5
OPENS = "START (?: ADVERB COMMA | IN ARTICLE NP COMMA )?"
DEFINED = f"{OPENS} (?P<quote>) [A THE]? (?P<term>TERM) ASIDE?"
KIND = "(?P<body> (?: GENUS | [THE OF_THE]? ADVERB? MODIFIERS ) (?P<genus>NP) (?P<rest>[^START]*) )"
# One phrase, with at most one clause inside it.
DESCRIPTION = "NOT_FINITE{2,14}? (?: [WHICH THAT WHERE] [^START STOP COMMA COLON CALLED]{1,22}? )?"
MEANING = "says what the term means"
FORMS = [
    (compiled(pattern), confidence, reason)
    for pattern, confidence, reason in [
        (f"{DEFINED} ADVERB? (?: BE | CAN BEEN )? ADVERB? MEANS {KIND}", 0.95, MEANING),
        # On appelle crue une montée des eaux; unter Hochwasser versteht man einen hohen Wasserstand
        (f"START (?P<quote>) IS_CALLED (?P<term>TERM) {KIND}", 0.95, MEANING),
        (f"START (?P<quote>) [IN AS] [A THE]? (?P<term>TERM) MEANS {KIND}", 0.95, MEANING),
        (f"{DEFINED} BE ADVERB? {KIND}", 0.85, "says what kind of thing it is"),
        (
            f"{OPENS} (?P<quote>) (?P<body> [A THE]? MODIFIERS (?P<genus>NP) (?P<rest>{DESCRIPTION}) ) COMMA?"
            " (?P<naming> BE ADVERB? CALLED | IS_CALLED ) [A THE]? (?P<term>TERM) (?: STOP | (?= BUT ) )",
            0.88,
            "gives the term as the name of what it describes",
        ),
        (
            f"START (?P<term>TERM) COLON (?P<quote>) (?= [A THE] ) {KIND}",
            0.7,
            "reads as an entry in a glossary",
        ),
        (
            "(?P<term>TERM) [COMMA DASH] (?: WHICH BE )? (?P<quote>) (?P<body> GENUS (?P<genus>NP) (?P<rest>"
            " (?: OF LIST )? [WHICH THAT DONE] [^START STOP COMMA DASH COLON]{3,30} ) ) (?= STOP | DASH | COMMA FINITE )",
            0.65,
            "explains the term in passing",
        ),
    ]
]
# What follows the kind, and how surely it sets the term apart from others of that kind.
PHRASES = "(?: PREPOSITION LIST ){0,2}"
DIFFERENCES = [
    (compiled(pattern), share)
    for pattern, share in [
        (f"{PHRASES} (?: PREPOSITION? WHICH | THAT | WHERE )", 1.0),
        (
            f"{PHRASES} COMMA? ADVERB? (?: DONE | DOING | ADJECTIVE PREPOSITION ) | ARTICLE [PRONOUN TERM NOUNS] FINITE",
            0.95,
        ),
        ("PREPOSITION", 0.82),
    ]
]
RELATIVE_AFTER_COMMA = compiled(f"{PHRASES} COMMA PREPOSITION? [THE WHICH]")
DIGRESSION = compiled("[BUT WAS COLON MAY] | STOP . | COMMA AND ITEM FINITE")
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
            term, confidence = (
                int(parse.term[unit]),
                prior * float(parse.trust[unit]) * _fitness(parse, match),
            )
            if confidence >= LEAST_CONFIDENCE and (term not in best or confidence > best[term].confidence):
                quote = parse.span(match.start("quote"))[0], parse.span(match.end() - 1)[1]
                best[term] = Defining(confidence, reason, parse.sentence(unit), parse.span(unit), quote)
    return dict(sorted(best.items()))


def _fitness(parse: Parse, match: re.Match[str]) -> float:
    """How much a match reads as a definition: a kind, what sets the term apart, and no opinion or occasion."""
    corpus, grammar, genus, term = parse.corpus, parse.grammar, match.start("genus"), match.start("term")
    if not parse.is_stated(max(genus, term)) or parse.symbols[match.start("body")] == Symbol.ONE_OF:
        return 0.0
    if term == match.start() and (parse.owner(term) is not None or parse.symbols[term - 1] == Symbol.AND):
        return 0.0
    first, kind_stop, stop = parse.first[match.start("body")], parse.stop[genus], parse.stop[match.end() - 1]
    kind = {corpus.lemmas[lemma] for lemma in corpus.lemma[first:kind_stop].tolist()}
    words = {corpus.forms[form].lower() for form in corpus.form[first:stop].tolist()}
    named = "naming" in match.re.groupindex
    fitness = 1.0 if named else _difference(parse, match["rest"])
    if kind & grammar.opinions or (parse.lemma(genus) in grammar.vague_nouns and not named):
        fitness *= 0.5
    if words & grammar.pointers or (named and Symbol.PRONOUN in match["body"][:3]):
        fitness *= 0.6
    if parse.is_plural(term) and not parse.is_plural(genus):
        fitness *= 0.8
    if DIGRESSION.search(match["rest"]):
        fitness *= 0.8
    return fitness * (1 - 0.004 * abs(int(stop - first) - USUAL_LENGTH))


def _difference(parse: Parse, rest: str) -> float:
    if parse.grammar.verb_last and RELATIVE_AFTER_COMMA.match(rest):
        return 1.0
    return next((share for pattern, share in DIFFERENCES if pattern.match(rest)), 0.4)
