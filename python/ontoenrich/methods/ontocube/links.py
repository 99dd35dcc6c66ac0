"""The parent links that the text shows, as "has" relations."""

from dataclasses import dataclass

import duckdb
import numpy as np

from ontoenrich.corpus.arrays import Corpus, Mentions
from ontoenrich.corpus.evidence import quote
from ontoenrich.languages import DEFAULT_LANGUAGE, get_language
from ontoenrich.methods.ontocube.classes import SENTENCES_READ, Class
from ontoenrich.methods.ontocube.having import Having, havings
from ontoenrich.model.suggestions import Relation
from ontoenrich.ranking.features import Features
from ontoenrich.ranking.logistic import Logistic, probability

WEIGHTS = "ontocube_links"
UNSAID = 0.5  # The weights know only links that the text states; the others make sense about half as often.
PLAIN_MERIT = 3.0  # Of a sentence to quote, beside its readability.


@dataclass
class Link:
    """`bond` is its strongest pair of keywords. `said` is where the text states the link."""

    parent: Class
    child: Class
    bond: tuple[str, str]
    correlation: float
    lift: float
    said: list[Having]


def read_links(
    database: duckdb.DuckDBPyConnection, corpus: Corpus, mentions: Mentions, classes: dict[int, Class]
) -> list[Link]:
    """Those whose ends share a sentence. Of two that join the same terms, the stronger one counts."""
    rows = database.execute(
        "SELECT first, second, x.word, y.word, correlation, lift FROM links "
        "JOIN keywords x ON x.keyword = a JOIN keywords y ON y.keyword = b WHERE has_a "
        "AND first IN (SELECT class FROM classes WHERE label NOTNULL) "
        "AND second IN (SELECT class FROM classes WHERE label NOTNULL) "
        "ORDER BY correlation DESC, x.word, y.word, first, second"
    ).fetchall()
    worded, links = havings(corpus, mentions), dict[frozenset[str], Link]()
    for first, second, a, b, correlation, lift in rows:
        parent, child = classes.get(first), classes.get(second)
        if not parent or not child or parent.term == child.term or _nested(parent.key, child.key):
            continue
        ends = frozenset((parent.term.iri or parent.key, child.term.iri or child.key))
        if ends not in links and not parent.marks.keys().isdisjoint(child.marks.keys()):
            said = worded.get((parent.number, child.number), [])
            links[ends] = Link(parent, child, (a, b), correlation, lift, said)
    return list(links.values())


def link_features(corpus: Corpus, links: list[Link]) -> Features:
    actions = tuple(get_language(corpus.language).words("action_endings"))
    names = [link.child.term.label.split() for link in links]
    return {
        "said_plainly": np.log1p([sum(one.plain for one in link.said) for link in links]),
        "share_of_child": np.sqrt([len(link.said) / len(link.child.marks) for link in links]),
        "child_is_action": np.array(
            [words[corpus.grammar.head(words)].endswith(actions) for words in names], float
        ),
        "correlation": np.array([link.correlation for link in links]),
        "child_termhood": np.array([link.child.termhood for link in links]),
    }


def has_relations(corpus: Corpus, links: list[Link]) -> list[Relation]:
    """The likeliest first."""
    if not links:
        return []
    language = corpus.language if corpus.grammar.has else DEFAULT_LANGUAGE
    chances = probability(Logistic.shipped(WEIGHTS).log_odds(link_features(corpus, links))).round(3).tolist()
    relations = []
    for link, chance in zip(links, chances, strict=True):
        parent, child = link.parent, link.child
        shared = sorted(parent.marks.keys() & child.marks.keys())
        marked = {one.sentence: [*one.marks] for one in link.said} or {
            sentence: parent.marks[sentence] + child.marks[sentence] for sentence in shared[:SENTENCES_READ]
        }
        relations.append(
            Relation(
                subject=parent.term,
                label=get_language(language).grammar.has,
                object=child.term,
                language=language,
                confidence=chance if link.said else round(UNSAID * chance, 3),
                reason="“{}” and “{}” occur in the same documents, and more classes share a keyword with "
                "“{}”".format(*link.bond, parent.term.label),
                documents=len(set(corpus.sentence_document[shared].tolist())),
                measures={"correlation": round(link.correlation, 4), "lift": round(link.lift, 4)},
                evidence=quote(
                    corpus, marked, {one.sentence: PLAIN_MERIT * one.plain for one in link.said} or None
                ),
            )
        )
    return sorted(relations, key=lambda relation: (-relation.confidence, relation.statement()))


def _nested(key: str, other: str) -> bool:
    """Whether one name is part of the other, so that they meet wherever the longer one occurs."""
    return f" {key} " in f" {other} " or f" {other} " in f" {key} "
