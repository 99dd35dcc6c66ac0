-- The corpus as tables. `words` and `vocabulary` are arrays of the text pass.

CREATE TABLE vtf AS SELECT document, keyword, position, token FROM words;

CREATE TABLE tf AS SELECT document, keyword, count(*)::INTEGER AS frequency FROM vtf GROUP BY document, keyword;

CREATE TABLE keywords AS
SELECT keyword, word, documents, l, q,
       nominal AND row_number() OVER (PARTITION BY nominal ORDER BY l DESC, word, keyword) <= {keywords}
           AS selected
FROM vocabulary JOIN (
    SELECT keyword, count(*) AS documents, sum(frequency)::BIGINT AS l, sum(frequency::BIGINT * frequency)::BIGINT AS q
    FROM tf GROUP BY keyword
) USING (keyword);

CREATE TEMP TABLE frequent AS
SELECT keyword, documents, l, sqrt({n} * q::DOUBLE - l::DOUBLE * l) AS spread,
       bitstring_agg(document, 0, {n} - 1) AS presence
FROM keywords JOIN tf USING (keyword) WHERE selected AND documents >= {min_documents} GROUP BY ALL;

CREATE TEMP TABLE places AS
SELECT * EXCLUDE (token) FROM vtf JOIN tf USING (document, keyword) SEMI JOIN frequent USING (keyword);

-- From the sums of a pair to its measures. A keyword whose frequency never varies correlates with nothing.
CREATE TEMP MACRO measured(sums) AS TABLE
SELECT a, b, s.documents, s.q,
       coalesce(({n} * s.q::DOUBLE - x.l::DOUBLE * y.l) / nullif(x.spread * y.spread, 0), 0) AS correlation,
       s.documents / greatest(x.documents, y.documents) AS lift
FROM query_table(sums) s JOIN frequent x ON x.keyword = a JOIN frequent y ON y.keyword = b;
