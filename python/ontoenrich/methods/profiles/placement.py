"""A term's parents, from its nearest concepts' place in the tree, and how often such a parent is right."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ontoenrich.corpus.matching import term_key
from ontoenrich.languages import get_language
from ontoenrich.methods.heads import broader_names
from ontoenrich.methods.profiles.collocations import Indices
from ontoenrich.methods.profiles.divergence import Divergence
from ontoenrich.model.run import HeldOut
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.ranking.logistic import BIAS, Examples, Logistic, probability

NEAREST, PARENTS = 30, 10
TERMS_AT_ONCE = 1000
# What a near concept's vote is worth for itself, for its parents and for theirs.
AS_INNER, AS_LEAF, AS_CHILD, AS_GRANDCHILD = 0.5, 0.15, 1.0, 0.3
AS_NARROWED = 2.0  # At any rank, where the nearest concept's vote counts half.
HOLD_OUT_EVERY = 5
ENOUGH_HELD_OUT = 20
# Before any concept is held out: a parent is as likely as its share of the votes, and so is a relation.
PRIOR = Logistic("profiles", {"vote_odds": 1.0, BIAS: 0.0})
PRIOR_STRENGTH, PRIOR_RELATEDNESS, PRIOR_TRIALS = 3.0, 0.2, 10


class Vote(NamedTuple):
    parent: int
    share: float
    voters: list[int]


def nearest(divergence: Divergence, concepts: Indices, terms: Indices) -> Indices:
    """A row of concepts for each term, the least divergent first."""
    blocks = np.split(terms, range(TERMS_AT_ONCE, len(terms), TERMS_AT_ONCE))
    orders = (np.argsort(divergence.matrix(concepts, block).T, kind="stable") for block in blocks)
    return np.concatenate([concepts[order[:, :NEAREST]] for order in orders])


class Placement:
    """Concepts are numbered as in `ontology.current`. Taken `literal`ly, each votes for itself alone.

    `relatedness` is the chance that a term's nearest concept is its parent, its child or its sibling.
    """

    def __init__(self, ontology: Ontology, language: str, literal: bool = False) -> None:
        self._language, self._labels = language, [concept.label(language) for concept in ontology.current]
        number = {concept.iri: at for at, concept in enumerate(ontology.current)}
        self._parents = [[number[up] for up in one.parents if up in number] for one in ontology.current]
        self._children = [len(ontology.children[concept.iri]) for concept in ontology.current]
        self._chance = PRIOR
        self.literal, self.relatedness = literal, PRIOR_RELATEDNESS
        self.held_out: HeldOut | None = None

    def parents(self, label: str, near: Indices, far: bool = False) -> list[Vote]:
        """The likeliest, each with its chance in place of its share.

        With `far`, a concept whose name the label narrows need not be near, nor even have a profile.
        """
        votes = self._votes(label, near, far=far)
        chances = probability(self._chance.log_odds(_features(votes))).round(4).tolist()
        return [vote._replace(share=chance) for vote, chance in zip(votes, chances, strict=True)]

    def calibrate(self, concepts: Indices, nearest_without: Callable[[Indices, Indices], Indices]) -> None:
        """Hold out every fifth concept, and learn what a share of the votes is worth.

        `nearest_without` takes the positions in `concepts` that are held and kept, and gives their `nearest`.
        """
        held = np.flatnonzero([bool(self._parents[concept]) for concept in concepts])[::HOLD_OUT_EVERY]
        if not len(held):
            return
        placed = nearest_without(held, np.setdiff1d(np.arange(len(concepts)), held))
        votes, hits, related = [], [], 0
        for concept, near in zip(concepts[held].tolist(), placed, strict=True):
            own, true = self._votes(self._labels[concept], near, concept), self._parents[concept]
            votes += own
            hits.append([vote.parent in true for vote in own])
            related += not {concept, *true}.isdisjoint([near[0], *self._parents[near[0]]])
        examples = Examples(_features(votes), np.concatenate(hits).astype(bool), np.ones(len(votes)))
        fitted = PRIOR.fitted(examples, PRIOR_STRENGTH, PRIOR_STRENGTH)
        self._chance = fitted if fitted.weights["vote_odds"] > 0 else PRIOR
        self.relatedness = (related + PRIOR_TRIALS * PRIOR_RELATEDNESS) / (len(held) + PRIOR_TRIALS)
        if len(held) >= ENOUGH_HELD_OUT:
            first, top_five = (round(sum(any(row[:most]) for row in hits) / len(held), 4) for most in (1, 5))
            self.held_out = HeldOut(len(held), first, top_five)

    def _votes(self, label: str, near: Indices, absent: int = -1, far: bool = False) -> list[Vote]:
        """A held-out concept is `absent`: it gets no vote, passes none on, and is no one's child."""
        totals, voters = defaultdict[int, float](float), defaultdict[int, list[int]](list)
        narrowed = (
            None if self.literal else self._narrowed(label, self._everywhere if far else self._named(near))
        )
        for rank, concept in enumerate(near.tolist()):
            children = self._children[concept] - (absent >= 0 and concept in self._parents[absent])
            ballot = [(concept, AS_INNER if children or self.literal else AS_LEAF)]
            for parent in [] if self.literal else self._parents[concept]:
                if parent != absent:
                    ballot.append((parent, AS_CHILD))
                    ballot += [(above, AS_GRANDCHILD) for above in self._parents[parent] if above != absent]
            for parent, worth in ballot:
                totals[parent] += worth / (rank + 2)
                voters[parent] += [concept] * (concept not in voters[parent])
        if narrowed is not None:
            totals[narrowed] += AS_NARROWED
        everything = sum(totals.values())
        best = sorted(totals, key=lambda parent: -totals[parent])[:PARENTS]
        return [Vote(parent, totals[parent] / everything, voters[parent]) for parent in best]

    def _named(self, concepts: Indices) -> dict[str, int]:
        return {term_key(self._labels[one], self._language): one for one in concepts[::-1].tolist()}

    @cached_property
    def _everywhere(self) -> dict[str, int]:
        return self._named(np.arange(len(self._labels)))

    def _narrowed(self, label: str, named: dict[str, int]) -> int | None:
        """The concept whose name the label narrows, as "flash flood" does "flood"."""
        broader = broader_names(get_language(self._language).grammar, term_key(label, self._language))
        return next((named[key] for key in broader if key in named), None)


def _features(votes: list[Vote]) -> dict[str, np.ndarray]:
    shares = np.array([vote.share for vote in votes]).clip(max=0.99)
    return {"vote_odds": np.log(shares / (1 - shares))}
