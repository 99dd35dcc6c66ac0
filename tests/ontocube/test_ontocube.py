"""The method from documents to a run, a database and an OWL file, on generated game reports."""

import json
import random
import re
from pathlib import Path

import duckdb
import pytest
import rdflib
from click.testing import CliRunner
from rdflib import OWL, RDF, RDFS

import ontoenrich
from ontoenrich.cli import ontoenrich as cli
from ontoenrich.corpus.mentions import find_mentions
from ontoenrich.corpus.sources import read_corpora
from ontoenrich.methods.ontocube import cube
from ontoenrich.methods.ontocube.having import havings
from robot import robot

TOPICS = (
    ["The Harbour Gulls signed a goal keeper again.", "Crowds filled the Harbour Stadium again."],
    [
        "Rain closed the tennis court again.",
        "They checked the speed of light again.",
        "The speed of light fell.",
    ],
    ["A polymerase chain reaction failed."],
)
NOISE = [
    "Then we slept",
    "They argued",
    "It snowed",
    "Nobody came",
    "She laughed",
    "He waited",
    "We ate",
    "They left.",
]


@pytest.fixture(scope="module")
def documents():
    chance = random.Random(2)
    texts = []
    for number in range(60):
        sentences = TOPICS[number % 3] * chance.randint(1, 3)
        noise = (". ".join(chance.choices(NOISE, k=9)).rstrip(".") + "." for _ in sentences)
        texts.append((f"d{number}", " ".join(f"{a} {b}" for a, b in zip(sentences, noise, strict=True))))
    return texts


@pytest.fixture
def corpus_file(tmp_path, documents):
    path = tmp_path / "corpus.jsonl"
    path.write_text("\n".join(json.dumps({"id": name, "text": text}) for name, text in documents))
    return path


def statements(run):
    return [(relation.subject.label, relation.label, relation.object.label) for relation in run.relations]


def test_classes_are_named_as_the_documents_write_them(documents):
    run = ontoenrich.ontocube(documents, literal=True)
    assert {new.label for new in run.concepts} == {
        "Harbour Gulls",
        "Harbour Stadium",
        "goal keeper",
        "tennis court",
        "polymerase chain reaction",
    }
    texts = dict(documents)
    for new in run.concepts:
        for passage in new.evidence:
            assert texts[passage.document][passage.start : passage.end] == passage.text
            assert [passage.text[start:end] for start, end in passage.marks] == [new.label]


def test_the_class_that_shares_more_keywords_is_the_parent(documents):
    run = ontoenrich.ontocube(documents, max_gap=1, literal=True)
    assert statements(run) == [("Harbour Gulls", "has", "goal keeper")]
    assert len(run.relations[0].evidence[0].marks) == 2


def test_by_default_a_link_needs_a_sentence_that_states_it(documents):
    assert not ontoenrich.ontocube(documents).relations
    texts = [(name, text.replace("signed a", "have a")) for name, text in documents]
    (link,) = ontoenrich.ontocube(texts, max_gap=1, parent_margin=0.5).relations
    assert link.statement() == "Harbour Gulls –has→ goal keeper" and link.documents == 20


@pytest.mark.parametrize(
    ("language", "text", "whole", "part", "plain"),
    [
        ("en", "We saw the nucleus of an atom.", "atom", "nucleus", True),
        ("en", "We saw the atom's tiny nucleus.", "atom", "nucleus", True),
        ("en", "An atom that contains a nucleus is here.", "atom", "nucleus", True),
        ("en", "We saw a cloud of gas.", "gas", "cloud", False),
        ("fr", "Nous voyons le noyau de l'atome.", "atome", "noyau", True),
        ("de", "Wir sehen den Kern des Atoms.", "Atom", "Kern", True),
        ("en", "The atom has no nucleus.", "atom", "nucleus", None),
        ("en", "The atom lost a nucleus.", "atom", "nucleus", None),
    ],
)
def test_ways_of_having(language, text, whole, part, plain):
    corpus = read_corpora([text], language).by_language[0]
    found = havings(corpus, find_mentions(corpus, [(whole, 0), (part, 1)]))
    assert {ends: said[0].plain for ends, said in found.items()} == ({} if plain is None else {(0, 1): plain})


def test_it_says_why_it_offers_no_link():
    run = ontoenrich.ontocube(Path(__file__).parents[2] / "examples" / "docs")
    assert f"Offered: {len(run.concepts)} classes and 0 links. A link needs a sentence" in str(run.notes)


