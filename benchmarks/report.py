"""The size of a run's report, and the processor time in which the page answers.

python benchmarks/report.py RUN [CONCEPTS]    With CONCEPTS, the run's are repeated up to that number.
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

KEY = "document.body.dispatchEvent(new KeyboardEvent('keydown', {key: '%s', bubbles: true}))"
TYPE = "{ const field = %s; field.value += 'e'; field.dispatchEvent(new Event('input', {bubbles: true})) }"
ACTIONS = {
    "next row": KEY % "j",
    "reject": KEY % "r",
    "rename": TYPE % "document.querySelector('.field input')",
    "find a parent": TYPE % "document.querySelector('.picker input')",
    "show the tree": "tabButtons.get('tree').click()",
    "accept in the tree": f"{KEY % 'a'}; accepting.open && byId('confirm').click()",
    "preview the first branch": f"{KEY % 'Home'}; {KEY % 'b'}; document.body.offsetHeight; accepting.close()",
    "search": TYPE % "search",
}

run = ontoenrich.Run.load(sys.argv[1])
if sys.argv[2:]:
    copies = enumerate(islice(cycle(run.concepts), int(sys.argv[2]) - len(run.concepts)))
    run.concepts += [replace(new, label=f"{new.label} {number}", id="") for number, new in list(copies)]
with tempfile.TemporaryDirectory() as folder, chromium() as browser:
    start = time.process_time()
    path = ontoenrich.report(run, Path(folder, "report.html"))
    print(f"written in {time.process_time() - start:.1f} s, {path.stat().st_size / 1e6:.0f} MB")
    page = browser.new_page()
    page.goto(path.as_uri())
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable")

    def spent():
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return next(1000 * metric["value"] for metric in metrics if metric["name"] == "ThreadTime")

    def timed(action):
        before = spent()
        page.evaluate(f"() => {{ {action}; return new Promise(requestAnimationFrame) }}")
        return spent() - before

    before = spent()
    page.reload()
    print(f"opened in {spent() - before:.0f} ms")
    for name, action in ACTIONS.items():
        times = [timed(action) for _ in range(5)]
        print(f"{name}: first {times[0]:.0f} ms, then {sorted(times[1:])[2]:.0f} ms")
