"""A class is a set of keywords. Its label is the noun phrase in which the documents write them."""

from collections import Counter, defaultdict

import duckdb

from ontoenrich.corpus.arrays import Corpus, Tag
from ontoenrich.methods.ontocube.cube import NOMINAL

Span = tuple[int, int]

STRETCHES_READ = 100
SAME_WORDING = 1 / 3  # Of a class's documents.
SAME_NEIGHBOR = 0.6
LONGEST = 6
INSIDE = {*NOMINAL, Tag.PARTICIPLE, Tag.DETERMINER}


def name_classes(database: duckdb.DuckDBPyConnection, corpus: Corpus) -> None:
    """Fill `classes.label`. It stays NULL for keywords that go together without making a phrase."""
    rows = database.execute(
        "SELECT class, min_by([opening.token, ending.token + 1], s.document, ?) "
        "FROM stretches s SEMI JOIN classes USING (class) "
        "JOIN vtf opening ON opening.document = s.document AND opening.position = s.position - span "
        "JOIN vtf ending ON ending.document = s.document AND ending.position = s.position GROUP BY class",
        [STRETCHES_READ],
    ).fetchall()
    labels = {number: label for number, spans in rows if (label := _label(corpus, sorted(spans)))}
    database.execute(
        "UPDATE classes SET label = named.label "
        "FROM (SELECT unnest(?::BIGINT[]) AS class, unnest(?::VARCHAR[]) AS label) named "
        "WHERE classes.class = named.class",
        [list(labels), list(labels.values())],
    )


def _label(corpus: Corpus, stretches: list[Span]) -> str | None:
    wordings = defaultdict(list)
    for first, stop in stretches:
        if stop - first <= LONGEST and _is_phrase(corpus, first, stop):
            wordings[corpus.key[first:stop].tobytes()].append((first, stop))
    spans = max(wordings.values(), key=len, default=[])
    if len(spans) < max(SAME_WORDING * len(stretches), min(2, len(stretches))):
        return None
    spans = _completed(corpus, spans)
    votes: Counter[str] = Counter()
    for first, stop in spans:
        if (corpus.tag[first:stop] <= Tag.PROPER).any() and not _splits_a_word(corpus, first, stop):
            votes[" ".join(corpus.text(first, stop).split())] += _merit(corpus, first, stop)
    return max(votes, key=votes.__getitem__, default=None)


def _is_phrase(corpus: Corpus, first: int, stop: int) -> bool:
    return bool(corpus.sentence[first] == corpus.sentence[stop - 1]) and all(
        corpus.tag[token] in INSIDE
        or corpus.glued[token]
        or corpus.keys[corpus.key[token]] in corpus.grammar.linkers
        for token in range(first + 1, stop - 1)
    )


def _splits_a_word(corpus: Corpus, first: int, stop: int) -> bool:
    return bool(corpus.glued[first] or corpus.glued[stop : stop + 1].any())


def _completed(corpus: Corpus, spans: list[Span]) -> list[Span]:
    """Take in the word that usually comes before or after, as "polymerase" before "chain reaction"."""
    for before in (False, True):
        while len(spans) > 1 and spans[0][1] - spans[0][0] < LONGEST:
            longer = defaultdict(list)
            for first, stop in spans:
                token = first - 1 if before else stop
                inside = 0 <= token < len(corpus.key) and corpus.sentence[token] == corpus.sentence[first]
                if inside and (corpus.tag[token] in NOMINAL or corpus.glued[first if before else token]):
                    longer[corpus.key[token]].append((token, stop) if before else (first, token + 1))
            usual = max(longer.values(), key=len, default=[])
            if len(usual) < SAME_NEIGHBOR * len(spans):
                break
            spans = usual
    return spans


def _merit(corpus: Corpus, first: int, stop: int) -> int:
    """Prefer the singular, and a place where no capital is forced on the first word."""
    singular = corpus.forms[corpus.form[stop - 1]].lower() == corpus.lemmas[corpus.lemma[stop - 1]]
    opens_sentence = first == corpus.sentence_start[corpus.sentence[first]]
    return (4 if singular else 1) * (1 if opens_sentence else 10)
