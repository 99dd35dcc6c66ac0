-- The pairs of keywords that can link two classes.

CREATE TEMP TABLE link_sums AS
WITH used AS MATERIALIZED (SELECT * FROM tf SEMI JOIN members USING (keyword))
SELECT x.keyword AS a, y.keyword AS b, count(*) AS documents, sum(x.frequency::BIGINT * y.frequency)::BIGINT AS q
FROM used x JOIN used y ON x.document = y.document AND x.keyword < y.keyword
GROUP BY a, b;

CREATE TABLE bonds AS
SELECT * FROM measured(link_sums) WHERE correlation >= {link_correlation} - {rounding} AND lift >= {link_lift};
