"""Score `enrich` and `place`, with default settings, on the hide-and-recover tasks.

python benchmarks/quality.py DATA [TASK...] [--only enrich|place] [--model NAME] [--keep FOLDER]
"""

import argparse
from pathlib import Path
from statistics import mean

import ontoenrich
from tasks import tasks_in

FIGURES = [
    "hit@1",
    "hit@5",
    "hit@1_surest",
    "calibration_error",
    "found@200",
    "found@1000",
    "found+placed",
    "synonyms@300",
]


def runs(task, only, model):
    if only != "enrich":
        yield ontoenrich.place(task.ontology, task.corpus, terms=task.terms, model=model)
    if only != "place" and task.corpus:
        yield ontoenrich.enrich(task.ontology, task.corpus, model=model)


def show(name, figures):
    cells = [f"{figures[figure]:.3f}" if figure in figures else "" for figure in FIGURES]
    print("|", " | ".join([name, *cells]), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("tasks", nargs="*")
    parser.add_argument("--only", choices=["enrich", "place"])
    parser.add_argument("--model")
    parser.add_argument("--keep", type=Path, help="a folder for the run files")
    arguments = parser.parse_args()
    print("|", " | ".join(["Task", *FIGURES]), "|")
    with_corpus = []
    for task in tasks_in(arguments.data, arguments.tasks):
        figures = {}
        for run in runs(task, arguments.only, arguments.model):
            figures |= task.score(run)
            if arguments.keep:
                run.save(arguments.keep / f"{task.name}-{run.command}.json")
        show(task.name, figures)
        with_corpus += [figures] if task.corpus else []
    scored = {name: [figures[name] for figures in with_corpus if name in figures] for name in FIGURES}
    show("mean, tasks with a corpus", {name: mean(values) for name, values in scored.items() if values})


if __name__ == "__main__":
    main()
