"""Train the placer's networks and regressions. A task's hidden concepts are never examples.

python benchmarks/placement.py DATA WORK

WORK keeps the examples, and for each fold of the tasks the weights that were fitted without it.
"""

import argparse
import shutil
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from cases import all_cases
from folds import each_fold, fold_of, kept, pooled, use_weights
from names import name_key
from ontoenrich.ranking.features import Described, joined
from ontoenrich.ranking.logistic import BIAS, Examples, Logistic, log_odds
from ontoenrich.ranking.network import Model
from ontoenrich.suggest.placement import options, ranker, worth
from tasks import tasks_in

COMMAND = "python benchmarks/placement.py DATA WORK"
TERMS_OF_A_CUT, HELD_OUT, WITHOUT_A_MODEL = 90, 600, 60
WORTH_STRENGTH, BRANCH_STRENGTH = 20.0, 0.01
BASE_RATE, UNPENALISED = 0.2, 10  # A larger feature needs a smaller weight, which the prior then spares.
ACCEPTED_FROM = 150  # The real terms among the first of a run count as accepted.
# Hidden units, epochs, learning rate and weight decay.
SETTINGS = {
    ranker.TABLE: (64, 4, 0.004, 0.05),
    options.TABLE: (64, 12, 0.004, 0.6),
}


def real(case):
    return [term for term, iri in enumerate(case.concepts) if iri]


def subset(described, rows):
    return Described(described.candidates[rows], described.features[rows], described.names)


def parent_examples(case):
    """Missing terms under their nearest ancestors; in a mature ontology, its own concepts as well."""
    placer, present = case.placer(), set(case.ontology.concepts)
    number = placer.describer.taxonomy.number
    queries, parents = [], []
    for term in real(case):
        if own := [number[iri] for iri in case.true_parents(term, present) if iri in number]:
            queries.append(case.queries[term])
            parents.append(np.array(own))
    step = len(queries) // TERMS_OF_A_CUT + 1
    queries, parents = queries[::step], parents[::step]
    parts = [(placer, queries, parents)]
    if case.kind.startswith("mature"):
        held_out, their_parents, _ = placer.training_examples(case.defined)
        most = HELD_OUT if case.corpus else HELD_OUT // 3
        parts.append((placer, held_out[:most], their_parents[:most]))
    if case.kind in ("mixed", "middling"):
        parts.append((case.placer("none"), queries[:WITHOUT_A_MODEL], parents[:WITHOUT_A_MODEL]))
    found = []
    for placer, queries, parents in parts:
        if queries:
            described = placer.describer.describe(queries, "")
            true = ranker.true_slots(described, parents)
            found.append((described._replace(features=described.features.astype(np.float16)), true))
    return found


def place_examples(case, placer, shortlist):
    """As `enrich` meets the terms, and as `place` would meet the real ones alone."""
    terms = real(case)
    termhood = np.array([term.confidence for term in case.terms], np.float32)
    described = options.Options(placer.describer, case.queries, shortlist, termhood).described()
    accepted = case.concepts[: ACCEPTED_FROM if case.corpus else None]
    found = [
        (
            subset(described, terms),
            true_places(case, terms, described.candidates[terms], case.concepts, accepted),
        )
    ]
    if case.corpus and (terms := terms[::3]):
        queries, concepts = [case.queries[term] for term in terms], [case.concepts[term] for term in terms]
        alone = options.Options(
            placer.describer, queries, subset(shortlist, terms), np.ones(len(terms), np.float32)
        ).described()
        found.append((alone, true_places(case, terms, alone.candidates, concepts, concepts)))
    return described, found


def true_places(case, terms, candidates, new, accepted):
    """A branch is right if nothing that is there or accepted is above the term."""
    available = {*case.ontology.concepts, *accepted} - {None}
    iris = [*(concept.iri for concept in case.ontology.current), *new, None]
    true = np.zeros(candidates.shape, np.bool_)
    for row, term in enumerate(terms):
        parents = case.true_parents(term, available)
        true[row] = [iris[candidate] in parents for candidate in candidates[row]]
        true[row, -1] = available.isdisjoint(parents)
    return true


def worth_examples(case, described, hidden):
    """The concepts that a task hides are left out: they are neither known to be wanted, nor unwanted."""
    placed = options.weighed(described)
    rows = np.array([name_key(term.label) not in hidden for term in case.terms])
    features = {name: values[rows] for name, values in worth.worth_features(case.terms, placed).items()}
    return features, case.wanted[rows]


