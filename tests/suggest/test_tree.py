"""One decision for each term."""

from dataclasses import replace
from unittest.mock import ANY

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ontoenrich
from ontoenrich.corpus.sources import read_corpora
from ontoenrich.model.decisions import Decision
from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import NewConcept, Parent
from ontoenrich.ontology.sources import read_ontology
from ontoenrich.ranking.features import Described
from ontoenrich.suggest.encoder import load_encoder
from ontoenrich.suggest.given_terms import TermPlacer
from ontoenrich.suggest.pipeline import suggest
from ontoenrich.suggest.placement.chances import Placed
from ontoenrich.suggest.placement.tree import arrange, choose_places
from ontologies import ontology_of

PLANT = (
    "device, pipe < device, valve < device, ball valve < valve, boiler < device, sensor < device, "
    "temperature sensor < sensor, fan < device, tank < device, storage tank < tank, "
    "building, house < building"
)


def placed(terms, ontology=None, decisions=()):
    placer = TermPlacer(ontology or ontology_of(PLANT), None, "en", load_encoder(), decisions)
    return {new.label: new for new in placer.place([(term, "") for term in terms], [], None).concepts}


def enriched(texts, concepts=PLANT, limit=1000):
    return suggest(
        ontology_of(concepts), read_corpora(texts, "en").by_language[0], load_encoder(), (), (), limit
    )


def test_a_term_is_a_kind_of_a_concept_or_of_a_new_term_or_another_name_or_a_branch():
    terms = [
        "safety valve",
        "pump",
        "centrifugal pump",
        "storage-tanks",
        "sensor of temperature",
        "democracy",
    ]
    found = placed(terms)
    assert found["safety valve"].statement() == "safety valve is a kind of valve"
    assert found["pump"].statement() == "pump is a kind of device"
    assert found["centrifugal pump"].under == found["centrifugal pump"].new_parents[0].label == "pump"
    assert found["storage-tanks"].same_as == "storage tank"
    assert found["sensor of temperature"].same_as == "temperature sensor"
    assert found["democracy"].new_branch


def test_initials_and_wordnet_find_other_names():
    found = placed(["WTP", "automobile"], ontology_of("thing, water treatment plant < thing, car < thing"))
    assert {label: new.same_as for label, new in found.items()} == {
        "WTP": "water treatment plant",
        "automobile": "car",
    }


@pytest.mark.parametrize(
    "term", ["pipe diameter", "boiler efficiency", "valve stem", "maintenance of the fan"]
)
def test_a_part_property_or_process_is_no_kind_of_its_whole(term):
    assert placed([term])[term].parents[0].label not in term


def test_a_property_is_no_kind_of_a_thing():
    ontology = ontology_of("person, patient < person, adult < patient, infant < patient, doctor < person")
    found = placed(["age", "puberty", "nurse"], ontology)
    assert {label for label, new in found.items() if new.new_branch} == {"age", "puberty"}


def test_a_property_is_linked_to_its_whole():
    texts = [
        "The pipe diameter is a measure of width.",
        "A large pipe diameter helps.",
        "We chose the pipe diameter for the boiler, the valve and the tank.",
    ]
    assert "pipe diameter –is property of→ pipe" in [rule.statement() for rule in enriched(texts).relations]


def test_a_term_never_goes_under_its_own_kind_or_an_unsatisfiable_class():
    concepts = "device, building, heat pump < device, boiler house < building < device"
    found = placed(["pump", "small boiler house"], ontology_of(concepts, disjoint=[("building", "device")]))
    assert found["pump"].parents[0].label == "device"
    assert "boiler house" not in [parent.label for parent in found["small boiler house"].parents]


def test_mistaken_acceptances_do_not_make_one_class_swallow_everything():
    wrong = [
        NewConcept(label=label, parents=[Parent("fan", 1.0)]) for label in ("coal", "humidity", "cost", "oil")
    ]
    decisions = [Decision(status="accepted", suggestion=new, offered=new.label, date="") for new in wrong]
    found = placed(["gas", "pressure", "gate valve", "school"], decisions=decisions)
    assert all(new.new_branch or new.parents[0].label != "fan" for new in found.values())


def test_a_flat_ontology_takes_its_kinds(examples):
    texts = [path.read_text(encoding="utf-8") for path in sorted((examples / "docs").iterdir())]
    run = enriched(texts, "natural hazard, water body, hydraulic structure, rain, pollutant")
    said = {new.statement() for new in run.concepts}
    assert {"flood is a kind of natural hazard", "flash flood is a kind of flood"} <= said


def test_unrelated_documents_get_a_note_and_low_confidences(examples, water_run):
    sentences = [
        "Monetary policy sets the interest rate, and fiscal policy sets the income tax.",
        "A central bank raises the interest rate when inflation is high. Monetary policy slows inflation.",
        "The income tax funds the budget. A central bank buys bonds, and fiscal policy sells bonds.",
    ]
    run = ontoenrich.enrich(examples / "water.owl", sentences)
    assert any("hardly touch this ontology" in line for line in run.summary())
    assert 0 < max(new.confidence for new in run.concepts) < 0.15
    assert water_run.notes == []


