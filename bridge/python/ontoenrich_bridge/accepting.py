"""From picked rows to the changes that the editor carries out, with the words that go with them."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import cast

from ontoenrich.api import editing
from ontoenrich.api.reviewing import Preview, Review
from ontoenrich.model.changes import Change, Value
from ontoenrich.model.decisions import Decision
from ontoenrich.model.errors import OntoenrichError
from ontoenrich_bridge.desks import NEIGHBOR, Desk
from ontoenrich_bridge.forms import CHECKLIST, checklist, form_for
from ontoenrich_bridge.messages import Form, Pick, Plan, Span, Style
from ontoenrich_bridge.tables import GROUP, place_of
from ontoenrich_bridge.wording import counted, extras, imported_subject, is_placement

VERBS = {
    "declare": "is declared as",
    "subclass": "SubClassOf",
    "restriction": "SubClassOf",
    "type": "Type",
    "object_subproperty": "SubPropertyOf",
    "annotation_subproperty": "SubPropertyOf",
}
STYLES: dict[str, Style] = {"statement": "heading", "warning": "problem", "problem": "problem"}
MOST_FORMS = 6
MOST_REFUSALS = 5
FIXED_ONCE_WRITTEN = ("synonym_of", "scope", "individual", "reuse")
RANGE_QUESTION = (
    "New identifiers come from an ID range, and none is in your Protégé user name. Which is yours?"
)


def members(desk: Desk, picks: list[Pick]) -> list[Pick]:
    """With each group's row replaced by its open members."""
    group = desk.review.current.group
    return [
        member
        for pick in picks
        for member in (map(Pick, group(pick.id.removeprefix(GROUP))) if pick.id.startswith(GROUP) else [pick])
    ]


def plan_for(
    desk: Desk, picks: list[Pick], unread: list[Plan], id_range: str | None, reviewing: bool
) -> Plan:
    """`unread` are the plans that the editor has carried out since the ontology was read.

    They are planned again ahead of the picks. If that gives other changes than before, or anything is
    refused, the answer is `stale`, and the editor sends the ontology as it is now.
    """
    try:
        return _Acceptance(desk, members(desk, picks)).plan(unread, id_range, reviewing)
    except editing.UnclearRange as unclear:
        return Plan(question=RANGE_QUESTION, owners=unclear.owners)
    except OntoenrichError as error:
        return Plan(
            preview=[Span(f"{error}\n", "problem")], refused=[f"Not added: {error}"], stale=bool(unread)
        )


