"""The operations, called with JSON as the plugin calls them, on a run written by hand."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest

import protege_case as case
from chat_server import chat_server
from ontoenrich import OntoenrichError, Review, Run
from ontoenrich_bridge.operations import LONG, QUICK
from protege_case import CAUSES, FIRE, FLASH, FLOOD, HAZARD, RAIN, STORM_SURGE, SURGE, TEXT, WILDFIRE

EXAMPLES = Path(__file__).parents[2] / "examples"
KIND, TERM, LINK, TARGET, NOTE = 0, 1, 2, 3, 6
RANGES = """Prefix: obo: <http://purl.obolibrary.org/obo/>
Ontology: <https://example.org/ranges>
Annotations: obo:IAO_0000598 "EX", obo:IAO_0000599 "https://example.org/EX_", obo:IAO_0000596 7
Datatype: <https://example.org/range/1>
    Annotations: obo:IAO_0000597 "editor-1" EquivalentTo: xsd:integer[>= 100, < 200]
Datatype: <https://example.org/range/2>
    Annotations: obo:IAO_0000597 "editor-2" EquivalentTo: xsd:integer[>= 200, < 300]
"""


def call(operation, **arguments):
    result = (LONG | QUICK)[operation](json.dumps(arguments, default=str))
    return json.loads(msgspec.json.encode(result))


class Editor:
    """Plays the plugin's part, with its unsaved copy in another folder than the user's file."""

    def __init__(self, folder):
        self.file, self.run = case.write(folder / "user"), folder / "kept" / "run.json"
        self.copy = shutil.copytree(folder / "user", folder / "copy") / "ex.ttl"
        self.state = {"path": self.file, "source": self.copy, "curator": "editor-2", "version": 0}
        self.state["unsaved"], self.unread, self.held = folder / "unsaved.json", [], {}
        self.changed()
        call("open", run=self.run, file=folder / "user" / "run.json")

    def changed(self, undone=()):
        self.state["unsaved"].write_text(json.dumps({"accepted": [*self.held.values()], "undone": undone}))
        self.state["version"] += 1

    def call(self, operation, **arguments):
        result = call(operation, editor=self.state, run=self.run, **arguments)
        self.state["version"] += 1
        return result

    def plan(self, *picks, **arguments):
        return self.call("plan", picks=picks, unread=self.unread, **arguments)

    def accept(self, *picks):
        plan = self.plan(*picks)
        self.unread.append(plan)
        self.held |= plan["decisions"]
        self.changed()
        return plan

    def edited(self, suggestion, **answers):
        return self.plan({"id": suggestion.id, "form": answers}, reviewing=True)

    def hand_edit(self, old, new):
        self.copy.write_text(self.copy.read_text().replace(old, new))
        self.state["revision"] = self.state.get("revision", 0) + 1

    def rows(self):
        return {row["topic"]: row for row in self.call("page")["suggestions"]["rows"]}

    def says(self, suggestion):
        row = self.rows()[suggestion.id]
        return row["status"], " ".join(
            cell.get("text", "") for cell in row["cells"][TERM : TARGET + 1]
        ).strip()


@pytest.fixture
def editor(tmp_path, monkeypatch):
    monkeypatch.setenv("ONTOENRICH_STATE", str(tmp_path / "state"))
    return Editor(tmp_path)


def texts(table):
    return [[cell.get("text", "") for cell in row["cells"]] for row in table["rows"]]


def values(plan, role):
    return [change["value"]["text"] for change in plan["changes"] if change["role"] == role]


def words(spans):
    return "".join(span["text"] for span in spans)


def statuses(table):
    return [(row["cells"][0]["text"], row.get("status")) for row in table["rows"]]


def test_the_views_of_a_concept(editor):
    neighbors = editor.call("neighbors", iri=RAIN)
    assert texts(neighbors) == [["flash flood", "0.50", "0"], ["hazard", "0.25", "0"]]
    assert (neighbors["rows"][0]["id"], neighbors["rows"][0]["partial"]) == (FLASH.id, True)
    rule = ["rain", "causes", "flash flood", "0.25", "1.00", "{flash flood, mud}", "a weaker rule"]
    assert texts(editor.call("rules", iri=RAIN)) == [rule]
    assert texts(editor.call("candidates", iri=FLOOD)) == [["flash flood", "50%"], ["storm surge", "50%"]]
    assert ["flash flood", "30%"] in texts(editor.call("candidates", iri=HAZARD))
    assert texts(editor.call("candidates", iri=RAIN)) == []


def test_each_kind_of_place_has_its_words_and_its_ghost(editor):
    terms = FLASH, FIRE, WILDFIRE, case.RAINFALL, case.LEVEE
    assert [editor.says(term)[1] for term in terms] == [
        "flash flood is a kind of flood",
        "fire starts a new branch",
        "wildfire is a kind of fire",
        "rainfall is the same as rain",
        "levee is a kind of bank (flood)",
    ]
    rows = editor.rows()
    assert [rows[term.id]["ghost"]["under"] for term in terms] == [
        [FLOOD],
        [""],
        [FIRE.id],
        [RAIN],
        [case.SHORE],
    ]
    assert [rows[one.id]["cells"][NOTE]["text"] for one in (FIRE, SURGE, case.GALE)] == [
        "drafted by a language model",
        "drafted by a language model: the definition",
        "imported concept",
    ]


def test_an_unlikely_term_is_a_ghost_only_while_it_has_a_likely_kind(editor):
    unlikely = [replace(term, confidence=0.05) for term in (FIRE, FLASH, replace(SURGE, new_branch=True))]
    Run("enrich", language="en", concepts=[*unlikely, WILDFIRE], relations=[CAUSES]).save(editor.run)
    assert [topic for topic, row in editor.rows().items() if "ghost" in row] == [FIRE.id, WILDFIRE.id]
    editor.call("reject", picks=[{"id": WILDFIRE.id}])
    assert [topic for topic, row in editor.rows().items() if "ghost" in row] == []


def test_a_page_has_only_the_rows_that_changed(editor):
    first = editor.call("page")
    editor.call("reject", picks=[{"id": case.LEVEE.id}])
    second = editor.call("page", since=first["version"])
    assert [row["topic"] for row in second["suggestions"]["rows"]] == [case.LEVEE.id]
    assert (second["order"], second["summary"]) == (first["order"], "11 suggestions · 1 rejected")


def test_evidence_marks_its_terms_and_opens_its_document(editor):
    spans = editor.call("evidence", topic=FLASH.id)["spans"]
    marked = [span["text"] for span in spans if span.get("style") == "mark" and span["text"]]
    assert marked == ["Rain", "flash flood"]
    link, notes = next(s["document"] for s in spans if "document" in s), editor.file.with_name("notes.txt")
    document = call("document", passage=link)
    assert (words(document["spans"]), document["address"]) == (TEXT, notes.resolve().as_uri())
    notes.write_text("Something else.")
    assert "has changed since the run" in words(call("document", passage=link)["spans"])


def test_a_program_that_a_run_names_is_never_offered_for_opening(tmp_path):
    (tmp_path / "a.bat").write_text("rain")
    passage = {
        "document": "a",
        "start": 0,
        "text": "rain",
        "path": tmp_path / "a.bat",
        "citation": "file:///a",
    }
    assert "address" not in call("document", passage=passage)


def test_rows_under_several_parents_make_one_concept(editor):
    plan = editor.plan({"id": FLASH.id, "parent": HAZARD}, {"id": FLASH.id, "parent": RAIN})
    assert (list(plan["decisions"]), values(plan, "parent")) == ([FLASH.id], [HAZARD, RAIN])


def test_only_what_the_row_and_the_evidence_showed_is_written_unasked(editor):
    assert "confirm" not in editor.plan({"id": FLASH.id})
    assert "A sudden rise." in words(editor.call("evidence", topic=SURGE.id)["spans"])
    assert "confirm" not in editor.plan({"id": SURGE.id, "seen": True})
    unseen = editor.plan({"id": SURGE.id})
    assert unseen["confirm"] and "A sudden rise." in words(unseen["preview"])
    child = editor.plan({"id": WILDFIRE.id, "seen": True})
    assert ("“fire”" in child["confirm"], [form["title"] for form in child["forms"]]) == (
        True,
        ["wildfire", "fire"],
    )
    imported = editor.plan({"id": case.GALE.id, "seen": True})
    assert imported["confirm"] and '"wind" is imported' in words(imported["preview"])
    assert values(imported, "synonym") == ["gale"]


def test_the_new_end_of_a_relation_can_be_changed_before_it_is_written(editor):
    end = {"id": FLASH.id, "if_needed": True, "form": {"label": "spate", "parents": [HAZARD]}}
    plan = editor.plan({"id": CAUSES.id}, end)
    assert (values(plan, "parent"), "rain –causes→ spate" in words(plan["preview"])) == ([HAZARD], True)
    assert list(editor.plan({"id": SURGE.id}, end)["decisions"]) == [SURGE.id]


def test_kinds_move_under_an_accepted_term_but_a_row_is_accepted_as_it_was_shown(editor):
    before = editor.rows()[STORM_SURGE.id]
    iri = editor.accept({"id": SURGE.id})["decisions"][SURGE.id]["iri"]
    rows = editor.rows()
    assert editor.says(STORM_SURGE) == ("open", "storm surge is a kind of surge")
    assert (rows[SURGE.id]["cells"][TERM]["iri"], rows[STORM_SURGE.id]["ghost"]["under"]) == (iri, [iri])
    assert statuses(editor.call("candidates", iri=iri)) == [("storm surge", "open")]
    for row, parent in (before, FLOOD), (rows[STORM_SURGE.id], iri):
        plan = editor.plan({"id": row["id"], "place": row["place"]})
        assert (values(plan, "parent"), "confirm" in plan) == ([parent], False)
    assert values(editor.plan({"id": FLASH.id, "parent": iri}), "parent") == [iri]
    assert values(editor.plan({"id": FLASH.id, "parent": ""}), "parent") == []


def test_a_kind_rises_no_higher_than_just_below_the_selected_row(editor):
    first = editor.call("page")
    editor.accept({"id": SURGE.id})
    order = editor.call("page", since=first["version"], selected=WILDFIRE.id)["order"]
    assert order[:5] == [*first["order"][:4], STORM_SURGE.id]
    assert sorted(order) == sorted(first["order"])


def test_spelling_variants_are_accepted_at_once(editor):
    (group,) = [row for row in editor.rows().values() if row["cells"][KIND]["text"] == "Group"]
    plan = editor.plan({"id": group["id"]})
    assert (plan["confirm"], values(plan, "synonym")) == ("Accept 2 suggestions?", ["hasard", "floode"])


def test_rejecting_a_placement_leaves_the_term_open_and_can_be_undone(editor):
    replaced = editor.call("reject", picks=[{"id": FLASH.id, "parent": FLOOD}])
    assert editor.says(FLASH) == ("open", "flash flood is a kind of hazard")
    assert statuses(editor.call("candidates", iri=FLOOD)) == [
        ("flash flood", "rejected"),
        ("storm surge", "open"),
    ]
    again = call("restore", editor=editor.state, decisions=replaced)
    assert editor.says(FLASH) == ("open", "flash flood is a kind of flood")
    call("restore", editor=editor.state, decisions=again)
    assert editor.says(FLASH) == ("open", "flash flood is a kind of hazard")
    editor.call("reopen", picks=[{"id": FLASH.id, "parent": FLOOD}])
    assert Review(Run(""), editor.file).decisions == {}


def test_a_rejection_can_be_reopened_after_a_run_that_leaves_it_out(editor):
    editor.call("reject", picks=[{"id": SURGE.id}, {"id": FLASH.id, "parent": FLOOD}])
    Run("enrich").save(editor.run)
    rows = editor.rows()
    assert sorted(row["cells"][KIND]["text"] for row in rows.values()) == ["Concept", "Placement"]
    editor.call("reopen", picks=[{"id": topic} for topic in rows])
    assert (editor.rows(), Review(Run(""), editor.file).decisions) == ({}, {})


def test_rows_follow_a_class_that_is_renamed_or_deleted_by_hand(editor):
    editor.hand_edit('"flood"', '"inundation"')
    assert editor.says(FLASH) == ("open", "flash flood is a kind of inundation")
    editor.hand_edit(FLOOD, "https://example.org/Other")
    assert editor.says(FLASH) == ("open", "flash flood is a kind of hazard")


def test_what_the_ontology_has_lost_is_missing_until_it_is_accepted_again(editor):
    applied = editor.plan({"id": FLASH.id, "form": {"label": "spate"}})["decisions"]
    call("saved", editor=editor.state, decisions={"accepted": list(applied.values())})
    editor.changed()
    assert editor.says(FLASH) == ("missing", "spate is a kind of flood")
    assert values(editor.plan({"id": FLASH.id}), "label") == ["spate"]


def test_an_accepted_term_is_edited_again_under_its_iri(editor):
    iri = editor.accept({"id": FLASH.id})["decisions"][FLASH.id]["iri"]
    editor.unread = []
    child = "https://example.org/EX_0000099"
    added = (
        f'<{iri}> a owl:Class ; rdfs:label "flash flood" . <{child}> a owl:Class ; rdfs:subClassOf <{iri}> .'
    )
    editor.hand_edit("true .", f"true . {added}")
    plan = editor.plan({"id": FLASH.id, "again": True, "form": {"label": "spate"}}, reviewing=True)
    assert (plan["replaces"], values(plan, "label"), values(plan, "parent")) == (FLASH.id, ["spate"], [FLOOD])
    assert {change["subject"] for change in plan["changes"] if change["role"] == "label"} == {iri}
    cycle = editor.plan({"id": FLASH.id, "again": True, "form": {"parents": [child]}})
    assert "one of its own kinds" in cycle["refused"][0]


def test_two_neighbors_are_linked_as_related_or_by_a_property(editor):
    topic = editor.call("neighbors", iri=RAIN)["rows"][1]["topic"]
    plan = editor.plan({"id": topic}, reviewing=True)
    (link,) = [change for change in plan["changes"] if change["role"] == "relation"]
    related = "http://www.w3.org/2004/02/skos/core#related"
    assert (link["subject"], link["predicate"], link["value"]["text"]) == (RAIN, related, HAZARD)
    assert plan["forms"][0]["name"] == topic
    assert "machine-suggested" not in json.dumps(plan["changes"])
    assert 'rain  related  hazard\n    provenance  "added with ontoenrich"' in words(plan["preview"])
    assert [span for span in plan["preview"] if span.get("style") == "problem"] == []
    assert "“brings”" in editor.plan({"id": topic, "form": {"label": "brings"}})["confirm"]
    editor.accept({"id": topic})
    editor.unread, causes = [], "https://example.org/causes"
    editor.hand_edit("true .", f'true . <{causes}> a owl:ObjectProperty ; rdfs:label "causes" .')
    second = editor.plan({"id": topic, "form": {"property": causes, "restriction": True}}, reviewing=True)
    assert "Every rain causes some hazard" in words(second["preview"])
    assert [change["predicate"] for change in second["changes"] if change["role"] == "relation"] == [causes]


def test_unsaved_acceptances_keep_their_identifiers_and_are_recorded_only_on_save(editor):
    first = editor.accept({"id": CAUSES.id})
    assert list(first["decisions"]) == [FLASH.id, CAUSES.id]
    assert "“causes”" in first["confirm"] and "flash flood is a kind of flood" in words(first["preview"])
    second = editor.plan({"id": SURGE.id})
    assert [first["decisions"][FLASH.id]["iri"], second["decisions"][SURGE.id]["iri"]] == [
        "https://example.org/EX_0000007",
        "https://example.org/EX_0000009",
    ]
    assert {change["suggestion"] for change in second["changes"]} == {SURGE.id}
    assert (editor.says(CAUSES)[0], Review(Run(""), editor.file).decisions) == ("accepted", {})

    call("saved", editor=editor.state, decisions={"accepted": list(editor.held.values())})
    assert Review(Run(""), editor.file).decisions[FLASH.id].suggestion.parents[0].iri == FLOOD
    call("saved", editor=editor.state, decisions={"undone": [CAUSES.id]})
    assert list(Review(Run(""), editor.file).decisions) == [FLASH.id]
    # Not even the undone property's number is given out again.
    editor.unread, editor.held = [], {}
    editor.changed()
    assert editor.plan({"id": SURGE.id})["decisions"][SURGE.id]["iri"] == "https://example.org/EX_0000009"


def test_a_copy_that_no_longer_fits_is_called_stale(editor):
    editor.accept({"id": FLASH.id})["changes"][-1]["subject"] = "https://example.org/elsewhere"
    assert editor.plan({"id": SURGE.id}) == {"stale": True}


def test_the_user_name_picks_the_id_range_beside_the_real_file(editor):
    editor.file.with_name("ex-idranges.owl").write_text(RANGES)
    assert editor.plan({"id": FLASH.id})["decisions"][FLASH.id]["iri"] == "https://example.org/EX_0000200"
    editor.state["curator"] = "someone else"
    assert editor.plan({"id": FLASH.id})["owners"] == ["editor-1", "editor-2"]
    assert (
        editor.plan({"id": FLASH.id}, id_range="editor-1")["decisions"][FLASH.id]["iri"]
        == "https://example.org/EX_0000100"
    )


@pytest.mark.parametrize("suggestion", [FLASH, SURGE, WILDFIRE, case.RAINFALL, case.GALE, CAUSES])
def test_a_form_shows_the_values_that_are_written(editor, suggestion):
    plan = editor.plan({"id": suggestion.id}, reviewing=True)
    answers = {field["name"]: field["value"] for field in plan["forms"][0]["fields"]}
    assert editor.edited(suggestion, **answers)["changes"] == plan["changes"]


def test_edits(editor):
    plan = editor.edited(FLASH, label="spate", parents=[HAZARD], translations="fr: crue", definition="Quick.")
    assert [values(plan, role) for role in ("label", "parent", "definition")] == [
        ["spate", "crue"],
        [HAZARD],
        ["Quick."],
    ]
    assert values(editor.edited(FLASH, synonym_of=FLOOD, scope="narrow"), "synonym") == ["flash flood"]
    assert "Every flash flood causes some rain" in words(
        editor.edited(CAUSES, reverse=True, restriction=True)["preview"]
    )


@pytest.mark.parametrize("answers", [{"label": " "}, {"label": "rain"}, {"translations": "crue"}])
def test_a_bad_edit_is_refused_in_the_preview(editor, answers):
    plan = editor.edited(FLASH, **answers)
    assert "changes" not in plan
    (problem,) = [span["text"] for span in plan["preview"] if span.get("style") == "problem"]
    assert plan["refused"][0].endswith(problem.strip())


def test_decisions_are_those_of_the_command_line(editor):
    editor.call("reject", picks=[{"id": SURGE.id}])
    review = Review(editor.run, editor.file)
    assert review.status(SURGE.id) == "rejected"
    review.accept(FLASH.id, label="spate")
    assert editor.says(FLASH) == ("pending", "spate is a kind of flood")
    assert values(editor.plan({"id": FLASH.id}), "label") == ["spate"]


def test_rejections_follow_an_ontology_to_its_first_file_and_to_the_next(editor, tmp_path):
    editor.state |= {"path": None, "decisions": tmp_path / "scratch" / "decisions.jsonl"}
    editor.call("reject", picks=[{"id": SURGE.id}])
    call("moved", editor={"path": editor.file}, before=editor.state)
    call("moved", editor={"path": editor.copy}, before={"path": editor.file})
    assert [Review(editor.run, file).status(SURGE.id) for file in (editor.file, editor.copy)] == [
        "rejected"
    ] * 2


def test_saving_a_run_replaces_only_a_run(editor):
    editor.call("save", file=editor.file.with_name("run.json"))
    with pytest.raises(OntoenrichError, match=r"choose another name$"):
        editor.call("save", file=editor.file)
    assert editor.file.read_text() == case.ONTOLOGY


def test_provenance_can_be_turned_off(editor):
    assert values(editor.plan({"id": FLASH.id}), "provenance")
    editor.state["provenance"] = False
    assert not values(editor.plan({"id": FLASH.id}), "provenance")


def test_an_existing_class_is_placed_though_the_documents_are_not_found(tmp_path):
    state = {"editor": {"source": EXAMPLES / "water.owl"}, "run": tmp_path / "placed.json"}
    call("place", **state, documents=[tmp_path / "absent"], term="River flood")
    table = call("parents", **state)
    assert table["about"].startswith("Placed without the documents")
    assert statuses(table)[0] == ("flood (already)", None)
    row = next(row for row in table["rows"] if row.get("status") == "open")
    assert values(call("plan", **state, picks=[{"id": row["id"]}], unread=[]), "parent") == [
        row["cells"][0]["iri"]
    ]


@pytest.mark.parametrize(
    ("method", "options", "settings"),
    [
        ("spontex", {"min_support": "2", "min_closeness": "0.5"}, {"min_closeness": 0.5}),
        ("profiles", {"window": " 3 "}, {"window": 3}),
        ("ontocube", {"max_gap": "7"}, {"max_gap": 7}),
    ],
)
def test_each_method_runs_with_its_form(tmp_path, method, options, settings):
    form = next(form for form in call("methods")["methods"] if form["name"] == method)
    answers = {field["name"]: field["value"] for field in form["fields"]} | options
    water, run = EXAMPLES / "water.owl", tmp_path / "run.json"
    editor = {"source": water, "path": water}
    call("enrich", editor=editor, documents=["docs"], run=run, method=method, options=answers)
    assert call("page", editor=editor, run=run)["summary"]
    assert Run.load(run).command == method
    assert settings.items() <= Run.load(run).settings.items()


def test_a_threshold_that_is_no_number_is_named(editor):
    with pytest.raises(OntoenrichError, match="Window must be a whole number"):
        editor.call("enrich", documents=[], method="profiles", options={"window": "2.5"})


@pytest.mark.parametrize("key", ["sk-se\ncret", "sk-sé cret"])
def test_a_mistyped_key_is_not_repeated(editor, key):
    with chat_server(lambda body: (401, {}, {})) as server, pytest.raises(OntoenrichError) as error:
        editor.call("judge", judge={"llm": "mock", "url": server.url}, key=key)
    assert "cret" not in str(error.value)


def test_a_limit_of_tokens_that_is_no_number_is_named(editor):
    with pytest.raises(OntoenrichError, match='"lots" is not a number'):
        editor.call("judge_notice", judge={"llm": "mock", "max_tokens": "lots"})


def test_a_model_with_no_address_points_to_the_preferences(editor, monkeypatch):
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    with pytest.raises(OntoenrichError, match="Preferences > Ontoenrich: give the URL"):
        editor.call("judge_notice", judge={"llm": "mock", "url": "", "max_tokens": ""})
