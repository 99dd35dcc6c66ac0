CREATE TABLE documents AS SELECT document::INTEGER AS document, name::VARCHAR AS name FROM units;

COMMENT ON TABLE documents IS 'What is counted as a document. The passages of a long one share its name.';
COMMENT ON TABLE vtf IS 'Each occurrence of a keyword. position leaves out stop words, and token does not.';
COMMENT ON TABLE tf IS 'How often each keyword occurs in each document.';
COMMENT ON TABLE keywords IS 'l is the sum of the frequencies and q that of their squares. Only selected keywords are combined.';
COMMENT ON TABLE pairs IS 'Keywords a < b that are often close and pass the thresholds of a class. q is the sum of the products of their frequencies.';
COMMENT ON TABLE classes IS 'The combinations of keywords that pass every threshold. label is NULL if they make no phrase.';
COMMENT ON TABLE bonds IS 'Keywords a < b of classes that pass the thresholds of a link.';
COMMENT ON TABLE links IS 'Linked classes, with their strongest bond. If has_a, first is the parent of second.';
