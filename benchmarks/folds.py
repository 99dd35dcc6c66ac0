"""Weights that were fitted without a task's own ontology, for figures that carry over to others."""

import json
import pickle
import shutil

import numpy as np

from ontoenrich.ranking import tables
from ontoenrich.ranking.logistic import BIAS, Examples, Logistic

# Tasks that share an ontology share a fold. Ontologies without a corpus come last.
GROUPS = [
    ["anatomy", "society", "encyclopedia-fr", "semeval-science", "om-2.0", "eagles"],
    ["economics", "economics-de", "genomics", "fabio", "thesaurus"],
    ["astronomy", "disease", "finance", "semeval-environment", "bco"],
    ["cyber", "energy", "computing", "psi-mi"],
]
FOLDS = len(GROUPS)
COMMAND = "python benchmarks/placement.py DATA WORK"


def fold_of(source):
    """Any fold will do for an ontology that none was fitted on."""
    return next((fold for fold, group in enumerate(GROUPS) if source in group), 0)


def use_weights(work, left_out):
    """From now on, read and write the weights without this fold; for None, those that ship."""
    tables.folder = tables.SHIPPED if left_out is None else work / f"without-fold-{left_out}"
    tables.folder.mkdir(parents=True, exist_ok=True)
    for table in tables.SHIPPED.iterdir():
        is_fitted_by_fold = "WORK" in json.loads(table.read_bytes())["made by"]
        if left_out is not None and not (is_fitted_by_fold and (tables.folder / table.name).exists()):
            shutil.copy(table, tables.folder)


def each_fold(work):
    """The fold to leave out, and last None, with the weights' folder set for each."""
    for left_out in [*range(FOLDS), None]:
        use_weights(work, left_out)
        yield left_out


def pooled(parts):
    features = {name: np.concatenate([part.features[name] for part in parts]) for name in parts[0].features}
    positive, weight = zip(*((part.positive, part.weight) for part in parts), strict=True)
    return Examples(features, np.concatenate(positive), np.concatenate(weight))


def regression(table, parts, left_out, strength):
    """`parts` pairs folds with examples."""
    examples = pooled([part for fold, part in parts if fold != left_out])
    blank = Logistic(table, dict.fromkeys([*examples.features, BIAS], 0.0))
    return blank.fitted(examples, strength, strength / 10)


def kept(path, make):
    """A result that is made once. Delete its file to have it made again."""
    if not path.exists():
        print("Making", path.name, flush=True)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pickle.dumps(make()))
    return pickle.loads(path.read_bytes())
