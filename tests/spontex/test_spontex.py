from itertools import combinations

import numpy as np
import pandas as pd
import pytest
import rdflib
from click.testing import CliRunner
from hypothesis import given
from rdflib import OWL, RDF, RDFS

import ontoenrich
import spontex_reference as reference
from ontoenrich.cli.spontex import command
from ontoenrich.methods.spontex.neighbors import close_pairs
from ontoenrich.methods.spontex.rules import PairSet, Rule, labelled_rules, neighbor_sets, with_one_role
from ontoenrich.mining.counting import SupportIndex

BASE = "https://example.org/water#"
HEAD = f"""@prefix : <{BASE}> . @prefix owl: <{OWL}> . @prefix rdfs: <{RDFS}> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
"""
PARENTS = {
    "weather": "",
    "rain": "weather",
    "storm": "weather",
    "hazard": "",
    "soil_erosion": "hazard",
    "bank": "",
}
PLACES = [
    "Oslo",
    "Lima",
    "Cairo",
    "Quito",
    "Dakar",
    "Hanoi",
    "Paris",
    "Sofia",
    "Accra",
    "Kyiv",
    "Doha",
    "Riga",
]


@pytest.fixture
def ontology(tmp_path):
    classes = (
        f':{name} a owl:Class; rdfs:label "{name.replace("_", " ")}"@en'
        + (f"; rdfs:subClassOf :{parent} .\n" if parent else " .\n")
        for name, parent in PARENTS.items()
    )
    path = tmp_path / "water.ttl"
    path.write_text(f"{HEAD}<https://example.org/water> a owl:Ontology .\n{''.join(classes)}")
    return path


def documents(*texts, copies=2):
    """Each text a few times, told apart by a word that is never frequent."""
    return [
        (place, f"{text} It was in {place}.") for place, text in zip(PLACES, texts * copies, strict=False)
    ]


def spontex(ontology, *texts, **options):
    return ontoenrich.spontex(ontology, documents(*texts), language="en", literal=True, **options)


def statements(run):
    return {rule.statement() for rule in run.relations}


CAUSES = [
    f"There was rain. It caused {effect}." for effect in ("an inundation", "a landslide", "soil erosion")
]


def test_the_paper_s_example_from_text_to_classes(ontology):
    run = spontex(ontology, *CAUSES)
    assert statements(run) == {f"rain –cause→ {end}" for end in ("inundation", "landslide", "soil erosion")}
    assert [(n.label, n.closeness, n.documents) for n in run.neighbors("rain")][:2] == [
        ("cause", 1, 6),
        ("soil erosion", 1, 2),
    ]
    (group,) = run.equivalence_classes
    assert (group.anchor.label, group.label, group.role, len(group.members)) == ("rain", "cause", "acting", 3)
    assert [new.label for new in run.candidates(BASE + "hazard")] == ["inundation", "landslide"]
    assert not run.candidates("rain")
    assert pd.DataFrame(run.relations)["measures"][0] == {"relationship_level": 1, "implication_rate": 1}


def test_evidence_is_the_sentences_of_the_pattern(ontology):
    run, texts = spontex(ontology, *CAUSES), dict(documents(*CAUSES))
    for found in (*run.relations, *run.concepts, *run.neighbor_sets):
        assert found.evidence and all(texts[e.document][e.start : e.end] == e.text for e in found.evidence)
    marked = [
        [passage.text[a:b] for a, b in passage.marks] for passage in run.rules("soil erosion")[0].evidence
    ]
    assert marked == [["rain"], ["caused", "soil erosion"]]


@given(reference.databases)
def test_the_two_algorithms_follow_the_paper(database):
    def freq(pattern):
        return reference.support(database, pattern)

    expected = set()
    for concept in range(2):
        near = [
            item for item in range(5) if item != concept and reference.closeness(freq, concept, item) >= 0.6
        ]
        for j, k in combinations(near, 2):
            label, other = max(
                (k, j), (j, k), key=lambda ends: reference.relationship_level(freq, concept, *ends)
            )
            low, high = sorted((concept, other))
            rules = [
                (a, label, b, reference.implication_rate(freq, a, label, b))
                for a, b in ((low, high), (high, low))
            ]
            expected.add(max(rules, key=lambda rule: (rule[3], freq([[rule[0]], [rule[2]]]))))
    sequences = reference.as_sequences(database)
    sets = neighbor_sets(close_pairs(sequences, 1), 2, 0.6, 9, PairSet(), PairSet())
    found = labelled_rules(sets, SupportIndex(sequences).support, np.zeros(5), 0.5, PairSet())
    assert {(*rule[:3], rule.rate) for rule in found} == {rule for rule in expected if rule[3] >= 0.5}


def test_an_item_keeps_its_first_role():
    triples = [(0, 2, 3), (0, 3, 4), (0, 4, 2), (0, 1, 5), (0, 5, 9), (1, 2, 4), (0, 9, 3)]
    kept = with_one_role([Rule(*triple, 1, 1, 1, 1) for triple in triples], terms=[0, 1], labels=[9])
    assert [rule[:3] for rule in kept] == [(0, 2, 3), (1, 2, 4), (0, 9, 3)]


def test_a_word_that_names_a_property_maps_to_it(ontology):
    ontology.write_text(ontology.read_text() + ':p a owl:ObjectProperty; rdfs:label "causes"@en .')
    assert {rule.property for rule in spontex(ontology, *CAUSES).relations} == {BASE + "p"}


