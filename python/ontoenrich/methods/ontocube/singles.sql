-- The cube's first level beside the chosen one: each frequent keyword is a class too.

INSERT INTO classes
SELECT (SELECT coalesce(max(class), 0) FROM classes) + row_number() OVER (ORDER BY keyword),
       [keyword], NULL, documents, l, 0, 1, 1
FROM frequent;

INSERT INTO members SELECT class, keywords[1] FROM classes WHERE len(keywords) = 1;
