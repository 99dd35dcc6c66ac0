"""Deciding on a run's suggestions."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ontoenrich.api.review_planning import ReviewPlanning
from ontoenrich.api.review_state import Changed, Drafts, Which, as_names
from ontoenrich.model.decisions import Decision
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike
from ontoenrich.model.suggestions import NewConcept, Suggestion, one_line
from ontoenrich.review.deciding import Curator, decide, definition_of
from ontoenrich.review.edits import chosen
from ontoenrich.review.fields import Choice as Choice
from ontoenrich.review.fields import Field as Field
from ontoenrich.review.identifiers import Claim
from ontoenrich.review.incoming import Carried
from ontoenrich.review.lookup import Unknown as Unknown
from ontoenrich.review.preview import Line as Line
from ontoenrich.review.preview import Preview as Preview
from ontoenrich.review.standing import WAITING as WAITING
from ontoenrich.review.standing import Standing as Standing
from ontoenrich.review.standing import placement

if TYPE_CHECKING:
    from ontoenrich.api.importing import Imported


class Review(ReviewPlanning):
    """A curator's decisions on a run. Edits last as long as the object, but for `open_edits.Review`."""

    # Editing

    def propose(self, label: str) -> NewConcept:
        """A new concept of the curator's own, such as a parent that does not exist yet. It is open."""
        if not one_line(label):
            raise OntoenrichError("a label cannot be empty")
        known = self._board.naming.offered.get(self._board.naming.term_id(label) or "")
        if isinstance(known, NewConcept):
            return known
        concept = NewConcept(label=one_line(label), language=self.run.language, new_branch=True)
        self._listed, self._typed = self._listed | {concept.id: concept}, self._typed | {concept.id}
        return concept

    def edit(self, which: Which, **edit: Any) -> Standing:
        """Change how a suggestion stands, for accepting it later. Nothing is recorded."""
        self.record({}, self._drafts | self._draft(which, edit))
        return self.standing(which)

    def move(self, terms: Iterable[Which], parents: Any) -> None:
        """Put new terms under these parents, in one step. Those that were accepted are accepted there."""
        parents = list(parents) if isinstance(parents, list | tuple) else [parents]
        twin = self.trial()
        for term in terms:
            twin._drafts = twin._drafts | self._draft(term, {"parents": parents})
        moved = [id_ for id_, draft in twin._drafts.items() if draft is not self._drafts.get(id_)]
        accepted = {id_: twin.acceptance(id_) for id_ in moved if self.status(id_) == "accepted"}
        self.record(accepted, twin._drafts)

    def _draft(self, which: Which, edit: Mapping[str, Any]) -> Drafts:
        standing = self.standing(which)
        id_, offered = standing.offered.id, self.suggestion(standing.offered.id)
        if standing.status == "applied":
            raise OntoenrichError(f'"{standing.result.label}" is applied; change it in the ontology')
        was_accepted = standing.status in ("accepted", "missing")
        draft = dict(self._drafts.get(id_, standing.values if was_accepted else {}))
        if edit.get("label", standing.result.label) != standing.result.label:
            draft.pop("property", None)
        if "parents" in edit and isinstance(offered, NewConcept):
            draft["synonym_of"] = ""
        draft |= {name: as_names(value) for name, value in edit.items()}
        result = chosen(offered, draft, self.lookup.find)
        stated = self._board.naming.restated(result)
        self._refuse_cycle(id_, stated.needs)
        named = replace(standing, offered=offered, result=stated.suggestion, needs=stated.needs).values
        return {id_: draft | {name: named[name] for name in ("parents", "synonym_of") if name in draft}}

    def _refuse_cycle(self, id_: str, needs: Mapping[str, str]) -> None:
        for label, parent in needs.items():
            if id_ in (parent, *self._board.needed(parent)):
                raise OntoenrichError(f'"{self._board.naming.label(id_)}" cannot go under "{label}": a cycle')

    # Deciding

    def accept(self, which: Which, **edit: Any) -> Decision:
        """Accept just this, with any edits of `review.fields`. Concepts are IRIs, labels or entities.

        A suggestion is taken in the place that it states, and an id as it now stands.
        """
        decision = self.acceptance(which, **edit)
        self.record({decision.suggestion.id: decision})
        return decision

    def acceptance(self, which: Which, **edit: Any) -> Decision:
        """What `accept` would record. With no edit, an earlier acceptance keeps its edits."""
        return self.acceptance_by(self._who, which, edit or None)

    def acceptance_by(
        self, who: Curator, which: Which, edit: Mapping[str, Any] | None = None, origin: Carried | None = None
    ) -> Decision:
        offered = self.suggestion(which)
        id_, board = offered.id, self._board
        earlier, draft = self.decisions.get(id_), self._drafts.get(id_)
        was_accepted = earlier is not None and earlier.status != "rejected"
        if earlier and was_accepted and edit is None and draft is None:
            return self.renewed(earlier)
        if edit is None and isinstance(which, str):
            result = board.standing(id_).result
        else:
            if earlier and offered is earlier.suggestion:  # Only its decision tells of it.
                draft = draft or board.standing(id_).values
            elif isinstance(which, str):
                offered = board.placed(id_)
            else:
                offered = board.without_rejected_places(offered)
            edit = {name: as_names(value) for name, value in (edit or {}).items()}
            if "parents" in edit and isinstance(offered, NewConcept):
                edit.setdefault("synonym_of", "")
            result = chosen(offered, (draft or {}) | edit, self.lookup.find)
            result = result if "parents" in edit else board.lifted(result)
        stated = board.naming.restated(result)
        if edit and "parents" in edit and origin is None:
            self._refuse_cycle(id_, stated.needs)
        decision = decide("accepted", stated.suggestion, offered.label, who)
        decision.needs, decision.typed = stated.needs, id_ in self._typed
        decision.property_label = board.naming.property_label(stated.suggestion)
        if origin:
            decision.sources = origin.sources
            if definition_of(decision.suggestion) == definition_of(offered):
                decision.definition_source = origin.definition_source
        if earlier:
            decision.iri, decision.offered = earlier.iri, earlier.offered
            decision.sources, decision.typed = (
                decision.sources or earlier.sources,
                earlier.typed or decision.typed,
            )
            if definition_of(decision.suggestion) == definition_of(earlier.suggestion):
                decision.definition_source = decision.definition_source or earlier.definition_source
        return decision

    def renewed(self, decision: Decision) -> Decision:
        """An earlier acceptance as it was made, ready to be written."""
        orcid = decision.orcid or (self._who.orcid if decision.curator == self._who.name else "")
        return replace(decision, status="accepted", orcid=orcid)

    def acceptances(self, *which: Which) -> list[Decision]:
        """Of these as they now stand, each after those of the unaccepted new terms that it names."""
        ids: dict[str, None] = {}
        for picked in (self.standing(one).offered.id for one in which):
            needed = [id_ for id_ in self._board.needed(picked) if self.status(id_) in WAITING]
            ids |= dict.fromkeys([*needed, picked])
        return list(map(self.acceptance, ids))

    def preview(self, *which: Which) -> Preview:
        """What accepting these as they now stand would record and write, but for the identifiers."""
        picked = {self.suggestion(one).id for one in which}
        decisions, faults = self._restated(self.acceptances(*which), self.ontology)
        needed = [d.suggestion.id for d in decisions if d.suggestion.id not in picked]
        if self.ontology is None:
            return Preview(decisions, needed, None, faults)
        planner = self._planner_for(self.ontology)
        claim = Claim(is_trial=True)
        plan = planner.plan(self._with_accepted(decisions), claim, False, faults, self.provenance)
        return Preview(decisions, needed, plan, faults)

    def confirm(self, preview: Preview) -> None:
        """Record what a preview showed, in one step."""
        if preview.faults:
            raise OntoenrichError(str(preview.faults[0]))
        self.record({decision.suggestion.id: decision for decision in preview.decisions})

    def reject(self, *which: Which) -> list[str]:
        """Return the ids that it touched: a new term's accepted children are reopened."""
        return self.record({s.id: self.rejection_by(self._who, s) for s in map(self.suggestion, which)})

    def rejection_by(self, who: Curator, suggestion: Suggestion) -> Decision:
        return decide("rejected", suggestion, suggestion.label, who)

    def reopen(self, *which: Which) -> None:
        self.record(dict.fromkeys(one if isinstance(one, str) else one.id for one in which))

    def reject_place(self, which: Which, parent: Any) -> None:
        """Rule out one parent of a new term, which stays open under its next."""
        self.reject(placement(self.suggestion(which), self.lookup.find(as_names(parent))))

    def reopen_place(self, which: Which, parent: Any) -> None:
        self.reopen(placement(self.suggestion(which), self.lookup.find(as_names(parent))))

    def undo(self) -> list[str]:
        """Take back this object's last step, and return the ids that it touched."""
        if not self._history:
            return []
        before, drafts = self._history.pop()
        with self.store.changing() as decisions:
            for id_, earlier in before.items():
                if (now := decisions.get(id_)) and now.status == "applied" and now != earlier:
                    raise OntoenrichError(f'"{now.suggestion.label}" has been applied since')
            _update(decisions, before)
        edited = [id_ for id_ in drafts | self._drafts if drafts.get(id_) != self._drafts.get(id_)]
        self._drafts = drafts
        return list(dict.fromkeys([*before, *edited]))

    def record(self, new: Changed, drafts: Drafts | None = None) -> list[str]:
        """Record decisions as one step, and return the ids that it touched. None reopens."""
        drafts = self._drafts if drafts is None else drafts
        drafts = {id_: draft for id_, draft in drafts.items() if not _is_accepted(new.get(id_))}
        before: Changed = {}
        if new:
            with self.store.changing() as decisions:
                orphans = self._children_of_rejected(new, decisions)
                before = {id_: decisions.get(id_) for id_ in (*new, *orphans)}
                _update(decisions, {**new, **dict.fromkeys(orphans)})
            for id_, decision in orphans.items():  # It stays in view, with its edits.
                self._listed = (
                    {id_: decision.suggestion} | self._listed if id_ not in self._listed else self._listed
                )
                stated = self._board.naming.restated(decision.suggestion, decision.needs)
                drafts[id_] = Standing(self._listed[id_], stated.suggestion, "open", stated.needs).values
        self._history.append((before, self._drafts))
        self._drafts = drafts
        return list(before)

    def _children_of_rejected(self, new: Changed, stored: Mapping[str, Decision]) -> dict[str, Decision]:
        rejected = {id_ for id_, decision in new.items() if decision and decision.status == "rejected"}
        naming, children = self._board.naming, {}
        for id_, decision in {**stored, **new}.items() if rejected else ():
            if decision and decision.status == "accepted" and isinstance(decision.suggestion, NewConcept):
                needs = naming.restated(decision.suggestion, decision.needs).needs
                if not rejected.isdisjoint(needs.values()):
                    children[id_] = decision
        return children

    def import_file(self, path: PathLike) -> Imported:
        """Take in a report's download or an edited table, all or nothing. Return how many are new."""
        from ontoenrich.api.importing import import_file

        return import_file(self, path)

    def knowing(self, suggestions: Iterable[Suggestion], labels: Mapping[str, str]) -> Review:
        """A trial for reading a file: with the suggestions that it carries, and the labels that it gives."""
        twin = self.trial()
        twin._listed = self._listed | {suggestion.id: suggestion for suggestion in suggestions}
        twin._drafts = {id_: {"label": label} for id_, label in labels.items() if id_ in twin._listed}
        return twin

    def restated(self, decision: Decision) -> Suggestion:
        """What a decision says, of its concepts as they now stand."""
        return self._board.naming.restated(decision.suggestion, decision.needs).suggestion


def _is_accepted(decision: Decision | None) -> bool:
    return decision is not None and decision.status == "accepted"


def _update(decisions: dict[str, Decision], new: Changed) -> None:
    for id_, decision in new.items():
        if decision:
            decisions[id_] = decision
        else:
            decisions.pop(id_, None)
