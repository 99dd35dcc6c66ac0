"""How a judged run shows what the model dropped, and what it never saw."""

from collections.abc import Iterable

from ontoenrich.model.suggestions import DROPPED, NOT_JUDGED, Suggestion

DROPPED_SHARE = 0.1


def drop(suggestion: Suggestion, reason: str) -> None:
    suggestion.flags.append(f"{DROPPED}: {reason}")
    suggestion.confidence = round(suggestion.confidence * DROPPED_SHARE, 3)
    if "termhood" in suggestion.measures:
        suggestion.measures["termhood"] = round(suggestion.measures["termhood"] * DROPPED_SHARE, 3)


def mark_unjudged(suggestions: Iterable[Suggestion]) -> None:
    for suggestion in suggestions:
        suggestion.flags.append(NOT_JUDGED)
