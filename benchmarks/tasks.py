"""The quality tasks in a data folder, as build_tasks.py writes them."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ontoenrich.model.suggestions import plain
from scoring import recovery

SET_ASIDE = "set-aside"


@dataclass
class Task:
    folder: Path

    @property
    def name(self):
        return self.folder.name

    @property
    def ontology(self):
        return next(path for path in self.folder.glob("ontology.*") if path.suffix != ".jsonl")

    @property
    def corpus(self):
        path = self.folder / "corpus.jsonl"
        return path if path.exists() else None

    @property
    def terms(self):
        return self.folder / "terms.tsv"

    @cached_property
    def answers(self):
        return json.loads((self.folder / "answers.json").read_bytes())

    @property
    def language(self):
        return self.answers["language"]

    def texts(self):
        with self.corpus.open(encoding="utf-8") as lines:
            yield from (json.loads(line)["text"] for line in lines)

    def verdicts(self, kind):
        return verdicts_on(self.name, kind)

    def score(self, run):
        return recovery(self.answers, json.loads(run.to_json()))


def verdicts_on(name, kind):
    """Model-labelled: whether a curator would take each entry of a list, by its plain wording."""
    path = Path(__file__).with_name("labels") / f"{name}-{kind}.tsv"
    lines = path.read_text(encoding="utf-8").splitlines()[1:] if path.exists() else []
    return {plain(entry): verdict == "take" for entry, verdict in (line.split("\t") for line in lines)}


def tasks_in(data, names=(), set_aside=False):
    """The tasks below a folder that may be tuned on, or only those that are set aside."""
    found = (path for depth in range(4) for path in Path(data).glob("*/" * depth + "answers.json"))
    folders = {path.parent.name: path.parent for path in found if (SET_ASIDE in path.parts) == set_aside}
    if missing := set(names) - folders.keys():
        raise SystemExit(f"{data} has no task {', '.join(sorted(missing))} of this kind")
    return [Task(folders[name]) for name in sorted(names or folders)]
