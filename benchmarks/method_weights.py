"""Fit the confidences of SPONTEX's rules and ONTOCUBE's classes and links to the verdicts in labels/.

python benchmarks/method_weights.py DATA [spontex] [ontocube]

The verdicts are model-labelled. Those on the set-aside tasks are not used.
"""

import sys

import numpy as np

from ontoenrich.api import ontocube, spontex
from ontoenrich.api.methods import find_terms
from ontoenrich.corpus.sources import read_corpora
from ontoenrich.methods.ontocube import classes, links
from ontoenrich.methods.spontex import clause_rules
from ontoenrich.methods.spontex.rules import PairSet
from ontoenrich.model.suggestions import plain
from ontoenrich.ontology.sources import read_ontology
from ontoenrich.ranking.logistic import BIAS, Examples, Logistic
from tasks import tasks_in

STRENGTH = 1.0


def fit(table, kind, parts):
    """`parts` gives, for each task, the wording of its entries and their features."""
    features, verdicts = {}, []
    for task, wordings, columns in parts:
        known = task.verdicts(kind)
        rows = [row for row, wording in enumerate(wordings) if plain(wording) in known]
        verdicts += [known[plain(wordings[row])] for row in rows]
        for name, values in columns.items():
            features[name] = np.append(features.get(name, []), values[rows])
    examples = Examples(features, np.array(verdicts), np.ones(len(verdicts)))
    fitted = Logistic(table, dict.fromkeys([*features, BIAS], 0.0)).fitted(examples, STRENGTH)
    fitted.save("python benchmarks/method_weights.py DATA")
    print(f"{table}, on {len(verdicts)} verdicts: {fitted.weights}")


def labelled(data, kind):
    for task in tasks_in(data):
        if task.verdicts(kind):
            yield task, read_corpora(task.corpus).by_language[0]


def fit_spontex(data):
    parts = []
    for task, corpus in labelled(data, "spontex-rules"):
        items = spontex.items_of(find_terms(read_ontology(task.ontology), corpus))
        finder = clause_rules.RuleFinder(items, clause_rules.Thresholds.for_passages(items.units))
        rules = finder.rules(PairSet())
        parts.append((task, [finder.relation(rule).statement() for rule in rules], finder.features(rules)))
    fit(clause_rules.WEIGHTS, "spontex-rules", parts)


def fit_ontocube(data):
    """The classes first, as a link's features include the confidence in its ends."""
    corpora, parts = list(labelled(data, "ontocube-classes")), []
    for task, corpus in corpora:
        found = ontocube.find(corpus, None, {}, literal=False).classes
        parts.append((task, [one.term.label for one in found], classes.class_features(corpus, found)))
    fit(classes.WEIGHTS, "ontocube-classes", parts)
    parts = []
    for task, corpus in corpora:
        found = ontocube.find(corpus, None, {}, literal=False).links
        wordings = [f"{one.parent.term.label} –{corpus.grammar.has}→ {one.child.term.label}" for one in found]
        parts.append((task, wordings, links.link_features(corpus, found)))
    fit(links.WEIGHTS, "ontocube-links", parts)


if __name__ == "__main__":
    fits = {"spontex": fit_spontex, "ontocube": fit_ontocube}
    for name in sys.argv[2:] or fits:
        fits[name](sys.argv[1])
