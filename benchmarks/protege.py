"""Time the plugin in real Protégé against the command line.

    python benchmarks/protege.py DATA/bench/tasks/astronomy DATA/bench/tasks/anatomy

It needs what tests/protege needs.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from itertools import count, cycle, islice
from pathlib import Path

from ontoenrich import Run

ROOT = Path(__file__).parent.parent
sys.path.append(str(ROOT / "tests"))
from desktop import PROGRAM, VIEWS, Protege, install  # noqa: E402

SUGGESTIONS = 10_000
SELECTIONS = 60
DECISIONS = 40
READING_SECONDS = 0.3


def command_line(folder, *arguments):
    environment = os.environ | {"ONTOENRICH_CACHE": str(folder / "cache")}
    start = time.perf_counter()
    subprocess.run([PROGRAM, *arguments], cwd=folder, env=environment, check=True, capture_output=True)
    return time.perf_counter() - start


def click_enrich(protege):
    """Seconds from the click to the filled table, and the longest that the window did not respond."""
    protege.ask("pause")
    protege.click("Enrich")
    start = time.perf_counter()
    protege.wait(lambda: not protege.ask("place", "Enrich"), "the start")
    protege.wait(lambda: protege.ask("place", "Enrich"), "the end", seconds=900)
    if problem := protege.ask("text", "Problem"):
        sys.exit(problem)
    protege.wait(lambda: protege.ask("text", "Evidence").startswith("Documents read"), "the rows")
    return time.perf_counter() - start, protege.ask("pause")


def padded(run):
    """The run, with numbered copies of its concepts until it has 10,000 suggestions."""
    copies = (replace(new, label=f"{new.label} {n}", id="") for n in count(1) for new in run.concepts)
    missing = SUGGESTIONS - sum(map(len, run.lists().values()))
    return replace(run, concepts=run.concepts + list(islice(copies, max(0, missing))))


def report(task, case, theirs, ours, pause):
    print(
        f"{task.name}, {case}: command line {theirs:.1f} s, Protégé {ours:.1f} s, ratio {ours / theirs:.2f}; "
        f"longest pause of the window {pause:.0f} ms",
        flush=True,
    )


def time_decisions(task, protege):
    """Acceptances and rejections in turn. One that rightly stops to ask is not counted."""
    times = {"Accept": [], "Reject": []}
    for row, action in zip(range(1, DECISIONS + 1), cycle(times)):
        protege.click_on("cell", "Suggestions", row, 0)
        time.sleep(READING_SECONDS)
        if (took := protege.ask("decide", "Suggestions", action)) is None:
            protege.click("Preview > Accept")
        else:
            times[action].append(took)
    for action, own in times.items():
        print(
            f"{task.name}, {action}, {len(own)} times among {protege.ask('count', 'Suggestions'):,} "
            f"suggestions: median {statistics.median(own):.0f} ms, slowest {max(own):.0f} ms"
        )


def measure(task, home):
    source, corpus = next(task.glob("ontology.*")), task / "corpus.jsonl"
    terminal = home / "terminal"
    terminal.mkdir()
    shutil.copyfile(source, terminal / source.name)
    ontology = shutil.copyfile(source, home / source.name)
    enrich = "enrich", source.name, corpus
    first = command_line(terminal, *enrich)
    padded(Run.load(terminal / "run.json")).save(home / "large.json")
    command_line(terminal, "apply", source.name, "run.json", "--top", "1")
    second = command_line(terminal, *enrich)

    install(PROGRAM, home)
    os.environ["ONTOENRICH_CACHE"] = str(home / "cache")
    with Protege(ontology, home) as protege:
        protege.open_tab(ontology)
        protege.type("Documents", str(corpus))
        report(task, "empty cache", first, *click_enrich(protege))
        protege.click_on("cell", "Suggestions", 0, 0)
        protege.press("e")
        protege.click("Preview > Accept")
        protege.wait(lambda: protege.rows("Suggestions")[0][0] == "Accepted", "the acceptance")
        report(task, "after one unsaved acceptance", second, *click_enrich(protege))
        time_decisions(task, protege)

        protege.choose_file("Open run…", home / "large.json")
        protege.wait(lambda: protege.ask("count", "Suggestions") >= SUGGESTIONS, "the large run")
        protege.click("New terms")  # Selecting a ghost changes none of the timed views.
        rows = protege.ask("expand", "Hierarchy")
        chosen = range(1, rows, max(1, rows // SELECTIONS))
        times = sorted(protege.ask("time", "Hierarchy", row, *VIEWS) for row in chosen)
        print(
            f"{task.name}, {len(times)} selections among {SUGGESTIONS:,} suggestions: median "
            f"{statistics.median(times):.0f} ms, slowest {times[-1]:.0f} ms"
        )


if __name__ == "__main__":
    for name in sys.argv[1:] or sys.exit(__doc__):
        with tempfile.TemporaryDirectory() as folder:
            os.environ["ONTOENRICH_STATE"] = folder
            measure(Path(name).resolve(), Path(folder))
