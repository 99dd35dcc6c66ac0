import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner

import ontoenrich
from ontoenrich.cli import ontoenrich as cli

WATER = "https://example.org/water#"
FRENCH_TREE = {
    "plan d'eau": ["lac", "étang", "réservoir"],
    "lac": ["lac glaciaire"],
    "ouvrage hydraulique": ["barrage", "canal", "écluse"],
    "barrage": ["barrage voûte"],
    "risque naturel": ["crue", "sécheresse"],
}
FRENCH_TEXTS = [
    "Un lac volcanique est un lac qui occupe le cratère d'un volcan. "
    "Les pluies alimentent les lacs volcaniques.",
    "Une digue est un ouvrage hydraulique qui retient les eaux. "
    "Les digues empêchent les crues dans la plaine.",
    "Les ouvrages hydrauliques tels que les digues et les barrages protègent la ville. "
    "Le lac volcanique est profond.",
    "Une crue éclair est une crue qui survient en quelques heures. Les orages provoquent des crues éclair.",
]


def thesaurus(path, tree, language):
    number = {
        label: at for at, label in enumerate(dict.fromkeys([*tree, *(c for cs in tree.values() for c in cs)]))
    }
    lines = ["@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <https://example.org/t/> ."]
    lines += [
        f':c{at} a skos:Concept ; skos:prefLabel "{label}"@{language} .' for label, at in number.items()
    ]
    lines += [f":c{number[c]} skos:broader :c{number[parent]} ." for parent, cs in tree.items() for c in cs]
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def first_parents(run):
    return {new.label: new.parents[0].label for new in run.concepts}


def test_the_first_page_holds_the_missing_concepts_in_their_places(water_run):
    first_page = dict(list(first_parents(water_run).items())[:30])
    expected = {"flash flood": "flood", "gravity dam": "dam", "landslide": "natural hazard"}
    assert first_page.items() >= expected.items()
    flash_flood = next(new for new in water_run.concepts if new.label == "flash flood")
    assert flash_flood.definition.text.startswith("A flash flood is a flood that")
    assert {"inundation", "WWTP"} == {synonym.label for synonym in water_run.synonyms[:2]}
    assert "rain –causes→ flash flood" in [rule.statement() for rule in water_run.rules("rain")]
    assert "flash flood" in [new.label for new in water_run.candidates(WATER + "Flood")[:3]]
    assert 0.3 < water_run.held_out.first <= water_run.held_out.top_five


def test_every_suggestion_has_a_reason_and_exact_evidence(water_run, examples):
    for suggestion in water_run.suggestions():
        assert suggestion.reason
        assert suggestion.evidence
        assert 0 <= suggestion.confidence <= 1
        for passage in suggestion.evidence:
            text = (examples / "docs" / passage.document).read_text(encoding="utf-8")
            assert text[passage.start : passage.end] == passage.text
    for new in water_run.concepts:
        confidences = [parent.confidence for parent in new.parents]
        assert len(confidences) == 10
        assert confidences == sorted(confidences, reverse=True)


def test_a_run_survives_its_file_and_fills_a_data_frame(water_run, tmp_path):
    water_run.save(tmp_path / "run.json")
    assert ontoenrich.Run.load(tmp_path / "run.json") == water_run
    assert pd.DataFrame(water_run.concepts).label[0] == water_run.concepts[0].label
    assert "<td>flash flood is a kind of flood</td>" in water_run._repr_html_()


@pytest.mark.parametrize("name", ["water.owl", "water-skos.ttl"])
def test_a_live_ontology_and_its_file_give_the_same_suggestions(examples, name):
    from_file = ontoenrich.enrich(examples / name, examples / "docs")
    live = ontoenrich.enrich(ontoenrich.load(examples / name), examples / "docs")
    assert live.lists() == from_file.lists()


def test_output_does_not_depend_on_threads_hash_seed_or_cache(examples, tmp_path):
    def run_file(seed, cache):
        settings = {
            "PYTHONHASHSEED": seed,
            "OMP_NUM_THREADS": seed,
            "ONTOENRICH_CACHE": str(tmp_path / cache),
        }
        command = [sys.executable, "-m", "ontoenrich", "enrich", "water.owl", "docs"]
        subprocess.run(command, cwd=examples, env=os.environ | settings, check=True, capture_output=True)
        return (examples / "run.json").read_bytes()

    run_file("1", "kept")
    (examples / "docs" / "more.txt").write_text("A sea wall is a hydraulic structure that stops the waves.")
    assert run_file("1", "kept") == run_file("2", "empty")


def test_focus_keeps_to_one_branch(examples):
    run = ontoenrich.enrich(examples / "water.owl", examples / "docs", focus="Flood")
    inside = [new for new in run.concepts if not new.flags]
    assert {"flash flood", "coastal flood"} <= {new.label for new in inside}
    assert {parent.label for new in inside for parent in new.parents} <= {"flood", "river flood"}
    assert {synonym.concept for synonym in run.synonyms} <= {"flood", "river flood"}
    ends = {end.label for rule in run.relations for end in (rule.subject, rule.object) if not end.iri}
    assert ends <= {new.label for new in run.concepts + run.individuals}
    with pytest.raises(ontoenrich.OntoenrichError, match="did you mean flood"):
        ontoenrich.enrich(examples / "water.owl", examples / "docs", focus="floood")


def test_a_term_that_a_reference_has_is_offered_for_reuse(examples, tmp_path):
    reference = thesaurus(tmp_path / "reference.ttl", {"Landslides": ["Rockfalls"]}, "en")
    run = ontoenrich.enrich(examples / "water.owl", examples / "docs", known=reference)
    assert {new.label: new.reuse for new in run.concepts if new.reuse} == {
        "landslide": "https://example.org/t/c0"
    }


