-- The pairs that a class may hold, found without pairing every keyword of a document with every other.
--
-- A class's mean span is at most {span}. Give each occurrence a credit of {span} + 1 minus its span, or 0 if that
-- is negative: then a class has at least as much credit as it has occurrences. Only keywords that come
-- within {span} positions earn any, so looking at those alone loses no class.

CREATE TEMP MACRO near(spots) AS TABLE
SELECT x.document, x.position, y.position AS later_position, y.keyword AS later_keyword,
       least(x.keyword, y.keyword) AS a, greatest(x.keyword, y.keyword) AS b,
       least(x.frequency, y.frequency) AS frequency
FROM (SELECT *, (position + unnest(range(1, {span} + 1)))::INTEGER AS reach FROM query_table(spots)) x
JOIN query_table(spots) y ON y.document = x.document AND y.position = x.reach
WHERE x.keyword <> y.keyword;

CREATE TEMP TABLE pair_sums AS
WITH close AS (
    -- Counting every near meeting, and not just a document's nearest, only makes the credit more generous.
    SELECT a, b, sum(frequency * ({span} + 1 - later_position + position))::BIGINT AS credit
    FROM near(places) GROUP BY a, b
), promising AS MATERIALIZED (
    SELECT if(x.documents <= y.documents, a, b) AS rarer, a + b - rarer AS commoner, credit
    FROM close JOIN frequent x ON x.keyword = a JOIN frequent y ON y.keyword = b
    -- The bits give the documents that hold both. CASE spares counting them for a hopeless pair.
    WHERE CASE WHEN least(credit, x.documents, y.documents) / greatest(x.documents, y.documents) >= {min_lift}
          THEN bit_count(x.presence & y.presence) END
          BETWEEN greatest({min_documents}, floor({min_lift} * greatest(x.documents, y.documents)))
          AND if({level} > 2, {n}, credit)
), visits AS MATERIALIZED (
    SELECT rarer, commoner, credit, document, frequency FROM promising JOIN tf ON keyword = rarer
)
SELECT least(rarer, commoner) AS a, greatest(rarer, commoner) AS b,
       count(*) AS documents, sum(v.frequency::BIGINT * tf.frequency)::BIGINT AS q
FROM visits v JOIN tf ON tf.document = v.document AND tf.keyword = commoner
GROUP BY rarer, commoner
HAVING {level} > 2 OR any_value(credit) >= sum(least(v.frequency, tf.frequency));

CREATE TABLE pairs AS
SELECT * FROM measured(pair_sums)
WHERE documents >= {min_documents} AND lift >= {min_lift} AND correlation >= {min_correlation} - {rounding};
