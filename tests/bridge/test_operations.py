"""The operations, called with JSON as the plugin calls them, on a run written by hand."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from ontoenrich import OntoenrichError, Review, Run
from ontoenrich.model.run import DocumentInfo, EquivalenceClass, Neighbor
from ontoenrich.model.suggestions import Evidence, NewConcept, Parent, Relation, Term
from ontoenrich_bridge.operations import LONG, QUICK

EXAMPLES = Path(__file__).parents[2] / "examples"
FLOOD, RAIN, HAZARD = (f"https://example.org/EX_000000{number}" for number in (1, 2, 3))
ONTOLOGY = f"""@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
<{FLOOD}> a owl:Class ; rdfs:label "flood" .
<{RAIN}> a owl:Class ; rdfs:label "rain" .
<{HAZARD}> a owl:Class ; rdfs:label "hazard" .
"""
RANGES = """Prefix: obo: <http://purl.obolibrary.org/obo/>
Ontology: <https://example.org/ranges>
Annotations: obo:IAO_0000598 "EX", obo:IAO_0000599 "https://example.org/EX_", obo:IAO_0000596 7
Datatype: <https://example.org/range/1>
    Annotations: obo:IAO_0000597 "editor-1" EquivalentTo: xsd:integer[>= 100, < 200]
Datatype: <https://example.org/range/2>
    Annotations: obo:IAO_0000597 "editor-2" EquivalentTo: xsd:integer[>= 200, < 300]
