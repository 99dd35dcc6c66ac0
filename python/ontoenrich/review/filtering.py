"""Leaving out of a run what a curator has seen."""

from collections.abc import Callable, Iterable

from ontoenrich.model.decisions import Decision
from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import NewConcept, Suggestion, Synonym, plain

# Better supported means found in this many times as many documents, so that one more mention is no news.
GROWTH = 1.25


def drop_decided(run: Run, decisions: Iterable[Decision]) -> None:
    """Drop what was decided, also where the run now words it as a variant or as the curator did."""
    decided: set[str | tuple[str, ...]] = set()
    for decision in decisions:
        suggestion = decision.suggestion
        decided |= _identities(suggestion)
        if isinstance(suggestion, NewConcept) or (
            isinstance(suggestion, Synonym) and decision.status != "rejected"
        ):
            decided |= {
                ("concept", suggestion.language, plain(x)) for x in (suggestion.label, decision.offered)
            }
    _keep(run, lambda suggestion: decided.isdisjoint(_identities(suggestion)))


def keep_new(run: Run, earlier: Run) -> None:
    """Keep what the earlier run lacks, or found in markedly fewer documents."""
    support = {key: old.documents for old in earlier.suggestions() for key in _identities(old)}

    def is_news(suggestion: Suggestion) -> bool:
        before = [support[key] for key in _identities(suggestion) if key in support]
        return all(
            suggestion.documents > count and suggestion.documents >= GROWTH * count for count in before
        )

    _keep(run, is_news)


def _identities(suggestion: Suggestion) -> set[str | tuple[str, ...]]:
    identities: set[str | tuple[str, ...]] = {suggestion.id, suggestion.identity()}
    if isinstance(suggestion, NewConcept):
        identities |= {("concept", suggestion.language, plain(variant)) for variant in suggestion.variants}
    return identities


def _keep(run: Run, wanted: Callable[[Suggestion], bool]) -> None:
    for suggestions in (*run.lists().values(), run.reserve.concepts):
        suggestions[:] = filter(wanted, suggestions)
    kept = {plain(concept.label) for concept in run.concepts}
    for concept in run.concepts + run.individuals:  # A review puts it back under a parent that was accepted.
        if concept.under and plain(concept.under) not in kept:
            chance = concept.parents[0].confidence if concept.parents else 0.0
            concept.under = None
            if "place" in concept.measures:
                concept.measures = concept.measures | {"place": chance}
                concept.confidence = round(concept.measures.get("termhood", 1.0) * chance, 4)
