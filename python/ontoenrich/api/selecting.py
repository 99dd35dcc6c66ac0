"""Which suggestions `apply` and `export` take."""

from collections.abc import Sequence
from dataclasses import replace

from ontoenrich.api.reviewing import Review
from ontoenrich.model.decisions import Decision
from ontoenrich.model.suggestions import NewConcept, Suggestion
from ontoenrich.review.deciding import Curator

NAMED = 10


def selection(review: Review, top: int, restore: bool = False) -> list[Decision]:
    """The first concepts of the run, what is accepted and, to `restore` it, what is missing."""
    first = [concept for concept in review.run.concepts if not concept.same_as][:top]
    decided = [review.renewed(d) for d in review.pending() + (review.missing() if restore else [])]
    return list({d.suggestion.id: d for d in taken(review, first, Curator()) + decided}.values())


def passed_over(review: Review, top: int) -> list[str]:
    """A note on the open terms that `top` skips, if there are any."""
    skipped, left = [], top
    for concept in review.run.concepts:
        left -= not concept.same_as
        if left > 0 and concept.same_as and concept.id not in review.decisions:
            skipped.append(concept.label)
    names = ", ".join(skipped[:NAMED]) + f" and {len(skipped) - NAMED:,} more" * (len(skipped) > NAMED)
    return [f"Passed over, as the ontology has or probably has them: {names}."] if skipped else []


def taken(review: Review, suggestions: Sequence[Suggestion], who: Curator) -> list[Decision]:
    """Each that is neither rejected nor there: as it was accepted, or else in the place that it states.

    That place may be a new term only if the term is taken too.
    """
    ids = {suggestion.id for suggestion in suggestions}
    decisions = []
    for suggestion in suggestions:
        earlier = review.decisions.get(suggestion.id)
        if earlier is None and isinstance(suggestion, NewConcept) and suggestion.existing:
            continue
        if earlier is None:
            decision = review.acceptance_by(who, suggestion, {})
            decisions.append(_within(review, decision, suggestion, ids))
        elif earlier.status != "rejected":
            decisions.append(review.renewed(earlier))
    return decisions


def _within(review: Review, decision: Decision, offered: Suggestion, ids: set[str]) -> Decision:
    result = decision.suggestion
    if not isinstance(result, NewConcept) or not isinstance(offered, NewConcept) or not offered.under:
        return decision
    if decision.needs and all(
        id_ in ids or review.status(id_) == "accepted" for id_ in decision.needs.values()
    ):
        return decision
    if all(parent.iri for parent in result.parents):
        return decision
    parents = [replace(parent, reason="") for parent in offered.parents[:1]]
    return replace(decision, suggestion=result.placed(parents), needs={})
