"""What a model's choices do to a run."""

import json
import random
import shutil

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import ontoenrich
from chat_server import chat_server, knowing, read_question
from ontoenrich.model.suggestions import Definition, NewConcept, Term

PLACES = {"cadmium": "heavy metal", "weir": "hydraulic structure", "sluice": "hydraulic structure"}
VERDICTS = {
    "important thing": {"verdict": "vague"},
    "next page": {"verdict": "off-topic"},
    "pump": {"parent": None},
    "centrifugal pump": {"parent": None, "under": "pump"},
    "deluge": {"verdict": "same", "same_as": "flood"},
    "Danube": {"verdict": "individual", "parent": "river"},
}
TRUE_CLAIMS = ("rain –causes→ flood", "dam –stops→ river", "important thing –fills→ lake", "mere is")


def supports(claim):
    return "yes" if claim.startswith(TRUE_CLAIMS) else "no"


@pytest.fixture
def strong(true_parents, judged):
    def judge(more={}, supports=supports):  # noqa: B006
        with chat_server(knowing(true_parents | PLACES, VERDICTS | more, supports)) as server:
            run = judged(server)
        return run, {term.label: term for term in run.concepts + run.individuals}

    return judge


def test_each_choice_on_a_term_is_carried_out(strong, iris, run):
    before = run.to_json()
    result, terms = strong()
    assert terms["cadmium"].statement() == "cadmium is a kind of heavy metal"
    assert terms["cadmium"].confidence > 0.6
    assert terms["deluge"].statement() == "deluge is probably the same as flood"
    assert (terms["pump"].new_branch, terms["centrifugal pump"].under) == (True, "pump")
    assert [term.statement() for term in result.individuals] == ["Danube is an instance of river"]
    labels = [term.label for term in result.concepts]
    assert labels.index("pump") < labels.index("centrifugal pump")
    assert (labels[-1], result.concepts[-1].flags) == (
        "important thing",
        ["dropped by the language model: too vague"],
    )
    assert ("sluice" in terms, [term.label for term in result.reserve.concepts]) == (True, ["next page"])
    assert iris["heavy metal"] in result.hierarchy
    assert run.to_json() == before


@pytest.mark.parametrize(("verdict", "stays"), [("maybe", True), ("add", False)])
def test_a_doubt_does_not_make_a_concept_of_an_individual(strong, run, verdict, stays):
    (danube,) = run.individuals = [term for term in run.concepts if term.label == "Danube"]
    run.concepts.remove(danube)
    danube.individual = True
    _, terms = strong({"Danube": {"verdict": verdict, "parent": "river"}})
    assert terms["Danube"].individual == stays


def test_claims_are_ordered_by_support_and_none_is_lost(strong):
    result, _ = strong()
    assert [(rule.label, rule.flags) for rule in result.relations] == [
        ("causes", []),
        ("stops", []),
        ("likes", ["dropped by the language model: the sentences do not support it"]),
        ("fills", ['dropped by the language model: needs "important thing"']),
    ]
    assert [rule.label for rule in result.reserve.relations] == ["likes"]


def test_a_model_that_agrees_with_decoys_brings_out_no_relation(strong):
    result, _ = strong(supports=lambda claim: "yes")
    assert len(result.reserve.relations) == 2
    assert all("not judged" in rule.flags for rule in result.relations)


def test_both_scores_are_told(strong):
    result, _ = strong()
    assert result.statistics["controls_llm"] == 1
    unaided = result.statistics["controls_unaided"]
    assert f"100% of the time, and ontoenrich unaided {unaided:.0%}" in result.notes[0]


def test_a_control_is_not_in_the_tree_that_is_shown_with_it(true_parents, judged):
    with chat_server(knowing(true_parents)) as server:
        judged(server)
    controls = 0
    for _, body in server.requests:
        text = body["messages"][1]["content"]
        tree = [
            line.split(maxsplit=1)[1]
            for line in text.partition("TREE\n")[2].partition("\n\n")[0].splitlines()
        ]
        labels = {label for label, _ in read_question(body)[1].values()}
        controls += len(labels & true_parents.keys())
        assert not labels & set(tree)
    assert controls >= 20


