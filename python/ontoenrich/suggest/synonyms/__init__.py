"""Which phrases of a corpus are other names for concepts that the ontology has."""
