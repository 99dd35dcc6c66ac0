import json
import re
import shutil
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ontoenrich
from curation import EX, HOSTILE, ID_RANGES, OBO, cli, decisions_for
from ontoenrich.api.applying import RefusalWarning
from ontoenrich.ontology.sources import read_ontology
from ontoenrich.review.diffing import unified_diff
from ontoenrich.review.store import path_beside


def labels(ontology):
    return {concept.label("en"): concept for concept in ontology.concepts.values()}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_every_kind_is_written_once_and_the_old_lines_stay(project):
    old = project.text()
    project.accept_all()
    result = cli("apply", project.path, project.run_path)
    assert (result.exit_code, "Added 9 suggestions" in result.output) == (0, True)
    new, ontology = project.text(), project.read()
    lines = iter(new.splitlines())
    assert all(line in lines for line in old.splitlines())
    assert project.folder.name not in new
    named = labels(ontology)
    assert named["flash flood"].parents == [project.iri("flood")]
    assert named["flash flood"].definition("en") == "A flood that rises within hours."
    assert "inundation" in [name.text for name in named["flood"].names]
    assert project.iri("hazard") in named["flood"].parents
    assert named["lake"].definition("en") == "Still water with land all round."
    links = {(link.subject, link.object) for link in ontology.links if not link.restriction}
    assert (project.iri("rain"), named["flash flood"].iri) in links
    assert {decision.status for decision in decisions_for(project.path)} == {"applied"}

    assert "Nothing to add" in cli("apply", project.path, project.run_path, "--top", 3).output
    path_beside(project.path).unlink()
    project.accept_all()
    assert "Already in the ontology: 9" in cli("apply", project.path, project.run_path).output
    assert project.text() == new


def test_hostile_text_stays_text(project):
    concept = project.concept(HOSTILE, "lake")
    synonym, relation = project.synonym(HOSTILE + "?", "pond"), project.relation("rain", HOSTILE, "pond")
    ontoenrich.apply(project.path, [concept, synonym, relation])
    ontology = project.read()
    names = {name.text for e in (ontology.concepts | ontology.properties).values() for name in e.names}
    assert {HOSTILE.replace("\n", " "), HOSTILE.replace("\n", " ") + "?"} <= names
    assert len(ontology.current) == 9


def test_top_takes_first_parents_and_honours_decisions(owl):
    owl.review().reject(owl.run.concepts[1])
    cli("apply", owl.path, owl.run_path, "--top", 2)
    named = labels(owl.read())
    assert named["flash flood"].parents == [EX + "Flood"]
    assert "tarn" not in named and "β-drizzle" not in named


def test_a_dry_run_shows_what_apply_then_writes(obo):
    obo.accept_all()
    cli("apply", obo.path, obo.run_path, "--dry-run", "--top", 3)
    before = contents(obo.folder)
    diff = cli("apply", obo.path, obo.run_path, "--dry-run").stdout.splitlines()[2:]
    assert contents(obo.folder) == before
    old = obo.text().splitlines()
    cli("apply", obo.path, obo.run_path)
    assert sorted(old + [line[1:] for line in diff if line[0] == "+"]) == sorted(obo.text().splitlines())


def test_a_dry_run_uses_up_no_identifier(obo):
    ontoenrich.apply(obo.path, obo.run.concepts[0], dry_run=True)
    assert ontoenrich.apply(obo.path, obo.run.concepts[1]) == [OBO + "EX_0000013"]


def test_another_branch_gets_other_identifiers_but_for_the_same_concept(obo):
    trunk = obo.text()

    def on_a_new_branch(concept):
        obo.path.write_text(trunk)
        path_beside(obo.path).unlink(missing_ok=True)
        return ontoenrich.apply(obo.path, concept)[0][-2:]

    assert [on_a_new_branch(obo.run.concepts[n]) for n in (0, 1, 0, 2)] == ["13", "14", "13", "15"]


def test_an_output_leaves_the_ontology_and_its_decisions_alone(obo, tmp_path_factory):
    obo.accept_all()
    before, elsewhere = contents(obo.folder), tmp_path_factory.mktemp("out")
    cli("apply", obo.path, obo.run_path, "-o", elsewhere / "one.obo")
    cli("apply", shutil.copy(obo.path, elsewhere / "copy.obo"), obo.run_path)
    assert contents(obo.folder) == before
    assert (elsewhere / "one.obo").read_bytes() == (elsewhere / "copy.obo").read_bytes() != before["ex.obo"]
    for name in ("run.json", "ex.obo.decisions.jsonl"):
        assert "is one of the inputs" in cli("apply", obo.path, obo.run_path, "-o", obo.folder / name).output
    assert contents(obo.folder) == before


def test_an_ontology_edited_since_is_checked_again(owl):
    owl.accept_all()
    owl.append(':Hazard rdfs:subClassOf :RiverFlood .\n:T a owl:Class ; rdfs:label "Tarns"@en .\n')
    result = cli("apply", owl.path, owl.run_path)
    assert result.exit_code == 1
    assert "flood is a kind of hazard: it would make a cycle" in result.stderr
    assert 'tarn is a kind of lake: the ontology has it as "Tarns"' in result.stderr
    assert [decision.suggestion.label for decision in owl.review().pending()] == ["tarn", "flood"]
    assert "flash flood" in labels(owl.read())