def test_no_class_is_an_adjective_a_citation_a_unit_or_a_running_head(documents):
    furniture = (
        "Water, X FOR PEER REVIEW\n\n{} A large-scale storm (Royal Society 2019) had {} kilowatt hours."
    )
    run = ontoenrich.ontocube(
        [furniture.format(text, 2 + at) for at, (_, text) in enumerate(documents[:20])]
        + [text for _, text in documents[20:]]
    )
    labels = {new.label for new in run.concepts}
    assert "goal keeper" in labels
    assert not [label for label in labels if re.search("review|royal|kilowatt|scale$", label, re.I)]


def test_an_empty_ontology_gets_a_start_that_enrich_can_grow(tmp_path, request):
    ontology, texts = tmp_path / "new.ttl", request.config.rootpath / "examples/docs"
    ontology.write_text(f"<https://example.org/new> a <{OWL.Ontology}> .")
    run = ontoenrich.ontocube(texts, ontology, limit=25, owl=tmp_path / "first.ttl")
    cubed = rdflib.Namespace("https://example.org/ontocube#")
    assert (cubed.FlashFlood, RDFS.subClassOf, cubed.Flood) in rdflib.Graph().parse(tmp_path / "first.ttl")
    assert "flash flood is a kind of flood" in {new.statement() for new in run.concepts}
    assert not ontoenrich.apply(ontology, run.concepts).plan.refused
    grown = ontoenrich.enrich(ontology, texts, model="none")
    assert "oxbow lake" in {new.label for new in grown.concepts}


def test_a_higher_level_combines_more_keywords(documents):
    run = ontoenrich.ontocube(documents, level=3, max_gap=1, literal=True)
    assert [new.label for new in run.concepts] == ["polymerase chain reaction"]


def test_the_database_keeps_documented_tables(tmp_path, documents):
    ontoenrich.ontocube(documents, database=tmp_path / "cube.duckdb", literal=True)
    assert [path.name for path in tmp_path.iterdir()] == ["cube.duckdb"]
    with duckdb.connect(tmp_path / "cube.duckdb") as database:
        comments = dict(database.sql("SELECT table_name, comment FROM duckdb_tables()").fetchall())
        [(count,)] = database.sql(
            "SELECT frequency FROM tf JOIN keywords USING (keyword) JOIN documents USING (document) "
            "WHERE word = 'harbour' AND name = 'd3'"
        ).fetchall()
    assert set(comments) == {"documents", "vtf", "tf", "keywords", "pairs", "classes", "bonds", "links"}
    assert all(comments.values())
    assert count == dict(documents)["d3"].count("Harbour")


@pytest.mark.parametrize("name", ["first.owl", "first.ttl"])
def test_has_a_is_a_relation_in_the_owl_file(tmp_path, documents, name):
    run = ontoenrich.ontocube(
        documents, max_gap=1, literal=True, owl=tmp_path / name, iri="https://example.org/sport"
    )
    graph = rdflib.Graph().parse(tmp_path / name)
    sport = rdflib.Namespace("https://example.org/sport#")
    labels = {str(graph.value(each, RDFS.label)) for each in graph.subjects(RDF.type, OWL.Class)}
    assert labels == {new.label for new in run.concepts}
    assert list(graph.subject_objects(sport.has)) == [(sport.HarbourGulls, sport.GoalKeeper)]
    assert (None, RDFS.subClassOf, None) not in graph
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.tools
def test_the_owl_api_finds_the_file_in_owl_dl(tmp_path, documents):
    ontoenrich.ontocube(documents, max_gap=1, literal=True, owl=tmp_path / "first.owl")
    robot("validate-profile", "-p", "DL", "-i", tmp_path / "first.owl", "-o", tmp_path / "profile.txt")
    assert "in profile" in (tmp_path / "profile.txt").read_text()


def sport_ontology(folder, more=""):
    (folder / "sport.ttl").write_text(
        f"@prefix : <https://example.org/> . @prefix owl: <{OWL}> . @prefix rdfs: <{RDFS}> .\n"
        ':Team a owl:Class; rdfs:label "harbour gull"@en .\n'
        ':Court a owl:Class; rdfs:label "tennis courts"@en; owl:deprecated true .\n' + more
    )
    return folder / "sport.ttl"


