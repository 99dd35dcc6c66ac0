"""From picked rows to the changes that the editor carries out, with the words that go with them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import msgspec

from ontoenrich.api.reviewing import Review
from ontoenrich.model.changes import Change, Value
from ontoenrich.model.decisions import Decision
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.suggestions import NewConcept, Relation, suggestion_from
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.ontology.vocabulary import RDFS_LABEL, local_name
from ontoenrich.review import ledger
from ontoenrich.review.edits import restriction_words
from ontoenrich.review.identifiers import UnclearRange
from ontoenrich_bridge.forms import IMPORTED, edit_from
from ontoenrich_bridge.messages import Pick, Plan, Span
from ontoenrich_bridge.tables import wording

VERBS = {
    "declare": "is declared as",
    "subclass": "SubClassOf",
    "restriction": "SubClassOf",
    "type": "Type",
    "object_subproperty": "SubPropertyOf",
    "annotation_subproperty": "SubPropertyOf",
}


def _decision_from(fields: dict[str, Any]) -> Decision:
    decision = msgspec.convert(fields | {"suggestion": {"label": "", "id": "-"}}, Decision)
    return replace(decision, suggestion=suggestion_from(fields["suggestion"]))


def record(review: Review, saved: list[dict[str, Any]]) -> None:
    """Record the decisions of plans, now that their changes are saved. Each knows its new properties."""
    ledger.remember({iri: meaning for fields in saved for iri, meaning in fields["minted"].items()})
    review.record_applied([_decision_from(fields) for fields in saved])


def plan_for(
    review: Review,
    ontology: Ontology,
    picks: list[Pick],
    unread: list[Plan],
    id_range: str | None,
) -> Plan:
    """`unread` are the plans that the editor has carried out since `ontology` was read.

    They are planned again ahead of the picks. If that gives other changes than before, or anything is
    refused, the answer is `stale`, and the editor sends the ontology as it is now.
    """
    earlier = [_decision_from(fields) for plan in unread for fields in plan.decisions.values()]
    imported = any(pick.form and pick.form.get(IMPORTED) for pick in picks)
    try:
        accepted = [review.acceptance(id_, **edit) for id_, edit in _edits(review, picks)]
        planned = review.plan(earlier + accepted, ontology, id_range=id_range, imported=imported)
    except UnclearRange as unclear:
        question = (
            "New identifiers come from an ID range, and none is in your Protégé user name. Which is yours?"
        )
        return Plan(question=question, owners=unclear.owners, preview=[Span(question, "quiet")])
    except OntoenrichError as error:
        return _refusing([str(error)], Plan(stale=bool(unread)))

    done = {change for plan in unread for change in plan.changes}
    if unread and (planned.refused or not done <= set(planned.changes)):
        return Plan(stale=True)
    changes = [change for change in planned.changes if change not in done]
    decisions = planned.decisions[len(earlier) :]
    subjects = {change.subject for change in changes}
    created = {iri: label for iri, label in planned.new_properties.items() if iri in subjects}
    minted = {"minted": {iri: planned.minted[iri] for iri in created.keys() & planned.minted.keys()}}
    documents = {suggestion.id: suggestion.documents for suggestion in review.run.suggestions()}
    picked = {pick.id for pick in picks}
    needed = [d for d in decisions if d.suggestion.id not in picked and d.iri in subjects]
    plan = Plan(
        changes,
        {decision.suggestion.id: msgspec.to_builtins(decision) | minted for decision in decisions},
        {d.suggestion.id: wording(d.suggestion, documents.get(d.suggestion.id, 0)) for d in decisions},
        list(_preview(changes, decisions, _labels(ontology, planned.changes, review.run.language))),
        confirm=_confirmation(needed, created.values()),
    )
    return _refusing([str(refusal) for refusal in planned.refused], plan)


def _edits(review: Review, picks: list[Pick]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Several rows may offer one term under several parents."""
    by_id = defaultdict(list)
    for pick in picks:
        by_id[pick.id].append(pick)
    for id_, rows in by_id.items():
        suggestion = review.suggestion(id_)
        parents = [row.parent for row in rows if row.parent]
        if rows[0].form is not None:
            yield id_, edit_from(rows[0].form, suggestion)
        else:
            yield id_, {"parents": parents} if parents and isinstance(suggestion, NewConcept) else {}


def _refusing(causes: list[str], plan: Plan) -> Plan:
    plan.refused = _first([f"Not added: {cause}" for cause in causes], 5)
    plan.preview += [Span(cause + "\n", "problem") for cause in causes]
    return plan


def _confirmation(needed: list[Decision], properties: Iterable[str]) -> str | None:
    """What comes with the picks, though it was not picked."""
    lines = [f"a new property, “{label}”" for label in properties]
    lines += [f"a new concept: {decision.suggestion.statement()}" for decision in needed]
    return "\n  • ".join(["Accepting also creates:", *_first(lines, 20)]) if lines else None


def _first(lines: list[str], most: int) -> list[str]:
    return lines if len(lines) <= most else [*lines[: most - 1], f"and {len(lines) - most + 1:,} more"]


def _labels(ontology: Ontology, changes: list[Change], language: str) -> dict[str, str]:
    named = {iri for change in changes for iri in (change.subject, change.predicate, change.value.text)}
    known = ontology.concepts, ontology.individuals, ontology.properties
    naming = {ontology.conventions.label, RDFS_LABEL}
    labels = {c.subject: c.value.text for c in reversed(changes) if c.predicate in naming}
    return labels | {iri: kind[iri].label(language) for kind in known for iri in named if iri in kind}


def _preview(changes: list[Change], decisions: list[Decision], labels: dict[str, str]) -> Iterator[Span]:
    def name(iri: str) -> str:
        return labels.get(iri) or local_name(iri)

    def shown(value: Value) -> str:
        return name(value.text) if value.is_iri else f'"{value.text}"' + f"@{value.language}".rstrip("@")

    for decision in decisions:
        said = decision.suggestion
        restricts = isinstance(said, Relation) and said.restriction and restriction_words(said)
        yield Span(f"{restricts or said.statement()}\n", "heading")
        if decision.iri:
            yield Span(f"{decision.iri}\n", "quiet")
    if decisions and not changes:
        yield Span("The ontology says this already.\n", "quiet")
    for change in changes:
        verb = VERBS.get(change.axiom) or name(change.predicate)
        some = f"{name(change.predicate)} some " if change.axiom == "restriction" else ""
        yield from (
            Span(name(change.subject)),
            Span(f"  {verb}  ", "quiet"),
            Span(f"{some}{shown(change.value)}\n"),
        )
