import difflib
import json
import shutil
from dataclasses import replace
from pathlib import Path

import owlready2
import pytest
import rdflib
from hypothesis import example, given, settings
from hypothesis import strategies as st
from rdflib.compare import isomorphic

import ontoenrich
import owl_api
from ontoenrich import OntoenrichError
from ontoenrich.model.changes import Change, Value
from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.documents import parse
from ontoenrich.ontology.snapshot import Link
from ontoenrich.ontology.sources import read_ontology
from ontoenrich.ontology.writers import files, in_memory, standalone
from ontoenrich.ontology.writers.layout import Insertion
from ontoenrich.ontology.writers.reasoning import unsatisfiable
from ontoenrich.ontology.writers.turtle import Turtle

DATA = Path(__file__).parents[1] / "ontology" / "data"
FILES = pytest.mark.parametrize("original", sorted(DATA.glob("rivers.*")), ids=lambda path: path.suffix)
R = "https://example.org/rivers#"
SOURCE = v.OBO_IN_OWL + "source"
HOSTILE = 'a "q" \'s\' """ <b>&amp; ]]> --> \\n \\ {k="v"} ! [1], #\n\tx é 😀\u2028z'
NEEDS_NO_CHILD_PROCESS = ("ttl", "nt", "owl", "obo")


def iri(text):
    return Value(text, is_iri=True)


def label(subject, text):
    return Change("annotation", "label", subject, Value(text, language="en"), v.RDFS_LABEL)


def new_class(subject, parent):
    return [
        Change("declare", "concept", subject, iri(v.OWL_CLASS)),
        Change("subclass", "parent", subject, iri(parent)),
    ]


def new_individual(subject, kind):
    declaration = Change("declare", "individual", subject, iri(v.NAMED_INDIVIDUAL))
    return [declaration, Change("type", "parent", subject, iri(kind))]


def every_kind(path, text="flash flood"):
    """The IRIs of the new class and of an old one, and a change of each kind."""
    if path.suffix == ".obo":
        new, old, other = (f"{v.OBO}RIV_000000{number}" for number in (4, 3, 1))
        feeds, causes = v.OBO + "RO_0000999", v.OBO + "riv#causes"
    else:
        new, old, other, feeds, causes = (R + n for n in ("New", "River", "WaterBody", "feeds", "causes"))
    source, xref = ((SOURCE, Value(text)),), ((v.OBO_XREF, Value(f"DOI:10.1/{text}")),)
    changes = [
        Change("declare", "concept", new, iri(v.OWL_CLASS)),
        Change("subclass", "parent", new, iri(old), notes=source),
        label(new, text),
        Change("annotation", "definition", new, Value(text), v.OBO_DEFINITION, xref),
        Change(
            "annotation", "provenance", new, Value("2026-03-01", datatype=v.XSD + "date"), v.DCTERMS + "date"
        ),
        Change("annotation", "synonym", old, Value(text, language="en-GB"), v.OBO_SYNONYMS["exact"], xref),
        Change("restriction", "relation", new, iri(other), feeds),
        Change("restriction", "relation", old, iri(new), feeds, source),
        Change("declare", "property", causes, iri(v.ANNOTATION_PROPERTY)),
        Change("annotation", "relation", old, iri(new), causes, source),
    ]
    if path.suffix != ".obo":
        changes += new_individual(R + "Nile", old)
    return new, old, changes


def keeps_every_byte(old, new):
    remaining = iter(new)
    return all(byte in remaining for byte in old)


def added_lines(old, new):
    difference = list(difflib.ndiff(old.decode().splitlines(), new.decode().splitlines()))
    assert not [line for line in difference if line.startswith("-")]
    return [line[2:] for line in difference if line.startswith("+")]


@FILES
def test_every_kind_of_change_is_read_back_and_a_second_time_adds_nothing(original, tmp_path):
    path = Path(shutil.copy(original, tmp_path))
    new, old, changes = every_kind(path, HOSTILE)
    files.write(path, changes)
    assert keeps_every_byte(original.read_bytes(), path.read_bytes())
    ontology = read_ontology(path)
    assert ontology.concepts[new].parents == [old]
    assert ontology.concepts[new].definition("en") == HOSTILE
    assert {link.restriction for link in ontology.links if (link.subject, link.object) == (old, new)} == {
        True,
        False,
    }
    assert len(ontology.individuals) == (0 if path.suffix == ".obo" else 2)
    assert files.insert(path, changes) == path.read_bytes()


