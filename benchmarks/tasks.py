"""The quality tasks in a data folder, and their scorer."""

import importlib.util
import json
from dataclasses import dataclass
from pathlib import Path

from ontoenrich.model.suggestions import plain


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

    def verdicts(self, kind):
        """Model-labelled: whether a curator would take each entry of a list, by its plain wording."""
        path = Path(__file__).with_name("labels") / f"{self.name}-{kind}.tsv"
        lines = path.read_text(encoding="utf-8").splitlines()[1:] if path.exists() else []
        return {plain(entry): verdict == "take" for entry, verdict in (line.split("\t") for line in lines)}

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
