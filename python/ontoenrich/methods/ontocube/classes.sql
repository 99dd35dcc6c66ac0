-- The combinations of {level} keywords that pass every threshold. They are grown from the text, one keyword
-- at a time, so only those that occur are ever made.

CREATE TEMP TABLE combinations AS
WITH RECURSIVE steps AS MATERIALIZED (
    SELECT * FROM near(paired_places) SEMI JOIN pairs USING (a, b)
), grown(document, position, latest, keywords, frequency) AS (
    SELECT document, position, position, [keyword], frequency FROM paired_places
    UNION ALL
    SELECT g.document, g.position, later_position, list_append(keywords, later_keyword),
           least(g.frequency, s.frequency)
    FROM grown g JOIN steps s ON s.document = g.document AND s.position = g.position
    WHERE len(keywords) < {level} AND later_position > latest AND NOT list_contains(keywords, later_keyword)
), promising AS (
    SELECT combination
    FROM (SELECT DISTINCT list_sort(keywords) AS combination, document, frequency FROM grown WHERE len(keywords) = {level})
    GROUP BY combination HAVING sum(frequency) * {slack} >= {min_documents}
)
SELECT row_number() OVER (ORDER BY combination) AS class, combination AS keywords FROM promising;

-- A combination is as strong as its weakest pair, and needs them all.
CREATE TEMP TABLE members AS
WITH listed AS (
    SELECT class, unnest(keywords) AS keyword, generate_subscripts(keywords, 1) AS slot FROM combinations
), bound AS (
    SELECT class, coalesce(min(correlation), 1) AS correlation
    FROM listed x JOIN listed y USING (class) LEFT JOIN pairs ON a = x.keyword AND b = y.keyword
    GROUP BY class HAVING count(a) = {level} * ({level} - 1) // 2
)
SELECT * FROM listed JOIN bound USING (class);

-- In each document, the shortest stretch that holds all the keywords. `opening` is where the stretch that
-- ends at this word would start, with its position in the high bits and its token in the low ones.
CREATE TEMP TABLE stretches AS
WITH ending_here AS (
    SELECT class, document, position, token, frequency, least({latest_of_each_slot}) AS opening
    FROM (SELECT *, position::BIGINT << 32 | token AS place FROM members JOIN paired_places USING (keyword))
    WINDOW so_far AS (PARTITION BY class, document ORDER BY position ROWS UNBOUNDED PRECEDING)
)
SELECT class, document, min(frequency) AS frequency,
       unnest(min(struct_pack(span := position - (opening >> 32), first := opening & 4294967295, last := token))
              FILTER (opening >= 0))
FROM ending_here GROUP BY class, document HAVING max(opening) >= 0;

CREATE TABLE classes AS
WITH together AS (
    SELECT class, count(*) AS documents, sum(frequency)::BIGINT AS frequency, sum(frequency * span) AS spans
    FROM stretches GROUP BY class
), apart AS (
    SELECT class, max(documents) AS commonest, min(correlation) AS correlation
    FROM members JOIN frequent USING (keyword) GROUP BY class
)
SELECT class, keywords, NULL::VARCHAR AS label, documents, frequency,
       spans / (frequency * greatest({level} - 1, 1)) AS gap, correlation, documents / commonest AS lift
FROM combinations JOIN together USING (class) JOIN apart USING (class)
WHERE documents >= {min_documents} AND spans <= {span} * frequency AND lift >= {min_lift}
ORDER BY class;

DELETE FROM members WHERE class NOT IN (SELECT class FROM classes);
