-- The combinations that pass every threshold.

-- In each document that has all the keywords, the shortest stretch that holds them: it ends at `position`.
CREATE TEMP TABLE stretches AS
WITH listed AS MATERIALIZED (
    SELECT class, unnest(keywords) AS keyword, generate_subscripts(keywords, 1) AS slot FROM combinations
), complete AS (
    SELECT class, document, min(frequency) AS frequency FROM listed JOIN tf USING (keyword)
    GROUP BY class, document HAVING count(*) = {level}
), ending_here AS (
    SELECT class, document, c.frequency, position, {opening} AS opening
    FROM complete c JOIN listed USING (class) JOIN places USING (document, keyword)
    WINDOW so_far AS (PARTITION BY class, document ORDER BY position ROWS UNBOUNDED PRECEDING)
), shortest AS (
    -- The span and the position in one number, so that a tie goes to the earlier stretch.
    SELECT class, document, frequency, min((position - opening)::BIGINT << 32 | position) AS packed
    FROM ending_here WHERE opening > 0 GROUP BY ALL
)
SELECT class, document, frequency, packed >> 32 AS span, packed & 4294967295 AS position FROM shortest;

-- A combination needs all its pairs, and is as strong as the weakest.
CREATE TABLE classes AS
WITH close AS (
    SELECT class, count(*) AS documents, sum(frequency)::BIGINT AS occurrences, sum(frequency * span) AS spans
    FROM stretches GROUP BY class HAVING documents >= {min_documents} AND spans <= {span} * occurrences
), crossed AS (
    SELECT *, unnest(keywords) AS other
    FROM (SELECT *, unnest(keywords) AS keyword FROM close JOIN combinations USING (class))
)
SELECT class, keywords, NULL::VARCHAR AS label, c.documents, occurrences,
       spans / (occurrences * greatest({level} - 1, 1)) AS gap,
       coalesce(min(p.correlation), 1) AS correlation, c.documents / max(f.documents) AS lift
FROM crossed c JOIN frequent f USING (keyword) LEFT JOIN pairs p ON a = keyword AND b = other
GROUP BY class, keywords, c.documents, occurrences, spans
HAVING count(a) = {level} * ({level} - 1) // 2 AND c.documents / max(f.documents) >= {min_lift};

CREATE TEMP TABLE members AS SELECT class, unnest(keywords) AS keyword FROM classes;
