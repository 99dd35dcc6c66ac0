"""Whole sittings in real Protégé with the real backend, worked by mouse and keyboard."""

import getpass
import os
import shutil
import signal
import subprocess
import threading
from pathlib import Path

import pytest
import rdflib
from rdflib.compare import isomorphic
from rdflib.namespace import RDFS, SKOS

from chat_server import chat_server, knowing
from desktop import PROGRAM, STATUS, TARGET, TERM, VIEWS, decisions, opened
from ontoenrich import Review

pytestmark = pytest.mark.tools
ROOT = Path(__file__).parents[2]


@pytest.fixture
def work(tmp_path, installed):
    """A home folder that has the plugin, with the examples in a folder whose name is awkward."""
    shutil.copytree(installed, tmp_path / ".Protege")
    return shutil.copytree(ROOT / "examples", tmp_path / "my work & more")


def cli(work, *arguments):
    subprocess.run([PROGRAM, *arguments], cwd=work, check=True)


def enrich(protege):
    protege.type("Documents", "docs")
    protege.click("Enrich")
    protege.wait(lambda: protege.rows("Suggestions") and protege.ask("place", "Enrich"), "suggestions")


def offered(review, label):
    return next(concept for concept in review.run.concepts if concept.label.lower() == label)


def backends(protege):
    found = subprocess.run(["pgrep", "-P", str(protege.process.pid)], capture_output=True, text=True)
    return [int(pid) for pid in found.stdout.split()]


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", str(pid)], capture_output=True, text=True).stdout
    return state and not state.startswith("Z")


def about(path, name):
    """The parsed file's statements about the concept with this label, which must be there."""
    graph = rdflib.Graph().parse(path)
    labelled = [s for s, p, o in graph if p in (RDFS.label, SKOS.prefLabel) and str(o).lower() == name]
    assert len(labelled) == 1
    return graph.cbd(labelled[0])


@pytest.mark.parametrize(("name", "link"), [("water.owl", RDFS.subClassOf), ("water-skos.ttl", SKOS.broader)])
def test_enrich_accept_undo_accept_save(work, name, link):
    ontology = work / name
    twin = shutil.copytree(work, work.with_name("twin")) / name
    with opened(ontology) as protege:
        enrich(protege)
        protege.select_concept("flood")
        protege.wait(lambda: all(map(protege.rows, VIEWS)), "all three views to fill")

        protege.select_row("flash flood", "Candidate placements", 1)
        protege.wait(lambda: "flash flood" in protege.ask("text", "Evidence").lower(), "evidence")
        protege.click("Candidate placements > Accept")
        protege.expect("flash flood", "Accepted")
        protege.press("ctrl+z")
        protege.expect("flash flood", "Open")

        protege.select_row("flash flood")
        protege.press("a")
        protege.expect("flash flood", "Accepted")
        protege.select_concept("flash flood")
        assert decisions(ontology) == {}
        protege.press("ctrl+s")
        protege.expect("flash flood", "Applied")
        assert decisions(ontology) == {"flash flood": "applied"}
        assert protege.errors() == []
        protege.choose_file("Save run…", work / "run.json")
        protege.wait((work / "run.json").exists)

    # The command line, given the same suggestion, writes the same statements.
    review = Review(work / "run.json", twin, curator=getpass.getuser())
    review.accept(offered(review, "flash flood"))
    cli(twin.parent, "apply", name, work / "run.json")
    saved, applied = about(ontology, "flash flood"), about(twin, "flash flood")
    assert [parent.rsplit("#")[-1].rsplit("/")[-1] for parent in saved.objects(None, link)] == ["Flood"]
    saved.remove((None, None, rdflib.OWL.NamedIndividual))  # Protégé's Save declares every SKOS concept so.
    assert isomorphic(saved, applied), set(saved) ^ set(applied)


