import pytest

from ontoenrich.model.decisions import Decision
from ontoenrich.model.suggestions import NewConcept, Term
from ontoenrich.ontology.snapshot import Link, Name, Property
from ontoenrich.ontology.vocabulary import SKOS
from ontoenrich.suggest.statements import find_relations, group_relations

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
    (rule,) = find_relations(read(texts, CONCEPTS), encoder)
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
    (rule,) = find_relations(read(text, CONCEPTS, properties=properties), encoder)
    assert rule.property == expected


def test_what_the_ontology_has_is_left_out(read, encoder):
    reading = read("Rain causes floods. Weather produces rain.", CONCEPTS, links=[Link("rain", "p", "flood")])
    assert find_relations(reading, encoder) == []


def test_a_rule_names_an_unlabelled_link(read, encoder):
    reading = read("Rain causes floods.", CONCEPTS, links=[Link("flood", SKOS + "related", "rain")])
    assert [rule.names_link for rule in find_relations(reading, encoder)] == [SKOS + "related"]


def test_terms_that_meet_less_often_than_chance_make_no_rule(read, encoder):
    apart = [f"Rain fell on day {day}. A flood came on day {day}." for day in range(20)]
    assert find_relations(read([*apart, "Rain causes floods."], CONCEPTS), encoder) == []


@pytest.mark.parametrize(("status", "sign"), [("accepted", 1), ("rejected", -1)])
def test_a_decision_is_left_out_and_moves_similar_rules(read, encoder, status, sign):
    reading = read("Rain causes floods. Droughts cause famine. Levees trigger landslides.", CONCEPTS)
    before = {rule.subject.label: rule for rule in find_relations(reading, encoder)}
    after = {
        one.subject.label: one for one in find_relations(reading, encoder, [decide(before["rain"], status)])
    }
    assert after.keys() == {"drought", "levee"}
    assert sign * (after["drought"].confidence - before["drought"].confidence) > 0
    assert after["levee"].confidence == before["levee"].confidence


def test_a_decided_pair_does_not_come_back_under_another_verb(read, encoder):
    reading = read(["Rain causes floods.", "Rain triggers floods."], CONCEPTS)
    (rule,) = find_relations(reading, encoder)
    assert find_relations(reading, encoder, [decide(rule, "accepted")]) == []


def test_a_rejected_term_is_no_end_of_a_rule(read, encoder):
    reading = read("Rain causes mudflows.", CONCEPTS)
    assert [rule.object for rule in find_relations(reading, encoder)] == [Term("mudflow")]
    assert find_relations(reading, encoder, [decide(NewConcept(label="Mudflow"), "rejected")]) == []


def test_the_list_is_best_first_and_limited(read, encoder):
    reading = read(["Droughts caused famine.", "Rain causes floods.", "Rain causes floods here."], CONCEPTS)
    assert [rule.subject.label for rule in find_relations(reading, encoder)] == ["rain", "drought"]
    assert [rule.subject.label for rule in find_relations(reading, encoder, limit=1)] == ["rain"]


def test_rules_that_share_a_label_and_an_end_are_a_class(read, encoder):
    rules = find_relations(read("Rain causes floods and landslides.", CONCEPTS), encoder)
    (group,) = group_relations(rules, encoder)
    assert (group.anchor.label, group.role, group.reading) == ("rain", "acting", "siblings")
    assert sorted(member.label for member in group.members) == ["flood", "landslide"]
