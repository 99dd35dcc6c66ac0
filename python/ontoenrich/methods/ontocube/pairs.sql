-- The pairs that a class may hold.
--
-- A class's mean span is at most {span}, and no span is under {level} - 1. So at least one of every {slack} of
-- its occurrences is in a document where its keywords lie within {span} positions. Counting those first loses
-- no class, and spares pairing every keyword of a document with every other.

CREATE TEMP MACRO near(spots) AS TABLE
SELECT x.document, x.position, x.keyword, y.position AS later_position, y.keyword AS later_keyword,
       least(x.keyword, y.keyword) AS a, greatest(x.keyword, y.keyword) AS b,
       least(x.frequency, y.frequency) AS frequency
FROM (SELECT *, position + unnest(range(1, {span} + 1)) AS reach FROM query_table(spots)) x
JOIN query_table(spots) y ON y.document = x.document AND y.position = x.reach
WHERE x.keyword <> y.keyword;

CREATE TEMP TABLE pair_sums AS
WITH close AS (
    SELECT a, b, sum(frequency) * {slack} AS at_most
    FROM (SELECT DISTINCT a, b, document, frequency FROM near(places)) GROUP BY a, b
), promising AS MATERIALIZED (
    SELECT if(x.documents <= y.documents, a, b) AS rarer, if(x.documents <= y.documents, b, a) AS commoner
    FROM close JOIN frequent x ON x.keyword = a JOIN frequent y ON y.keyword = b
    WHERE at_most >= {min_documents}
      AND least(at_most, x.documents, y.documents) / greatest(x.documents, y.documents) >= {min_lift}
), visits AS MATERIALIZED (
    SELECT rarer, commoner, document, frequency FROM promising JOIN tf ON keyword = rarer
)
SELECT least(rarer, commoner) AS a, greatest(rarer, commoner) AS b,
       count(*) AS documents, sum(v.frequency * tf.frequency)::BIGINT AS q
FROM visits v JOIN tf ON tf.document = v.document AND tf.keyword = commoner
GROUP BY a, b;

CREATE TABLE pairs AS
SELECT * FROM measured(pair_sums)
WHERE documents >= {min_documents} AND lift >= {min_lift} AND correlation >= {min_correlation} - {rounding};

CREATE TEMP TABLE paired_places AS
SELECT * FROM places WHERE {level} = 1 OR keyword IN (SELECT unnest([a, b]) FROM pairs);
