"""ONTOCUBE against the paper's self-joins on SQLite.

python benchmarks/ontocube.py DATA
"""

import math
import sqlite3
import sys
import time
from dataclasses import asdict
from functools import partial

import numpy as np

from ontoenrich.corpus.sources import read_corpora
from ontoenrich.methods.ontocube import cube
from tasks import tasks_in

DOCUMENTS, KEYWORDS_EACH = 50, 300  # The paper's 15,000 terms.

# Every keyword of a document is paired with every other, and the thresholds come last.
SELF_JOINS = """
CREATE TABLE selected AS
SELECT keyword FROM vtf JOIN vocabulary USING (keyword) WHERE nominal
GROUP BY keyword ORDER BY count(*) DESC, word, keyword LIMIT {keywords};
CREATE TABLE tf AS SELECT document, keyword, count(*) AS f FROM vtf WHERE keyword IN selected GROUP BY 1, 2;
CREATE INDEX tf_order ON tf (document, keyword, f);
CREATE TABLE places AS SELECT * FROM vtf JOIN tf USING (document, keyword);
CREATE INDEX places_order ON places (document, keyword, position, f);
CREATE TABLE sums (keyword INTEGER PRIMARY KEY, documents, l, q);
INSERT INTO sums SELECT keyword, count(*), sum(f), sum(f * f) FROM tf GROUP BY keyword;

{pairing}
CREATE TABLE measures AS
SELECT a, b, p.documents, gap, p.documents * 1.0 / max(x.documents, y.documents) AS lift,
       coalesce(({n} * p.q - x.l * y.l) / sqrt(({n} * x.q - x.l * x.l) * ({n} * y.q - y.l * y.l)), 0)
           AS correlation
FROM pairs p JOIN sums x ON x.keyword = a JOIN sums y ON y.keyword = b;

CREATE TABLE classes AS SELECT a, b, documents FROM measures
WHERE documents >= {min_documents} AND gap <= {max_gap}
  AND correlation >= {min_correlation} AND lift >= {min_lift};
CREATE TABLE members AS SELECT rowid AS class, a AS keyword, b AS other FROM classes
UNION ALL SELECT rowid, b, a FROM classes;
CREATE INDEX members_order ON members (keyword);
CREATE TABLE standing (class INTEGER PRIMARY KEY, relatives);
INSERT INTO standing
SELECT x.class, count(DISTINCT y.class) FROM members x JOIN members y USING (keyword) GROUP BY 1;
CREATE TABLE linked AS
SELECT DISTINCT x.class AS first, y.class AS second
FROM measures JOIN members x ON x.keyword = a JOIN members y ON y.keyword = b
WHERE correlation >= {link_correlation} AND lift >= {link_lift} AND x.other <> b AND y.other <> a;
CREATE TABLE links AS
SELECT p.a, p.b, c.a, c.b FROM (SELECT * FROM linked UNION SELECT second, first FROM linked)
JOIN classes p ON p.rowid = first JOIN classes c ON c.rowid = second
JOIN standing s ON s.class = first JOIN standing t ON t.class = second
WHERE s.relatives > t.relatives AND abs(p.documents - c.documents) * 1.0 / {n} < {parent_margin};
"""
NEAREST = """(
    SELECT x.keyword AS a, y.keyword AS b, x.f * y.f AS q, min(x.f, y.f) AS f,
           min(abs(x.position - y.position)) AS gap
    FROM places x JOIN places y ON x.document = y.document AND x.keyword < y.keyword
    GROUP BY a, b, x.document
)"""
PAIRINGS = {
    # The paper joins tf with itself for Q, and then vtf with itself for frequencies and gaps.
    "the paper's two self-joins": f"""
        CREATE TABLE products (a, b, q, PRIMARY KEY (a, b)) WITHOUT ROWID;
        INSERT INTO products SELECT x.keyword, y.keyword, sum(x.f * y.f)
        FROM tf x JOIN tf y ON x.document = y.document AND x.keyword < y.keyword GROUP BY 1, 2;
        CREATE VIEW pairs AS SELECT * FROM products JOIN (
            SELECT a, b, count(*) AS documents, sum(gap * f) * 1.0 / sum(f) AS gap
            FROM {NEAREST} GROUP BY a, b
        ) USING (a, b);""",
    "both fused into one": f"""
        CREATE VIEW pairs AS
        SELECT a, b, count(*) AS documents, sum(q) AS q, sum(gap * f) * 1.0 / sum(f) AS gap
        FROM {NEAREST} GROUP BY a, b;""",
}


