"""Two concepts and one preposition: "the delta of a river". It states nothing until links give it a sense."""

from collections.abc import Iterator

from ontoenrich.suggest.parsing.clauses import Clause
from ontoenrich.suggest.parsing.predicates import Predicate
from ontoenrich.suggest.parsing.shallow_parse import Parse
from ontoenrich.suggest.parsing.symbols import Symbol, compiled

ATTACHED = compiled(
    "(?= (?P<one>[TERM HEADED]) (?P<preposition>[OF OF_THE IN]) [A THE]? (?P<other>[TERM HEADED]) )"
)


def attachments_in(parse: Parse) -> Iterator[Clause]:
    for match in ATTACHED.finditer(parse.symbols):
        one, preposition, other = map(match.start, ("one", "preposition", "other"))
        subject, target = int(parse.term[one]), int(parse.term[other])
        if subject != target and max(subject, target) < parse.concepts and parse.is_stated(other):
            text = parse.text(preposition)
            partial = {
                "subject loses an adjective": match["one"] == Symbol.HEADED,
                "object loses an adjective": match["other"] == Symbol.HEADED,
            }
            yield Clause(
                subject,
                Predicate(parse.grammar.contractions.get(text, text), False),
                target,
                parse.sentence(one),
                (parse.term_span(one), parse.span(preposition), parse.term_span(other)),
                frozenset({"no verb", *filter(partial.get, partial)}),
                float(parse.trust[one] * parse.trust[other]),
            )
