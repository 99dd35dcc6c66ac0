"""A run, its ontology and a language model's choices give a better run."""

MAX_TOKENS = 150_000  # The default limit on what is sent.
