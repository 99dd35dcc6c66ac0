"""Downloads and tables, brought back after other things have happened; and the files of format 1."""

import json
import shutil
from pathlib import Path

import openpyxl
import pytest

import ontoenrich
from curation import EX, HOSTILE, cli, rows_of, saved
from ontoenrich import OntoenrichError, Review, Run
from ontoenrich.corpus.tables import read_table
from ontoenrich.model.suggestions import Nearby
from ontoenrich.ontology.sources import read_ontology
from ontoenrich.review.store import path_beside

DETAILS = "definition: A flood that rises within hours.; other names: FF"


def statements(review):
    return [decision.suggestion.statement() for decision in review.pending()]


def download(project, entries, **more):
    """As a page that was made before any decision sends it: every row, of which `entries` were touched."""
    page = Review(project.run, decisions=project.folder / "none")
    rows = {
        id_: {
            "id": id_,
            "decision": "open",
            "edit": row.values,
            "touched": False,
            "carried": page.carried(id_),
        }
        for id_, row in page.rows().items()
    }
    for id_, entry in entries.items():
        row = rows.get(id_, {"id": id_, "edit": {}})
        rows[id_] = row | entry | {"touched": True, "edit": row["edit"] | entry.get("edit", {})}
    path = project.folder / "decisions.json"
    path.write_text(json.dumps({"format": 2, "decisions": list(rows.values())} | more))
    return path


def test_a_second_download_takes_back_an_acceptance_and_a_rename_and_nothing_else(owl):
    review, (flash, tarn, drizzle) = owl.review(), owl.run.concepts
    accept = {"decision": "accept"}
    review.import_file(download(owl, {flash.id: accept | {"edit": {"label": "spate"}}, tarn.id: accept}))
    review.reject(drizzle)
    imported = review.import_file(download(owl, {flash.id: accept, tarn.id: {"decision": "open"}}))
    assert (statements(review), review.status(drizzle)) == (["flash flood is a kind of flood"], "rejected")
    assert imported.notes == [
        f"Was accepted as: spate is a kind of flood; {DETAILS}",
        f"  and is now: flash flood is a kind of flood; {DETAILS}",
        "Was accepted, and is now open: tarn is a kind of lake",
    ]


@pytest.mark.parametrize("door", ["report", "table"])
def test_accepting_as_offered_undoes_no_correction_made_since(owl, door):
    ids = [suggestion.id for suggestion in owl.run.suggestions()]
    if door == "report":
        path = download(owl, {id_: {"decision": "accept"} for id_ in ids}, curator="editor-2")
    else:
        path = saved(owl, [row | {"decision": "accept"} for row in rows_of(owl)])
    review = Review(owl.run_path)
    review.accept(owl.run.concepts[0], parents=["hazard"], definition="My own words.")
    review.accept(owl.run.relations[0], restriction=True)
    review.accept(owl.run.synonyms[0], scope="broad")
    corrected = dict(review.decisions)
    imported = review.import_file(path)
    assert imported == len(ids) - 3 and corrected.items() <= review.decisions.items()
    assert [note.partition(":")[0] for note in imported.notes] == [
        "Left accepted, as editor-1 has since decided"
    ] * 3


def test_a_reader_who_reopens_takes_back_nobody_elses_later_decision(owl):
    review, (flash, tarn, _) = Review(owl.run_path), owl.run.concepts
    path = download(owl, {one.id: {"decision": "open"} for one in (flash, tarn)})
    review.accept(flash)
    review.reject(tarn)
    assert review.import_file(path) == 0
    assert [review.status(flash), review.status(tarn)] == ["accepted", "rejected"]


def test_a_correction_that_overrules_another_names_all_that_it_replaces(owl):
    flash = owl.run.concepts[0]
    path = download(owl, {flash.id: {"decision": "accept", "edit": {"label": "spate"}}}, curator="editor-2")
    owl.review().accept(flash, definition="My own words.")
    assert "My own words." in owl.review().import_file(path).notes[0]
    assert statements(owl.review()) == ["spate is a kind of flood"]