def test_a_review_that_began_on_the_command_line(work):
    ontology = work / "water.owl"
    cli(work, "enrich", "water.owl", "docs")
    review = Review(work / "run.json")
    review.accept(offered(review, "weir"), label="low weir", parents=["hydraulic structure"])
    with opened(ontology) as protege:
        protege.expect("low weir", "Pending")
        protege.choose_file("Open run…", work / "run.json")
        protege.wait(lambda: protege.position("hail") is not None, "the run")

        # Several at once are one undo step, and undoing leaves each as it was before.
        protege.select_row("low weir")
        protege.select_row("flash flood", hold="ctrl")
        protege.click("Suggestions > Accept")
        protege.click("Preview > Accept")
        protege.expect("low weir", "Accepted")
        protege.press("ctrl+z")
        protege.expect("low weir", "Pending")
        protege.expect("flash flood", "Open")
        protege.press("ctrl+shift+z")

        protege.select_row("hail")
        protege.press("r")
        protege.expect("hail", "Rejected")

        protege.select_row("coastal flood")
        protege.click_on("words", "Evidence", "[coasts.txt]")
        whole = (work / "docs/coasts.txt").read_text().strip()
        protege.wait(lambda: whole in (protege.ask("text", "Document") or ""), "the document")
        protege.click("Close")

        # A backend that hangs can be cancelled, and one that crashes says so.
        protege.type("Documents", "docs")
        (hung,) = backends(protege)
        os.kill(hung, signal.SIGSTOP)
        protege.click("Enrich")
        protege.select_row("drizzle")
        protege.press("e")
        protege.click("Cancel")
        protege.wait(
            lambda: protege.ask("place", "Enrich") and hung not in backends(protege), "the cancelling"
        )
        assert protege.ask("text", "Problem") is None
        protege.click("Preview > Accept")  # What was asked for during the run goes on.
        protege.expect("drizzle", "Accepted")
        protege.press("ctrl+z")
        protege.expect("drizzle", "Open")
        protege.select_row("flash flood")
        protege.wait(lambda: protege.ask("text", "Evidence").startswith("flash flood"), "a new backend")
        (doomed,) = backends(protege)
        os.kill(doomed, signal.SIGSTOP)
        protege.click("Enrich")
        protege.wait(lambda: protege.ask("place", "Cancel"))
        os.kill(doomed, signal.SIGKILL)
        assert "stopped unexpectedly" in protege.wait(lambda: protege.ask("text", "Problem"))

        # Nothing was lost: a new backend plans this acceptance on top of the unsaved ones.
        protege.select_row("coastal flood")
        protege.click("Suggestions > Edit…")
        protege.type("Name", "<html>sea flood")
        protege.type("Translations", "fr: submersion marine")
        protege.wait(lambda: '"submersion marine"@fr' in protege.ask("text", "Preview"), "the preview")
        protege.click("Preview > Accept")
        protege.expect("<html>sea flood", "Accepted")

        # Place reads the unsaved ontology.
        protege.type("Term", "urban flash flood")
        protege.press("Return")
        protege.select_row("flash flood", "Parents", 1)
        protege.press("a")
        protege.wait(
            lambda: ["Accepted", "flash flood"] in [row[:2] for row in protege.rows("Parents")],
            "the placement",
        )

        protege.type("Filter", "weir low")
        assert {row[TERM] for row in protege.rows("Suggestions")} == {"low weir"}
        assert decisions(ontology) == {"low weir": "accepted", "hail": "rejected"}
        protege.press("ctrl+s")
        protege.expect("low weir", "Applied")
        assert protege.errors() == []

        (backend,) = backends(protege)
        protege.process.kill()
        protege.wait(lambda: not is_running(backend), "the backend to end with Protégé")

    labels = "low weir", "flash flood", "<html>sea flood", "urban flash flood"
    assert decisions(ontology) == dict.fromkeys(labels, "applied") | {"hail": "rejected"}
    parents = [next(about(ontology, label).objects(None, RDFS.subClassOf)).split("#")[1] for label in labels]
    assert parents == ["HydraulicStructure", "Flood", "Flood", "FlashFlood"]


