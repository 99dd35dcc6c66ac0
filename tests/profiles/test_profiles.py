"""The method from files to a run, on a world in which each family of terms has its own collocators."""

import json
import random
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from scipy import sparse

import ontoenrich
from ontoenrich.cli import ontoenrich as cli
from ontoenrich.corpus.mentions import find_mentions
from ontoenrich.corpus.sources import read_corpora
from ontoenrich.methods.profiles import collocations, propositions
from ontoenrich.methods.profiles.collocations import Text
from ontoenrich.methods.profiles.distances import NO_PATH, concept_graph, steps_between
from ontoenrich.methods.profiles.placement import Placement
from ontoenrich.methods.profiles.smoothing import row_shares, with_similar
from ontoenrich.ontology.snapshot import Link
from ontoenrich.ontology.sources import read_ontology
from ontoenrich.ontology.vocabulary import SKOS

BASE = "https://example.org/"
FAMILIES = {
    "bird": ("sparrow robin eagle", "heron", "feather nest wing beak egg sky"),
    "tool": ("hammer saw drill", "chisel", "handle steel workshop bench blade timber"),
    "fruit": ("apple pear plum", "cherry", "juice orchard sugar peel harvest jam"),
}
CANDIDATES = ["heron", "chisel", "cherry"]


def thesaurus(folder, hierarchy=True):
    lines = [f"@prefix : <{BASE}> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> ."]
    for family, (members, _, _) in FAMILIES.items():
        for name in (family, *members.split()):
            lines.append(f':{name} a skos:Concept; skos:prefLabel "{name}"@en .')
            if hierarchy and name != family:
                lines.append(f":{name} skos:broader :{family} .")
    if hierarchy:
        lines.append(":robin skos:related :plum .")
    (folder / "things.ttl").write_text("\n".join(lines))
    return folder / "things.ttl"


@pytest.fixture
def ontology(tmp_path):
    return thesaurus(tmp_path)


@pytest.fixture(scope="module")
def documents():
    chance = random.Random(1)
    texts = []
    for family, (members, hidden, context) in FAMILIES.items():
        for name in (family, *members.split(), hidden) * 2:
            pairs = (chance.sample(context.split(), 2) for _ in range(8))
            texts.append(" ".join(f"The {a} of this {name} is near a {b}." for a, b in pairs))
    return texts


def family_of(label):
    return next(name for name, words in FAMILIES.items() if label in f"{name} {' '.join(words)}".split())


def test_collocators_are_within_five_words_in_one_sentence(monkeypatch):
    monkeypatch.setattr(collocations, "MENTIONS_AT_ONCE", 1)
    text = "Dry now. Ash bay cod, dam eel fox salt marsh gnu hen. Salt marsh ice jay kit log mud net."
    corpus = read_corpora([text], "en").by_language[0]
    counts = Text(corpus, find_mentions(corpus, [("salt marsh", 0)]), 1).count_collocators(5).toarray()[0]
    seen = {corpus.lemmas[lemma]: counts[lemma] for lemma in np.flatnonzero(counts)}
    assert seen == dict.fromkeys(
        ["bay", "cod", "dam", "eel", "fox", "gnu", "hen", "ice", "jay", "kit", "log", "mud"], 1
    )


def test_only_the_taxonomy_measure_ignores_relations(ontology):
    snapshot = read_ontology(ontology)
    number = {concept.label("en"): at for at, concept in enumerate(snapshot.current)}
    ends = np.array([number["eagle"], number["apple"]])
    assert steps_between(concept_graph(snapshot, "path"), ends)[0, 1] == 5
    assert steps_between(concept_graph(snapshot, "taxonomy"), ends)[0, 1] == NO_PATH


@pytest.mark.parametrize("distance", ["path", "reachable", "taxonomy"])
def test_each_candidate_is_placed_in_its_family_and_explained(ontology, documents, distance):
    run = ontoenrich.profiles(ontology, documents, candidates=CANDIDATES, distance=distance, threshold=0.9)
    assert {new.label for new in run.concepts} == set(CANDIDATES)
    for new in run.concepts:
        family = family_of(new.label)
        assert new.statement() == f"{new.label} is a kind of {family}"
        assert family_of(new.nearest[0].label) == family
        assert any(f"“{word}”" in new.reason for word in FAMILIES[family][2].split())
        marked = [new.evidence[0].text[start:end] for start, end in new.evidence[0].marks]
        assert new.label in marked
        assert all(f"“{word}”" in new.reason or word in (new.label, "The", "is") for word in marked)


def test_taken_literally_the_nearest_concept_is_the_place(ontology, documents):
    run = ontoenrich.profiles(ontology, documents, candidates=CANDIDATES, literal=True, threshold=0.9)
    assert len(run.concepts) == 3 and not run.relations
    assert all(new.parents[0].iri == new.nearest[0].iri for new in run.concepts)


def test_a_word_of_the_name_places_a_term_that_has_no_other_clue(ontology, documents):
    texts = [*documents, "It is a sledge hammer. So is that sledge hammer. We have no sledge hammer."]
    (new,) = ontoenrich.profiles(ontology, texts, candidates=["sledge hammer"], threshold=9).concepts
    assert [parent.label for parent in new.parents[:2]] == ["hammer", "tool"]
    assert "both have the word “hammer”" in new.reason


