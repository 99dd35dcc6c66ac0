import pytest

from ontoenrich.model.decisions import Decision
from ontoenrich.model.suggestions import WEAKER_RULE, NewConcept, Term
from ontoenrich.ontology.snapshot import Link, Name, Property
from ontoenrich.ontology.vocabulary import SKOS
from ontoenrich.suggest.statements import find_rules, find_weaker_rules, group_relations
from ontoenrich.suggest.statements.relations import PER_TERM
from rules import offered

CONCEPTS = "weather, hazard, rain < weather, flood < hazard, landslide < hazard, levee, drought, famine"


def causes(label="causes", **fields):
    return {"p": Property("p", [Name(label, "en", "label")], **fields)}


def decide(relation, status):
    return Decision(status=status, suggestion=relation, offered=relation.label, date="2026-01-01")


def test_a_rule_carries_its_evidence_and_the_measures_of_spontex(read, encoder):
    texts = [
        "Rain is wet. Rain causes floods.",
        "Rain fell. Then came a flood.",
        "Floods are caused by rain.",
    ]
    (rule,) = offered(read(texts, CONCEPTS), encoder)
    assert (rule.documents, rule.reason) == (2, "stated in 2 sentences of 2 documents")
    marked = [[one.text[start:stop] for start, stop in one.marks] for one in rule.evidence]
    assert marked == [["Floods", "caused", "rain"], ["Rain", "causes", "floods"]]
    assert rule.measures == {"closeness": 0.667, "relationship_level": 1.0, "implication_rate": 0.5}


@pytest.mark.parametrize(
    ("text", "properties", "expected"),
    [
        ("Rain causes floods.", causes(), "p"),
        ("Rain leads to floods.", causes(), "p"),
        ("Rain prevents droughts.", causes(), None),
        ("Rain causes floods.", causes("caused by"), None),
        ("Rain is part of weather patterns.", causes("part_of"), "p"),
        ("Rain causes floods.", causes(domains=["weather"], ranges=["hazard"]), "p"),
        ("Droughts cause floods.", causes(domains=["weather"]), None),
        ("Rain causes famine.", causes(ranges=["hazard"]), None),
        ("Rain causes famine.", causes(parents=["q"]) | {"q": Property("q", ranges=["hazard"])}, None),
        ("Rain causes floods.", causes(deprecated=True), None),
    ],
)
def test_a_property_is_used_where_its_name_domain_and_range_fit(read, encoder, text, properties, expected):
    (rule,) = offered(read(text, CONCEPTS, properties=properties), encoder)
    assert rule.property == expected


def test_what_the_ontology_has_is_left_out(read, encoder):
    reading = read("Rain causes floods. Weather produces rain.", CONCEPTS, links=[Link("rain", "p", "flood")])
    assert offered(reading, encoder) == []


def test_a_rule_names_an_unlabelled_link(read, encoder):
    reading = read("Rain causes floods.", CONCEPTS, links=[Link("flood", SKOS + "related", "rain")])
    assert [rule.names_link for rule in offered(reading, encoder)] == [SKOS + "related"]


def test_terms_that_meet_less_often_than_chance_make_no_rule(read, encoder):
    apart = [f"Rain fell on day {day}. A flood came on day {day}." for day in range(20)]
    assert offered(read([*apart, "Rain causes floods."], CONCEPTS), encoder) == []


@pytest.mark.parametrize(("status", "sign"), [("accepted", 1), ("rejected", -1)])
def test_a_decision_is_left_out_and_moves_similar_rules(read, encoder, status, sign):
    reading = read("Rain causes floods. Droughts cause famine. Levees trigger landslides.", CONCEPTS)
    before = {rule.subject.label: rule for rule in offered(reading, encoder)}
    after = {one.subject.label: one for one in offered(reading, encoder, [decide(before["rain"], status)])}
    assert after.keys() == {"drought", "levee"}
    assert sign * (after["drought"].confidence - before["drought"].confidence) > 0
    assert after["levee"].confidence == before["levee"].confidence