@pytest.mark.parametrize(
    ("label", "cells", "cause"),
    [
        ("tarn", {"synonym_of": "lake", "definition": "A small lake."}, "a synonym has no definition"),
        ("tarn", {"synonym_of": "lake", "translations": "fr: laquet"}, "a synonym has no translations"),
        ("inundation", {"translations": "fr: crue"}, "translations cannot be set"),
        ("inundation", {"parents": "hazard"}, "parents cannot be set"),
        ("inundation", {"scope": "wide"}, 'one of exact, broad, narrow, related, not "wide"'),
    ],
)
def test_a_cell_that_cannot_be_written_is_refused_in_plain_words(owl, label, cells, cause):
    rows = [row | cells | {"decision": "accept"} for row in rows_of(owl) if row["label"] == label]
    with pytest.raises(OntoenrichError, match=cause):
        owl.review().import_file(saved(owl, rows))


def test_a_definition_for_a_probable_synonym_is_not_dropped_unsaid(owl):
    term = owl.concept("mere", "lake", same_as=owl.iri("pond"))
    with pytest.raises(OntoenrichError, match="offered as a synonym"):
        owl.review().accept(term, definition="A shallow lake.")
    assert owl.review().accept(term, parents=["lake"], definition="A shallow lake.").suggestion.definition


def test_a_row_that_is_edited_and_not_decided_is_named(owl):
    rows = rows_of(owl)
    rows[1]["label"] = "mountain lake"
    imported = owl.review().import_file(saved(owl, rows))
    assert (imported, imported.notes) == (0, ["Edited but not accepted, so not taken: line 3"])


def test_a_download_with_a_typed_parent_needs_no_run_and_credits_only_who_is_named(owl):
    flash, relation = owl.run.concepts[0], owl.run.relations[0]
    entries = {
        flash.id: {"decision": "accept", "edit": {"label": "spate", "parents": ["new:1"]}},
        relation.id: {"decision": "accept"},
        "new:1": {"decision": "accept", "typed": "sudden event", "edit": {"parents": [EX + "Event"]}},
    }
    path = download(owl, entries)
    Run("place", language="en", ontology=owl.run.ontology).save(owl.run_path)
    printed = cli("apply", owl.path, owl.run_path, "--decisions", path).output
    for words in (
        "sudden event is a kind of event",
        "spate is a kind of sudden event",
        "rain –causes→ spate",
    ):
        assert f"+ {words}" in printed
    assert "editor-1" not in owl.text() and "10.1000/flood" in owl.text()


def test_a_download_for_another_ontology_is_refused(owl):
    path = download(owl, {}, ontology={"name": "fire.owl", "iri": "https://example.org/fire"})
    with pytest.raises(OntoenrichError, match=r"holds decisions on fire\.owl"):
        owl.review().import_file(path)


def test_importing_again_does_not_bring_back_what_was_deleted(owl):
    trunk, path = owl.text(), download(owl, {owl.run.concepts[1].id: {"decision": "accept"}})
    cli("apply", owl.path, owl.run_path, "--decisions", path)
    owl.path.write_text(trunk)
    cli("apply", owl.path, owl.run_path, "--decisions", path)
    assert owl.text() == trunk
    rows = [row | {"decision": row["decision"].replace("missing", "accept")} for row in rows_of(owl)]
    cli("apply", owl.path, owl.run_path, "--decisions", saved(owl, rows))
    assert "tarn" in owl.text()


def test_an_untouched_row_undoes_no_later_decision(owl):
    review, (flash, tarn, _) = owl.review(), owl.run.concepts
    review.accept(flash, synonyms=["a|b"])
    review.accept(tarn)
    path = saved(owl, rows_of(owl))
    review.reject(tarn)
    imported = review.import_file(path)
    assert (imported, review.status(tarn), len(imported.notes)) == (0, "rejected", 1)
    path_beside(owl.path).unlink()
    review = owl.review()
    assert review.import_file(path) == 2
    assert review.pending()[0].suggestion.synonyms == ["a|b"]


def test_a_table_needs_no_run_and_may_add_a_parent(owl):
    rows = [row | {"decision": "accept"} for row in rows_of(owl)]
    rows[1]["parents"] = "mountain lake"
    rows.append({"decision": "accept", "label": "mountain lake", "parents": "lake"})
    Run("place", language="en", ontology=owl.run.ontology).save(owl.run_path)
    printed = cli("apply", owl.path, owl.run_path, "--decisions", saved(owl, rows)).output
    assert "Added 10 suggestions" in printed and "tarn is a kind of mountain lake" in printed


