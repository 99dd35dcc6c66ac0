"""The report with 10,000 suggestions: its size, and how long the page takes to answer.

python benchmarks/report.py RUN
"""

import sys
import tempfile
import time
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

import ontoenrich

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from browser import chromium

TIMED = "() => { const t = performance.now(); %s; document.body.offsetHeight; return performance.now() - t }"
ACTIONS = {
    "next row": "document.body.dispatchEvent(new KeyboardEvent('keydown', {key: 'j', bubbles: true}))",
    "accept": "document.body.dispatchEvent(new KeyboardEvent('keydown', {key: 'a', bubbles: true}))",
    "search": "search.value += 'e'; search.dispatchEvent(new Event('input', {bubbles: true}))",
}

run = ontoenrich.Run.load(sys.argv[1])
copies = enumerate(islice(cycle(run.concepts), 10_000))
run.concepts = [replace(new, label=f"{new.label} {number}", id="") for number, new in copies]
with tempfile.TemporaryDirectory() as folder, chromium() as browser:
    start = time.perf_counter()
    path = ontoenrich.report(run, Path(folder, "report.html"))
    print(f"written in {time.perf_counter() - start:.1f} s, {path.stat().st_size / 1e6:.0f} MB")
    page = browser.new_page()
    page.goto(path.as_uri())
    print(f"open in {page.evaluate('performance.now()'):.0f} ms")
    for name, action in ACTIONS.items():
        times = [page.evaluate(TIMED % action) for _ in range(5)]
        print(f"{name}: first {times[0]:.0f} ms, then {sorted(times[1:])[2]:.0f} ms")