def test_a_parent_is_drafted_only_for_several_terms(strong):
    grouped = {"parent": "hydraulic structure", "group": "control structure"}
    result, terms = strong({"weir": grouped, "sluice": grouped, "culvert": grouped | {"group": "conduit"}})
    draft = terms["control structure"]
    assert (draft.drafted, draft.statement()) == (True, "control structure is a kind of hydraulic structure")
    assert {term.label for term in result.concepts if term.under == draft.label} == {"weir", "sluice"}
    assert draft.evidence and "conduit" not in terms


def test_a_group_that_the_ontology_has_is_not_drafted(strong):
    grouped = {"parent": "hydraulic structure", "group": "Dams"}
    result, terms = strong({"weir": grouped, "sluice": grouped})
    assert terms["weir"].parents[0].label == "dam"
    assert not any(term.drafted for term in result.concepts)


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("A low hydraulic structure that raises the level of a river.", True),
        ("Something low that raises the level of a river.", False),
        ("A hydraulic structure invented by Roman engineers during their eastern campaigns.", False),
        ("A low hydraulic structure that raises a river, see http://x.example/river", False),
        ("A low hydraulic structure that raises <b>the level</b> of a river.", False),
    ],
)
def test_a_drafted_definition_keeps_to_the_sentences(strong, text, kept):
    _, terms = strong({"weir": {"definition": text}})
    assert terms["weir"].definition == (Definition(text, drafted=True) if kept else None)


def test_a_chosen_parent_with_no_verdict_of_its_own_goes_where_its_child_would(strong):
    _, terms = strong({"weir": {"under": "culvert"}, "culvert": {"verdict": "no idea"}})
    assert (terms["weir"].under, terms["culvert"].parents[0].label) == ("culvert", "hydraulic structure")


@pytest.mark.parametrize(
    "verdicts",
    [
        {"weir": {"verdict": "same", "same_as": "culvert", "parent": None}},
        {"weir": {"verdict": "same", "same_as": "culvert"}},
        {"weir": {"under": "culvert"}},
    ],
)
def test_a_choice_that_cannot_be_carried_out_starts_no_branch(judged, true_parents, verdicts):
    model = knowing(true_parents, verdicts | {"culvert": {"verdict": "same", "same_as": "weir"}})

    def respond(body):
        reply = model(body)
        return reply if "parent" in verdicts["weir"] else reply.replace('"parent": null, ', "")

    with chat_server(respond) as server:
        (kept,) = (t for t in judged(server).concepts if t.label in ("weir", "culvert") and not t.flags)
    assert (kept.new_branch, kept.parents[0].label, kept.measures["place"]) == (False, "lake", 0.5)


def test_a_term_is_not_dropped_for_a_twin_that_stays_in_reserve(strong):
    same = {"verdict": "same", "same_as": "sluice", "parent": "canal"}
    _, terms = strong({"weir": same, "sluice": {"verdict": "no idea"}})
    assert (terms["weir"].is_dropped(), terms["sluice"].statement()) == (True, "sluice is a kind of canal")


def test_a_parent_is_not_drafted_if_its_terms_go_elsewhere(strong):
    grouped = {"parent": "hydraulic structure", "group": "control structure", "under": "pump"}
    assert "control structure" not in strong({"weir": grouped, "sluice": grouped})[1]


def test_a_relation_is_dropped_with_an_end_that_was_in_reserve(strong, run):
    run.relations[1].object = Term("next page")
    result, _ = strong(supports=lambda claim: "yes" if "causes→ next page" in claim else "no")
    (rule,) = (rule for rule in result.relations if rule.label == "causes")
    assert rule.flags == ['dropped by the language model: needs "next page"']


def test_a_term_that_was_applied_since_the_run_is_not_called_unjudged(strong, run):
    run.concepts.append(NewConcept(label="dam", language="en"))
    result, terms = strong()
    assert (terms["dam"].flags, "not judged" in str(result.notes)) == ([], False)


def test_a_decoy_with_no_answer_is_not_agreed_with(strong, run):
    real = {rule.statement(): "no" for rule in run.relations + run.reserve.relations}
    result, _ = strong(supports=lambda claim: "yes" if claim.startswith(TRUE_CLAIMS) else real.get(claim))
    assert "false claims" not in str(result.notes)
    assert "stops" in [rule.label for rule in result.relations]


