"""Load a corpus into DuckDB and run the SQL that finds classes and links."""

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

from ontoenrich.corpus.arrays import Corpus, Tag
from ontoenrich.model.progress import progress

NOMINAL = Tag.NOUN, Tag.PROPER, Tag.ADJECTIVE, Tag.GERUND
CONTENT = *NOMINAL, Tag.VERB, Tag.PARTICIPLE, Tag.ADVERB
STEPS = {
    "keywords": "Counting keywords",
    "pairs": "Pairing keywords",
    "classes": "Finding classes",
    "links": "Linking classes",
}
ROUNDING = 1e-12  # A correlation of exactly the threshold passes, however its square roots round.

Table = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class Settings:
    level: int
    keywords: int
    min_documents: int
    max_gap: int
    min_correlation: float
    min_lift: float
    link_correlation: float
    link_lift: float
    parent_margin: float
    signed: bool


@contextmanager
def connected(path: Path | None = None) -> Iterator[duckdb.DuckDBPyConnection]:
    """A database that fetches no extension and spills nothing into the working folder."""
    with TemporaryDirectory() as scratch:
        options = {"autoinstall_known_extensions": False, "temp_directory": scratch}
        with duckdb.connect(path or ":memory:", config=options) as database:
            database.execute("SET enable_progress_bar = false")
            yield database


def keyword_arrays(corpus: Corpus) -> tuple[Table, Table]:
    """The words that are left without the stop words, and their vocabulary."""
    token = np.flatnonzero(np.isin(corpus.tag, CONTENT))
    document, keyword = corpus.sentence_unit[corpus.sentence[token]], corpus.key[token]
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
        "slack": span - settings.level + 2,
        "rounding": ROUNDING,
        "latest_of_each_slot": ", ".join(
            f"max(if(slot = {slot + 1}, place, -1)) OVER so_far" for slot in range(settings.level)
        ),
    }
    database.register("words", words)
    database.register("vocabulary", vocabulary)
    for done, (name, step) in enumerate(STEPS.items()):
        progress(step, done, len(STEPS))
        database.execute(files(__package__).joinpath(f"{name}.sql").read_text("utf-8").format_map(values))
