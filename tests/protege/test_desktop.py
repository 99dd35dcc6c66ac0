"""Real Protégé and the real backend, worked by mouse and keyboard.

ONTOENRICH_TEST_VENV names an environment that holds the release wheel. Without it, the tests use this
interpreter, which builds the plugin.
"""

import getpass
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import rdflib
from rdflib.compare import isomorphic
from rdflib.namespace import RDFS, SKOS

from desktop import STATUS, TERM, TOOLS, VIEWS, Protege, install
from ontoenrich import Review

MISSING = [tool for tool in TOOLS if not shutil.which(tool)]
pytestmark = [pytest.mark.tools, pytest.mark.skipif(bool(MISSING), reason=f"needs {', '.join(MISSING)}")]
ROOT = Path(__file__).parents[2]
VENV = os.environ.get("ONTOENRICH_TEST_VENV")
PROGRAM = Path(VENV or sys.prefix) / "bin" / "ontoenrich"


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    install(PROGRAM, home)
    return home / ".Protege"


@pytest.fixture
def work(tmp_path, installed):
    """A home folder that has the plugin, with the examples in a folder whose name is awkward."""
    shutil.copytree(installed, tmp_path / ".Protege")
    return shutil.copytree(ROOT / "examples", tmp_path / "my work & more")


def opened(ontology):
    protege = Protege(ontology, ontology.parents[1], "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
    try:
        protege.open_tab(ontology)
    except BaseException:
        protege.close()
        raise
    return protege


def cli(work, *arguments):
    subprocess.run([PROGRAM, *arguments], cwd=work, check=True)


def enrich(protege):
    protege.type("Documents", "docs")
    protege.click("Enrich")
    protege.wait(lambda: protege.rows("Suggestions") and protege.ask("place", "Enrich"), "suggestions")


def expect(protege, term, status):
    def shown():
        at = protege.position(term)
        return at is not None and protege.rows("Suggestions")[at][STATUS] == status

    protege.wait(shown, f"{term} to be {status}")


def offered(review, label):
    return next(concept for concept in review.run.concepts if concept.label.lower() == label)


def decisions(ontology):
    path = Path(f"{ontology}.decisions.jsonl")
    lines = map(json.loads, path.read_text().splitlines()[1:] if path.exists() else [])
    return {line["suggestion"]["label"].lower(): line["status"] for line in lines}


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


def errors(protege):
    return [line for line in protege.log.read_text().splitlines() if " ERROR " in line or "Traceback" in line]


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
        expect(protege, "flash flood", "Accepted")
        protege.press("ctrl+z")
        expect(protege, "flash flood", "Open")

        protege.select_row("flash flood")
        protege.press("a")
        expect(protege, "flash flood", "Accepted")
        protege.select_concept("flash flood")
        assert decisions(ontology) == {}
        protege.press("ctrl+s")
        expect(protege, "flash flood", "Applied")
        assert decisions(ontology) == {"flash flood": "applied"}
        assert errors(protege) == []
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
    review.accept(offered(review, "weir"), label="low weir")
    with opened(ontology) as protege:
        expect(protege, "low weir", "Pending")
        protege.choose_file("Open run…", work / "run.json")
        protege.wait(lambda: protege.position("hail"), "the run")

        # Several at once are one undo step, and undoing leaves each as it was before.
        protege.select_row("low weir")
        protege.select_row("flash flood", hold="ctrl")
        protege.click("Suggestions > Accept")
        expect(protege, "low weir", "Accepted")
        protege.press("ctrl+z")
        expect(protege, "low weir", "Pending")
        expect(protege, "flash flood", "Open")
        protege.press("ctrl+shift+z")

        protege.select_row("hail")
        protege.press("r")
        expect(protege, "hail", "Rejected")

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
        protege.click("Cancel")
        protege.wait(
            lambda: protege.ask("place", "Enrich") and hung not in backends(protege), "the cancelling"
        )
        assert protege.ask("text", "Problem") is None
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
        protege.type("Label", "<html>sea flood")
        protege.type("Translations", "fr: submersion marine")
        protege.wait(lambda: '"submersion marine"@fr' in protege.ask("text", "Preview"), "the preview")
        protege.click("Preview > Accept")
        expect(protege, "<html>sea flood", "Accepted")

        # Place reads the unsaved ontology.
        protege.type("Term", "urban flash flood")
        protege.press("Return")
        protege.select_row("flash flood", "Parents", 1)
        protege.press("a")
        protege.wait(lambda: protege.rows("Parents")[0][STATUS] == "Accepted", "the placement")

        protege.type("Filter", "weir low")
        assert [row[TERM] for row in protege.rows("Suggestions")] == ["low weir"]
        assert decisions(ontology) == {"low weir": "accepted", "hail": "rejected"}
        protege.press("ctrl+s")
        expect(protege, "low weir", "Applied")
        assert errors(protege) == []

        (backend,) = backends(protege)
        protege.process.kill()
        protege.wait(lambda: not is_running(backend), "the backend to end with Protégé")

    labels = "low weir", "flash flood", "<html>sea flood", "urban flash flood"
    assert decisions(ontology) == dict.fromkeys(labels, "applied") | {"hail": "rejected"}
    parents = [next(about(ontology, label).objects(None, RDFS.subClassOf)).split("#")[1] for label in labels]
    assert parents == ["HydraulicStructure", "Flood", "Flood", "FlashFlood"]
