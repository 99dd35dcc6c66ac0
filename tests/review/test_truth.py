"""The ontology says what is there: after reverts, renumbering, renamed files and copied folders."""

import shutil
import warnings
from pathlib import Path

import pytest

import ontoenrich
from curation import ID_RANGES, OBO, Project, cli, decisions_for
from ontoenrich import OntoenrichError, Review
from ontoenrich.model.suggestions import Parent
from ontoenrich.ontology.idranges import read_id_ranges
from ontoenrich.review.store import path_beside

EXAMPLES = Path(__file__).parents[2] / "examples"
SEA_ICE = "\n[Term]\nid: EX:0000013\nname: sea ice\nis_a: EX:0000002\n"


def apply(project, *options):
    return cli("apply", project.path, project.run_path, *options)


def links(project):
    ontology = project.read()
    return [
        tuple(ontology.concepts[iri].label("en") for iri in (k.subject, k.object)) for k in ontology.links
    ]


def edit(project, old, new):
    assert old in project.text()
    project.path.write_text(project.text().replace(old, new), encoding="utf-8")


def test_a_reused_number_is_not_taken_for_the_concept_that_had_it(obo):
    trunk = obo.text()
    apply(obo, "--top", 1)
    obo.path.write_text(trunk + SEA_ICE)
    obo.review().accept(obo.run.relations[0])
    assert "held back" in apply(obo).stderr
    assert links(obo) == []
    apply(obo, "--top", 1)
    assert links(obo) == [("rain", "flash flood")]


def test_what_was_accepted_while_its_end_was_there_does_not_pass_to_another(obo):
    trunk = obo.text()
    apply(obo, "--top", 1)
    obo.review().accept(obo.run.relations[0])
    obo.path.write_text(trunk + SEA_ICE)
    apply(obo)
    assert links(obo) == []
    apply(obo, "--restore")
    assert links(obo) == [("rain", "flash flood")]


@pytest.mark.parametrize(
    ("old", "new", "end"),
    [("EX:0000013", "EX:0000500", "flash flood"), ("name: flash flood", "name: spate", "spate")],
)
def test_an_applied_concept_is_followed_when_it_is_renumbered_or_renamed(obo, old, new, end):
    apply(obo, "--top", 1)
    edit(obo, old, new)
    obo.review().accept(obo.run.relations[0])
    assert "no longer" not in apply(obo, "--top", 1).output
    assert (links(obo), len(obo.read().current)) == ([("rain", end)], 9)


def test_a_parent_is_followed_when_it_is_renamed_and_refused_when_it_is_another(obo):
    review, tarn = obo.review(), obo.run.concepts[1]
    review.accept(tarn)
    edit(obo, "name: lake", "name: loch")
    assert review.standing(tarn).result.statement() == "tarn is a kind of loch"
    edit(obo, "name: loch\nis_a: EX:0000006 ! water body", "name: drought\nis_a: EX:0000001")
    result = apply(obo)
    assert (result.exit_code, 'is now "drought"' in result.stderr, "tarn" in obo.text()) == (1, True, False)


def test_what_is_gone_is_named_and_returns_only_when_asked(project):
    trunk = project.text()
    project.accept_all()
    apply(project)
    enriched = project.text()
    assert project.review().missing() == []
    project.path.write_text(trunk, encoding="utf-8")
    printed = apply(project).output
    assert "- tarn is a kind of lake" in printed and "--restore" in printed
    assert (project.text(), len(project.review().missing())) == (trunk, 9)
    apply(project, "--restore")
    assert project.text() == enriched


def test_a_review_sees_the_file_change(owl):
    review, trunk, tarn = owl.review(), owl.text(), owl.run.concepts[1]
    review.accept(tarn)
    ontoenrich.apply(owl.path, review)
    assert review.status(tarn) == "applied"
    owl.path.write_text(trunk)
    assert review.status(tarn) == "missing"
    review.reject(tarn)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert ontoenrich.apply(owl.path, review, restore=True) == []


def test_a_new_run_names_what_is_gone_and_not_what_was_renamed(obo):
    flash, tarn, _ = obo.run.concepts
    obo.review().accept(flash)
    apply(obo)
    edit(obo, "name: flash flood", "name: spate")
    trunk = obo.text()
    obo.review().accept(tarn)
    apply(obo)
    obo.path.write_text(trunk, encoding="utf-8")
    notes = ontoenrich.place(obo.path, terms=["loch"], model="none").notes
    assert any("no longer in the ontology: tarn." in note for note in notes)