def test_a_dropped_term_stays_last_in_review(strong, run, tmp_path):
    run.concepts[0].label = "important pump"
    result, terms = strong({"important pump": {"verdict": "vague"}})
    review = ontoenrich.Review(result, decisions=tmp_path / "decisions.jsonl")
    review.accept(terms["pump"])
    assert [one.label for one in review.open() if one.kind == "concept" and not one.individual][-1] == (
        "important pump"
    )


def test_a_quoted_definition_that_is_turned_down_stays_in_sight(strong, run):
    run.concepts[4].definition = Definition("Cadmium is a worry.", run.concepts[4].evidence[0])
    _, terms = strong({"cadmium": {"defines": False}})
    assert terms["cadmium"].definition is None
    assert terms["cadmium"].flags == ['the language model took this for no definition: "Cadmium is a worry."']


@pytest.mark.parametrize("parent", ["c9999", "https://example.org/evil", "n9999"])
def test_what_was_not_offered_is_no_answer(strong, parent):
    _, terms = strong({"cadmium": {"parent": parent}})
    assert (terms["cadmium"].parents[0].label, terms["cadmium"].flags) == ("lake", ["not judged"])


@pytest.mark.parametrize("seed", range(6))
def test_a_model_that_guesses_changes_nothing_and_is_asked_no_more(run, judged, seed):
    def guess(body):
        draw = random.Random(f"{seed}{body['messages']}")
        asked = read_question(body)[1]
        kinds = ["add", "add", "vague"]
        return json.dumps(
            {
                n: {"verdict": draw.choice(kinds), "parent": draw.choice(near), "sure": True}
                for n, (_, near) in asked.items()
            }
        )

    with chat_server(guess) as server:
        result = judged(server)
    assert (result.lists(), result.reserve) == (run.lists(), run.reserve)
    assert "the run is unchanged" in result.notes[-1]
    assert all(read_question(body)[1] for _, body in server.requests)


LABELS = ["important thing", "centrifugal pump", "pump", "deluge", "cadmium", "weir", "sluice", "culvert"]
ENTRIES = st.fixed_dictionaries(
    {"verdict": st.sampled_from(["add", "maybe", "same", "individual", "vague"]), "sure": st.booleans()},
    optional={
        "parent": st.sampled_from(["dam", "flood", *LABELS]),
        "under": st.sampled_from(LABELS),
        "same_as": st.sampled_from(["flood", *LABELS]),
        "group": st.sampled_from(["barrier", "pump", "dam"]),
    },
)


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.fixed_dictionaries(dict.fromkeys(LABELS, ENTRIES)))
def test_any_choices_leave_a_tree_with_every_term(run, judged, true_parents, verdicts):
    run.concepts[4].under = "important thing"
    with chat_server(knowing(true_parents, verdicts)) as server:
        result = judged(server, llm=str(verdicts))
    assert {term.id for term in run.concepts} <= {term.id for term in result.concepts + result.individuals}
    possible_parents = set()
    for term in result.concepts + result.individuals:
        assert term.under is None or term.under in possible_parents
        assert sum(map(bool, (term.under, term.new_branch, term.same_as))) <= 1
        assert 0 <= term.confidence <= 1
        if not (term.same_as or term.individual or any("dropped" in flag for flag in term.flags)):
            possible_parents.add(term.label)


def test_a_judged_run_is_applied_like_any_other(strong, tmp_path, run):
    grouped = {"parent": "hydraulic structure", "group": "control structure"}
    result, terms = strong({"weir": grouped, "sluice": grouped})
    ontology = shutil.copy(run.ontology.path, tmp_path)
    ontoenrich.apply(ontology, [terms["control structure"], terms["weir"]])
    onto = ontoenrich.load(ontology)
    (parent,) = onto.search_one(label="weir").is_a
    assert [str(one.label[0]) for one in (parent, *parent.is_a)] == [
        "control structure",
        "hydraulic structure",
    ]
    assert (tmp_path / "water.owl").read_text().count("drafted by a language model") == 1
    with pytest.raises(ontoenrich.OntoenrichError, match="judged already"):
        ontoenrich.judge(result, llm="any", url="http://127.0.0.1:1/v1")
