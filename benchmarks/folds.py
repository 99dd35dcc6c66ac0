"""Weights that were fitted without a task's own ontology, for figures that carry over to others."""

import shutil

from ontoenrich.ranking import tables

# Tasks that share an ontology share a fold. Ontologies without a corpus come last.
GROUPS = [
    ["anatomy", "society", "encyclopedia-fr", "semeval-science", "om-2.0", "eagles"],
    ["economics", "economics-de", "genomics", "fabio", "thesaurus"],
    ["astronomy", "disease", "finance", "semeval-environment", "bco"],
    ["cyber", "energy", "computing", "psi-mi"],
]
FOLDS = len(GROUPS)


def fold_of(source):
    """Any fold will do for an ontology that none was fitted on."""
    return next((fold for fold, group in enumerate(GROUPS) if source in group), 0)


def use_weights(work, left_out):
    """From now on, read and write the weights without this fold; for None, those that ship."""
    tables.folder = tables.SHIPPED if left_out is None else work / f"without-fold-{left_out}"
    tables.folder.mkdir(parents=True, exist_ok=True)
    for table in tables.SHIPPED.iterdir():
        if not (tables.folder / table.name).exists():
            shutil.copy(table, tables.folder)