def test_decisions_follow_a_renamed_ontology(owl):
    owl.review().accept(owl.run.concepts[0])
    renamed = owl.path.rename(owl.folder / "hydro.ttl")
    owl.review().reject(owl.run.concepts[1])
    assert "taken over" in cli("apply", renamed, owl.run_path).output
    assert [path.name for path in owl.folder.glob("*.jsonl")] == ["hydro.ttl.decisions.jsonl"]
    review = Review(owl.run_path, renamed)
    assert [review.status(concept) for concept in owl.run.concepts] == ["applied", "rejected", "open"]


def test_a_new_run_on_a_renamed_ontology_leaves_out_what_was_decided(tmp_path):
    path = Path(shutil.copy(EXAMPLES / "water.owl", tmp_path))
    review = Review(ontoenrich.enrich(path, EXAMPLES / "docs", model="none"))
    first, second = review.run.concepts[:2]
    review.accept(first)
    review.reject(second)
    renamed = path.rename(tmp_path / "hydro.rdf")

    run = ontoenrich.enrich(renamed, EXAMPLES / "docs", model="none")
    assert {first.id, second.id}.isdisjoint(concept.id for concept in run.concepts)
    assert any("taken over" in note for note in run.notes)
    Review(run).reject(run.concepts[0])
    assert list(tmp_path.glob("*.jsonl")) == [path_beside(renamed)]
    assert len(decisions_for(renamed)) == 3


def test_the_decisions_on_a_deleted_ontology_are_not_taken_for_its_neighbor(owl):
    obo = Project(owl.folder, "obo")
    obo.review().accept(obo.run.concepts[0])
    obo.path.unlink()
    run = ontoenrich.place(owl.path, terms=["loch"], model="none")
    assert any("ex.obo.decisions.jsonl lies beside no ontology" in note for note in run.notes)
    assert not Review(run).decisions


@pytest.mark.parametrize("with_decisions", [True, False])
@pytest.mark.parametrize("place", ["hydro.ttl", "src/ontology/water.ttl"])
def test_an_earlier_run_finds_its_renamed_ontology(owl, place, with_decisions):
    flash, tarn, _ = owl.run.concepts
    owl.review().accept(flash)
    (moved := owl.folder / place).parent.mkdir(parents=True, exist_ok=True)
    (owl.folder / "other.ttl").write_text(owl.text().replace("/water", "/fire"), encoding="utf-8")
    owl.path.rename(moved)
    if with_decisions:
        path_beside(owl.path).rename(path_beside(moved))
    review = owl.review()
    assert (review.ontology_path, review.status(flash)) == (moved, "accepted")
    review.reject(flash)
    review.accept(tarn)
    assert path_beside(owl.path).exists() != with_decisions
    cli("apply", moved, owl.run_path)
    assert sorted(decision.status for decision in decisions_for(moved)) == ["applied", "rejected"]


def test_a_copy_whose_ontology_is_renamed_leaves_the_original_alone(tmp_path):
    (home := tmp_path / "a").mkdir()
    project = Project(home, "obo")
    copy = shutil.copytree(home, tmp_path / "b")
    renamed = (copy / "ex.obo").rename(copy / "ex-edit.obo")
    Review(copy / "run.json").accept(project.run.concepts[0])
    assert list(tmp_path.glob("*/*.jsonl")) == [path_beside(renamed)]


def test_an_ontology_that_may_be_either_of_two_files_is_named_as_not_found(owl):
    shutil.copy(owl.path.rename(owl.folder / "one.ttl"), owl.folder / "two.ttl")
    review = owl.review()
    assert review.ontology is None and "water.ttl is not found" in review.notes[0]


def test_a_merge_conflict_in_the_ontology_is_named(project):
    lines = project.text().splitlines(keepends=True)
    project.path.write_text("".join([*lines[:7], "<<<<<<< HEAD\n=======\n>>>>>>> other\n", *lines[7:]]))
    assert "line 8: a merge conflict" in apply(project).output


def test_decisions_that_lie_beside_nothing_are_named(owl):
    (owl.folder / "old.ttl.decisions.jsonl").write_text("")
    assert "old.ttl.decisions.jsonl lies beside no ontology" in apply(owl).output


@pytest.mark.parametrize("run_folder", [".", "runs", "../runs"])
def test_a_copied_project_decides_on_its_own_ontology(tmp_path, run_folder):
    (home := tmp_path / "a" / "src").mkdir(parents=True)
    project = Project(home, "owl")
    (home / run_folder).mkdir(exist_ok=True)
    project.run_path.rename(home / run_folder / "run.json")
    copy = shutil.copytree(tmp_path / "a", tmp_path / "b") / "src"
    assert Review(copy / run_folder / "run.json").store.path == path_beside(copy / "water.ttl")
    assert Review(home / run_folder / "run.json").store.path == path_beside(project.path)