def test_a_homograph_has_partners_that_never_meet(ontology):
    texts = "There was rain. It feeds the source.", "There was a bank. It finances the source."
    (found,) = spontex(ontology, *texts, "There was a storm. It feeds the source.").homographs
    assert (found.label, [concept.label for concept in found.concepts]) == ("source", ["bank", "rain"])
    assert not spontex(ontology, " ".join(texts)).homographs
    assert not spontex(ontology, *texts, "Rain fell on the bank.").homographs


def test_an_unlabelled_link_is_named_even_past_the_limits(tmp_path):
    concepts = "".join(
        f':{name} a skos:Concept; skos:prefLabel "{name}"@en .\n' for name in ("rain", "landslide")
    )
    (tmp_path / "t.ttl").write_text(f"{HEAD}{concepts}:landslide skos:related :rain .")
    run = spontex(
        tmp_path / "t.ttl", CAUSES[0], CAUSES[0].replace("was", "is"), CAUSES[1], limit=1, neighbors=2
    )
    assert [(rule.object.label, rule.names_link) for rule in run.relations] == [
        ("inundation", None),
        ("landslide", str(rdflib.SKOS.related)),
    ]


def test_by_the_hierarchy_rare_children_make_their_parent_frequent(ontology):
    texts = CAUSES[0], CAUSES[0].replace("rain", "a storm")
    assert not spontex(ontology, *texts, min_support=3).relations
    assert statements(spontex(ontology, *texts, min_support=3, hierarchy=True)) == {
        "weather –cause→ inundation"
    }
    assert not {"rain", "storm"} & {
        n.label for n in spontex(ontology, *texts, hierarchy=True).neighbors("weather")
    }
    found = ontoenrich.patterns(
        documents(*texts), ontology=ontology, hierarchy=True, min_support=2, language="en"
    )
    assert (found.support("weather", ["cause", "inundation"]), found.support("rain", "cause")) == (4, 2)


@pytest.mark.parametrize(
    ("limits", "rules"), [({"max_gap": 1}, 0), ({"max_gap": 2}, 1), ({"window": 2}, 0), ({"window": 3}, 1)]
)
def test_gap_and_window_count_sentences_that_hold_no_item(ontology, limits, rules):
    assert (
        len(spontex(ontology, "There was rain. So it was. It caused a landslide.", **limits).relations)
        == rules
    )


def test_tf_idf_chooses_words_and_concepts_always_stay(ontology):
    texts = documents("The rain is on the roof. A gutter, a gutter.", "The rain is on the roof. A pipe.")
    found = ontoenrich.patterns(texts, ontology=ontology, items=1, max_length=1, min_support=2, language="en")
    assert list(map(str, found)) == ["(rain)", "(gutter)"]


@pytest.mark.parametrize(
    ("reading", "labels"), [("siblings", {"inundation", "landslide"}), ("synonyms", {"inundation"})]
)
def test_the_expanded_ontology_adds_links_and_no_subclass_axiom(ontology, tmp_path, reading, labels):
    before = ontology.read_bytes()
    spontex(ontology, *CAUSES, reading=reading, expanded=tmp_path / "new.ttl")
    old, new = (rdflib.Graph().parse(path) for path in (ontology, tmp_path / "new.ttl"))
    added = new - old
    classes = set(added.subjects(RDF.type, OWL.Class))
    cause = new.value(None, RDFS.label, rdflib.Literal("cause", "en"))
    assert ontology.read_bytes() == before and not old - new
    assert {str(new.value(one, RDFS.label)) for one in classes} == labels
    assert set(new.objects(rdflib.URIRef(BASE + "rain"), cause)) == classes | {
        rdflib.URIRef(BASE + "soil_erosion")
    }
    assert (cause, RDF.type, OWL.AnnotationProperty) in new and rdflib.Literal("landslide", "en") in set(
        new.objects()
    )
    assert set(added.objects(None, RDFS.subClassOf)) <= {OWL.Thing}


def test_the_expanded_ontology_replaces_nothing_unasked(ontology, tmp_path):
    (tmp_path / "new.ttl").write_text("edits")
    with pytest.raises(ontoenrich.OntoenrichError, match="may hold your work"):
        spontex(ontology, *CAUSES, expanded=tmp_path / "new.ttl")
    with pytest.raises(ontoenrich.OntoenrichError, match="is one of the inputs"):
        spontex(ontology, *CAUSES, expanded=ontology, overwrite=True)


@pytest.mark.parametrize("options", [{}, {"hierarchy": True}, {"min_support": 99}])
@pytest.mark.parametrize("text", ["It is so.", "The cat sat on a mat.", "There was rain."])
def test_too_little_text_gives_an_empty_run(ontology, text, options):
    run = spontex(ontology, text, **options)
    assert not run.relations and not run.concepts and not run.neighbor_sets


def test_the_command_gives_the_run_of_a_live_ontology(ontology, tmp_path):
    (tmp_path / "docs").mkdir()
    for name, text in documents(*CAUSES):
        (tmp_path / "docs" / f"{name}.txt").write_text(text)
    arguments = [
        ontology,
        tmp_path / "docs",
        "-o",
        tmp_path / "run.json",
        "--min-support",
        "20%",
        "--literal",
    ]
    result = CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)
    assert "rain –cause→ landslide" in result.output
    live = ontoenrich.spontex(ontoenrich.load(ontology), tmp_path / "docs", min_support=0.2, literal=True)
    assert ontoenrich.Run.load(tmp_path / "run.json").relations == live.relations
