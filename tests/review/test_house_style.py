"""Provenance and house style: what a maintainer finds in the diff."""

import csv
from dataclasses import replace
from urllib.parse import urljoin

import pytest
import rdflib

import ontoenrich
from curation import EX, OBO, PREFIXES
from ontoenrich.model.decisions import Decision
from ontoenrich.model.suggestions import Definition, NewConcept, Parent
from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.sources import read_ontology
from ontoenrich.ontology.writers import files
from ontoenrich.review.planning import Planner
from robot import robot

ORCID = "https://orcid.org/0000-0002-1825-0097"
DCTERMS = f"@prefix dct: <{v.DCTERMS}> . @prefix dc: <{v.DC}> . @prefix xsd: <{v.XSD}> .\n"


def plan(project, *suggestions, **fields):
    fields = {"status": "accepted", "date": "2026-03-01", "curator": "editor-1"} | fields
    return Planner(project.read()).plan(
        [Decision(suggestion=s, offered=s.label, **fields) for s in suggestions]
    )


def provenance(result):
    said = [(c.predicate, c.value) for c in result.changes if c.role == "provenance" and c.predicate]
    said += [note for change in result.changes for note in change.notes]
    return {(v.abbreviated(p), value.text, v.local_name(value.datatype)) for p, value in said}


def warnings_of(result):
    return " ".join(text for texts in result.warnings.values() for text in texts)


def test_only_public_sources_are_cited(project):
    private = ["document:draft%20contract.txt", "https://me:secret@example.org/p"]
    suggestions = [project.run.concepts[0], *project.run.synonyms, *project.run.definitions]
    result = plan(project, *suggestions, sources=[*private, "PMID:1"], definition_source=private[0])
    written = repr(result.changes)
    assert "PMID:1" in written
    assert not any(word in written for word in ("contract", "secret"))


def test_drafted_words_are_marked(project):
    drafted = Definition("A small lake.", drafted=True)
    for suggestion, mark in [
        (project.concept("tarn", "lake", drafted=True), "; name drafted by a language model"),
        (project.concept("tarn", "lake", definition=drafted), "; definition drafted by a language model"),
        (replace(project.run.definitions[0], definition=drafted), "; definition drafted by a language model"),
    ]:
        assert any(mark in text for _, text, _ in provenance(plan(project, suggestion)))
    assert "machine" not in repr(plan(project, project.concept("tarn", "lake"), typed=True).changes)
    assert "drafted" not in repr(plan(project, project.run.concepts[0]).changes)


@pytest.mark.parametrize(
    ("habit", "orcid", "expected"),
    [
        ("", "", {("dcterms:creator", "editor-1", ""), ("dcterms:date", "2026-03-01T00:00:00Z", "dateTime")}),
        (
            ':Lake dct:created "2020-01-01"^^xsd:date ; dc:creator "editor-2" .',
            "",
            {(f"<{v.DC}creator>", "editor-1", ""), ("dcterms:created", "2026-03-01", "date")},
        ),
        (
            ':Lake dct:created "2020-01-01" ; dct:creator <urn:someone> .',
            ORCID,
            {("dcterms:creator", ORCID, ""), ("dcterms:created", "2026-03-01", "")},
        ),
    ],
)
def test_provenance_follows_the_file(owl, habit, orcid, expected):
    owl.append(DCTERMS + habit)
    origin = "dcterms:provenance", "machine-suggested by ontoenrich", ""
    assert provenance(plan(owl, owl.concept("tarn", "lake"), orcid=orcid)) == {origin, *expected}


def test_obo_has_its_own_tags(obo):
    ontoenrich.apply(obo.path, obo.concept("tarn", "lake"), curator="editor-1")
    stanza = obo.text().split("name: tarn")[1]
    assert "\ncreation_date: " in stanza
    assert "contributor" not in stanza


def test_a_foundry_file_with_no_synonyms_gets_obo_properties(tmp_path):
    path = tmp_path / "ex.ttl"
    path.write_text(
        PREFIXES + f'<{OBO}ex.owl> a owl:Ontology . <{OBO}EX_0000001> a owl:Class ; rdfs:label "a" .'
    )
    conventions = read_ontology(path).conventions
    assert (conventions.synonyms, conventions.definition) == (v.OBO_SYNONYMS, v.OBO_DEFINITION)


def test_doubtful_practice_is_pointed_out(obo):
    obo.append("[Term]\nid: ENVO:0000020\nname: wetland\n\n")
    bog = NewConcept(label="bog", language="en", parents=[Parent(OBO + "ENVO_0000020", 1)])
    assert '"wetland" belongs to another ontology' in warnings_of(plan(obo, bog))
    assert 'identifier on the new property "feeds"' in warnings_of(plan(obo, obo.run.relations[1]))
    assert "written as a term" in warnings_of(plan(obo, obo.concept("Lake Geneva", "lake", individual=True)))
    assert warnings_of(plan(obo, obo.concept("tarn", "lake"))) == ""


