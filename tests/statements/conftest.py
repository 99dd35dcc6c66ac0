import pytest

from ontoenrich.corpus.sources import read_corpora
from ontoenrich.ontology.snapshot import Entity, Name, Ontology
from ontoenrich.suggest.encoder import load_encoder
from ontoenrich.suggest.terms import recognise


@pytest.fixture(scope="session")
def encoder():
    return load_encoder("none")


@pytest.fixture(scope="session")
def read():
    """Make a reading. A concept is written "label|synonym < parent < parent"; its label is its IRI."""

    def reading(texts, concepts, new="", language="en", idiom="owl", **ontology):
        entities = {}
        for concept in concepts.split(", "):
            names, *parents = concept.split(" < ")
            label, *synonyms = names.split("|")
            named = [Name(label, language, "label"), *(Name(text, language, "exact") for text in synonyms)]
            entities[label] = Entity(label, named, parents=parents)
        corpus = read_corpora([texts] if isinstance(texts, str) else texts, language).by_language[0]
        return recognise(Ontology(idiom, entities, **ontology), corpus, new.split(", ") if new else [])

    return reading
