"""Which phrases of a corpus are other names for concepts that the ontology has."""

# `terms` gathers this package's results and this package builds on its parts, so it must load first.
import ontoenrich.suggest.terms  # noqa: F401
