"""Time every feature through the CLI, the API and the bridge, with peak memory.

python benchmarks/speed.py DATA [enrich] [pdfs] [scale] [dense] [concepts] [features] [warm] [interrupt]
    [--baseline-python PYTHON] [--pdfs FOLDER] [--millions 10 100] [--only FEATURE ...]

`enrich` runs DATA/bench/baseline.py, which needs an environment of its own. Linux only.
"""

import argparse
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import feature_times
import large_inputs
from measuring import CLI, measured, row, seconds
from tasks import tasks_in

EXAMPLES = Path(__file__).parents[1] / "examples"


def with_corpus(data):
    return [task for task in tasks_in(data) if task.corpus]


def empty_cache():
    shutil.rmtree(os.environ["ONTOENRICH_CACHE"], ignore_errors=True)


def enrich(arguments):
    """The first run lacks the last document. Each later one is timed as a share of it."""
    row(
        "Task",
        "First run, s",
        "MB",
        "Times the baseline",
        "One more document",
        "Nothing changed",
        "Ten applied",
    )
    times = []
    for task in with_corpus(arguments.data):
        ontology = shutil.copyfile(task.ontology, f"{task.name}{task.ontology.suffix}")
        *most, last = task.corpus.read_bytes().splitlines(keepends=True)
        Path("corpus.jsonl").write_bytes(b"".join(most))
        command = [*CLI, "enrich", ontology, "corpus.jsonl"]
        empty_cache()
        first, megabytes, _ = measured(*command)
        baseline = measured(
            arguments.baseline_python, arguments.data / "bench/baseline.py", task.folder, "base"
        )[0]
        Path("corpus.jsonl").write_bytes(b"".join([*most, last]))
        later = [measured(*command)[0] for _ in range(2)]
        measured(*CLI, "apply", ontology, "run.json", "--top", "10")
        later.append(measured(*command)[0])
        times.append([first, baseline, *later])
        row(task.name, first, round(megabytes), first / baseline, *(one / first for one in later))
    first, baseline, *later = map(sum, zip(*times, strict=True))
    row("All", first, "", first / baseline, *(one / first for one in later))


def pdfs(arguments):
    """Reading alone, and all of `enrich`, each from an empty cache and held to one core, then to two."""
    if not arguments.pdfs:
        return
    reading = "import sys, ontoenrich.corpus.sources as s; s.read_documents(sys.argv[1], None, ())"
    commands = {
        "reading": [sys.executable, "-c", reading, arguments.pdfs],
        "enrich": [*CLI, "enrich", EXAMPLES / "water.owl", arguments.pdfs],
    }
    row("Work", "One core, s", "Two cores, s", "Times faster", "Same run file")
    for name, command in commands.items():
        times, runs = [], set()
        for cores in ("0", "0,1"):
            empty_cache()
            times.append(measured("taskset", "-c", cores, *command)[0])
            runs.add(Path("run.json").read_bytes())
        row(name, *times, times[0] / times[1], len(runs) == 1 if name == "enrich" else "")


def features(arguments):
    large = with_corpus(arguments.data)[1]
    example = EXAMPLES / "water.owl", EXAMPLES / "docs", EXAMPLES / "terms.tsv"
    feature_times.table(
        {"example": example, large.name: (large.ontology, large.corpus, large.terms)}, arguments.only
    )


def warm(arguments):
    feature_times.one_more_term(with_corpus(arguments.data)[:3])


def scale(arguments):
    timing = arguments.data / "bench" / "timing"
    growing(timing / "ontology.ttl", timing / "corpus.jsonl.gz", arguments.millions)


def dense(arguments):
    """A textbook names concepts, and says things of them, far more often than abstracts do."""
    task = with_corpus(arguments.data)[1]
    growing(task.ontology, task.corpus, arguments.millions[-1:])


def growing(ontology, corpus, sizes):
    row("Million words", "enrich, s", "MB", "Concepts offered", "Times the first", "One more document")
    times = []
    for millions in sizes:
        grown = large_inputs.grown_corpus(corpus, Path("grown.jsonl"), millions * 1_000_000)
        elapsed, *others = first_run(ontology, grown)
        times.append(elapsed)
        with grown.open("a", encoding="utf-8") as file:
            print(json.dumps({"text": (EXAMPLES / "docs/wetlands.txt").read_text("utf-8")}), file=file)
        again = measured(*CLI, "enrich", ontology, grown)[0]
        row(millions, elapsed, *others, elapsed / times[0], again / elapsed)


def concepts(arguments):
    timing = arguments.data / "bench" / "timing"
    large = large_inputs.large_ontology(timing / "ontology.ttl", Path("large.ttl"), 100_000)
    row("Concepts", "enrich, s", "MB", "Concepts offered")
    row(100_000, *first_run(large, timing / "corpus.jsonl.gz"))


def first_run(*inputs):
    empty_cache()
    elapsed, megabytes, _ = measured(*CLI, "enrich", *inputs)
    return elapsed, round(megabytes), len(json.loads(Path("run.json").read_bytes())["concepts"])


def interrupt(arguments):
    task = with_corpus(arguments.data)[0]
    row("Command", "Ctrl-C after, s", "Stopped in, s")
    for command, delay in [("enrich", 1.0), ("enrich", 5.0), ("spontex", 2.0), ("profiles", 2.0)]:
        empty_cache()
        process = subprocess.Popen([*CLI, command, task.ontology, task.corpus], stdout=subprocess.DEVNULL)
        time.sleep(delay)
        process.send_signal(signal.SIGINT)
        row(command, delay, seconds(process.wait))


def main():
    parts = {
        part.__name__: part for part in (enrich, pdfs, scale, dense, concepts, features, warm, interrupt)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=lambda text: Path(text).resolve())
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    parser.add_argument("--baseline-python", default=sys.executable)
    parser.add_argument("--pdfs", type=lambda text: Path(text).resolve(), help="a folder of them")
    parser.add_argument("--millions", type=int, nargs="+", default=[10, 100], help="of words, for scale")
    parser.add_argument("--only", nargs="+", default=[], help="of the features")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ |= {"ONTOENRICH_CACHE": f"{folder}/cache", "ONTOENRICH_STATE": f"{folder}/state"}
        measured(*CLI, "enrich", EXAMPLES / "water.owl", EXAMPLES / "docs")  # Downloads and compiles, once.
        for name in arguments.parts or parts:
            print(f"\n{name}")
            parts[name](arguments)


if __name__ == "__main__":
    main()