def test_a_workbook_out_and_back(owl):
    owl.run.concepts.append(owl.concept(HOSTILE, "lake"))
    owl.run.save(owl.run_path)
    path = owl.folder / "terms.xlsx"
    cli("export", owl.run_path, "--to", "tsv", "-o", path)
    book = openpyxl.load_workbook(path)
    assert {cell.data_type for row in book.active for cell in row if cell.value} == {"s"}
    book.active["B2"], book.active["G2"], book.active["B5"] = "accept", "spate", "yes"
    book.save(path)
    assert "may hold your work" in cli("export", owl.run_path, "--to", "xlsx", "-o", path).output
    review = owl.review()
    assert review.import_file(path) == 2
    assert statements(review) == [
        "spate is a kind of flood",
        f"{HOSTILE} is a kind of lake",
    ]
    assert cli("export", owl.run_path, "--to", "xlsx", "-o", path).exit_code == 0


def test_the_table_says_where_each_term_goes_and_what_a_model_drafted(owl):
    flash, tarn, drizzle = owl.run.concepts
    flash.definition.drafted = True
    for term, twin in ((tarn, "pond"), (drizzle, "rain")):
        term.same_as, term.nearest = owl.iri(twin), [Nearby(owl.iri(twin), twin, 0.9)]
    drizzle.existing = True
    owl.run.save(owl.run_path)
    rows = rows_of(owl)[:3]
    assert [row["place"] for row in rows] == [
        "new under flood",
        "probably the same as pond",
        "already there as rain",
    ]
    assert rows[0]["flags"] == "definition drafted by a language model"
    accepted = rows[1] | {"decision": "accept"}
    with pytest.raises(OntoenrichError, match="empty synonym_of"):
        owl.review().import_file(saved(owl, [accepted | {"parents": "rain"}]))
    for cells, words in (({}, "is another name for pond"), ({"synonym_of": ""}, "is a kind of lake")):
        (review := owl.review()).import_file(saved(owl, [accepted | cells]))
        assert statements(review) == [f"tarn {words}"]


def test_namesakes_are_told_apart(owl):
    owl.append(':Flood2 a owl:Class ; rdfs:label "flood"@en ; rdfs:subClassOf :Lake .\n')
    assert rows_of(owl)[0]["parents"] == "flood (event)"
    with pytest.raises(OntoenrichError, match=r"give one of flood \(event\), flood \(lake\)"):
        owl.review().accept(owl.run.concepts[1], parents=["flood"])
    assert (
        owl.review().accept(owl.run.concepts[1], parents=["flood (lake)"]).suggestion.parents[0].iri
        == EX + "Flood2"
    )


def test_nothing_is_exported_of_a_run_that_nobody_reviewed(owl):
    for to in ("robot", "kgcl", "rdf"):
        exported = ontoenrich.export(owl.run_path, to)
        assert (exported.suggestions, "flood" in exported.text, "--all" in exported.notes[0]) == (
            0,
            False,
            True,
        )


def test_the_decisions_file_keeps_no_rejected_sentence_and_no_file_name(owl):
    review = owl.accept_all()
    review.reject(owl.run.concepts[0], owl.run.definitions[0])
    text = path_beside(owl.path).read_text(encoding="utf-8")
    assert not [words for words in ("within hours", "Still water", "notes.txt") if words in text]
    assert dict(owl.review().decisions) == dict(review.decisions)


def test_provenance_can_be_turned_off(project):
    project.accept_all()
    assert "Added 9" in cli("apply", project.path, project.run_path, "--no-provenance").output
    assert not [words for words in ("ontoenrich", "editor-1", "10.1000") if words in project.text()]


@pytest.fixture
def old(tmp_path):
    """A project as the first release left it: some things applied, others decided, a table and a download."""
    return shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "old")


ACCEPTED = [
    "spate is a kind of flood",
    "water",
    "chlorination is a kind of water",
    "sand filtration is another name for filtration",
    "rain –triggers→ landslide",
    "rain –causes→ flash flood",
]