class _Acceptance:
    def __init__(self, desk: Desk, picks: list[Pick]) -> None:
        self._desk = desk
        self._again = next((pick.id for pick in picks if pick.again), None)
        self._review = desk.review.taken_back(self._again) if self._again else desk.review.planning_trial()
        self._topics: dict[str, str] = {}  # A link's form goes by the name of its row.
        self._picks: dict[str, list[Pick]] = defaultdict(list)
        answers = next((pick.form for pick in picks if pick.id == CHECKLIST), None) or {}
        for pick in (pick for pick in picks if pick.id != CHECKLIST):
            id_ = pick.id
            if id_.startswith(NEIGHBOR):
                verb, by = (str((pick.form or {}).get(name, "")) for name in ("label", "property"))
                id_ = self._review.standing(desk.review.link(desk.file.neighbor(id_), verb, by)).offered.id
                self._topics[id_] = pick.id
            elif is_placement(self._review.suggestion(id_)):
                raise OntoenrichError("this placement was rejected; reopen it, then accept its term")
            self._picks[id_].append(pick)
        self._edit(self._review)
        self._listed = [id_ for id_, rows in self._picks.items() if not rows[0].if_needed]
        self._picked = dict.fromkeys(
            id_ for id_ in self._listed if id_ in cast(list[str], answers.get(CHECKLIST, [id_]))
        )

    def _edit(self, review: Review) -> None:
        """Put each term where its rows showed it, under several if they differ; then take in the forms."""
        moving = defaultdict(list)
        twins = {}
        for id_, rows in self._picks.items():
            parents = [self._desk.review.key(row.parent) for row in rows if row.parent is not None]
            place = {"parents": list(filter(None, parents))} if parents else rows[0].place
            if place and place != place_of(review.standing(id_)):
                if isinstance(names := place.get("parents"), list):
                    moving[tuple(names)].append(id_)
                else:
                    twins[id_] = place
        for parents_of_all, ids in moving.items():
            review.move(ids, parents_of_all)
        for id_, rows in self._picks.items():
            if edit := {**twins.get(id_, {}), **(rows[0].form or {})}:
                if isinstance(names := edit.get("parents"), list):
                    edit["parents"] = list(map(self._desk.review.key, names))
                review.edit(id_, **edit)

    def plan(self, unread: list[Plan], id_range: str | None, reviewing: bool) -> Plan:
        review, editor = self._review, self._desk.review
        earlier = [editing.decision_in(record) for plan in unread for record in plan.decisions.values()]
        accepted = review.acceptances(*self._picked)
        for decision in accepted:
            decision.typed |= decision.suggestion.id in self._topics  # A link is the curator's own idea.
        planned = review.plan(earlier + accepted, review.ontology or editor.ontology, id_range, imported=True)
        done = {change for plan in unread for change in plan.changes}
        if unread and (planned.refused or not done <= set(planned.changes)):
            return Plan(stale=True)
        if self._again:
            planned = editor.rewritten(planned, self._again)
        name = editor.names(planned.changes)
        planned.changes = [change for change in planned.changes if change not in done]
        written = {decision.suggestion.id: decision for decision in planned.decisions}
        ids = dict.fromkeys(d.suggestion.id for d in accepted)
        # A pending parent comes along. What the editor holds already does not.
        ids |= {id_: None for id_ in written if review.status(id_) == "accepted"}
        shown = {d.suggestion.id: d for d in accepted} | written
        decisions = [shown[id_] for id_ in ids]
        for decision in decisions:
            if subject := imported_subject(self._desk, decision.suggestion):
                warning = (
                    f'"{subject}" is imported. This is stated in your ontology, and its own stays as it is'
                )
                planned.warnings.setdefault(decision.suggestion.id, []).append(warning)

        plan = Plan(replaces=self._again, preview=list(_preview(decisions, planned, name)))
        plan.refused = _first([f"Not added: {refusal}" for refusal in planned.refused])
        if not written.keys().isdisjoint(self._picked):
            subjects = {change.subject for change in planned.changes}
            minted = {
                iri: planned.minted[iri]
                for iri in planned.new_properties.keys() & subjects & {*planned.minted}
            }
            plan.changes = planned.changes
            plan.decisions = {id_: editing.record_of(written[id_], minted) for id_ in ids if id_ in written}
        plan.confirm = self._confirmation(decisions, planned, len(plan.decisions))
        if not (reviewing or plan.confirm) and any(map(self._has_unseen, decisions)):
            plan.confirm = "Accepting writes more than the row shows."
        if reviewing or plan.confirm:
            plan.forms = list(self._forms_of(list(ids)))
        return plan

    def _forms_of(self, ids: list[str]) -> Iterator[Form]:
        if len(self._listed) > 1:
            yield checklist([self._review.standing(id_).result for id_ in self._listed])
        for id_ in sorted(ids, key=lambda one: one not in self._picked) if len(ids) <= MOST_FORMS else ():
            form = form_for(self._review, id_, FIXED_ONCE_WRITTEN if id_ == self._again else ())
            form.name = self._topics.get(id_, id_)
            yield form

    def _confirmation(self, decisions: list[Decision], planned: editing.Plan, count: int) -> str | None:
        """Why the curator must look first, if they must: it holds more than their rows showed."""
        needed = [d.suggestion.label for d in decisions if d.suggestion.id not in self._picked]
        subjects = {change.subject for change in planned.changes}
        properties = [label for iri, label in planned.new_properties.items() if iri in subjects]
        if not count:
            return "This cannot be added as it stands." if self._picked else "Nothing is ticked."
        if len(self._listed) > 1:
            more = f", with {counted(len(needed), 'new term')} that they need" * bool(needed)
            refused = f" {len(planned.refused):,} cannot be added." * bool(planned.refused)
            return f"Accept {counted(count - len(needed), 'suggestion')}{more}?{refused}"
        if needed or properties:
            news = [f"the concept “{label}”" for label in needed] + [
                f"the property “{p}”" for p in properties
            ]
            return f"Accepting also creates {', '.join(news)}."
        return "Read the warning below." if any(planned.warnings.get(id_) for id_ in self._picked) else None

    def _has_unseen(self, decision: Decision) -> bool:
        return (
            bool(extras(self._desk, decision.suggestion)) and not self._picks[decision.suggestion.id][0].seen
        )


def _first(lines: list[str]) -> list[str]:
    most = MOST_REFUSALS
    return lines if len(lines) <= most else [*lines[: most - 1], f"and {len(lines) - most + 1:,} more"]


def _preview(decisions: list[Decision], planned: editing.Plan, name: Callable[[str], str]) -> Iterator[Span]:
    """Each suggestion in words and, if they are few, the axioms."""
    changes = defaultdict(list)
    for change in planned.changes:
        changes[change.suggestion].append(change)
    refused = {refusal.id for refusal in planned.refused}
    for decision in sorted(decisions, key=lambda one: one.suggestion.id not in refused):
        own = replace(planned, changes=changes[decision.suggestion.id])
        for line in Preview([decision], [], own).lines:
            yield Span(line.text + "\n", STYLES.get(line.role, "plain"))
    if len(decisions) <= MOST_FORMS and planned.changes:
        yield from (Span("\n", "gap"), Span("Axioms\n", "heading"))
        yield from (Span(f"{decision.iri}\n", "quiet") for decision in decisions if decision.iri)
        subjects = {c.subject for c in planned.changes if c.role not in ("provenance", "property")}
        for change in sorted(planned.changes, key=lambda c: c.subject not in subjects):
            yield from _axiom(change, name)


def _axiom(change: Change, name: Callable[[str], str]) -> list[Span]:
    def said(value: Value) -> str:
        return name(value.text) if value.is_iri else f'"{value.text}"' + f"@{value.language}".rstrip("@")

    some = f"{name(change.predicate)} some " if change.axiom == "restriction" else ""
    verb = VERBS.get(change.axiom) or name(change.predicate)
    spans = [Span(name(change.subject)), Span(f"  {verb}  ", "quiet"), Span(f"{some}{said(change.value)}\n")]
    return spans + [Span(f"    {name(note)}  {said(value)}\n", "quiet") for note, value in change.notes]
