"""Score runs before and after a language model judges them, at an endpoint or through question files.

python benchmarks/judging.py DATA FOLDER [TASK...] [--only TRIAL...] [--llm MODEL --url URL]

With no endpoint, it writes TASK-TRIAL-questions.jsonl to FOLDER, and scores those with an -answers.jsonl.
Whoever answers must see neither the tasks nor another trial's questions, which give answers away.
"""

import argparse
import json
import math
from pathlib import Path
from statistics import mean

import ontoenrich
from ontoenrich.judging import MAX_TOKENS
from quality import show, trial_figures
from scoring import recovery, screening
from tasks import tasks_in
from young import WholeOntology

FIGURES = {
    "place": ["hit@1", "calibration_error"],
    "young": ["real@100", "grown@100", "false_parents", "repeated@100"],
    "screen": ["caught", "false_alarms"],
}


def scored(trial, task, run):
    fields = json.loads(run.to_json())
    if trial == "young":
        return WholeOntology(task).cut(0).score(fields)
    return (screening if trial == "screen" else recovery)(task.answers, fields)


def judged(path, options):
    answers = path.with_name(f"{path.stem}-answers.jsonl")
    if options.url:
        return ontoenrich.judge(path, llm=options.llm, url=options.url, max_tokens=options.max_tokens)
    if answers.exists():
        return ontoenrich.judge(path, answers=answers)
    questions = path.with_name(f"{path.stem}-questions.jsonl")
    ontoenrich.write_questions(path, questions, max_tokens=options.max_tokens)
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("folder", type=Path)
    parser.add_argument("tasks", nargs="*")
    parser.add_argument("--only", nargs="+", choices=FIGURES, default=list(FIGURES))
    parser.add_argument("--set-aside", action="store_true")
    parser.add_argument("--llm")
    parser.add_argument("--url")
    parser.add_argument("--max-tokens", type=int, default=MAX_TOKENS)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for trial in options.only:
        names, rows = FIGURES[trial], []
        show(trial, *names, "controls: unaided, model")
        for task in tasks_in(options.data, options.tasks, options.set_aside):
            path = options.folder / f"{task.name}-{trial}.json"
            if (path.exists() or trial_figures(trial, task, options.folder, None, 0)) and (
                run := judged(path, options)
            ):
                before, after = (scored(trial, task, one) for one in (ontoenrich.Run.load(path), run))
                rows.append([(before[name], after[name]) for name in names])
                controls = [run.statistics.get(f"controls_{who}", math.nan) for who in ("unaided", "llm")]
                show(task.name, *map(change, rows[-1]), "{:.2f}, {:.2f}".format(*controls))
        show(
            "mean",
            *(change(list(map(mean, zip(*column, strict=True)))) for column in zip(*rows, strict=True)),
        )


def change(pair):
    return "{:.3f} → {:.3f}".format(*pair)


if __name__ == "__main__":
    main()
