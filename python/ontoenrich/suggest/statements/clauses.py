"""A reading's clauses, with a number for each phrase that is an end of one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import starmap

import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus.arrays import Span, Tag
from ontoenrich.corpus.labels import Labeller
from ontoenrich.corpus.matching import term_key, term_keys
from ontoenrich.corpus.phrase_search import phrases_at
from ontoenrich.model.derived import once
from ontoenrich.model.suggestions import Term
from ontoenrich.suggest.label_style import style_of
from ontoenrich.suggest.parsing.clauses import Clause
from ontoenrich.suggest.parsing.predicates import Predicate
from ontoenrich.suggest.parsing.shallow_parse import describing
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.statements.stated import stated

FEW_USES = 25  # Added to a count, so that a share of very few stays small.


@dataclass
class Clauses:
    """The clauses number `ends`: the reading's terms, then phrases that only a clause shows to be terms.

    For each term, `dependence` is how often a preposition follows it: "deficiency" means little without
    "of what". `agency` is how often it is the subject of a verb: of "the user", almost anything is said.
    """

    found: list[Clause]
    ends: list[Term]
    dependence: NDArray[np.float64]
    agency: NDArray[np.float64]


@once
def clauses(reading: Reading) -> Clauses:
    """Each stated relation with a term at one end or both, in corpus order. Passives are turned round."""
    uses = stated(reading).uses
    return Clauses(*_numbered(reading, stated(reading).statements.clauses), *uses[1:] / (uses[0] + FEW_USES))


def _numbered(reading: Reading, said: list[Clause]) -> tuple[list[Clause], list[Term]]:
    """The clauses whose ends could be terms, each once, and all the ends."""
    terms, language = list(reading.terms), reading.corpus.language
    if not said:
        return [], terms
    labels = _phrase_labels(reading, [span for clause in said for term, span in _ends(clause) if term < 0])
    distinct = list(set(labels.values()))
    keys, numbers = dict(zip(distinct, term_keys(distinct, language), strict=True)), dict[str, int]()
    spellings: dict[str, str] = {}

    def number(term: int, span: Span) -> int:
        if term >= 0:
            return term
        if numbers.setdefault(keys[labels[span]], len(terms)) == len(terms):
            terms.append(Term(labels[span]))
        return numbers[keys[labels[span]]]

    @cache
    def spelled(predicate: Predicate) -> Predicate:
        return predicate._replace(
            label=spellings.setdefault(term_key(predicate.label, language), predicate.label)
        )

    found: dict[tuple[int, int, int, str], Clause] = {}
    for clause in said:
        if all(term >= 0 or span in labels for term, span in _ends(clause)):
            predicate = spelled(clause.predicate)
            subject, target = starmap(number, _ends(clause))
            if subject != target:
                place = clause.sentence, subject, target, predicate.label
                found.setdefault(place, clause._replace(subject=subject, predicate=predicate, object=target))
    return [found[place] for place in sorted(found)], terms


def _ends(clause: Clause) -> tuple[tuple[int, Span], tuple[int, Span]]:
    return (clause.subject, clause.marks[0]), (clause.object, clause.marks[2])


def _phrase_labels(reading: Reading, spans: Sequence[Span]) -> dict[Span, str]:
    """For those of the spans that could be terms, a label in the ontology's style."""
    corpus = reading.corpus
    rows = np.array(spans, np.int32).reshape(-1, 2)
    phrases = phrases_at(corpus, rows)
    unfit = phrases.modified_by(describing(corpus.grammar)) | phrases.has_empty_head | phrases.malformed
    heads = phrases.tokens[np.arange(len(phrases)), phrases.head]
    unfit |= (corpus.tag[heads] > Tag.PROPER) | (corpus.tag[phrases.tokens] == Tag.NUMBER).any(axis=1)
    labeller = Labeller(phrases, style_of(reading.ontology, corpus.language))
    labels = {phrase: labeller.label(phrase) for phrase in np.flatnonzero(~unfit).tolist()}
    numbers = phrases.numbers_at(rows).tolist()
    return {span: labels[phrase] for span, phrase in zip(spans, numbers, strict=True) if phrase in labels}
