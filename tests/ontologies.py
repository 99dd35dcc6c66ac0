"""Small ontologies, written in a line."""

from ontoenrich.ontology.snapshot import Entity, Name, Ontology


def ontology_of(concepts, language="en", idiom="owl", **fields):
    """A concept is written "label|synonym < parent < parent"; its label is its IRI."""
    entities = {}
    for concept in concepts.split(", "):
        names, *parents = concept.split(" < ")
        label, *synonyms = names.split("|")
        named = [Name(label, language, "label"), *(Name(text, language, "exact") for text in synonyms)]
        entities[label] = Entity(label, named, parents=parents)
    return Ontology(idiom, entities, **fields)
