-- Links between classes, and which end of each is the parent.

CREATE TABLE links AS
WITH standing AS MATERIALIZED (
    -- The parent rule's second criterion: how many classes hold a keyword of this one.
    SELECT class, keywords, documents, relatives FROM classes JOIN (
        SELECT x.class, count(DISTINCT y.class) AS relatives FROM members x JOIN members y USING (keyword)
        GROUP BY x.class
    ) USING (class)
), both_ways AS (
    SELECT a, b, correlation, lift FROM bonds UNION ALL SELECT b, a, correlation, lift FROM bonds
), joined AS (
    SELECT p.class AS first, c.class AS second,
           p.relatives - c.relatives AS more_relatives, p.documents - c.documents AS more_documents,
           unnest(max(struct_pack(correlation := k.correlation, lift := k.lift, a := a, b := b)))
    FROM both_ways k JOIN members x ON x.keyword = a JOIN members y ON y.keyword = b
    JOIN standing p ON p.class = x.class JOIN standing c ON c.class = y.class
    -- A keyword that both classes hold is bound to the rest of each, and says nothing about a link.
    WHERE NOT list_contains(c.keywords, a) AND NOT list_contains(p.keywords, b)
      AND (p.relatives > c.relatives OR p.relatives = c.relatives AND p.class < c.class)
    GROUP BY p.class, c.class, more_relatives, more_documents
)
SELECT first, second, a, b, correlation, lift,
       more_relatives > 0 AND if({signed}, more_documents, abs(more_documents)) / {n} < {parent_margin} AS has_a
FROM joined;