def with_self_joins(pairing, words, vocabulary, settings):
    database = sqlite3.connect(":memory:")
    database.execute("PRAGMA temp_store = MEMORY")
    database.execute("PRAGMA cache_size = -1000000")
    if not database.execute("SELECT sqlite_compileoption_used('ENABLE_MATH_FUNCTIONS')").fetchone()[0]:
        database.create_function("sqrt", 1, math.sqrt)
    for name, table in {"vtf": words, "vocabulary": vocabulary}.items():
        database.execute(f"CREATE TABLE {name} ({', '.join(table)})")
        rows = zip(*(column.tolist() for column in table.values()), strict=True)
        database.executemany(f"INSERT INTO {name} VALUES ({', '.join('?' * len(table))})", rows)
    database.executescript(SELF_JOINS.format(pairing=pairing, n=DOCUMENTS, **asdict(settings)))
    return [set(database.execute(query)) for query in ("SELECT a, b FROM classes", "SELECT * FROM links")]


def with_ours(words, vocabulary, settings):
    queries = (
        "SELECT keywords[1], keywords[2] FROM classes",
        "SELECT p.keywords[1], p.keywords[2], c.keywords[1], c.keywords[2] FROM links "
        "JOIN classes p ON p.class = first JOIN classes c ON c.class = second WHERE has_a",
    )
    with cube.connected(len(words["token"])) as database:
        cube.build(database, words, vocabulary, DOCUMENTS, settings)
        return [set(database.execute(query).fetchall()) for query in queries]


def speed(data):
    """From the keyword arrays to classes and links, with opening and loading each database."""
    corpus = read_corpora(tasks_in(data, ["astronomy"])[0].corpus).by_language[0]
    words, vocabulary = cube.keyword_arrays(corpus, corpus.sentence_unit)
    long_enough = np.flatnonzero(np.bincount(words["document"]) >= KEYWORDS_EACH)[:DOCUMENTS]
    kept = np.isin(words["document"], long_enough) & (words["position"] <= KEYWORDS_EACH)
    words = {name: column[kept] for name, column in words.items()}
    words["document"] = np.searchsorted(long_enough, words["document"]).astype(np.int32)
    vocabulary = {
        name: column[np.isin(vocabulary["keyword"], words["keyword"])] for name, column in vocabulary.items()
    }
    vocabulary["nominal"][:] = True  # The paper leaves out only stop words.
    settings = cube.Settings(**cube.thresholds_for(DOCUMENTS, literal=True))
    classes, links = with_ours(words, vocabulary, settings)
    print(f"{kept.sum():,} terms: {len(classes)} classes and {len(links)} links, the same in each way")
    ways = {"ours": with_ours} | {name: partial(with_self_joins, sql) for name, sql in PAIRINGS.items()}
    best = dict.fromkeys(ways, math.inf)
    for name in [*ways] * 5:
        start = time.perf_counter()
        assert ways[name](words, vocabulary, settings) == [classes, links]
        best[name] = min(best[name], time.perf_counter() - start)
    for name, seconds in best.items():
        print(f"  {name}: {seconds:.3f} s, {seconds / best['ours']:.1f} times ours")


if __name__ == "__main__":
    speed(sys.argv[1])