"""
TEXT = "Notes.\n𝄞 Rain causes a flash\nflood. The end."
PASSAGE = Evidence("notes.txt", 7, 35, TEXT[7:35], [(2, 6), (16, 27), (22, 27)])
PARENTS = [Parent(FLOOD, 0.8, "flood"), Parent(HAZARD, 0.3, "hazard"), Parent(RAIN, 0.01, "rain")]
FLASH = NewConcept(label="flash flood", language="en", parents=PARENTS, evidence=[PASSAGE])
SURGE = NewConcept(label="storm surge", language="en", parents=PARENTS[1:])
CAUSES = Relation(
    label="causes",
    language="en",
    subject=Term("rain", RAIN),
    object=Term("flash flood"),
    measures={"relationship_level": 0.25, "implication_rate": 1.0},
)


def call(operation, **arguments):
    result = (LONG | QUICK)[operation](json.dumps(arguments, default=str))
    return json.loads(msgspec.json.encode(result))


class Editor:
    """Plays the plugin's part, with its unsaved copy in another folder than the user's file."""

    def __init__(self, folder):
        self.file, self.run = folder / "user" / "ex.ttl", folder / "kept.json"
        self.file.parent.mkdir()
        self.file.write_text(ONTOLOGY)
        self.state = {"path": self.file, "source": shutil.copy(self.file, folder), "curator": "editor-2"}
        (folder / "notes.txt").write_text(TEXT, encoding="utf-8")
        group = EquivalenceClass(
            CAUSES.subject, "causes", "acting", [CAUSES.object, Term("mud")], [CAUSES.id]
        )
        run = Run("enrich", language="en", concepts=[FLASH, SURGE], relations=[CAUSES])
        run.equivalence_classes, run.neighbor_sets = [group], [Neighbor(RAIN, "Flash flood", 0.5)]
        run.documents = {"notes.txt": DocumentInfo(str(folder / "notes.txt"))}
        run.save(folder / "run.json")
        self.page = self.call("open", file=folder / "run.json")

    def call(self, operation, **arguments):
        return call(operation, editor=self.state, run=self.run, **arguments)

    def plan(self, *picks, unread=(), **arguments):
        return self.call("plan", picks=picks, unread=unread, **arguments)

    def edited(self, suggestion, **answers):
        form = self.call("form", pick={"id": suggestion.id})
        return self.plan(
            {"id": suggestion.id, "form": {f["name"]: f["value"] for f in form["fields"]} | answers}
        )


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


def test_the_views_of_a_concept(editor):
    neighbors = call("neighbors", run=editor.run, iri=RAIN)
    assert (texts(neighbors), neighbors["rows"][0]["id"]) == ([["Flash flood", "0.50", "0"]], FLASH.id)
    rules = texts(call("rules", run=editor.run, iri=RAIN))
    assert rules == [["rain", "causes", "flash flood", "0.25", "1.00", "{flash flood, mud}"]]
    assert texts(call("candidates", run=editor.run, iri=HAZARD)) == [
        ["flash flood", "30%"],
        ["storm surge", "30%"],
    ]
    assert texts(call("candidates", run=editor.run, iri=RAIN)) == []


def test_evidence_marks_its_terms_and_opens_its_document(editor, tmp_path):
    spans = call("evidence", run=editor.run, topic=FLASH.id)["spans"]
    assert [span["text"] for span in spans if span.get("style") == "mark" and span["text"]] == [
        "Rain",
        "flash flood",
    ]
    link = next(span["document"] for span in spans if "document" in span)
    document = call("document", passage=link)
    assert words(document["spans"]) == TEXT
    assert document["address"] == (tmp_path / "notes.txt").resolve().as_uri()
    (tmp_path / "notes.txt").write_text("Something else.")
    assert "has changed since the run" in words(call("document", passage=link)["spans"])


def test_a_program_that_a_run_names_is_never_offered_for_opening(editor, tmp_path):
    run = Run("enrich", documents={"a": DocumentInfo(str(tmp_path / "a.bat"), citation="file:///a.bat")})
    run.save(tmp_path / "sent.json")
    (tmp_path / "a.bat").write_text("rain")
    passage = {"run": tmp_path / "sent.json", "document": "a", "start": 0, "text": "rain"}
    assert "address" not in call("document", passage=passage)


def test_rows_under_several_parents_make_one_concept(editor):
    plan = editor.plan({"id": FLASH.id, "parent": HAZARD}, {"id": FLASH.id, "parent": RAIN})
    assert (list(plan["decisions"]), values(plan, "parent")) == ([FLASH.id], [HAZARD, RAIN])


def test_unsaved_acceptances_keep_their_identifiers_and_are_recorded_only_on_save(editor):
    first = editor.plan({"id": CAUSES.id})
    assert list(first["decisions"]) == [FLASH.id, CAUSES.id]
    assert "“causes”" in first["confirm"] and "flash flood is a kind of flood" in first["confirm"]
    second = editor.plan({"id": SURGE.id}, unread=[first])
    assert [first["decisions"][FLASH.id]["iri"], second["decisions"][SURGE.id]["iri"]] == [
        "https://example.org/EX_0000004",
        "https://example.org/EX_0000006",
    ]
    assert {change["suggestion"] for change in second["changes"]} == {SURGE.id}
    assert "confirm" not in second
    assert call("statuses", editor=editor.state)["statuses"] == {}

    saved = call("saved", editor=editor.state, applied=list(first["decisions"].values()), undone=[])
    assert saved["statuses"] == {FLASH.id: "applied", CAUSES.id: "applied"}
    assert Review(Run(""), editor.file).decisions[FLASH.id].suggestion.parents[0].iri == FLOOD
    assert call("saved", editor=editor.state, applied=[], undone=[CAUSES.id])["statuses"] == {
        FLASH.id: "applied"
    }
    # Not even the undone property's number is given out again.
    assert editor.plan({"id": SURGE.id})["decisions"][SURGE.id]["iri"] == "https://example.org/EX_0000006"


def test_a_copy_that_no_longer_fits_is_called_stale(editor):
    first = editor.plan({"id": FLASH.id})
    first["changes"][-1]["subject"] = "https://example.org/elsewhere"
    assert editor.plan({"id": SURGE.id}, unread=[first]) == {"stale": True}


def test_the_user_name_picks_the_id_range_beside_the_real_file(editor):
    editor.file.with_name("ex-idranges.owl").write_text(RANGES)
    assert editor.plan({"id": FLASH.id})["decisions"][FLASH.id]["iri"] == "https://example.org/EX_0000200"
    editor.state["curator"] = "someone else"
    assert editor.plan({"id": FLASH.id})["owners"] == ["editor-1", "editor-2"]
    assert (
        editor.plan({"id": FLASH.id}, id_range="editor-1")["decisions"][FLASH.id]["iri"]
        == "https://example.org/EX_0000100"
    )


@pytest.mark.parametrize("suggestion", [FLASH, CAUSES])
def test_an_untouched_form_changes_nothing(editor, suggestion):
    assert editor.edited(suggestion)["changes"] == editor.plan({"id": suggestion.id})["changes"]


def test_edits(editor):
    plan = editor.edited(FLASH, label="spate", parents=[HAZARD], translations="fr: crue", definition="Quick.")
    assert [values(plan, role) for role in ("label", "parent", "definition")] == [
        ["spate", "crue"],
        [HAZARD],
        ["Quick."],
    ]
    assert plan["wording"][FLASH.id]["cells"][1] == {"text": "spate"}
    assert values(editor.edited(FLASH, synonym_of=FLOOD, scope="narrow"), "synonym") == ["flash flood"]
    assert "Every flash flood causes some rain" in words(
        editor.edited(CAUSES, reverse=True, restriction=True)["preview"]
    )


@pytest.mark.parametrize("answers", [{"label": " "}, {"label": "rain"}, {"translations": "crue"}])
def test_a_bad_edit_is_refused_in_the_preview(editor, answers):
    plan = editor.edited(FLASH, **answers)
    assert "changes" not in plan
    assert plan["refused"] == ["Not added: " + words(plan["preview"]).strip()]


def test_decisions_are_those_of_the_command_line(editor, tmp_path):
    editor.call("reject", ids=[SURGE.id])
    review = Review(tmp_path / "run.json", editor.file)
    assert review.status(SURGE.id) == "rejected"
    review.accept(FLASH.id, label="spate")
    page = editor.call("open")
    assert [row[1] for row in texts(page["suggestions"])] == ["spate"]
    assert page["statuses"] == {FLASH.id: "pending", SURGE.id: "rejected"}
    assert values(editor.plan({"id": FLASH.id}), "label") == ["spate"]


def test_a_rejection_needs_a_file_to_lie_beside(editor):
    editor.state["path"] = None
    with pytest.raises(OntoenrichError, match="Save the ontology first"):
        editor.call("reject", ids=[SURGE.id])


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
    assert call("enrich", editor=editor, documents=["docs"], run=run, method=method, options=answers)[
        "summary"
    ]
    assert Run.load(run).command == method
    assert settings.items() <= Run.load(run).settings.items()


def test_a_threshold_that_is_no_number_is_named(editor):
    with pytest.raises(OntoenrichError, match="Window must be a whole number"):
        editor.call("enrich", documents=[], method="profiles", options={"window": "2.5"})
