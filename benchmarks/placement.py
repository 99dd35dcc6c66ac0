"""Train the placer's networks and regressions. A task's hidden concepts are never examples.

python benchmarks/placement.py DATA WORK

WORK keeps the examples, and for each fold of the tasks the weights that were fitted without it.
"""

import argparse
import shutil
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from cases import OTHER_DOCUMENTS, all_cases
from curating import train_membership, train_place_verdicts, train_worth
from folds import COMMAND, each_fold, fold_of, regression, use_weights
from offers import ALONE_EVERY, offer_for, subset
from ontoenrich.ranking.features import Described
from ontoenrich.ranking.logistic import BIAS, Examples, Logistic
from ontoenrich.ranking.network import Model
from ontoenrich.suggest.placement import chances, ranker
from tasks import tasks_in

TERMS_OF_A_CUT, HELD_OUT, WITHOUT_A_MODEL = 150, 600, 60
BRANCH_STRENGTH = 0.01
ACCEPTED_FROM = 150  # The real terms among the first of a run count as accepted.
# Hidden units, epochs, learning rate and weight decay.
SETTINGS = {
    ranker.TABLE: (64, 4, 0.004, 0.7),
    chances.TABLE: (32, 6, 0.004, 0.8),
}


def parent_examples(case):
    """Missing terms under their nearest ancestors; in a mature ontology, its own concepts as well."""
    if case.kind in ("narrow", *OTHER_DOCUMENTS):  # Most of their terms are out of scope.
        return []
    placer, present = case.placer(), set(case.ontology.concepts)
    number = placer.describer.taxonomy.number
    queries, parents = [], []
    for term in case.real:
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


def place_examples(case, offer):
    """As `enrich` meets the real terms, and as `place` would meet some of them alone."""
    accepted = case.concepts[: ACCEPTED_FROM if case.corpus else None]
    found = [true_places(case, case.real, subset(offer.options, case.real), case.concepts, accepted)]
    if offer.alone:
        terms = case.real[::ALONE_EVERY]
        concepts = [case.concepts[term] for term in terms]
        found.append(true_places(case, terms, offer.alone, concepts, concepts))
    return found


def true_places(case, terms, described, new, accepted):
    """A branch is right if nothing that is there or accepted is above the term.

    A new term that the whole ontology lacks is no option: nothing tells what is below it.
    """
    available = {*case.ontology.concepts, *accepted} - {None}
    iris = [*(concept.iri for concept in case.ontology.current), *new, None]
    candidates = np.where(np.array(list(map(bool, iris)))[described.candidates], described.candidates, -1)
    true = np.zeros(candidates.shape, np.bool_)
    for row, term in enumerate(terms):
        parents = case.true_parents(term, available)
        true[row] = [iris[candidate] in parents for candidate in candidates[row]]
        true[row, -1] = available.isdisjoint(parents)
    return described._replace(candidates=candidates), true


def trained(table, examples, work):
    """One network without each fold, and one on everything. `examples` lists those of each case's source."""
    parts = [(fold_of(source), part) for source, own in examples for part in own if len(part[1])]
    fold = np.concatenate([np.full(len(true), fold) for fold, (_, true) in parts])
    true = np.concatenate([true for _, (_, true) in parts])
    candidates, features, names = zip(*(described for _, (described, _) in parts), strict=True)
    described = Described(np.concatenate(candidates), np.concatenate(features, dtype=np.float32), names[0])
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


def train_places(offers, work):
    """The network learns from the terms that have an ancestor at hand, and a regression tells which have."""
    examples = [(case.source, place_examples(case, offer)) for case, offer in offers]

    def with_ancestors(described, true):
        return subset(described, ~true[:, -1]), true[~true[:, -1]]

    trained(
        chances.TABLE, [(source, [with_ancestors(*one) for one in own]) for source, own in examples], work
    )
    parts = []
    for (case, offer), (_, [(_, true), *_]) in zip(offers, examples, strict=True):
        use_weights(work, fold_of(case.source))
        of_option = (described := subset(offer.options, case.real)).named()
        # Where most concepts are roots, as in some thesauri, being one does not mean that nothing fits.
        if len(true) and of_option["ontology's roots"].max() ** 2 < 0.5:
            features = chances.branch_features(
                of_option, Model.shipped(chances.TABLE).probabilities(described)
            )
            weight = np.full(len(true), 1 / max(len(true), TERMS_OF_A_CUT))
            parts.append((fold_of(case.source), Examples(features, true[:, -1], weight)))
    for left_out in each_fold(work):
        regression(chances.BRANCH_TABLE, parts, left_out, BRANCH_STRENGTH).save(COMMAND)


def train(data, work, keep_ranker):
    cases = list(all_cases(data, tasks_in(data), work))
    if not keep_ranker:
        trained(ranker.TABLE, [(case.source, parent_examples(case)) for case in cases], work)
        shutil.rmtree(work / "offers", ignore_errors=True)
    offers = [(case, offer_for(case, work)) for case in cases]
    train_places([(case, offer) for case, offer in offers if case.real], work)
    found = [(case, offer) for case, offer in offers if case.corpus]
    for step in (train_place_verdicts, train_membership, train_worth):
        step(found, work)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("work", type=Path)
    parser.add_argument(
        "--keep-ranker", action="store_true", help="fit only the later steps, as after new verdicts"
    )
    with threadpool_limits(1):
        train(**vars(parser.parse_args()))
