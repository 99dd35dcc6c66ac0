"""Sentences that say what a term is."""

import re
from typing import NamedTuple

from ontoenrich.corpus.arrays import Span
from ontoenrich.model.suggestions import Definition, NewDefinition
from ontoenrich.ranking import tables
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.statements.definition_patterns import (
    DIFFERENCE_SHARES,
    DIFFERENCES,
    DIGRESSION,
    FORMS,
    POINTS_BACK,
    RELATIVE_AFTER_COMMA,
)
from ontoenrich.suggest.statements.memo import once_per_reading
from ontoenrich.suggest.statements.shallow_parse import Parse
from ontoenrich.suggest.statements.sharding import read, reader
from ontoenrich.suggest.statements.support import share_left
from ontoenrich.suggest.statements.symbols import Symbol

LEAST_CONFIDENCE = 0.55
USUAL_LENGTH, LENGTH_COST = 18, 0.004  # Tokens, and the cost of each one more or less.
SHORTEST_DESCRIPTION = 3  # Units.
CLEAR_DIFFERENCE = 0.9
# What each doubt leaves of a pattern's confidence.
SHARES: dict[str, float] = tables.load("definitions")["doubts"]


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
    best: dict[int, Defining] = {}
    for own in read(reading, DEFINITIONS):
        best |= {
            term: one
            for term, one in own.items()
            if term not in best or one.confidence > best[term].confidence
        }
    return dict(sorted(best.items()))


def _best_in_shard(parse: Parse) -> dict[int, Defining]:
    best: dict[int, Defining] = {}
    for pattern, prior, reason in FORMS:
        for match in pattern.finditer(parse.symbols):
            unit = match.start("term")
            term, confidence = (
                int(parse.term[unit]),
                prior * _term_fitness(parse, match) * _text_fitness(parse, match),
            )
            if confidence >= LEAST_CONFIDENCE and (term not in best or confidence > best[term].confidence):
                quote = parse.span(match.start("quote"))[0], parse.span(match.end() - 1)[1]
                spans = parse.corpus_span(parse.span(unit)), parse.corpus_span(quote)
                best[term] = Defining(confidence, reason, parse.corpus_sentence(unit), *spans)
    return best


DEFINITIONS = reader(_best_in_shard)


def _term_fitness(parse: Parse, match: re.Match[str]) -> float:
    """How surely the sentence asserts something of the term itself, and of the kind rather than one case."""
    term = match.start("term")
    before = parse.symbols[term - 1]
    if not parse.is_stated(max(match.start("genus"), term)) or parse.is_heading(term):
        return 0.0
    in_passing = term == match.start()
    if in_passing and (parse.owner(term) is not None or before == Symbol.AND):
        return 0.0
    is_word, is_vague = parse.is_common_word(term), parse.is_vague(term)
    one_case = parse.grammar.definite_points_back and before == Symbol.THE and term < match.start("body")
    doubts = {
        "vague term": is_word and is_vague,
        "one case": is_word and not is_vague and (one_case or in_passing),
    }
    return float(parse.trust[term]) * share_left(doubts, SHARES)


def _text_fitness(parse: Parse, match: re.Match[str]) -> float:
    """How much the words read as a definition: a kind, a difference, and no opinion or occasion."""
    grammar, body, genus = parse.grammar, match.start("body"), match.start("genus")
    is_naming = "naming" in match.re.groupindex
    difference = 1.0 if is_naming else _difference(parse, match["rest"])
    lemmas = parse.corpus.lemma[parse.first[body - 1] : parse.stop[genus]].tolist()
    doubts = {
        "points back": is_naming
        and (POINTS_BACK.match(match["body"]) or len(match["body"]) < SHORTEST_DESCRIPTION),
        "vague kind": not is_naming and (parse.symbols[body] == Symbol.ONE_OF or parse.is_vague(genus)),
        # With no article: "is chairman of"
        "role": body == genus and not parse.is_plural(genus) and difference < CLEAR_DIFFERENCE,
        "opinion": any(parse.corpus.lemmas[lemma] in grammar.opinions for lemma in lemmas),
        "pointer": parse.words(match.start("quote"), match.end()) & grammar.pointers,
        "plural term": parse.is_plural(match.start("term")) and not parse.is_plural(genus),
        "digression": DIGRESSION.search(match["rest"]),
    }
    length = int(parse.stop[match.end() - 1] - parse.first[body])
    return difference * share_left(doubts, SHARES) * (1 - LENGTH_COST * abs(length - USUAL_LENGTH))


def _difference(parse: Parse, rest: str) -> float:
    if parse.grammar.verb_last and RELATIVE_AFTER_COMMA.match(rest):
        return 1.0
    return next((share for pattern, share in DIFFERENCES if pattern.match(rest)), DIFFERENCE_SHARES["none"])
