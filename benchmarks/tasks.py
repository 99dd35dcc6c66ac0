"""The quality tasks in a data folder, and their scorer."""

import importlib.util
import json
from dataclasses import dataclass
from pathlib import Path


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

    def score(self, run):
        spec = importlib.util.spec_from_file_location("score", self.folder.parents[1] / "score.py")
        scorer = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(scorer)
        return scorer.score(
            json.loads((self.folder / "answers.json").read_bytes()), json.loads(run.to_json())
        )


def tasks_in(data, names=()):
    folders = sorted((Path(data) / "bench" / "tasks").iterdir())
    return [Task(folder) for folder in folders if not names or folder.name in names]
