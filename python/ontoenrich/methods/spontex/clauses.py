"""A corpus as sequences of clauses, the default: "rain causes floods" is the pattern (rain)(causes flood).

A passage is a sequence. A sentence gives an itemset of its terms, and two more for each of its statements.
Only a statement's two are next to each other in time, so with a gap of 1 no pattern joins anything else.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ontoenrich.corpus.arrays import Corpus, Ints, Mentions, Tag
from ontoenrich.corpus.sets import distinct
from ontoenrich.methods.passages import passage_of
from ontoenrich.methods.spontex.items import Items
from ontoenrich.methods.spontex.measures import Rates
from ontoenrich.methods.spontex.statements import Statement
from ontoenrich.mining.sequences import Limits, Sequences, changes, spread
from ontoenrich.model.suggestions import Term
from ontoenrich.ontology.snapshot import Ontology

PASSAGE = 10  # Sentences.
ADJACENT = Limits(gap=1)
# A sentence's terms take one time and a statement takes two, each with an empty one after.
SENTENCE_TIME, STATEMENT_TIME = 2, 3

Triple = tuple[int, int, int]


@dataclass
class ClauseItems(Items):
    """The labels come last among the `terms`. `stated` holds the statements of each triple of items."""

    stated: dict[Triple, list[Statement]]
    termhood: Rates  # Of each item but the labels: the confidence that it is a term.


def clause_items(
    corpus: Corpus,
    terms: Sequence[Term],
    termhood: Sequence[float],
    mentions: Mentions,
    statements: Sequence[Statement],
    hierarchy: Ontology | None = None,
) -> ClauseItems:
    """`terms` has the concepts first. With a `hierarchy`, a concept also counts for its ancestors."""
    found = _occurrences(corpus, mentions, statements)
    lineage = _lineages(terms, distinct(found[2]).tolist(), hierarchy)
    attested = sorted({term for line in lineage.values() for term in line})
    labels = sorted({one.label for one in statements})
    names: list[int | str] = [*attested, *labels]
    item_of = {name: item for item, name in enumerate(names)}

    stated = defaultdict(list)
    cells: list[Triple] = []  # Item, time and sentence.
    for done, one in enumerate(sorted(statements, key=lambda one: one.sentence)):
        time, label = SENTENCE_TIME * (one.sentence + 1) + STATEMENT_TIME * done, item_of[one.label]
        for acting in map(item_of.__getitem__, lineage[one.subject]):
            for receiving in map(item_of.__getitem__, lineage[one.object]):
                stated[acting, label, receiving].append(one)
                cells += [(acting, time, one.sentence), (label, time + 1, one.sentence)]
                cells.append((receiving, time + 1, one.sentence))
    lines = [[item_of[above] for above in lineage.get(term, ())] for term in range(len(terms))]
    found, unit = _for_each_item(found, lines), passage_of(corpus, PASSAGE)
    sequences = Sequences.of(*_timed(corpus, found, statements, _columns(cells), unit))
    found = np.hstack([found, _columns([(*one.marks[1], item_of[one.label]) for one in statements])])
    return ClauseItems(
        corpus,
        [*(terms[term] for term in attested), *map(Term, labels)],
        sum(terms[term].iri is not None for term in attested),
        Mentions(*_sorted(found)),
        unit,
        sequences,
        dict(stated),
        np.array([termhood[term] for term in attested]),
    )


def _occurrences(corpus: Corpus, mentions: Mentions, statements: Sequence[Statement]) -> Ints:
    """Columns of first token, stop and term, for the mentions that are nouns or ends of a statement."""
    is_noun = (corpus.tag[mentions.first] <= Tag.PROPER) | (mentions.stop - mentions.first > 1)
    ends = [
        (*span, term)
        for one in statements
        for span, term in zip(one.marks[::2], (one.subject, one.object), strict=True)
    ]
    found = _sorted(np.hstack([[column[is_noun] for column in vars(mentions).values()], _columns(ends)]))
    return found[:, changes(found[0]) | changes(found[1]) | changes(found[2])]


def _timed(corpus: Corpus, found: Ints, statements: Sequence[Statement], cells: Ints, unit: Ints) -> Ints:
    """Columns of item, time and unit: of the occurrences, and then of the statements' `cells`."""
    sentence = corpus.sentence[found[0]]
    earlier = np.sort([one.sentence for one in statements]).searchsorted(sentence).astype(np.int32)
    timed = np.hstack([[found[2], SENTENCE_TIME * sentence + STATEMENT_TIME * earlier, sentence], cells])
    timed[2] = unit[timed[2]]
    return timed


def _columns(rows: Sequence[Triple]) -> Ints:
    return np.array(rows, np.int32).reshape(-1, 3).T


def _sorted(columns: Ints) -> Ints:
    return np.take(columns, np.lexsort(columns[::-1]), axis=1)


def _for_each_item(found: Ints, items_of_term: list[list[int]]) -> Ints:
    """Each column of first token, stop and term becomes one for each of the term's items."""
    sizes = np.array(list(map(len, items_of_term)), np.int32)
    items = np.array([item for own in items_of_term for item in own], np.int32)
    columns = np.repeat(found, sizes[found[2]], axis=1)
    columns[2] = items[spread((np.cumsum(sizes) - sizes)[found[2]], sizes[found[2]])]
    return columns


def _lineages(terms: Sequence[Term], used: list[int], hierarchy: Ontology | None) -> dict[int, list[int]]:
    number = {term.iri: at for at, term in enumerate(terms)}
    return {
        term: [number[above] for above in sorted(hierarchy.ancestors([iri])) if above in number]
        if hierarchy and (iri := terms[term].iri)
        else [term]
        for term in used
    }
