-- The combinations of {level} keywords that have enough credit. They are grown from the text,
-- one keyword at a time, so only those that occur are ever made.

CREATE TEMP TABLE paired_places AS
SELECT * FROM places WHERE {level} = 1 OR keyword IN (SELECT unnest([a, b]) FROM pairs);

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
), credits AS (
    SELECT list_sort(keywords) AS combination, max(frequency * ({span} + 1 - latest + position)) AS credit
    FROM grown WHERE len(keywords) = {level} GROUP BY combination, document
)
SELECT row_number() OVER (ORDER BY combination) AS class, combination AS keywords
FROM credits GROUP BY combination HAVING sum(credit) >= {min_documents};