def test_later_runs_leave_out_what_was_decided_or_seen(examples):
    inputs = examples / "water.owl", examples / "docs"
    first = ontoenrich.enrich(*inputs)
    assert not list(ontoenrich.enrich(*inputs, since=first).suggestions())
    review = ontoenrich.Review(first)
    review.accept(first.concepts[0])
    review.reject(first.concepts[1], first.synonyms[0])
    assert not review.decisions.keys() & {s.id for s in ontoenrich.enrich(*inputs).suggestions()}


def test_french_documents_enrich_a_french_thesaurus(tmp_path):
    run = ontoenrich.enrich(thesaurus(tmp_path / "eau.ttl", FRENCH_TREE, "fr"), FRENCH_TEXTS)
    assert first_parents(run).items() >= {"lac volcanique": "lac", "digue": "ouvrage hydraulique"}.items()
    assert {new.language for new in run.concepts} == {"fr"}


def test_each_language_meets_its_own_labels(examples, tmp_path):
    documents = [examples / "docs", *FRENCH_TEXTS]
    run = ontoenrich.enrich(examples / "water-skos.ttl", documents, model="none")
    assert [skipped.reason for skipped in run.skipped] == [
        'is in "fr", in which the ontology has no labels'
    ] * 4
    french = thesaurus(tmp_path / "eau.ttl", FRENCH_TREE, "fr").read_text(encoding="utf-8")
    both = tmp_path / "both.ttl"
    both.write_text((examples / "water-skos.ttl").read_text() + french, encoding="utf-8")
    run = ontoenrich.enrich(both, documents, model="none")
    offered = {(new.label.lower().rstrip("s"), new.language) for new in run.concepts}
    assert {("flash flood", "en"), ("digue", "fr")} <= offered


def test_an_ontology_with_no_hierarchy_still_gets_parents(examples, tmp_path):
    flat = thesaurus(tmp_path / "flat.ttl", {label: [] for label in ("flood", "dam", "lake", "storm")}, "en")
    run = ontoenrich.enrich(flat, examples / "docs")
    assert first_parents(run).items() >= {"flash flood": "flood", "oxbow lake": "lake"}.items()
    assert run.held_out is None


def test_the_command_shows_a_table_and_the_next_step(examples, monkeypatch):
    monkeypatch.chdir(examples)
    result = CliRunner().invoke(cli, ["enrich", "water.owl", "docs", "-o", "my run.json"])
    assert "flash flood" in result.output
    assert "ontoenrich review 'my run.json'" in result.output
    assert json.loads((examples / "my run.json").read_bytes())["command"] == "enrich"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("enrich absent.owl docs", "absent.owl"),
        ("enrich water.owl absent", "absent"),
        ("enrich empty.txt docs", "empty.txt"),
        ("enrich water.owl empty.txt", "empty.txt"),
        ("enrich terms.tsv docs", "terms.tsv"),
        ("enrich water.owl docs --since water.owl", "water.owl: not a run file"),
        ("enrich water.owl docs -o water.owl", "water.owl: is one of the inputs"),
        ("enrich water.owl docs -o absent/run.json", "there is no folder"),
        ("place water.owl --terms empty.txt", "empty.txt"),
    ],
)
def test_bad_input_gets_one_line(examples, monkeypatch, arguments, message):
    monkeypatch.chdir(examples)
    (examples / "empty.txt").touch()
    result = CliRunner().invoke(cli, arguments.split())
    assert result.exit_code == 1
    (line,) = result.output.splitlines()
    assert message in line


CITING = [
    "Floods reach Lake Orta (Schino 2001; Dalla Riva & Koenig, 2002a, 2003), as Strydom et al. (2020) saw.",
    "Schino and Koenig (2001) say that Lake Orta is a lake (see Dalla Riva 2002a; Strydom et al., 2020).",
    "Rivers feed Lake Orta under the Ramsar Convention (1971), and dams obey the Ramsar Convention (1971).",
]


def test_cited_authors_are_no_terms(examples):
    run = ontoenrich.enrich(examples / "water.owl", CITING, model="none")
    labels = {term.label for term in run.concepts + run.individuals}
    assert {"Lake Orta", "Ramsar Convention"} <= labels
    assert not [
        label for label in labels if re.search("Schino|Riva|Koenig|Strydom|200", label, re.IGNORECASE)
    ]


def test_focus_turns_no_individual_into_a_concept(examples, monkeypatch):
    for module in ("api.suggesting", "suggest.terms.candidates"):
        monkeypatch.setattr(f"ontoenrich.{module}.SHORTLIST", 60)  # As if the corpus were large.
    named = "Lake Orta is a lake. Rivers feed Lake Orta. We saw lakes such as Lake Orta and Lake Garda."
    inputs = examples / "water.owl", [examples / "docs", named, "Dams hold Lake Garda."]
    whole, lakes = (ontoenrich.enrich(*inputs, model="none", limit=30, focus=one) for one in (None, "lake"))
    assert "Lake Orta" in {term.label for term in lakes.individuals}
    for individuals, concepts in ((whole.individuals, lakes.concepts), (lakes.individuals, whole.concepts)):
        assert {term.label for term in individuals}.isdisjoint(term.label for term in concepts)


def test_a_defined_term_is_offered_though_it_is_unlike_the_ontology_s_names():
    examples = Path(__file__).parents[2] / "examples"
    texts = [path.read_text(encoding="utf-8") for path in sorted((examples / "docs").iterdir())]
    texts.append("A dyke burst is a flood that starts at a weak wall. The dyke burst drowned two villages.")
    run = ontoenrich.enrich(examples / "water.owl", texts, model="none")
    assert "dyke burst" in [term.label for term in run.concepts]
