"""From the tables to suggestions: classes become concepts, and parent links become "has" relations."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

import duckdb

from ontoenrich.corpus.arrays import Corpus
from ontoenrich.corpus.evidence import quote
from ontoenrich.corpus.matching import find_mentions, term_keys
from ontoenrich.languages import DEFAULT_LANGUAGE, get_language
from ontoenrich.model.suggestions import NewConcept, Relation, Term

SENTENCES_READ = 50
HALF_SURE_SUPPORT = 10

# From a label and its key to a concept or a new term, or to None for a name that must not be offered.
Naming = Callable[[str, str], Term | None]


def as_written(label: str, key: str) -> Term:
    return Term(label)


@dataclass
class Class:
    """`marks` gives the token spans of its label in each sentence, and `units` the documents with one."""

    term: Term
    key: str
    measures: dict[str, float]
    marks: dict[int, list[tuple[int, int]]]
    units: set[int]


def read_classes(database: duckdb.DuckDBPyConnection, corpus: Corpus, term_for: Naming) -> dict[int, Class]:
    """The labelled classes, by number. Those with one label are one object, with the best one's measures."""
    rows = database.execute(
        "SELECT class, label, gap, correlation, lift FROM classes WHERE label NOTNULL "
        "ORDER BY correlation + lift DESC, label, gap"
    ).fetchall()
    labels = [row[1] for row in rows]
    mentions = find_mentions(corpus, [(label, at) for at, label in enumerate(labels)], nested=True)
    keys = term_keys(labels, corpus.language)
    by_key = {}
    for (_, label, *measures), key, own in zip(rows, keys, mentions.by_term(len(rows)), strict=True):
        marks: dict[int, list[tuple[int, int]]] = {}
        for first, stop in zip(mentions.first[own].tolist(), mentions.stop[own].tolist(), strict=True):
            marks.setdefault(int(corpus.sentence[first]), []).append((first, stop))
        if marks and (term := term_for(label, key)):
            named = dict(zip(("gap", "correlation", "lift"), (round(m, 4) for m in measures), strict=True))
            by_key[key] = Class(term, key, named, marks, set(corpus.sentence_unit[list(marks)].tolist()))
    return {row[0]: by_key[key] for row, key in zip(rows, keys, strict=True) if key in by_key}


def new_concepts(classes: dict[int, Class], corpus: Corpus) -> list[NewConcept]:
    concepts = [
        NewConcept(
            label=found.term.label,
            language=corpus.language,
            confidence=_score(found.measures["correlation"], found.measures["lift"], len(found.units)),
            reason=f"its keywords share their documents, with a mean gap of {found.measures['gap']:.1f}",
            documents=len(set(corpus.sentence_document[list(found.marks)].tolist())),
            measures=found.measures,
            evidence=quote(corpus, dict(islice(found.marks.items(), SENTENCES_READ))),
        )
        for found in {found.key: found for found in classes.values()}.values()
        if not found.term.iri
    ]
    return sorted(concepts, key=lambda concept: (-concept.confidence, concept.label))


def has_relations(
    database: duckdb.DuckDBPyConnection, classes: dict[int, Class], corpus: Corpus
) -> list[Relation]:
    """The parent links that a sentence shows. Of two that join the same terms, the stronger one counts."""
    rows = database.execute(
        "SELECT first, second, x.word, y.word, correlation, lift FROM links "
        "JOIN keywords x ON x.keyword = a JOIN keywords y ON y.keyword = b WHERE has_a "
        "ORDER BY correlation DESC, x.word, y.word, first, second"
    ).fetchall()
    language = corpus.language if corpus.grammar.has else DEFAULT_LANGUAGE
    relations, joined = [], set()
    for first, second, a, b, correlation, lift in rows:
        parent, child = classes.get(first), classes.get(second)
        if not parent or not child or parent.term == child.term or _nested(parent.key, child.key):
            continue
        ends = frozenset((parent.term.iri or parent.key, child.term.iri or child.key))
        if ends in joined or not (shared := sorted(parent.marks.keys() & child.marks.keys())):
            continue
        joined.add(ends)
        overlap = len(parent.units & child.units) / min(len(parent.units), len(child.units))
        relations.append(
            Relation(
                subject=parent.term,
                label=get_language(language).grammar.has,
                object=child.term,
                language=language,
                confidence=_score(correlation, overlap, len(shared)),
                reason=f"“{a}” and “{b}” occur in the same documents, and more classes share a keyword with "
                f"“{parent.term.label}”",
                documents=len(set(corpus.sentence_document[shared].tolist())),
                measures={"correlation": round(correlation, 4), "lift": round(lift, 4)},
                evidence=quote(
                    corpus, {s: parent.marks[s] + child.marks[s] for s in shared[:SENTENCES_READ]}
                ),
            )
        )
    return sorted(relations, key=lambda relation: (-relation.confidence, relation.statement()))


def _nested(key: str, other: str) -> bool:
    """Whether one name is part of the other, so that they meet wherever the longer one occurs."""
    return f" {key} " in f" {other} " or f" {other} " in f" {key} "


def _score(correlation: float, lift: float, support: int) -> float:
    """The mean of the two measures, discounted when little shows them. It is no probability."""
    return round((max(correlation, 0) + lift) / 2 * support / (support + HALF_SURE_SUPPORT), 4)
