import pytest

from ontoenrich.corpus.sources import read_corpora
from ontoenrich.suggest.terms.lexicon import Lexicon
from ontoenrich.suggest.terms.survey import Survey
from ontologies import ontology_of


@pytest.fixture(scope="session")
def survey():
    def surveyed(texts, concepts="river", language="en"):
        corpus = read_corpora([texts] if isinstance(texts, str) else texts, language).by_language[0]
        return Survey(Lexicon(ontology_of(concepts, language), language), corpus, ())

    return surveyed
