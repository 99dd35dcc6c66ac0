import shutil
import sys
from pathlib import Path

import owlready2
import pytest

import ontoenrich
from curation import EX, PREFIXES, owl_text
from ontoenrich.model.suggestions import NewConcept, Parent
from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.sources import read_ontology

DATA = Path(__file__).with_name("data")
THESAURUS = f"""<rdf:RDF xmlns:rdf="{v.RDF}" xmlns:skos="{v.SKOS}">
  <skos:Concept rdf:about="https://example.org/t/1">
    <skos:prefLabel xml:lang="fr-FR">eau</skos:prefLabel>
  </skos:Concept>
  <skos:Concept rdf:about="https://example.org/t/2">
    <skos:prefLabel xml:lang="fr-FR">pluie</skos:prefLabel>
    <skos:broader rdf:resource="https://example.org/t/1"/>
  </skos:Concept>
</rdf:RDF>"""


@pytest.mark.parametrize("path", sorted(DATA.glob("rivers.*")), ids=lambda path: path.suffix)
def test_a_loaded_ontology_gives_the_snapshot_of_its_file(path):
    assert read_ontology(ontoenrich.load(path)) == read_ontology(path)


@pytest.mark.parametrize(
    "text", [THESAURUS, (DATA / "rivers.owl").read_text(encoding="utf-8")], ids=["skos", "owl"]
)
def test_so_does_one_that_owlready2_loaded(text, tmp_path):
    path = tmp_path / "file.owl"
    path.write_text(text, encoding="utf-8")
    live, file = read_ontology(owlready2.World().get_ontology(str(path)).load()), read_ontology(path)
    for field in ("fingerprint", "concepts", "iri", "path", "syntax", "conventions"):
        assert getattr(live, field) == getattr(file, field)


def test_it_is_an_ordinary_owlready2_ontology_whose_edits_are_read():
    onto = ontoenrich.load(DATA / "rivers.omn")
    assert onto.Flood.is_a == [onto.Event]
    assert onto.Flood.altLabel == [owlready2.locstr("inundation", "en")]
    with onto:
        type("Canal", (onto.WaterBody,), {})
    assert read_ontology(onto).concepts[onto.Canal.iri].parents == [onto.WaterBody.iri]
    assert ontoenrich.load(DATA / "rivers.omn").Canal is None


def test_skos_concepts_have_their_labels_and_links(tmp_path):
    (tmp_path / "t.rdf").write_text(THESAURUS)
    onto = ontoenrich.load(tmp_path / "t.rdf")
    assert onto["2"].broader == [onto["1"]]
    assert onto["2"].prefLabel == [owlready2.locstr("pluie", "fr-FR")]


def test_obo_sources_are_kept():
    world = ontoenrich.load(DATA / "rivers.obo").world
    river, definition, xref = (world[iri] for iri in (v.OBO + "RIV_0000003", v.OBO_DEFINITION, v.OBO_XREF))
    assert definition[river] == ['A stream that is "large".']
    assert xref[river, definition, definition[river][0]] == ["PMID:1"]


def test_loading_runs_no_module_and_bears_punning_and_final_slashes(tmp_path, monkeypatch):
    (tmp_path / "named_by_the_file.py").write_text("")
    monkeypatch.syspath_prepend(tmp_path)
    path = Path(shutil.copy(DATA / "rivers.ttl", tmp_path))
    module = "<http://www.lesfleursdunormal.fr/static/_downloads/owlready_ontology.owl#python_module>"
    with path.open("a") as file:
        file.write(f'<https://example.org/rivers> {module} "named_by_the_file" ; owl:imports <urn:absent> .')
        file.write(" :feeds a owl:Class . <https://example.org/slash/> a owl:Class .")
    assert read_ontology(ontoenrich.load(path)) == read_ontology(path)
    assert "named_by_the_file" not in sys.modules


def test_wrong_objects_are_explained():
    with pytest.raises(ontoenrich.OntoenrichError, match="not int"):
        read_ontology(3)
    with pytest.raises(ontoenrich.OntoenrichError, match="not loaded"):
        read_ontology(owlready2.World().get_ontology(str(DATA / "rivers.owl")))


@pytest.mark.parametrize(
    "pun", ["owl:ObjectProperty", "owl:AnnotationProperty", "owl:NamedIndividual, :Event"]
)
def test_a_punned_class_is_a_class(pun, tmp_path):
    path = tmp_path / "o.ttl"
    path.write_text(
        owl_text() + f":Lake a {pun} . :Tarn a owl:Class ; rdfs:subClassOf :Lake . :Pond a {pun} .\n"
        ":Rain rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :Lake ; owl:someValuesFrom :Pond ] ."
    )
    onto = ontoenrich.load(path)
    assert len(list(onto.classes())) == 9
    new = [NewConcept(label=f"small {iri}", parents=[Parent(EX + iri, 1)]) for iri in ("Lake", "Pond")]
    assert [added.is_a for added in ontoenrich.apply(onto, new)] == [[onto.Lake], [onto.Pond]]


def test_an_rdfs_vocabulary_has_classes_and_gets_more_of_their_kind(tmp_path):
    path = tmp_path / "o.ttl"
    path.write_text(
        PREFIXES + ":Water a rdfs:Class . :Lake a rdfs:Class ; rdfs:subClassOf :Water . :Ice a rdfs:Class ."
    )
    onto = ontoenrich.load(path)
    assert ontoenrich.inspect(path)["concepts"] == 3
    assert set(onto.classes()) == {onto.Water, onto.Lake, onto.Ice}
    tarn = NewConcept(label="tarn", parents=[Parent(EX + "Lake", 1)])
    assert ontoenrich.apply(onto, tarn)[0].is_a == [onto.Lake]
    ontoenrich.apply(path, tarn)
    assert ":Tarn a rdfs:Class" in path.read_text()
    assert " owl:" not in path.read_text().replace("@prefix owl:", "")