def test_an_odd_language_tag_is_pointed_out(owl):
    assert "not in the script" in warnings_of(plan(owl, owl.concept("кратерное озеро", "lake")))
    assert "has no labels" in warnings_of(plan(owl, owl.concept("étang", "lake", language="fr")))
    assert warnings_of(plan(owl, owl.concept("β-lake", "lake"), owl.run.relations[1])) == ""


def test_skos_integrity_sees_transitive_and_mapping_links(skos):
    assert "is a top concept" in warnings_of(plan(skos, skos.is_a("water body", "event")))
    skos.append(":c7 skos:relatedMatch :c5 . :c8 skos:broaderTransitive :c4 .")
    result = plan(skos, skos.is_a("lake", "hazard"), skos.relation("rain", "fills", "pond"))
    assert ["both related" in refusal.cause for refusal in result.refused] == [True, True]


def test_checks_see_through_equivalent_classes(owl):
    owl.append(":Peril a owl:Class ; owl:equivalentClass :Hazard ; owl:disjointWith :Rain .\n")
    owl.append(":Mere a owl:Class ; rdfs:subClassOf :Lake . :Pond owl:equivalentClass :Mere .")
    result = plan(owl, owl.is_a("rain", "hazard"), owl.is_a("lake", "pond"))
    assert [refusal.cause for refusal in result.refused] == [
        '"Peril" and "rain" are disjoint',
        'it would make a cycle: "pond" is under "lake"',
    ]


def test_turtle_in_latin_1_takes_any_letter(skos):
    skos.path.write_bytes(skos.path.read_bytes() + b"# caf\xe9\n")
    ontoenrich.apply(skos.path, [skos.concept("β-lake", "lake"), skos.run.relations[1]])
    assert "β-lake" in {concept.label("en") for concept in skos.read().current}


@pytest.mark.parametrize("start", ["#", "", "../terms/"])
def test_a_file_with_no_base_gets_no_local_path(owl, start):
    path = owl.folder / "relative.owl"
    xml = rdflib.Graph().parse(owl.path).serialize(format="pretty-xml", max_depth=1)
    path.write_text(xml.replace(f'="{EX}', f'="{start}').replace(f'="{EX[:-1]}', '="'))
    owl.iri = lambda label: urljoin(path.as_uri(), start + label.title())
    assert ontoenrich.apply(path, [owl.concept("tarn", "lake"), owl.relation("rain", "fills", "lake")])
    assert "file:" not in path.read_text()
    assert [v.local_name(link.property) for link in read_ontology(path.rename(owl.path)).links] == ["fills"]


def errors(path):
    robot("report", "--input", path, "--fail-on", "none", "--output", path.with_suffix(".tsv"))
    with path.with_suffix(".tsv").open(encoding="utf-8") as report:
        return {tuple(row[1:3]) for row in csv.reader(report, delimiter="\t") if row[0] == "ERROR"}


@pytest.mark.filterwarnings("ignore:Not added")
@pytest.mark.parametrize("suffix", [".obo", ".owl"])
def test_robot_and_odk_find_nothing_new(obo, suffix):
    obo.append("[Typedef]\nid: EX:0000020\nname: outflow\n\n")
    path = obo.folder / f"edit{suffix}"
    robot("convert", "--input", obo.path, "--output", path)
    before, twice = errors(path), Definition("Said of two things.")
    suggestions = [
        *obo.run.suggestions(),
        obo.concept("mere", "lake", definition=twice, distinct=True, translations={"fr": "étang"}),
        obo.concept("loch", "lake", definition=twice),
        obo.definition("pond", twice.text),
        obo.relation("lake", "flood", "pond"),
        *(obo.concept(label, "lake") for label in ("outflow", "obsolete dam", "see https://example.org")),
    ]
    assert len(ontoenrich.apply(path, suggestions, curator="editor-1")) == 6
    assert errors(path) == before
    robot("convert", "--input", path, "--output", obo.folder / "all.ttl")
    robot("validate-profile", "--input", obo.folder / "all.ttl", "--profile", "DL")
    graph = rdflib.Graph().parse(obo.folder / "all.ttl")
    assert not [p for p in graph.predicates() if str(p).startswith((v.DC, v.SKOS, v.DCTERMS + "contributor"))]


def test_related_needs_no_property_of_its_own(project):
    related = v.SKOS + "related"
    if project.idiom == "skos":
        project.append(":c5 skos:related :c4 .")
    result = plan(project, project.relation("lake", "related", "rain", property=related))
    ends = [(change.subject, change.value.text) for change in result.changes if change.predicate == related]
    lake, rain = project.iri("lake"), project.iri("rain")
    assert ends == [(lake, rain), (rain, lake)][: 1 + (project.idiom == "skos")]
    files.write(project.path, result.changes)
    assert plan(project, project.relation("rain", "related", "lake", property=related)).changes == []
    assert not result.new_properties
