import pytest

from ontoenrich.corpus.sources import read_corpora
from ontoenrich.suggest.encoder import load_encoder
from ontoenrich.suggest.terms import recognise
from ontologies import ontology_of


@pytest.fixture(scope="session")
def encoder():
    return load_encoder("none")


@pytest.fixture(scope="session")
def read():
    def reading(texts, concepts, new="", language="en", idiom="owl", **ontology):
        corpus = read_corpora([texts] if isinstance(texts, str) else texts, language).by_language[0]
        return recognise(
            ontology_of(concepts, language, idiom, **ontology), corpus, new.split(", ") if new else []
        )

    return reading
