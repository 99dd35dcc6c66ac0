"""Score `enrich` and `place`, with default settings, on the tasks that build_tasks.py makes.

python benchmarks/quality.py DATA [TASK...] [--only TRIAL...] [--set-aside] [--model NAME] [--keep FOLDER]

The set-aside tasks are for a finished change: to choose between designs by them would spend them.
"""

import argparse
import json
import tempfile
from pathlib import Path
from statistics import mean

import ontoenrich
from folds import fold_of, use_weights
from scoring import recovery, screening, screening_list
from tasks import tasks_in
from young import WholeOntology

FIGURES = {
    "place": ["hit@1", "hit@5", "hit@1_surest", "calibration_error"],
    "enrich": ["found@200", "found@1000", "found+placed", "synonyms@300"],
    "young": ["real@100", "grown@100", "false_parents", "loose_parents", "repeated@100"],
    "screen": ["caught", "false_alarms"],
}


def trial_figures(trial, task, folder, model, seed):
    """Nothing, where the task lacks what the trial needs."""

    def kept(run):
        (folder / f"{task.name}-{trial}.json").write_bytes(text := run.to_json())
        return json.loads(text)

    if trial == "place":
        run = ontoenrich.place(task.ontology, task.corpus, terms=task.terms, model=model)
        return recovery(task.answers, kept(run))
    if trial == "screen" and task.answers["synonyms"]:
        run = ontoenrich.place(task.ontology, terms=screening_list(task.answers), model=model)
        return screening(task.answers, kept(run))
    if trial == "enrich" and task.corpus:
        return recovery(task.answers, kept(ontoenrich.enrich(task.ontology, task.corpus, model=model)))
    if trial == "young" and task.corpus:
        cut = WholeOntology(task).cut(seed)
        ontology = cut.write(folder / f"{task.name}-young.ttl")
        return cut.score(kept(ontoenrich.enrich(ontology, task.corpus, model=model)))
    return {}


def show(*cells):
    print(
        "|",
        " | ".join(f"{cell:.3f}" if not isinstance(cell, str) else cell for cell in cells),
        "|",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("tasks", nargs="*")
    parser.add_argument("--only", nargs="+", choices=FIGURES, default=list(FIGURES))
    parser.add_argument("--set-aside", action="store_true", help="score the set-aside tasks instead")
    parser.add_argument("--seed", type=int, default=0, help="of the young cuts")
    parser.add_argument("--model")
    parser.add_argument("--unseen", type=Path, metavar="WORK", help="use weights fitted without each task")
    parser.add_argument("--keep", type=Path, help="a folder for the run files")
    arguments = parser.parse_args()
    columns = [name for trial in arguments.only for name in FIGURES[trial]]
    show("Task", *columns)
    with_corpus = []
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for task in tasks_in(arguments.data, arguments.tasks, arguments.set_aside):
            if arguments.unseen:
                use_weights(arguments.unseen, fold_of(task.name))
            figures = {}
            for trial in arguments.only:
                figures |= trial_figures(trial, task, folder, arguments.model, arguments.seed)
            show(task.name, *(figures.get(name, "") for name in columns))
            with_corpus += [figures] if task.corpus else []
    scored = [[figures[name] for figures in with_corpus if name in figures] for name in columns]
    show("mean, tasks with a corpus", *(mean(values) if values else "" for values in scored))


if __name__ == "__main__":
    main()
