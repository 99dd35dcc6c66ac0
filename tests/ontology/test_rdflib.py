import subprocess
import sys
from pathlib import Path

import pytest
import rdflib
from rdflib.compare import isomorphic

import ontoenrich
from curation import Project
from ontoenrich.ontology.sources import read_ontology

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(autouse=True)
def own_ledger(tmp_path, monkeypatch):
    monkeypatch.setenv("ONTOENRICH_STATE", str(tmp_path / "state"))


@pytest.mark.parametrize("kind", [rdflib.Graph, rdflib.Dataset])
@pytest.mark.parametrize("name", ["water.owl", "water-skos.ttl"])
def test_a_graph_gives_the_snapshot_of_its_file(name, kind):
    graph = kind()
    graph.parse(EXAMPLES / name)
    held, file = read_ontology(graph), read_ontology(EXAMPLES / name)
    assert (held.fingerprint, held.iri, held.conventions) == (file.fingerprint, file.iri, file.conventions)


@pytest.mark.parametrize("idiom", ["owl", "skos"])
def test_a_graph_gets_what_its_file_would(idiom, tmp_path):
    project = Project(tmp_path, idiom)
    graph, suggestions = rdflib.Graph().parse(project.path), list(project.run.suggestions())
    added = ontoenrich.apply(graph, suggestions)
    assert added == list(map(rdflib.URIRef, ontoenrich.apply(project.path, suggestions)))
    assert len(added) == 4
    assert ontoenrich.apply(graph, suggestions) == []
    assert isomorphic(graph, rdflib.Graph().parse(project.path))


def test_a_graphs_own_terms_name_concepts():
    graph, water = (
        rdflib.Graph().parse(EXAMPLES / "water.owl"),
        rdflib.Namespace("https://example.org/water#"),
    )
    run = ontoenrich.place(graph, terms=["crater lake", water.Canal], model="none", focus=water.WaterBody)
    assert {new.label for new in run.concepts} == {"crater lake", "canal"}
    graph.add((water.Tarn, rdflib.RDFS.subClassOf, water.Lake))
    assert ontoenrich.place(graph, terms=["tarn"], model="none").concepts[0].same_as == str(water.Tarn)


def test_nothing_else_loads_rdflib():
    code = "import ontoenrich, sys; ontoenrich.inspect(sys.argv[1]), ontoenrich.apply; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code, EXAMPLES / "water.owl"], text=True)
    assert "rdflib" not in loaded.split()


def test_from_documents_to_a_changed_graph():
    graph = rdflib.Graph().parse(EXAMPLES / "water.owl")
    lake = rdflib.URIRef("https://example.org/water#Lake")
    run = ontoenrich.enrich(graph, EXAMPLES / "docs", model="none")
    assert run.candidates(lake) == run.candidates("lake") != []
    review = ontoenrich.Review(run, graph)
    review.accept(run.concepts[0], parents=[lake])
    [added] = ontoenrich.apply(graph, review)
    assert (added, rdflib.RDFS.subClassOf, lake) in graph