def test_decisions_of_format_1_open_whole(old):
    review = Review(old / "run.json")
    assert (
        sorted(review.status(id_) for id_ in review.decisions)
        == ["accepted"] * 6 + ["applied"] * 4 + ["rejected"] * 2
    )
    assert statements(review) == ACCEPTED
    result = cli("apply", old / "water.owl", old / "run.json")
    for words in ("spate is a kind of flood and of natural hazard", "Every rain causes some spate"):
        assert f"+ {words}" in result.output
    assert 'held back until the new concept "landslide" is accepted' in result.stderr
    assert statements(Review(old / "run.json")) == ["rain –triggers→ landslide"]
    spate = next(c for c in read_ontology(old / "water.owl").current if c.label("en") == "spate")
    assert {name.text for name in spate.names} >= {"crue éclair", "freshet"}


def test_lines_of_format_1_stay_whole_and_their_private_parts_go_no_further(old):
    path, sentence = path_beside(old / "water.owl"), "A canal is a watercourse that people have dug"
    before = dict(Review(old / "run.json").decisions)
    cli("apply", old / "water.owl", old / "run.json")
    after = Review(old / "run.json").decisions
    for id_, decision in before.items():
        assert (after[id_].sources, after[id_].definition_source) == (
            decision.sources,
            decision.definition_source,
        )
    assert sentence in path.read_text(encoding="utf-8")

    run = ontoenrich.place(old / "water.owl", terms=["tarn"], model="none")
    page = ontoenrich.report(run, old / "report.html").read_text(encoding="utf-8")
    shared = page + ontoenrich.export(run, "tsv").text + (old / "water.owl").read_text(encoding="utf-8")
    assert sentence not in shared and "drinking-water.txt" not in shared


def test_a_table_of_format_1_imports_whole(old):
    assert Review(old / "run.json").import_file(old / "table.tsv") == 0
    path_beside(old / "water.owl").unlink()
    review = Review(old / "run.json")
    assert review.import_file(old / "table.tsv") == 8
    assert statements(review) == [
        words.replace("flash flood", "spate") + " starts a new branch" * (words == "water")
        for words in ACCEPTED
    ]


def test_a_download_of_format_1_imports_whole(old):
    path_beside(old / "water.owl").unlink()
    review = Review(old / "run.json")
    assert review.import_file(old / "decisions.json") == 5
    assert {decision.curator for decision in review.decisions.values()} == {"editor-2"}
    assert statements(review) == [
        "spate is a kind of flood",
        "landslide is a kind of natural hazard",
        "rain –triggers→ landslide",
        "reservoir –creates→ dam",
    ]


def test_place_writes_its_table(owl):
    table = owl.folder / "terms.xlsx"
    terms = "--term", "Ponds", "--term", "mountain lake"
    cli("place", owl.path, *terms, "--model", "none", "-o", owl.run_path, "--table", table)
    places = {row["label"].lower(): row["place"] for row in read_table(table, ["place"])}
    assert places == {"ponds": "already there as pond", "mountain lake": "new under lake"}


def test_a_child_of_a_rejected_parent_is_not_taken(owl):
    rows = rows_of(owl)[:2]
    path = saved(
        owl, [rows[0] | {"decision": "reject"}, rows[1] | {"decision": "accept", "parents": "flash flood"}]
    )
    for count in (1, 0):
        imported = owl.review().import_file(path)
        assert (imported, imported.notes[0][:9], owl.review().pending()) == (count, "Not taken", [])


def test_a_table_does_not_give_away_the_folder_of_an_ontology_with_no_base(owl):
    owl.path.write_text(owl.text().replace(f"@prefix : <{EX}>", "@prefix : <#>"), encoding="utf-8")
    owl.iri = lambda label: f"{owl.path.as_uri()}#{label.title()}"
    owl.run.concepts = [owl.concept("tarn", "lake")]
    owl.run.save(owl.run_path)
    row = rows_of(owl)[0]
    assert owl.folder.name not in str(row)
    (review := owl.review()).import_file(saved(owl, [row | {"decision": "accept"}]))
    assert review.pending()[0].suggestion.parents[0].iri == owl.iri("lake")
