"""SPONTEX's measures, for the pairs and rules that the statements chose."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ontoenrich.corpus.arrays import Floats
from ontoenrich.corpus.mentions import mentions_by_part
from ontoenrich.methods.spontex.measures import Support, closeness, implication_rate, relationship_level
from ontoenrich.mining.counting import SupportIndex
from ontoenrich.mining.sequences import Sequences
from ontoenrich.suggest.parsing.clauses import Clause
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.statements.association import Numbers, association
from ontoenrich.suggest.statements.clauses import clauses

Measured = TypeVar("Measured")
Cells = tuple[Numbers, Numbers]  # Items, and their tokens.
PARTS_AT_ONCE = 40


def closeness_of(reading: Reading, one: Numbers, other: Numbers) -> Floats:
    mentions = association(reading).mentions
    own = (mentions.only(mentions.rows_in(part)) for part in reading.corpus.parts)
    return _measured(
        reading, lambda support: closeness(support, one, other), ((m.term, m.first) for m in own)
    )


def rule_measures(reading: Reading, rules: Sequence[Clause]) -> list[dict[str, float]]:
    if not rules:
        return []
    corpus, ends = reading.corpus, clauses(reading).ends
    subject, target = np.array([(rule.subject, rule.object) for rule in rules]).T
    verb = corpus.lemma[[rule.marks[1][0] for rule in rules]]
    wanted, size = np.union1d(subject, target), len(ends)
    is_wanted, is_verb = np.isin(np.arange(size), wanted), np.isin(np.arange(len(corpus.lemmas)), verb)
    names = [(ends[end].label, end) for end in wanted[wanted >= len(reading.terms)].tolist()]

    def cells() -> Iterator[Cells]:
        for part, phrases in zip(corpus.parts, mentions_by_part(corpus, names), strict=True):
            terms, lemma = reading.mentions.only(reading.mentions.rows_in(part)), corpus.lemma[part.tokens]
            terms, verbs = terms.only(is_wanted[terms.term]), np.flatnonzero(is_verb[lemma])
            items = np.concatenate([terms.term, phrases.term, lemma[verbs] + size])
            yield items, np.concatenate([terms.first, phrases.first, verbs + part.tokens.start])

    def measures(support: Support) -> dict[str, Floats]:
        return {
            "closeness": closeness(support, subject, target),
            "relationship_level": relationship_level(support, subject, verb + size, target),
            "implication_rate": implication_rate(support, subject, verb + size, target),
        }

    columns = _measured(reading, measures, cells())
    return [
        {name: round(float(rates[row]), 3) for name, rates in columns.items()} for row in range(len(verb))
    ]


def _measured(reading: Reading, measure: Callable[[Support], Measured], by_part: Iterable[Cells]) -> Measured:
    """Supports add up over parts. So `measure` runs once to show what it asks, and then with the answers."""
    asked = list[tuple[tuple[Sequence[ArrayLike], ...], NDArray[Any]]]()

    def noted(*itemsets: Sequence[ArrayLike]) -> NDArray[Any]:
        asked.append((itemsets, np.zeros(np.shape(itemsets[0][0]), np.intp)))
        return asked[-1][1]

    measure(noted)
    corpus, waiting = reading.corpus, iter(by_part)
    while some := list(islice(waiting, PARTS_AT_ONCE)):
        items, tokens = map(np.concatenate, zip(*some, strict=True))
        sentence = corpus.sentence[tokens]
        support = SupportIndex(Sequences.of(items, sentence, corpus.sentence_unit[sentence])).support
        for itemsets, total in asked:
            total += support(*itemsets)
    answers = (total for _, total in asked)
    return measure(lambda *_: next(answers))
