"""Verdicts on synonyms, relations, is-a links and definitions become confidences and an order."""

from ontoenrich.judging.marks import drop, mark_unjudged
from ontoenrich.judging.replies import Answers
from ontoenrich.judging.trust import Trust, raised
from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import NOT_JUDGED

SUPPORT_FACTOR = 8.0
REASONS = {"no": "the sentences do not support it", "trivial": "too vague or incidental"}


def revise_claims(run: Run, answers: Answers, trust: Trust) -> None:
    """Call it after the terms are revised: a relation is of no use without its ends."""
    verdicts = {
        claim.suggestion.id: support
        for claim, support in answers.claims.items()
        if claim.suggestion and support and trust.may_check_claims
    }
    run.relations += [rule for rule in run.reserve.relations if verdicts.get(rule.id) == "yes"]
    run.reserve.relations = [rule for rule in run.reserve.relations if verdicts.get(rule.id) != "yes"]
    for name in "synonyms", "relations", "is_a", "definitions":
        suggestions = run.lists()[name]
        for suggestion in suggestions:
            if (support := verdicts.get(suggestion.id)) == "yes":
                suggestion.confidence = round(raised(suggestion.confidence, SUPPORT_FACTOR), 3)
            elif support:
                drop(suggestion, REASONS[support])
        mark_unjudged(suggestion for suggestion in suggestions if suggestion.id not in verdicts)
    terms = run.concepts + run.individuals + run.reserve.concepts
    dropped = {term.label for term in terms if term.is_dropped()}
    for rule in run.relations:
        for end in rule.subject, rule.object:
            if not end.iri and end.label in dropped and not rule.is_dropped():
                drop(rule, f'needs "{end.label}"')
    for name in "synonyms", "relations", "is_a", "definitions":
        run.lists()[name].sort(key=lambda one: (one.is_dropped(), NOT_JUDGED in one.flags))