@pytest.mark.tools
def test_the_owl_api_sees_the_old_axioms_and_exactly_the_new(tmp_path):
    with owl_api.started(tmp_path) as judge:
        for original in sorted(DATA.glob("rivers.*")):
            changes = every_kind(original, HOSTILE)[2]
            files.write(original, changes, tmp_path / original.name)
            assert judge.surprises(original, tmp_path / original.name, changes) == [], original.name
        assert judge.surprises(original, tmp_path / original.name, changes[1:])


@pytest.mark.parametrize("extension", NEEDS_NO_CHILD_PROCESS)
@settings(max_examples=40)
@given(text=st.text(st.sampled_from("a \\\"'<>&{}[]!#,:=@^\n\té") | st.characters(), min_size=1))
@example(text="\x00\x1b[31m\r\n\ud800")
def test_any_text_stays_text(extension, text):
    path = DATA / f"rivers.{extension}"
    new, _, changes = every_kind(path, f"a{text}z")
    labels = dict(parse(files.insert(path, changes), path).graph.texts(v.RDFS_LABEL))
    assert [c for c in labels[new][0] if c.isprintable() and c != "\ufffd"] == [
        c for c in f"a{text}z" if c.isprintable() and c != "\ufffd"
    ]


@pytest.mark.parametrize("extension", ["ttl", "owl", "obo", "ofn"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_encoding_and_line_ends_are_kept(extension, encoding, tmp_path):
    path = tmp_path / f"rivers.{extension}"
    path.write_text((DATA / path.name).read_text(encoding="utf-8"), encoding=encoding, newline="\r\n")
    result = files.insert(path, every_kind(path, "crue éclair")[2])
    assert keeps_every_byte(path.read_bytes(), result)
    text = result.decode(encoding)
    assert "crue éclair" in text
    assert text.count("\n") == text.count("\r\n")


def test_turtle_gets_whole_lines_beside_their_entity():
    path = DATA / "rivers.ttl"
    synonym = Change("annotation", "synonym", R + "River", Value("stream"), v.SKOS + "altLabel")
    result = files.insert(path, [*new_class(R + "Pond", R + "WaterBody"), label(R + "Pond", "pond"), synonym])
    assert len(added_lines(path.read_bytes(), result)) == 5
    assert (
        ':Pond a owl:Class ;\n    rdfs:label "pond"@en ;\n    rdfs:subClassOf :WaterBody .\n\n'
        ':River a owl:Class ;\n    rdfs:label "river"@en ;\n    skos:altLabel "stream" ;\n'
    ) in result.decode()


def test_obo_keeps_the_order_of_stanzas_tags_and_lines():
    path, acronym = DATA / "rivers.obo", v.OBO + "OMO_0003012"
    _, old, changes = every_kind(path)
    notes = ((v.OBO_SYNONYM_TYPE, iri(acronym)),)
    changes = [
        *changes[:4],
        changes[6],
        Change("annotation", "synonym", old, Value("T"), v.OBO_SYNONYMS["exact"], notes),
        Change("annotation_subproperty", "property", acronym, iri(v.OBO_IN_OWL + "SynonymTypeProperty")),
        label(acronym, "acronym"),
    ]
    result = files.insert(path, changes).decode()
    assert result.startswith('format-version: 1.2\nsynonymtypedef: OMO:0003012 "acronym"\ndefault-namespace')
    assert (
        'synonym: "stream" BROAD []\nsynonym: "T" EXACT OMO:0003012 []\n'
        'synonym: "watercourse" EXACT [PMID:2]\n'
        "is_a: RIV:0000001 ! water body\n\n"
        "[Term]\nid: RIV:0000004\nname: flash flood\n"
        'def: "flash flood" [DOI:10.1/flash flood]\n'
        'is_a: RIV:0000003 {source="flash flood"} ! river\nrelationship: feeds RIV:0000001 ! water body\n\n'
        "[Term]\nid: RIV:0000005\n"
    ) in result
    with pytest.raises(OntoenrichError, match="second 'name'"):
        files.insert(path, [label(old, "rivière")])
    with pytest.raises(OntoenrichError, match="stop reading OBO at an individual"):
        files.insert(path, new_individual(v.OBO + "RIV_0000020", old))


A, CLASS = "https://example.org/x#A", f'"@type": "{v.OWL_CLASS}"'
NAMESPACES = f'xmlns:rdf="{v.RDF}" xmlns:owl="{v.OWL}"'
UNUSUAL = {
    "one line": f"<{A}> a <{v.OWL_CLASS}>.",
    "comment at the end": f"@prefix x: <https://example.org/x#>.\n"
    f"x:A a <{v.OWL_CLASS}>; # a;\n x:p 1.5, 'a.'. # end",
    "prefix redefined": f"PREFIX x: <https://example.org/x#>\nx:A a <{v.OWL_CLASS}> .\n"
    "PREFIX x: <urn:y:>\nx:B a x:C .",
    "trailing semicolon": f"@base <https://example.org/x> .\n<#A>\n  a <{v.OWL_CLASS}> ;\n  .\n",
    "self-closed": f'<rdf:RDF {NAMESPACES}><owl:Class rdf:about="{A}"/></rdf:RDF>',
    "inherited language": f'<rdf:RDF {NAMESPACES} xml:lang="de" xml:base="https://example.org/x">'
    '<owl:Class rdf:ID="A" xml:lang="fr">'
    "<owl:versionInfo><![CDATA[</a>]]></owl:versionInfo></owl:Class></rdf:RDF>",
    "nested": f'<RDF xmlns="{v.RDF}" xmlns:owl="{v.OWL}"><owl:Class><owl:complementOf>'
    f'<owl:Class xmlns:r="{v.RDF}" r:about="{A}"/></owl:complementOf></owl:Class></RDF>',
    "latin-1": f'<?xml version="1.0" encoding="ISO-8859-1"?>'
    f'<rdf:RDF {NAMESPACES}><owl:Class rdf:about="{A}"/></rdf:RDF>',
    "single node": f'{{"@id": "{A}", {CLASS}}}',
    "named graph": f'[{{"@id": "urn:g", "@graph": [{{"@id": "{A}", {CLASS}}}]}}]',
    "context": json.dumps(
        {
            "@context": {
                "@language": "de",
                "id": "@id",
                "x": "https://example.org/x#",
                "rdfs": v.RDFS,
                "label": {"@id": "rdfs:label", "@container": "@language"},
                "parent": {"@id": "rdfs:subClassOf", "@type": "@id"},
            },
            "@graph": [{"id": "x:A", "@type": v.OWL_CLASS, "label": {"en": "a"}}],
        },
        indent=2,
    ),
    "no axioms": "Ontology(<urn:o>)",
    "no frames": "Ontology: <urn:o>",
    "bare OWL/XML": f'<o:Ontology xmlns:o="{v.OWL}" ontologyIRI="urn:o"></o:Ontology>',
    "header only": "format-version: 1.2",
}


@pytest.mark.parametrize("case", UNUSUAL)
def test_unusual_layouts(case, tmp_path):
    path, new = tmp_path / "file", "https://example.org/x#New"
    path.write_text(UNUSUAL[case])
    comment = Change("annotation", "definition", A, Value("€ untagged"), v.RDFS_COMMENT)
    files.write(path, [*new_class(new, A), label(new, "new"), comment])
    assert keeps_every_byte(UNUSUAL[case].encode(), path.read_bytes())
    concepts = read_ontology(path).concepts
    assert (concepts[new].parents, concepts[new].label("en")) == ([A], "new")
    assert concepts[A].definitions == {"": "€ untagged"}


@pytest.mark.parametrize(
    "text", [f"<#A> a <{v.OWL_CLASS}> .", f'<rdf:RDF {NAMESPACES}><owl:Class rdf:about="#A"/></rdf:RDF>']
)
def test_relative_iris_stay_relative(text, tmp_path):
    path = tmp_path / "file"
    path.write_text(text)
    (old,) = read_ontology(path).concepts
    assert b"file:" not in files.insert(path, new_class(old + "2", old))


def test_a_note_on_an_existing_link_does_not_repeat_the_link():
    path = DATA / "rivers.ttl"
    change = Change(
        "subclass", "link_label", R + "Flood", iri(R + "Event"), notes=((v.RDFS_LABEL, Value("is")),)
    )
    assert (
        added_lines(path.read_bytes(), files.insert(path, [change])).count("    rdfs:subClassOf :Event ;")
        == 0
    )
    assert b"owl:annotatedTarget :Event" in files.insert(path, [change])


@pytest.mark.parametrize("wrong", ["\n:Other a owl:Class .", "\nnot Turtle", ""])
def test_a_wrong_result_never_replaces_the_file(wrong, tmp_path, monkeypatch):
    path = Path(shutil.copy(DATA / "rivers.ttl", tmp_path))
    monkeypatch.setattr(Turtle, "insertions", lambda writer, _: [Insertion(len(writer.text), wrong)])
    with pytest.raises(OntoenrichError, match="was left unchanged"):
        files.write(path, new_class(R + "Pond", R + "WaterBody"))
    assert path.read_bytes() == (DATA / "rivers.ttl").read_bytes()


def test_a_save_by_another_program_meanwhile_is_not_lost(tmp_path, monkeypatch):
    path = Path(shutil.copy(DATA / "rivers.ttl", tmp_path))
    monkeypatch.setattr(files, "_check", lambda *_: path.write_text("theirs"))
    with pytest.raises(OntoenrichError, match="another program"):
        files.write(path, new_class(R + "Pond", R + "WaterBody"))
    assert [file.read_text() for file in tmp_path.iterdir()] == ["theirs"]


def test_iris_and_language_tags_cannot_smuggle_statements():
    good = label(R + "River", "x")
    for bad in (
        replace(good, subject=R + "A> a <urn:b"),
        replace(good, value=Value("x", language="en ; a :B")),
    ):
        with pytest.raises(OntoenrichError, match="is not a"):
            files.insert(DATA / "rivers.ttl", [bad])


def test_a_live_ontology_gets_what_its_file_gets(tmp_path):
    path = Path(shutil.copy(DATA / "rivers.ttl", tmp_path))
    onto = ontoenrich.load(path)
    river = onto.River
    assert (len(river.label), len(river.is_a), river.comment) == (1, 1, [])
    comment = Change("annotation", "definition", river.iri, Value("Flows."), v.RDFS_COMMENT)
    changes = [*every_kind(path, HOSTILE)[2], label(river.iri, "stream"), comment]
    in_memory.add(onto, changes)
    in_memory.add(onto, changes)
    files.write(path, changes)
    assert read_ontology(onto) == read_ontology(path)
    assert (len(river.label), river.comment, river.causes) == (2, ["Flows."], [onto.New])
    assert river.is_a == [onto.WaterBody, onto.feeds.some(onto.New)]
    assert onto.New.label == [owlready2.locstr(HOSTILE, "en")]
    assert onto.Nile.is_a == [river]


def test_standalone_documents_say_the_same_in_every_rdf_syntax(tmp_path):
    new, old, changes = every_kind(DATA / "rivers.ttl", HOSTILE)
    changes = [replace(c, value=replace(c.value, language=c.value.language.lower())) for c in changes]
    graphs = []
    for name, rdflib_format in {
        "a.ttl": "turtle",
        "a.owl": "xml",
        "a.nt": "nt",
        "a.jsonld": "json-ld",
    }.items():
        data = standalone.document(changes, standalone.syntax_for(name), "urn:additions", {"": R})
        graphs.append(rdflib.Graph().parse(data=data, format=rdflib_format))
        (tmp_path / name).write_bytes(data)
        assert Link(old, R + "causes", new) in read_ontology(tmp_path / name).links
    assert all(isomorphic(graph, graphs[0]) for graph in graphs)


@pytest.mark.tools
def test_hermit_names_the_classes_that_changes_make_unsatisfiable():
    path = DATA / "rivers.ttl"
    assert unsatisfiable(path, every_kind(path, HOSTILE)[2]) == []
    feeding = Change("restriction", "relation", R + "Flood", iri(R + "River"), R + "feeds")
    assert unsatisfiable(ontoenrich.load(path), [feeding, *new_class(R + "Crué", R + "Flood")]) == [
        R + "Crué",
        R + "Flood",
    ]
    assert unsatisfiable(path, [Change("type", "parent", R + "Rhine", iri(R + "Event"))]) == [v.OWL_THING]