def test_an_unclear_id_range_is_refused(obo):
    (obo.folder / "ex-idranges.owl").write_text(ID_RANGES)
    before = contents(obo.folder)
    result = cli("apply", obo.path, obo.run_path, "--top", 1, "--curator", "visitor")
    assert (result.exit_code, contents(obo.folder)) == (1, before)
    assert "--id-range: editor-1, editor-2" in result.stderr


def test_a_reports_download(owl):
    flash, tarn, _ = owl.run.concepts
    decisions = [
        {"id": flash.id, "decision": "accept", "edit": {"parents": [EX + "Hazard"]}},
        {"id": tarn.id, "decision": "reject"},
    ]
    download = owl.folder / "decisions.json"
    download.write_text(json.dumps({"format": 1, "curator": "editor-2", "decisions": decisions}))
    cli("apply", owl.path, owl.run_path, "--decisions", download, "--dry-run")
    assert decisions_for(owl.path) == []
    for _ in range(2):
        cli("apply", owl.path, owl.run_path, "--decisions", download)
    assert labels(owl.read())["flash flood"].parents == [EX + "Hazard"]
    assert {(d.status, d.curator) for d in decisions_for(owl.path)} == {
        ("applied", "editor-2"),
        ("rejected", "editor-2"),
    }


def test_a_live_ontology_gets_what_its_file_would(project):
    onto = ontoenrich.load(project.path)
    before = contents(project.folder)
    added = ontoenrich.apply(onto, project.run.suggestions())
    assert contents(project.folder) == before
    assert ontoenrich.apply(onto, project.run.suggestions()) == []
    assert [entity.iri for entity in added] == ontoenrich.apply(project.path, project.run.suggestions())
    live, saved = read_ontology(onto), project.read()
    assert {iri: c.parents for iri, c in live.concepts.items()} == {
        iri: c.parents for iri, c in saved.concepts.items()
    }
    assert live.links == saved.links


@pytest.mark.tools
def test_the_reasoner_names_the_suggestion(owl):
    owl.append(
        ":Lake rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :feeds ; owl:allValuesFrom :Event ] .\n"
    )
    review = owl.review()
    review.accept(owl.run.concepts[0])
    review.accept(owl.relation("lake", "feeds", "pond"), restriction=True)
    with pytest.warns(
        RefusalWarning, match='lake –feeds→ pond: HermiT finds that it makes "lake" unsatisfiable'
    ):
        assert ontoenrich.apply(owl.path, review, reason=True) == [EX + "FlashFlood"]


# Ends the process just before its Nth step that opens a file to write, renames one or removes one.
INTERRUPTED = """import os, sys
from ontoenrich import Review, apply
ontology, run, steps = sys.argv[1], sys.argv[2], int(sys.argv[3])
review = Review(run)
apply(ontology, review, top=1, dry_run=True)

def count(event, arguments):
    global steps
    if event in ("os.rename", "os.remove") or event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR):
        if (steps := steps - 1) < 0:
            os._exit(9)

for steps in range(steps, 99):
    if not (child := os.fork()):
        sys.addaudithook(count)
        review.accept(review.run.concepts[0])
        apply(ontology, review)
        os._exit(0)
    print(os.waitpid(child, 0)[1], flush=True)
    if not sys.stdin.readline():
        break
"""


@pytest.mark.skipif(sys.platform == "win32", reason="forks")
def test_a_kill_at_any_step_leaves_the_old_file_or_the_new(obo):
    obo.review().reject(obo.run.concepts[1])
    start, kills = contents(obo.folder), 0
    new = obo.folder / "new"
    ontoenrich.apply(obo.path, obo.run.concepts[0], output=new, curator="editor-1")
    expected = new.read_bytes()
    command = [sys.executable, "-c", INTERRUPTED, obo.path, obo.run_path, "0"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as victim:
        while int(victim.stdout.readline()):
            kills += 1
            assert obo.path.read_bytes() in (start["ex.obo"], expected)
            assert obo.review().status(obo.run.concepts[1]) == "rejected"
            ontoenrich.apply(obo.path, obo.run.concepts[0], curator="editor-1")
            assert (obo.path.read_bytes(), obo.review().status(obo.run.concepts[0])) == (expected, "applied")
            for name, data in start.items():
                (obo.folder / name).write_bytes(data)
            print(file=victim.stdin, flush=True)
    assert kills >= 9


@pytest.mark.parametrize("room", [0, 300, 1000])
def test_a_full_disk_changes_nothing(owl, room):
    resource = pytest.importorskip("resource")
    review = owl.accept_all()
    before = contents(owl.folder)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        for step in (lambda: ontoenrich.apply(owl.path, review), lambda: review.reject(owl.run.concepts[0])):
            with pytest.raises(ontoenrich.OntoenrichError, match="cannot be written"):
                step()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert contents(owl.folder) == before
    assert review.status(owl.run.concepts[0]) == "accepted"


@given(st.lists(st.tuples(st.sampled_from(["", "</a>", "<a>", "x"]), st.booleans()), min_size=1, max_size=40))
def test_the_diff_of_an_insertion_deletes_nothing(lines):
    old, new = ["top"] + [line for line, is_old in lines if is_old], ["top"] + [line for line, _ in lines]
    patched = list(old)
    for hunk in unified_diff("\n".join(old) + "\n", "\n".join(new) + "\n", "file").split("@@ -")[1:]:
        header, *body = hunk.splitlines()
        _, count, start, _ = map(int, re.findall(r"\d+", header))
        assert patched[start - 1 : start - 1 + count] == [line[1:] for line in body if line[0] != "+"]
        patched[start - 1 : start - 1 + count] = [line[1:] for line in body]
    assert patched == new
