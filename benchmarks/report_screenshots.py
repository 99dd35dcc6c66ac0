"""Retake the report's pictures in docs/images. It needs Chromium."""

import shutil
import sys
import tempfile
from pathlib import Path

import ontoenrich

ROOT = Path(__file__).parent.parent
sys.path.append(str(ROOT / "tests"))
from browser import chromium  # noqa: E402
from reader import press, select, tab  # noqa: E402

with tempfile.TemporaryDirectory() as folder, chromium() as browser:
    work = shutil.copytree(ROOT / "examples", Path(folder, "examples"))
    path = ontoenrich.report(ontoenrich.enrich(work / "water.owl", work / "docs"), work / "report.html")
    page = browser.new_page(viewport={"width": 1360, "height": 900})
    page.goto(path.as_uri())
    press(page, *["a", "Enter"] * 3)
    page.screenshot(path=ROOT / "docs/images/report.png")
    tab(page, "Tree")
    select(page, "flood")
    page.screenshot(path=ROOT / "docs/images/report-graph.png")