def test_imported_concepts_do_not_set_the_scope():
    ontology = ontology_of(f"{PLANT}, comb plate < device, tentacle sheath < device, colloblast < device")
    for concept in ontology.current:
        concept.imported = concept.iri not in ("comb plate", "tentacle sheath", "colloblast")
    texts = ["A safety valve guards the boiler, the pipe and the tank.", "The safety valve is near the fan."]
    run = suggest(ontology, read_corpora(texts, "en").by_language[0], load_encoder(), (), (), 1000)
    assert "they name 0 of its 3 concepts" in run.notes[0]


@pytest.mark.parametrize(
    ("term", "parent"), [("levee breach", "flood"), ("farm pond", "reservoir"), ("salt front", "pollutant")]
)
def test_a_parent_that_a_definition_states_comes_first(examples, term, parent):
    texts = [f"A {term} is a {parent} that follows a break.", f"The {term} reached the farms."]
    found = {new.label: new for new in ontoenrich.enrich(examples / "water.owl", texts).concepts}
    assert found[term].parents[0].label == parent


def test_a_numbered_instance_ranks_below_a_kind():
    texts = [f"Sensor {n} is beside the pressure sensor. We read sensor {n} daily." for n in (1, 35, 45)]
    first, *others = enriched(texts).concepts
    assert first.label == "pressure sensor"
    assert all(new.confidence <= 0.1 for new in others if new.label[-1].isdigit())


def test_a_run_reports_the_accuracy_of_its_own_first_page(water_run):
    page = water_run.concepts[:30]
    assert f"about {round(sum(new.confidence for new in page))} of the first 30" in water_run.accuracy()
    for new in page:
        assert new.confidence == pytest.approx(new.measures["termhood"] * new.measures["place"], abs=1e-3)


def test_a_limit_keeps_the_best_terms_and_leaves_the_others_in_reserve(examples, water_run):
    run = ontoenrich.enrich(examples / "water.owl", examples / "docs", limit=5)
    assert run.concepts == [replace(new, new_parents=ANY) for new in water_run.concepts[:5]]
    ends = {end.label for rule in run.relations for end in (rule.subject, rule.object) if not end.iri}
    assert ends.isdisjoint(new.label for new in water_run.concepts[5:])
    assert len(run.reserve.concepts) > 20
    assert all(new.parents and "termhood" in new.measures for new in run.reserve.concepts)
    assert {new.under for new in run.concepts + run.reserve.concepts} <= {
        None,
        *(new.label for new in run.concepts),
    }


def test_a_term_that_only_a_relation_names_goes_under_its_kind(examples):
    (examples / "docs" / "more.txt").write_text("Tropical tailings dams cause floods.")
    run = ontoenrich.enrich(examples / "water.owl", examples / "docs", model="none")
    (rule,) = (rule for rule in run.relations if rule.subject.label == "tropical tailings dam")
    assert rule.subject.label not in {new.label for new in run.concepts}
    run.save(examples / "run.json")
    review = ontoenrich.Review(examples / "run.json")
    preview = review.preview(rule)
    assert str(preview).startswith("tropical tailings dam is a kind of dam\n")
    review.confirm(preview)
    ontoenrich.apply(examples / "water.owl", examples / "run.json")
    ontology = read_ontology(examples / "water.owl")
    (added,) = ontology.labelled("tropical tailings dam", "en")
    assert [ontology.concepts[iri].label("en") for iri in added.parents] == ["dam"]


def test_a_judge_gets_many_parents_for_each_term_alone():
    placer = TermPlacer(ontology_of(PLANT), None, "en", load_encoder(), ())
    pump, _, valve = placer.candidates(["pump", "heat pump", "valve"])
    assert len(pump.parents) == 12
    assert [parent.iri for parent in pump.parents] == [
        one.iri for one in placer.candidates(["pump"])[0].parents
    ]
    assert not {"valve", "ball valve"} & {parent.iri for parent in valve.parents}


@given(
    st.lists(st.lists(st.floats(0, 1, width=32), min_size=6, max_size=6), min_size=6, max_size=6),
    st.sets(st.integers(0, 5)),
)
def test_any_chances_give_a_tree_with_parents_first(chances, dropped):
    terms = [NewConcept(label=str(at), parents=[Parent("c", 0.3)]) for at in range(6)]
    options = Described(np.tile(np.arange(1, 8), (6, 1)), np.zeros((6, 7, 0), np.float32), [])
    choose_places(terms, Placed(options, np.pad(chances, ((0, 0), (0, 1)))))
    run = Run("place", concepts=[term for at, term in enumerate(terms) if at not in dropped])
    arrange(run)
    labels = [term.label for term in run.concepts]
    assert len(labels) == 6 - len(dropped)
    for at, term in enumerate(run.concepts):
        assert term.under in labels[:at] if term.under else term.confidence == 0.3
