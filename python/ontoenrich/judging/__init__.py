"""A run, its ontology and a language model's choices give a better run."""
