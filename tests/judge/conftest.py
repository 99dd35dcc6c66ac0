from pathlib import Path

import pytest

import ontoenrich
from ontoenrich.model.run import OntologyInfo, Run
from ontoenrich.model.suggestions import Evidence, NewConcept, Parent, Relation, Synonym, Term
from ontoenrich.ontology.sources import read_ontology

WATER = Path(__file__).parents[2] / "examples" / "water.owl"


@pytest.fixture(autouse=True)
def no_endpoint_or_answers(monkeypatch):
    for name in "OPENAI_BASE_URL", "OPENAI_API_KEY":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("ontoenrich.judging.endpoint.RETRIES", 1)


@pytest.fixture(scope="session")
def water():
    return read_ontology(WATER)


@pytest.fixture(scope="session")
def iris(water):
    return {concept.label("en"): concept.iri for concept in water.current}


@pytest.fixture(scope="session")
def true_parents(water):
    return {c.label("en"): water.concepts[c.parents[0]].label("en") for c in water.current if c.parents}


@pytest.fixture
def run(iris):
    """Every term is under "lake", where none belongs."""

    def quoted(text):
        return [Evidence("/home/someone/secret.txt", 0, len(text), text)]

    def term(label, text=""):
        return NewConcept(
            label=label,
            language="en",
            confidence=0.3,
            measures={"termhood": 0.6, "place": 0.5},
            parents=[Parent(iris["lake"], 0.5, "lake")],
            evidence=quoted(text or f"The {label} matters."),
        )

    def relation(subject, verb, object):
        ends = {"subject": Term(subject, iris.get(subject)), "object": Term(object, iris.get(object))}
        return Relation(label=verb, confidence=0.5, evidence=quoted(f"{subject} {verb} {object}."), **ends)

    run = Run("enrich", language="en", ontology=OntologyInfo(str(WATER)), settings={"model": "none"})
    run.concepts = [
        term("important thing"),
        term("centrifugal pump"),
        term("pump"),
        term("deluge"),
        term("cadmium"),
        term("Danube"),
        term("weir", "A weir is low, and raises the level of a river."),
        term("culvert"),
    ]
    run.relations = [
        relation("rain", "likes", "dam"),
        relation("rain", "causes", "flood"),
        relation("important thing", "fills", "lake"),
    ]
    run.synonyms = [
        Synonym(label="mere", iri=iris["lake"], concept="lake", evidence=quoted("A mere is a lake."))
    ]
    run.reserve.concepts = [term("sluice"), term("next page")]
    run.reserve.relations = [relation("dam", "stops", "river"), relation("dam", "likes", "aquifer")]
    return run


@pytest.fixture
def judged(run, request):
    """Judge the run at a server. Each test's model has its own name, and so its own cached answers."""

    def judge(server, given=None, **options):
        options = {"llm": request.node.name, "url": server.url, "announce": lambda notice: None} | options
        return ontoenrich.judge(given or run, **options)

    return judge