def test_a_term_with_no_likely_parent_goes_under_a_rare_concept_that_it_names():
    examples = Path(__file__).parents[2] / "examples"
    run = ontoenrich.profiles(examples / "water.owl", examples / "docs")
    assert "coastal erosion is a kind of erosion" in [new.statement() for new in run.concepts]


def test_without_a_likely_parent_a_term_is_offered_as_related(monkeypatch, tmp_path, ontology, documents):
    monkeypatch.setattr(propositions, "LEAST_PLACED", 1)
    run = ontoenrich.profiles(ontology, documents, candidates=["heron"], threshold=9)
    (new,), (link,) = run.concepts, run.relations
    assert new.new_branch and family_of(link.object.label) == "bird"
    ontoenrich.apply(ontology, [new, link])
    snapshot = read_ontology(ontology)
    (heron,) = (concept for concept in snapshot.current if concept.label("en") == "heron")
    assert not heron.parents
    assert Link(heron.iri, SKOS + "related", link.object.iri) in snapshot.links


def test_a_held_out_concept_passes_on_no_vote(ontology):
    snapshot = read_ontology(ontology)
    number = {concept.label("en"): at for at, concept in enumerate(snapshot.current)}
    votes = Placement(snapshot, "en")._votes("bird", np.array([number["robin"]]), absent=number["bird"])
    assert [vote.parent for vote in votes] == [number["robin"]]


def test_smoothing_borrows_from_similar_concepts_alone():
    counts = sparse.csr_array(np.array([[4, 4, 0, 0], [0, 0, 4, 4], [2, 0, 0, 0], [0, 0, 0, 0]]))
    smoothed = with_similar(row_shares(counts), counts, np.array([0, 1])).toarray()
    assert smoothed == pytest.approx(
        np.array([[0.5, 0.5, 0, 0], [0, 0, 0.5, 0.5], [0.7, 0.3, 0, 0], [0] * 4])
    )


def test_the_default_threshold_is_the_distance_of_related_concepts(ontology, documents):
    run = ontoenrich.profiles(ontology, documents, candidates="nouns", literal=True)
    assert run.statistics["threshold"] == pytest.approx(1 - np.exp(-1))
    assert 0 < len(run.concepts) < run.statistics["candidates"]
    assert all(new.measures["divergence"] < 0.6322 for new in run.concepts)
    assert not ontoenrich.profiles(ontology, documents, candidates="nouns", threshold=-100).concepts


def test_a_placement_on_one_property_is_flagged(ontology, documents):
    texts = list(documents)
    texts += [f"{word.title()} {word}ling. " * 3 for word in FAMILIES["bird"][2].split()]
    lonely = [f"{word}ling" for word in FAMILIES["bird"][2].split()]
    run = ontoenrich.profiles(ontology, texts, candidates=["heron", *lonely], threshold=100, language="en")
    flagged = {new.label for new in run.concepts if new.flags}
    assert flagged == {new.label for new in run.concepts} - {"heron"} != set()


def test_a_step_keeps_the_influential_properties_and_adds_wider_ones(ontology, documents):
    one, two = (
        ontoenrich.profiles(
            ontology, documents, candidates=CANDIDATES, window=3, steps=steps, threshold=9, literal=True
        )
        for steps in (1, 2)
    )
    kept = round(one.statistics["properties"] * (1 - one.statistics["zero_weights"]))
    assert two.statistics["properties"] == kept + 18 + len(["the", "of", "this", "be", "near", "a"])
    assert any("within 6 words" in new.reason for new in two.concepts)


def test_existing_names_are_no_candidates(ontology, documents):
    run = ontoenrich.profiles(ontology, documents, candidates=["Robins", "heron", "herons"], threshold=9)
    assert [new.label for new in run.concepts] == ["heron"]


def test_equal_distances_are_refused(tmp_path, ontology, documents):
    with pytest.raises(ontoenrich.OntoenrichError, match=r"things\.ttl: .* equally far apart"):
        ontoenrich.profiles(thesaurus(tmp_path, hierarchy=False), documents, candidates=CANDIDATES)


@pytest.mark.parametrize(
    "option", [{"window": 0}, {"smoothing": 0}, {"distance": "far"}, {"min_frequency": 999}]
)
def test_bad_settings_are_named(ontology, documents, option):
    with pytest.raises(ontoenrich.OntoenrichError, match=next(iter(option)).replace("_", ".")):
        ontoenrich.profiles(ontology, documents, candidates=CANDIDATES, **option)


def test_the_command_writes_a_run_that_can_be_applied(tmp_path, ontology, documents):
    corpus, run = tmp_path / "corpus.jsonl", tmp_path / "run.json"
    corpus.write_text("\n".join(json.dumps({"id": str(at), "text": t}) for at, t in enumerate(documents)))
    result = CliRunner().invoke(cli, ["profiles", str(ontology), str(corpus), "-o", str(run)])
    assert result.exit_code == 0, result.output
    assert run.read_bytes() == ontoenrich.profiles(ontology, corpus).to_json()
    best = ontoenrich.Run.load(run).concepts[0].label
    assert CliRunner().invoke(cli, ["apply", str(ontology), str(run), "--top", "1"]).exit_code == 0
    assert best in [concept.label("en") for concept in read_ontology(ontology).current]