def test_a_run_kept_beside_another_file_of_that_name_decides_on_the_one_it_names(owl, tmp_path_factory):
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    shutil.copy(owl.path, elsewhere)
    assert Review(owl.run_path.rename(elsewhere / "run.json")).ontology_path == owl.path


def test_each_concept_gets_a_number_of_the_curator_who_decided(obo):
    (obo.folder / "ex-idranges.owl").write_text(ID_RANGES)
    Review(obo.run, curator="editor-2").accept(obo.run.concepts[0])
    Review(obo.run, curator="visitor").accept(obo.run.concepts[1])
    assert ontoenrich.apply(obo.path, obo.run, curator="editor-1") == [OBO + "EX_0000200", OBO + "EX_0000100"]


def test_one_range_number_with_two_owners(obo):
    (obo.folder / "ex-idranges.owl").write_text(ID_RANGES.replace("idrange/2", "idrange/1"))
    for curator, number in (("editor-2", 200), ("editor-1", 100)):
        assert ontoenrich.apply(obo.path, obo.run, top=1, curator=curator, dry_run=True) == [
            f"{OBO}EX_{number:07}"
        ]
    with pytest.raises(OntoenrichError, match="range 1 has several owners"):
        ontoenrich.apply(obo.path, obo.run, top=1, id_range="1")


def test_owners_who_cannot_be_paired_with_their_numbers_mint_nothing(obo):
    merged = ID_RANGES.replace("Datatype: <http://example.org/idrange/2>\n", "")
    (obo.folder / "ex-idranges.owl").write_text(merged)
    with pytest.raises(OntoenrichError, match="a name of its own"):
        ontoenrich.apply(obo.path, obo.run, top=1)


def test_ranges_in_a_folder_above_count_if_they_have_the_ontologys_prefix(tmp_path):
    (tmp_path / "all-idranges.owl").write_text(ID_RANGES)
    edited = tmp_path / "edits" / "water.obo"
    assert read_id_ranges(edited, [OBO + "EX_0000001"]).prefix == OBO + "EX_"
    assert read_id_ranges(edited, [OBO + "OTHER_0000001"]) is None


def test_two_branches_gave_one_number_to_two_concepts(obo, tmp_path, monkeypatch):
    trunk, lines = obo.text(), ""
    for concept in obo.run.concepts[:2]:
        monkeypatch.setenv("ONTOENRICH_STATE", str(tmp_path / concept.id))
        assert ontoenrich.apply(obo.path, concept) == [OBO + "EX_0000013"]
        lines += path_beside(obo.path).read_text(encoding="utf-8")
        path_beside(obo.path).unlink()
        obo.path.write_text(trunk)
    path_beside(obo.path).write_text(lines, encoding="utf-8")
    assert ontoenrich.apply(obo.path, obo.run, restore=True) == [OBO + "EX_0000013", OBO + "EX_0000014"]


def test_the_number_of_a_deleted_parent_does_not_lead_to_the_next_concept(obo):
    child = obo.concept("floe")
    child.parents = [Parent(OBO + "EX_0000013", 0.9, "sea ice")]
    with pytest.warns(UserWarning, match='"sea ice" .* is not in the ontology'):
        assert ontoenrich.apply(obo.path, [obo.run.concepts[1], child]) == [OBO + "EX_0000013"]


def test_a_property_whose_number_was_reused_is_not_written(obo):
    obo.append("[Typedef]\nid: EX:0000020\nname: supplies\nis_metadata_tag: true\n")
    review, relation = obo.review(), obo.relation("rain", "fills", "lake", property=OBO + "EX_0000020")
    assert 'with the property "supplies"' in str(review.preview(relation))
    review.accept(relation)
    edit(obo, "supplies", "destroys")
    assert 'is now "destroys"' in apply(obo).stderr
    assert links(obo) == []


def test_a_file_that_is_half_saved_does_not_end_a_review(owl):
    review = owl.review()
    review.accept(owl.run.concepts[0])
    owl.append(":broken [")
    assert review.accept(owl.run.concepts[1]).status == "accepted"


def test_the_latest_number_may_have_passed_to_a_sibling(obo):
    obo.review().accept(obo.synonym("pool", "pond"))
    edit(obo, "name: pond", "name: sea")
    assert 'is now "sea"' in apply(obo).stderr
