"""Load a corpus into DuckDB and run the SQL that finds classes and links."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus.arrays import Corpus, Ints, Tag
from ontoenrich.methods.passages import passage_of
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.progress import progress

NOMINAL = Tag.NOUN, Tag.PROPER, Tag.ADJECTIVE, Tag.GERUND
CONTENT = *NOMINAL, Tag.VERB, Tag.PARTICIPLE, Tag.ADVERB
STEPS = {
    "keywords": "Counting keywords",
    "pairs": "Pairing keywords",
    "combinations": "Combining keywords",
    "classes": "Finding classes",
    "bonds": "Comparing classes",
    "links": "Linking classes",
}
# For each step that can blow up: how many rows it could make, the most allowed, and what to change.
LIMITS = {
    "pairs": ("SELECT count(*) * {span} FROM places", 2e9, "lower --max-gap or --keywords"),
    "combinations": (
        "SELECT count(*) * {orders}::DOUBLE FROM places WHERE keyword IN (SELECT unnest([a, b]) FROM pairs)",
        1e10,
        "lower --level or --max-gap, or raise --min-lift",
    ),
    "links": (
        "WITH uses AS (SELECT keyword, count(*) AS classes FROM members GROUP BY keyword) "
        "SELECT coalesce(sum(x.classes * y.classes), 0) "
        "FROM bonds JOIN uses x ON x.keyword = a JOIN uses y ON y.keyword = b",
        2e8,
        "raise --min-documents, --min-correlation or --link-correlation",
    ),
}
PAIRS_AS_COMBINATIONS = (
    "CREATE TEMP TABLE combinations AS "
    "SELECT row_number() OVER (ORDER BY a, b) AS class, [a, b] AS keywords FROM pairs"
)
ENOUGH_PASSAGES, PASSAGE_SENTENCES = 100, (3, 10)
FEW_WORDS = 50_000  # On fewer, optimising a query or sharing it out takes longer than it saves.
ROUNDING = 1e-12  # A correlation of exactly the threshold passes, however its square roots round.

Table = dict[str, NDArray[Any]]
CORRELATION_SCALE, HIGHEST_THRESHOLD = 1.1, 0.5


@dataclass(frozen=True, kw_only=True)
class Settings:
    level: int = 2
    keywords: int = 2000
    min_documents: int
    max_gap: int = 6
    min_correlation: float
    min_lift: float
    link_correlation: float
    link_lift: float
    parent_margin: float = 0.1
    signed: bool = False
    singles: bool = False


def units_of(corpus: Corpus, literal: bool) -> Ints:
    """For each sentence, what it is counted in. Two words of one long document need not be related."""
    if literal:
        return corpus.sentence_unit
    return passage_of(
        corpus, int(np.clip(len(corpus.sentence_document) // ENOUGH_PASSAGES, *PASSAGE_SENTENCES))
    )


def thresholds_for(n: int, literal: bool) -> dict[str, Any]:
    """Among many documents chance correlates less, and each keyword is shared by more phrases.

    By default a link also needs a sentence that states it, so the measures ask less of it.
    """
    correlation = round(min(CORRELATION_SCALE / n**0.25, HIGHEST_THRESHOLD), 3)
    leniency = 1 if literal else 2
    return {
        "min_documents": max(2 if n < 30 * leniency else 3, round(math.sqrt(n) / 4 / leniency)),
        "min_correlation": correlation / leniency,
        "min_lift": round(correlation / 2 / leniency**2, 3),
        "link_correlation": correlation / leniency,
        "link_lift": round(correlation / 2 / leniency**2, 3),
    }


@contextmanager
def connected(words: int, path: Path | None = None) -> Iterator[duckdb.DuckDBPyConnection]:
    """A database for so many words, which fetches no extension and spills nothing into the working folder."""
    with TemporaryDirectory() as scratch:
        options: dict[str, Any] = {"autoinstall_known_extensions": False, "temp_directory": scratch}
        if words < FEW_WORDS:
            options["threads"] = 1
        try:
            with duckdb.connect(path or ":memory:", config=options) as database:
                database.execute("SET enable_progress_bar = false")
                if words < FEW_WORDS:
                    database.execute("PRAGMA disable_optimizer")
                yield database
        except duckdb.OperationalError as error:  # A full disk, or too little memory.
            raise OntoenrichError(f"the database failed: {str(error).splitlines()[0]}") from error


def keyword_arrays(corpus: Corpus, unit: Ints) -> tuple[Table, Table]:
    """The words that are left without the stop words, and their vocabulary. `unit` is by sentence."""
    token = np.flatnonzero(np.isin(corpus.tag[:], CONTENT))
    document, keyword = unit[corpus.sentence[token]], corpus.key[token]
    position = np.arange(len(token)) - np.searchsorted(document, document) + 1
    words = {"document": document, "keyword": keyword, "position": position, "token": token}

    keys, first, counts = np.unique(keyword, return_index=True, return_counts=True)
    nominal = np.bincount(keyword, np.isin(corpus.tag[token], NOMINAL))[keys] * 2 > counts
    word = np.array(corpus.lemmas, dtype=object)[corpus.lemma[token[first]]]
    vocabulary = {"keyword": keys, "word": word, "nominal": nominal}
    return {name: column.astype(np.int32) for name, column in words.items()}, vocabulary


def build(
    database: duckdb.DuckDBPyConnection, words: Table, vocabulary: Table, n: int, settings: Settings
) -> None:
    """Fill the database with every table, from `vtf` to `links`, for `n` documents."""
    span = settings.max_gap * (settings.level - 1)
    values = asdict(settings) | {
        "n": n,
        "span": span,
        "orders": math.comb(span, settings.level - 1),
        "rounding": ROUNDING,
        "opening": _opening(settings.level),
    }
    database.register("words", words)
    database.register("vocabulary", vocabulary)
    for done, (name, step) in enumerate(STEPS.items()):
        progress(step, done, len(STEPS))
        if name == "combinations" and settings.level == 2:
            database.execute(PAIRS_AS_COMBINATIONS)
            continue
        if name in LIMITS:
            query, limit, advice = LIMITS[name]
            if database.execute(query.format_map(values)).fetchall()[0][0] > limit:
                raise OntoenrichError(f"these thresholds leave too many {name} to compare; {advice}")
        database.execute(_script(name).format_map(values))
        if name == "classes" and settings.singles and settings.level > 1:
            database.execute(_script("singles"))


def _opening(level: int) -> str:
    """SQL for where the shortest stretch that ends at a word starts, or 0 if there is none."""
    if level == 2:  # The shortest of all is then between neighbors, which is quicker to find.
        return "if(lag(slot) OVER so_far <> slot, lag(position) OVER so_far, 0)"
    latest = (f"max(if(slot = {slot}, position, 0)) OVER so_far" for slot in range(1, level + 1))
    return f"least({', '.join(latest)})"


def describe(database: duckdb.DuckDBPyConnection, corpus: Corpus, unit: Ints) -> None:
    """For a database that is kept: name the documents, and say what each table holds."""
    first_sentences = np.unique(unit, return_index=True)[1]
    names = [corpus.documents.covers[number].id for number in corpus.sentence_document[first_sentences]]
    database.register("units", {"document": np.arange(len(names)), "name": np.array(names, dtype=object)})
    database.execute(_script("comments"))


def _script(name: str) -> str:
    return (files(__package__) / f"{name}.sql").read_text("utf-8")
