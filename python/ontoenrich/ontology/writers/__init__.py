"""Carrying out changes: in a file of any syntax, in a live ontology, or as a document of their own."""