def test_given_an_ontology_only_what_is_new_is_offered(tmp_path, documents):
    run = ontoenrich.ontocube(
        documents, sport_ontology(tmp_path), max_gap=1, literal=True, owl=tmp_path / "new.ttl"
    )
    assert not {"Harbour Gulls", "tennis court"} & {new.label for new in run.concepts}
    assert [relation.subject.iri for relation in run.relations] == ["https://example.org/Team"]
    assert (rdflib.URIRef("https://example.org/Team"), RDF.type, OWL.Class) in rdflib.Graph().parse(
        tmp_path / "new.ttl"
    )
    stated = ':Keeper a owl:Class; rdfs:label "goal keeper"@en; rdfs:subClassOf :Team .'
    assert not ontoenrich.ontocube(
        documents, sport_ontology(tmp_path, stated), max_gap=1, literal=True
    ).relations


def test_a_class_goes_under_the_concept_that_its_name_narrows(tmp_path, documents):
    ontology = sport_ontology(tmp_path, ':Keeper a owl:Class; rdfs:label "keeper"@en .')
    texts = [(name, f"{text} A keeper slept.") for name, text in documents]
    ontoenrich.ontocube(texts, ontology, owl=tmp_path / "new.ttl")
    graph = rdflib.Graph().parse(tmp_path / "new.ttl")
    child = graph.value(None, RDFS.subClassOf, rdflib.URIRef("https://example.org/Keeper"))
    assert str(graph.value(child, RDFS.label)) == "goal keeper"


def test_the_command_writes_a_run_that_can_be_applied(tmp_path, corpus_file):
    ontology, run = sport_ontology(tmp_path), tmp_path / "run.json"
    result = CliRunner().invoke(cli, ["ontocube", str(corpus_file), "-o", str(run)])
    assert result.exit_code == 0, result.output
    assert run.read_bytes() == ontoenrich.ontocube(corpus_file).to_json()
    ontoenrich.ontocube(corpus_file, ontology, max_gap=1, literal=True).save(run)
    review = ontoenrich.Review(run)
    review.confirm(review.preview(review.run.relations[0]))
    assert CliRunner().invoke(cli, ["apply", str(ontology), str(run)]).exit_code == 0
    assert '"goal keeper"' in ontology.read_text()


def test_no_file_of_the_users_is_replaced(tmp_path, corpus_file):
    ontology = sport_ontology(tmp_path)
    before = ontology.read_bytes(), corpus_file.read_bytes()
    for message, options in {
        "exists": {"owl": ontology},
        "sport.ttl: is one of the inputs": {"ontology": ontology, "owl": ontology, "overwrite": True},
        "corpus.jsonl: is one of the inputs": {"database": corpus_file, "overwrite": True},
        "both": {"owl": tmp_path / "x", "database": tmp_path / "x"},
    }.items():
        with pytest.raises(ontoenrich.OntoenrichError, match=message):
            ontoenrich.ontocube(corpus_file, **options)
    assert (ontology.read_bytes(), corpus_file.read_bytes()) == before


@pytest.mark.parametrize(
    "option", [{"level": 0}, {"min_lift": 2}, {"max_gap": 1.5}, {"min_lift": float("nan")}]
)
def test_bad_settings_are_named(documents, option):
    with pytest.raises(ontoenrich.OntoenrichError, match=next(iter(option))):
        ontoenrich.ontocube(documents, **option)


def test_a_cube_too_large_is_refused_with_advice(documents):
    with pytest.raises(ontoenrich.OntoenrichError, match="lower --level"):
        ontoenrich.ontocube(documents, level=9, max_gap=50)


def test_documents_with_no_class_give_an_empty_run(tmp_path):
    for texts in (
        ["It is so.", "We are here.", "They were not."],
        ["Rain fell.", "Dams hold.", "Snow melts."],
    ):
        run = ontoenrich.ontocube(texts, owl=tmp_path / "empty.owl", overwrite=True, language="en")
        assert not list(run.suggestions())


def test_positions_skip_stop_words_and_start_again_in_each_document():
    corpus = read_corpora(["The speed of the light.", "A dam holds."], "en").by_language[0]
    words, _ = cube.keyword_arrays(corpus, corpus.sentence_unit)
    assert words["position"].tolist() == [1, 2, 1, 2]
    assert [corpus.text(token, token + 1) for token in words["token"]] == ["speed", "light", "dam", "holds"]
