"""Finding the suggestion that makes a class unsatisfiable."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cache

from ontoenrich.model.changes import Change
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.ontology.vocabulary import OWL_THING
from ontoenrich.review.planning import Plan, Refusal

CLASSES_NAMED = 3


def culprit(
    plan: Plan, ontology: Ontology, unsatisfiable: Callable[[Sequence[Change]], list[str]]
) -> Refusal | None:
    """The first suggestion that cannot join those before it, by bisection: the reasoner is slow."""
    added = plan.added

    @cache
    def broken_by_first(count: int) -> list[str]:
        ids = {decision.suggestion.id for decision in added[:count]}
        return unsatisfiable([change for change in plan.changes if change.suggestion in ids])

    if not added or not broken_by_first(len(added)):
        return None
    at = bisect_left(range(len(added)), True, key=lambda last: bool(broken_by_first(last + 1)))
    broken, suggestion = broken_by_first(at + 1), added[at].suggestion
    if broken == [OWL_THING]:
        return Refusal(
            suggestion.id, suggestion.statement(), "HermiT finds that it makes the ontology inconsistent"
        )
    labels = {decision.iri: decision.suggestion.label for decision in added}
    labels |= {
        iri: ontology.concepts[iri].label(suggestion.language) for iri in broken if iri in ontology.concepts
    }
    names = ", ".join(f'"{labels.get(iri, iri)}"' for iri in broken[:CLASSES_NAMED])
    more = f" and {len(broken) - CLASSES_NAMED} more" if len(broken) > CLASSES_NAMED else ""
    return Refusal(
        suggestion.id, suggestion.statement(), f"HermiT finds that it makes {names}{more} unsatisfiable"
    )
