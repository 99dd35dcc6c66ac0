"""Sentences that say what a term is."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ontoenrich.corpus.arrays import Span
from ontoenrich.ranking import tables
from ontoenrich.suggest.parsing.definition_patterns import (
    DIFFERENCE_SHARES,
    DIFFERENCES,
    DIGRESSION,
    FORMS,
    POINTS_BACK,
    RELATIVE_AFTER_COMMA,
)
from ontoenrich.suggest.parsing.moving import Move
from ontoenrich.suggest.parsing.shallow_parse import Parse
from ontoenrich.suggest.parsing.symbols import Symbol, share_left

LEAST_CONFIDENCE = 0.55
USUAL_LENGTH, LENGTH_COST = 18, 0.004  # Tokens, and the cost of each one more or less.
SHORTEST_DESCRIPTION = 3  # Units.
CLEAR_DIFFERENCE = 0.9
# What each doubt leaves of a pattern's confidence.
SHARES: dict[str, float] = tables.load("definitions")["doubts"]


class Defining(NamedTuple):
    term: int
    confidence: float
    reason: str
    sentence: int
    term_span: Span
    quote: Span

    def moved(self, move: Move) -> "Defining":
        spans = move.span(self.term_span), move.span(self.quote)
        return Defining(
            move.term[self.term], self.confidence, self.reason, self.sentence + move.sentences, *spans
        )


def definitions_in(parse: Parse) -> Iterator[Defining]:
    for pattern, prior, reason in FORMS:
        for match in pattern.finditer(parse.symbols):
            confidence = prior * _term_fitness(parse, match) * _text_fitness(parse, match)
            if confidence >= LEAST_CONFIDENCE:
                unit = match.start("term")
                quote = parse.span(match.start("quote"))[0], parse.span(match.end() - 1)[1]
                yield Defining(
                    int(parse.term[unit]), confidence, reason, parse.sentence(unit), parse.span(unit), quote
                )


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
