"""The whole method: fit the ontology's distances, then propose the candidates that fall near a concept."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ontoenrich.methods.profiles import explanation
from ontoenrich.methods.profiles.collocations import Indices, Text
from ontoenrich.methods.profiles.distances import concept_graph, distance_by_steps, steps_between
from ontoenrich.methods.profiles.divergence import Divergence
from ontoenrich.methods.profiles.placement import Placement, nearest
from ontoenrich.methods.profiles.refinement import NothingToFit, Settings, refine
from ontoenrich.model.progress import progress
from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import Nearby, NewConcept, Parent, Relation, Term
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.ontology.vocabulary import SKOS

MOST_CONCEPTS = 20_000
RELATED_LABEL = "is related to"
EXPLAINED, NEAREST_SHOWN = 10, 3
LEAST_PLACED = 0.25  # With no parent as likely, all that is known is what the term is related to.
SINGLE_PROPERTY = (
    "The placement rests on a single property, which often makes a poor or too general proposition."
)


def propose(
    ontology: Ontology,
    text: Text,
    terms: list[Term],
    termhood: NDArray[np.float32],
    settings: Settings,
    min_frequency: int,
    threshold: float | None,
) -> Run:
    """`terms` lists `ontology.current` and then the candidates, as the mentions of `text` number them.

    `termhood` is the confidence that each is a term at all.
    """
    frequent = np.flatnonzero(np.bincount(text.mentions.term, minlength=len(terms)) >= min_frequency)
    concepts, candidates = np.split(frequent, [np.searchsorted(frequent, len(ontology.current))])
    if not 3 <= len(concepts) <= MOST_CONCEPTS:
        raise NothingToFit(
            f"the documents mention {len(concepts):,} of its concepts {min_frequency} times or more, and the "
            f"fit needs from 3 to {MOST_CONCEPTS:,}; change --min-frequency"
        )
    progress("Measuring the ontology")
    lengths = steps_between(concept_graph(ontology, settings.distance), concepts)
    fits = refine(text, concepts, lengths, settings)
    divergence = fits[-1]

    def nearest_without(held: Indices, kept: Indices) -> Indices:
        fit = refine(text, concepts[kept], lengths[kept][:, kept], settings)[-1]
        return nearest(fit, concepts[kept], concepts[held])

    placement = Placement(ontology, text.corpus.language, settings.literal)
    with suppress(NothingToFit):
        placement.calibrate(concepts, nearest_without)
    if threshold is None:
        threshold = related_distance(divergence, concepts, lengths, settings)

    placer = Placer(
        text,
        terms,
        termhood,
        divergence,
        text.mentions.by_term(len(terms)),
        placement,
        threshold,
        settings.window,
    )
    candidates = candidates[divergence.attested[candidates]]
    propositions = []
    for done, near in enumerate(nearest(divergence, concepts, candidates)):
        progress("Placing candidates", done, len(candidates))
        if proposition := placer.place(int(candidates[done]), near):
            propositions.append(proposition)
    propositions.sort(key=lambda new: (-new.confidence, new.measures["divergence"], new.label))

    statistics: dict[str, int | float] = {
        "attested_concepts": len(concepts),
        "candidates": len(candidates),
        "threshold": round(threshold, 6),
        "properties": divergence.properties,
        "zero_weights": round(1 - len(divergence.weights) / divergence.properties, 4),
    }
    notes = [
        f"Step {step + 1}, within {settings.window * (step + 1)} words: {len(fit.weights):,} of "
        f"{fit.properties:,} properties got a weight, fitted to {len(concepts):,} concepts."
        for step, fit in enumerate(fits)
    ]
    notes.append(
        f"{len(propositions):,} of {len(candidates):,} candidates are under the threshold, {threshold:.3f}."
    )
    return Run(
        "profiles",
        language=text.corpus.language,
        statistics=statistics,
        held_out=placement.held_out,
        notes=notes,
        concepts=propositions,
        relations=sorted(
            (placer.related(new) for new in propositions if new.new_branch), key=lambda link: -link.confidence
        ),
    )


def related_distance(
    divergence: Divergence, concepts: Indices, lengths: NDArray[np.uint8], settings: Settings
) -> float:
    """The mean distance of related concepts. Where that is 0 by definition, their mean fitted divergence."""
    if settings.distance != "reachable":
        return float(distance_by_steps(settings.distance, settings.max_path)[1])
    total = count = 0.0
    for at, row in enumerate(lengths):
        if len(related := concepts[(row > 0) & (row <= settings.max_path)]):
            total += np.nansum(found := divergence.matrix(related, concepts[at : at + 1]))
            count += np.count_nonzero(~np.isnan(found))
    return float(total / max(count, 1))


@dataclass
class Placer:
    text: Text
    terms: list[Term]
    termhood: NDArray[np.float32]
    divergence: Divergence
    mentions_of: list[Indices]
    placement: Placement
    threshold: float
    narrowest: int

    def place(self, term: int, concepts: Indices) -> NewConcept | None:
        """The proposition, if one of its nearest concepts is under the threshold and shares a collocator."""
        corpus, closest = self.text.corpus, concepts[:EXPLAINED]
        values = self.divergence.between(closest, np.full(len(closest), term)).tolist()
        carriers = explanation.carriers(self.divergence, closest, term)
        ranks = [rank for rank, carried in enumerate(carriers) if carried]
        if not ranks or not values[ranks[0]] < self.threshold:
            return None
        votes = self.placement.parents(self.terms[term].label, concepts)
        if votes[0].share < LEAST_PLACED:
            votes = self.placement.parents(self.terms[term].label, concepts, far=True)
        parents = [
            Parent(self.terms[parent].iri or "", chance, self.terms[parent].label, self._why(parent, voters))
            for parent, chance, voters in votes
        ]
        nearby = [(self.terms[closest[rank]], 1 - min(max(values[rank], 0), 1)) for rank in ranks]
        value, carried, own = values[ranks[0]], carriers[ranks[0]], self.mentions_of[term]
        termhood = float(self.termhood[term])
        return NewConcept(
            label=self.terms[term].label,
            language=corpus.language,
            confidence=round(termhood * parents[0].confidence, 4),
            reason=f"used like {nearby[0][0].label}: {explanation.in_words(carried, corpus, self.narrowest)}",
            documents=len(np.unique(corpus.sentence_document[self.text.sentence[own]])),
            evidence=explanation.showing(self.text, own, carried),
            measures={
                "divergence": round(value, 4),
                "largest_share": round(carried[0].share, 4),
                "termhood": round(termhood, 4),
            },
            flags=[SINGLE_PROPERTY] if explanation.rests_on_one(carried) else [],
            parents=parents,
            new_branch=parents[0].confidence < LEAST_PLACED and not self.placement.literal,
            nearest=[
                Nearby(one.iri or "", one.label, round(near, 4)) for one, near in nearby[:NEAREST_SHOWN]
            ],
        )

    def related(self, new: NewConcept) -> Relation:
        return Relation(
            subject=Term(new.label),
            label=RELATED_LABEL,
            object=Term(new.nearest[0].label, new.nearest[0].iri),
            property=SKOS + "related",
            language=new.language,
            confidence=round(new.measures["termhood"] * self.placement.relatedness, 4),
            reason=new.reason,
            documents=new.documents,
            evidence=new.evidence,
            measures={"divergence": new.measures["divergence"]},
            flags=new.flags,
        )

    def _why(self, parent: int, voters: list[int]) -> str:
        below = [self.terms[voter].label for voter in voters if voter != parent][:NEAREST_SHOWN]
        like = ["it"] * (parent in voters) + [f"{', '.join(below)} under it"] * bool(below)
        return f"used like {', and like '.join(like)}" if like else "named in the term"