def test_a_decided_pair_does_not_come_back_under_another_verb(read, encoder):
    reading = read(["Rain causes floods.", "Rain triggers floods."], CONCEPTS)
    (rule,) = offered(reading, encoder)
    assert offered(reading, encoder, [decide(rule, "accepted")]) == []


def test_a_rejected_term_is_no_end_of_a_rule(read, encoder):
    reading = read("Rain causes mudflows.", CONCEPTS)
    assert [rule.object for rule in offered(reading, encoder)] == [Term("mudflow")]
    assert offered(reading, encoder, [decide(NewConcept(label="Mudflow"), "rejected")]) == []


def test_the_list_is_best_first(read, encoder):
    reading = read(["Droughts caused famine.", "Rain causes floods.", "Rain causes floods here."], CONCEPTS)
    assert [rule.subject.label for rule in offered(reading, encoder)] == ["rain", "drought"]


def test_rules_that_share_a_label_and_an_end_are_a_class(read, encoder):
    rules = offered(read("Rain causes floods and landslides.", CONCEPTS), encoder)
    (group,) = group_relations(rules, encoder)
    assert (group.anchor.label, group.role, group.reading) == ("rain", "acting", "siblings")
    assert sorted(member.label for member in group.members) == ["flood", "landslide"]


def test_rules_are_capped_for_each_concept(read, encoder):
    crops = ["barley", "wheat", "oat", "rye", "maize", "sorghum", "millet", "lentil", "soybean", "turnip"]
    texts = [f"Droughts destroy {crop} fields." for crop in crops] + ["Levees prevent floods."]
    rules = offered(read(texts, CONCEPTS), encoder)
    assert [rule.subject.label for rule in rules].count("drought") == PER_TERM
    assert "levee" in [rule.subject.label for rule in rules]


def test_a_doubtful_rule_is_kept_in_reserve(read, encoder):
    text = "Rain causes floods. Droughts cause landslides. This rain caused landslides."
    found = find_rules(read(text, CONCEPTS), encoder)
    assert len(found.offered) == 2
    assert [rule.statement() for rule in found.reserve] == ["rain –causes→ landslide"]


def test_a_weaker_rule_is_flagged_and_only_for_a_concept_with_no_other(read, encoder):
    texts = [f"Our plan {n} for building levees prevents landslides." for n in range(6)]
    reading = read([*texts, *(f"Nothing happened on day {n}." for n in range(60))], CONCEPTS)
    assert offered(reading, encoder) == []
    (rule,) = find_weaker_rules(reading, [])
    assert (rule.statement(), rule.flags) == ("levee –prevents→ landslide", [WEAKER_RULE])
    assert find_weaker_rules(reading, [rule]) == []


@pytest.mark.parametrize(
    ("wording", "label"),
    [("The {} of the {} was surveyed.", "of"), ("The {} lies within the {}.", "lies within")],
)
def test_the_ontology_s_links_teach_how_a_property_is_worded(read, encoder, wording, label):
    parts = {"spillway": "dam", "estuary": "river", "crest": "levee", "towpath": "canal"}
    concepts = ", ".join(["piece", "whole", *(f"{a} < piece, {b} < whole" for a, b in parts.items())])
    texts = [wording.format(*pair) for pair in parts.items()]
    links = [Link(part, "p", whole) for part, whole in parts.items()]
    (rule,) = offered(read(texts, concepts, properties=causes("part of"), links=links[:3]), encoder)
    assert (rule.statement(), rule.property) == ("towpath –part of→ canal", "p")
    assert f"“{label}” also words 3 of the ontology's “part of” links" in rule.reason
    untaught = offered(read(texts, concepts, properties=causes("part of"), links=links[:1]), encoder)
    assert not any(rule.property for rule in untaught)


def test_a_carried_subject_is_quoted_with_both_sentences(read, encoder):
    text = "Levees are cheap. They prevent floods."
    (rule,) = offered(read(text, CONCEPTS), encoder)
    (passage,) = rule.evidence
    assert (passage.text, [text[a:b] for a, b in passage.marks]) == (text, ["Levees", "prevent", "floods"])