def test_runs_and_rejections_outlast_another_method_save_as_and_a_restart(work):
    copy = work / "copy.owl"
    with opened(work / "water.owl") as protege:
        enrich(protege)
        protege.select_row("hail")
        protege.press("r")
        protege.expect("hail", "Rejected")
        rows = protege.rows("Suggestions")
        protege.choose("Method", "ONTOCUBE")
        protege.click("Enrich")
        protege.wait(lambda: protege.rows("Suggestions") != rows, "the other method's run")
        protege.choose("Method", "Default")
        protege.wait(lambda: protege.rows("Suggestions") == rows, "the first run again")

        protege.save_as(copy)
        protege.wait(lambda: decisions(copy) == {"hail": "rejected"}, "the rejection to follow")
        protege.select_row("flash flood")
        protege.wait(lambda: "is a flood" in protege.ask("text", "Evidence"), "its definition")
        protege.press("a")
        protege.expect("flash flood", "Accepted")
        protege.press("ctrl+s")
        protege.expect("flash flood", "Applied")
        protege.quit()
    shutil.copyfile(work / "water.owl", copy)  # As `git checkout` would.

    with opened(copy) as protege:
        protege.expect("hail", "Rejected")
        protege.expect("flash flood", "Missing")
        place = protege.position("hail")
        protege.click("Enrich")
        protege.wait(lambda: protege.position("hail") > place, "a run that leaves it out")
        protege.select_row("hail")
        protege.press("o")
        protege.wait(lambda: "hail" not in decisions(copy), "it to be reopened")
        judge(protege, work.parent)
        assert protege.errors() == []


def judge(protege, home):
    key, model = "sk-only-in-memory", knowing({"drizzle": "flood"})

    answering = threading.Event()

    def respond(body):
        is_known = any(headers.get("authorization") == f"Bearer {key}" for headers, _ in server.requests)
        return answering.wait() and model(body) if is_known else (401, {"error": {"message": "Who?"}}, {})

    with chat_server(respond) as server:
        protege.click("Judge…")
        protege.type("Model", "mock")
        protege.type("URL of its OpenAI-compatible API", server.url)
        protege.click("Continue")
        notice = protege.wait(lambda: protege.ask("text", "Notice"), "the notice")
        assert (server.url in notice, "tokens" in notice, server.requests) == (True, True, [])
        protege.click("Send")
        protege.wait(lambda: notice != (protege.ask("text", "Notice") or notice), "the question for a key")
        protege.type("Key", key)
        protege.click("Send")
        protege.wait(lambda: key in server.requests[-1][0].get("authorization", ""), "the key to be sent")
        protege.click("Cancel")
        protege.wait(lambda: protege.ask("place", "Judge…"), "the cancelling")
        answering.set()
        protege.click("Judge…")
        protege.click("Send")
        protege.wait(lambda: "mock" in protege.ask("text", "Evidence"), "the judged run")
    protege.quit()
    files = [path for path in home.rglob("*") if path.is_file()]
    assert [path for path in files if key.encode() in path.read_bytes()] == []


def test_ontocube_starts_an_empty_ontology_that_the_default_method_grows(work):
    with opened(None, work.parent) as protege:
        protege.type("Documents", str(work / "docs"))
        protege.click("Enrich")
        assert "ONTOCUBE" in protege.wait(lambda: protege.ask("text", "Problem"), "the advice")
        protege.choose("Method", "ONTOCUBE")
        protege.click("Enrich")
        rejected = protege.wait(lambda: protege.rows("Suggestions"), "a start")[1][TERM].lower()
        protege.select_row(rejected)
        protege.press("r")
        protege.expect(rejected, "Rejected")
        protege.click_on(*protege.node("owl:Thing"), button=3)
        protege.click("Accept the branch…")
        protege.click("Preview > Accept")
        protege.wait(lambda: protege.rows("Suggestions")[0][STATUS] == "Accepted", "the first classes")
        classes = {row[TERM] for row in protege.rows("Suggestions") if row[STATUS] == "Accepted"}

        protege.choose("Method", "Default")
        protege.click("Enrich")
        protege.wait(lambda: protege.rows("Suggestions")[0][STATUS] == "Open", "the default method's run")
        assert any(row[TARGET] in classes for row in protege.rows("Suggestions")[:20])
        protege.save_as(work / "first.owl")
        expected = dict.fromkeys(map(str.lower, classes), "applied") | {rejected: "rejected"}
        protege.wait(lambda: decisions(work / "first.owl") == expected, "the decisions beside the file")
        assert protege.errors() == []