def train_worth(examples, work):
    """How many of a corpus's terms an ontology has differs widely, and is fitted apart as "base rate"."""
    parts = []
    for source, (features, wanted) in examples:
        rate = np.full(len(wanted), UNPENALISED * log_odds(wanted.mean() + 0.01))
        parts.append(
            (fold_of(source), Examples(features | {"base rate": rate}, wanted, np.ones(len(wanted))))
        )
    for left_out in each_fold(work):
        weights = dict(regression(worth.TABLE, parts, left_out, WORTH_STRENGTH).weights)
        weights[BIAS] += weights.pop("base rate") * UNPENALISED * float(log_odds(np.array(BASE_RATE)))
        Logistic(worth.TABLE, weights).save(COMMAND)


def regression(table, parts, left_out, strength):
    examples = pooled([part for fold, part in parts if fold != left_out])
    blank = Logistic(table, dict.fromkeys([*examples.features, BIAS], 0.0))
    return blank.fitted(examples, strength, strength / 10)


def trained(table, examples, work):
    """One network without each fold, and one on everything. `examples` lists those of each case's source."""
    parts = [(fold_of(source), part) for source, own in examples for part in own if len(part[1])]
    fold = np.concatenate([np.full(len(true), fold) for fold, (_, true) in parts])
    true = np.concatenate([true for _, (_, true) in parts])
    described = joined([described for _, (described, _) in parts])
    described = described._replace(features=described.features.astype(np.float32, copy=False))
    hidden, epochs, rate, decay = SETTINGS[table]
    model = Model.untrained(table, subset(described, slice(None, None, 7)), hidden)
    start, listwise, all_examples = model.network, table == ranker.TABLE, model.examples(described, true)
    for left_out in each_fold(work):
        rows = np.flatnonzero(fold != left_out)
        rows, tested = (np.delete(rows, np.s_[::16]), all_examples[rows[::16]]) if listwise else (rows, None)
        model.network = start.trained(all_examples, rows, epochs, rate, listwise, decay)
        if tested:
            scores = model.network.scores(tested.features)
            blank = Logistic(table, dict.fromkeys([*ranker.best_first(scores, tested.used)[1], BIAS], 0.0))
            model.calibration = ranker.calibrated(scores, tested, blank, 0.1)[0].weights
        model.save(COMMAND)


def train_places(examples, work):
    """The network learns from the terms that have an ancestor at hand, and a regression tells which have."""

    def with_ancestors(described, true):
        rows = ~true[:, -1]
        described = subset(described, rows)
        described.candidates[:, -1] = -1
        return described, true[rows]

    trained(
        options.TABLE, [(source, [with_ancestors(*part) for part in own]) for source, own in examples], work
    )
    parts = []
    for source, own in examples:
        use_weights(work, fold_of(source))
        for described, true in own[:1]:
            of_option = described.named()
            # Where most concepts are roots, as in some thesauri, being one does not mean that nothing fits.
            if len(true) and of_option["ontology's roots"].max() ** 2 < 0.5:
                features = options.branch_features(
                    of_option, Model.shipped(options.TABLE).probabilities(described)
                )
                weight = np.full(len(true), 1 / max(len(true), TERMS_OF_A_CUT))
                parts.append((fold_of(source), Examples(features, true[:, -1], weight)))
    for left_out in each_fold(work):
        regression(options.BRANCH_TABLE, parts, left_out, BRANCH_STRENGTH).save(COMMAND)


def unseen(case, work):
    """Its placer, and its terms' shortlists by a ranker that never saw its ontology."""
    use_weights(work, fold_of(case.source))
    placer = case.placer()
    path = work / "shortlists" / case.name
    return placer, kept(path, lambda: placer.shortlist(case.queries, placer.ranker(case.defined)))


def train(data, work):
    cases = list(all_cases(data, tasks_in(data), work))
    trained(ranker.TABLE, [(case.source, parent_examples(case)) for case in cases], work)
    shutil.rmtree(work / "shortlists", ignore_errors=True)
    places = [place_examples(case, *unseen(case, work)) for case in cases]
    train_places([(case.source, own) for case, (_, own) in zip(cases, places, strict=True)], work)
    hidden, examples = {task.name: hidden_names(task) for task in tasks_in(data)}, []
    for case, (described, _) in zip(cases, places, strict=True):
        if case.corpus and case.kind not in ("upper", "unrelated"):
            use_weights(work, fold_of(case.source))
            examples.append((case.source, worth_examples(case, described, hidden[case.source])))
    train_worth(examples, work)


def hidden_names(task):
    return {name_key(name) for one in task.answers["concepts"] for name in (one["label"], *one["synonyms"])}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("work", type=Path)
    with threadpool_limits(1):
        train(**vars(parser.parse_args()))
