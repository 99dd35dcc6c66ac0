"""A class is a set of keywords. Its label is the whole term in which the documents write them."""

from collections import defaultdict

import duckdb
import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus.arrays import Corpus, Mentions, Tag
from ontoenrich.corpus.terms import Terms

LEAST_WORDED = 0.2  # A term's mentions, as a share of the documents of the combination that it names.
LEAST_PROSE = 0.4  # Of a term's mentions.


def name_classes(database: duckdb.DuckDBPyConnection, corpus: Corpus, terms: Terms) -> dict[int, int]:
    """Fill `classes.label`, and give each named class's term. Keywords that make no term stay unnamed.

    The commonest term wins, so "polymerase chain" and "chain reaction" are one "polymerase chain reaction".
    """
    mentions = terms.mentions
    used, example, counts = np.unique(mentions.term, return_index=True, return_counts=True)
    is_prose = np.bincount(mentions.term, _in_prose(corpus, mentions))[used] >= LEAST_PROSE * counts
    is_prose &= corpus.tag[mentions.stop[example] - 1] != Tag.NUMBER
    times = dict(zip(used[is_prose].tolist(), counts[is_prose].tolist(), strict=True))
    holding, alone = defaultdict[int, set[int]](set), defaultdict[int, set[int]](set)
    for term, at in zip(times, example[is_prose], strict=True):
        keys = corpus.key[mentions.first[at] : mentions.stop[at]].tolist()
        for key in keys:
            (alone if len(keys) == 1 else holding)[key].add(term)
    named = {}
    for number, keywords, documents in database.execute(
        "SELECT class, keywords, documents FROM classes"
    ).fetchall():
        fitting = (
            set.intersection(*(holding[key] for key in keywords)) if keywords[1:] else alone[keywords[0]]
        )
        best = max(sorted(fitting), key=times.__getitem__, default=None)
        if best is not None and times[best] >= max(
            LEAST_WORDED * documents * (len(keywords) > 1), min(2, documents)
        ):
            named[number] = best
    database.execute(
        "UPDATE classes SET label = named.label "
        "FROM (SELECT unnest(?::BIGINT[]) AS class, unnest(?::VARCHAR[]) AS label) named "
        "WHERE classes.class = named.class",
        [list(named), [terms.labels[term] for term in named.values()]],
    )
    return named


def _in_prose(corpus: Corpus, mentions: Mentions) -> NDArray[np.bool_]:
    """Not in a running head or a table's row, in brackets as a citation, or after a number as a unit."""
    starts, sentence = corpus.sentence_start, corpus.sentence[mentions.first]
    step = np.array([(form == "(") - (form == ")") for form in corpus.forms])[corpus.form[:]]
    depth = np.cumsum(step) - step
    ends_in_stop = corpus.tag[starts[sentence + 1] - 1] == Tag.PUNCTUATION
    is_unit = (corpus.tag[mentions.first - 1] == Tag.NUMBER) & (mentions.first > starts[sentence])
    return np.asarray(ends_in_stop & ~is_unit & (depth[mentions.first] <= depth[starts[sentence]]))
