"""What is known of a case's terms and their options, by a ranker that never saw its ontology."""

from typing import NamedTuple

import numpy as np

from folds import fold_of, kept, use_weights
from ontoenrich.ranking.features import Described, Features
from ontoenrich.suggest.placement.options import Options
from ontoenrich.suggest.placement.worth import worth_features

ALONE_EVERY = 3


class Offer(NamedTuple):
    """`labels` are those of the concepts and then of the terms, as `options` numbers them.

    `alone` are the options of some real terms, as `place` would meet them.
    """

    options: Described
    alone: Described | None
    of_terms: Features
    labels: list[str]


def subset(described, rows):
    return Described(described.candidates[rows], described.features[rows], described.names)


def offer_for(case, work):
    def make():
        use_weights(work, fold_of(case.source))
        placer, alone = case.placer(), None
        shortlist, describer = placer.shortlist(case.queries, placer.ranker(case.defined)), placer.describer
        termhood = np.array([term.confidence * (not term.same_as) for term in case.terms], np.float32)
        options = Options(describer, case.queries, shortlist, termhood).described()
        if case.corpus and (terms := case.real[::ALONE_EVERY]):
            queries, certain = [case.queries[term] for term in terms], np.ones(len(terms), np.float32)
            alone = Options(describer, queries, subset(shortlist, terms), certain).described()
        of_terms = worth_features(case.terms, options, describer) if case.corpus else {}
        labels = [*describer.labels, *(term.label for term in case.terms), ""]
        return Offer(options, alone, of_terms, labels)

    return kept(work / "offers" / case.name, make)
