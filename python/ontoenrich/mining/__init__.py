"""Frequent sequential patterns, with no knowledge of ontologies."""
