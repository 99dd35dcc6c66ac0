"""Retake the plugin's pictures in docs/images. It needs what tests/protege needs, and ImageMagick."""

import shutil
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parent.parent
sys.path.append(str(ROOT / "tests"))
from desktop import PROGRAM, Protege, install  # noqa: E402

IMAGES = ROOT / "docs" / "images"


def shoot(protege, name):
    protege.xdotool("mousemove", 800, 85)  # Where it raises no tooltip.
    time.sleep(1)
    protege.screenshot(IMAGES / name)


def review(protege, ontology, concept):
    protege.open_tab(ontology)
    protege.type("Documents", "docs")
    protege.click("Enrich")
    protege.wait(lambda: protege.rows("Suggestions"))
    protege.type("Term", "mountain lake")
    protege.press("Return")
    protege.wait(lambda: protege.rows("Parents"))
    for term in "coastal flood", "oxbow lake":
        protege.select_row(term)
        protege.press("e")
        protege.click("Preview > Accept")
    protege.select_concept("coastal flood")
    protege.select_concept(concept)
    protege.click_on("cell", "Suggestions", 0, 0)


with tempfile.TemporaryDirectory() as folder:
    home = Path(folder)
    install(PROGRAM, home)
    work = shutil.copytree(ROOT / "examples", home / "examples")
    options = "-XX:TieredStopAtLevel=1", "-Duser.name=curator"
    with Protege(work / "water.owl", home, *options) as protege:
        review(protege, work / "water.owl", "flood")
        protege.select_row("flash flood")
        shoot(protege, "protege-owl.png")
        protege.press("e")
        protege.type("Translations", "fr: crue soudaine")
        shoot(protege, "protege-edit.png")
    with Protege(work / "water-skos.ttl", home, *options) as protege:
        review(protege, work / "water-skos.ttl", "wetland")
        protege.click_on("tab", "Neighbor set", "Graph")
        protege.click_on("cell", "LARs", 0, 0)
        shoot(protege, "protege-skos.png")
