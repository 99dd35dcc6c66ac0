"""Where a term belongs: a ranker of parents that trains and calibrates itself on the ontology."""
