"""SPONTEX (Di Jorio et al., 2008): sequential patterns, and the rules that they give an ontology."""
