"""What a sentence states, given where terms stand in it. Nothing here sees the ontology."""
