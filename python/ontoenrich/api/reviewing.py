"""Deciding on a run's suggestions."""

from __future__ import annotations

import copy
import os
from collections import ChainMap
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from ontoenrich.model.decisions import Decision, Status
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike
from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import NewConcept, Suggestion
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.ontology.sources import OntologySource, read_ontology
from ontoenrich.review import ledger
from ontoenrich.review.deciding import Curator, curator_for, decide, definition_of
from ontoenrich.review.edits import chosen, edited
from ontoenrich.review.identifiers import Claim, meaning_of
from ontoenrich.review.incoming import Verdict, read_verdicts
from ontoenrich.review.iri_patterns import is_numbered
from ontoenrich.review.lookup import Lookup
from ontoenrich.review.planning import Plan, Planner, Refusal, bare_concept
from ontoenrich.review.store import Store, path_beside


class Review:
    """A curator's decisions on a run. Each is on disk when its method returns.

    They are kept in the file `decisions`; by default beside the ontology, else beside the run file, else in
    memory. `ontology` is by default the run's. Methods take a suggestion or its id.
    """

    def __init__(
        self,
        run: Run | PathLike,
        ontology: OntologySource | None = None,
        decisions: PathLike | None = None,
        curator: str | None = None,
        orcid: str | None = None,
    ) -> None:
        self.run_path = None if isinstance(run, Run) else Path(run)
        self.run = run if isinstance(run, Run) else Run.load(run)
        self._source = self._run_ontology() if ontology is None else ontology
        home = self.ontology_path or self.run_path
        self.store = Store(Path(decisions) if decisions else path_beside(home) if home else None)
        self._who = curator_for(curator, orcid, home.parent if home and home.parent.is_dir() else None)
        self._suggestions = {suggestion.id: suggestion for suggestion in self.run.suggestions()}
        self.lookup = Lookup(self.run, lambda: self.ontology)
        self._inherited: dict[str, Decision] = {}
        self._history: list[dict[str, Decision | None]] = []
        self._planner: Planner | None = None

    def _run_ontology(self) -> Path | None:
        if not (self.run.ontology and self.run.ontology.path):
            return None
        named = Path(self.run.ontology.path)
        # A run that was sent to a colleague names a folder of the sender's.
        places = [named, self.run_path.parent / named.name] if self.run_path else [named]
        return next(filter(Path.is_file, places), None)

    @cached_property
    def ontology_path(self) -> Path | None:
        if isinstance(self._source, str | os.PathLike):
            return Path(self._source)
        return Path(self.ontology.path) if self.ontology and self.ontology.path else None

    @cached_property
    def ontology(self) -> Ontology | None:
        return None if self._source is None else read_ontology(self._source)

    @property
    def curator(self) -> str:
        return self._who.name

    @property
    def decisions(self) -> Mapping[str, Decision]:
        return ChainMap(self.store.decisions, self._inherited)

    def reload(self) -> None:
        """Take in what other writers have decided."""
        self.store.reload()

    def inherit(self, other: Review) -> None:
        """Count in what was decided on this run in another place: for a copy of the ontology, or for none."""
        for id_, decision in other.decisions.items():
            if id_ in self._suggestions:
                self._inherited[id_] = (
                    replace(decision, status="accepted") if decision.status == "applied" else decision
                )

    def trial(self) -> Review:
        """A copy whose further decisions are not saved."""
        twin = copy.copy(self)
        twin.store, twin._history = Store(None), []
        twin.store.decisions = dict(self.store.decisions)
        return twin

    def suggestion(self, which: Suggestion | str) -> Suggestion:
        """As the run offers it; one from another run, as it was decided."""
        if isinstance(which, Suggestion):
            return which
        if which in self._suggestions:
            return self._suggestions[which]
        if which in self.decisions:
            return self.decisions[which].suggestion
        raise OntoenrichError(f"{self.run_path or 'the run'}: has no suggestion with the id {which}")

    def status(self, which: Suggestion | str) -> Status | Literal["open"]:
        decision = self.decisions.get(self.suggestion(which).id)
        return decision.status if decision else "open"

    def open(self) -> list[Suggestion]:
        return [
            suggestion for suggestion in self._suggestions.values() if suggestion.id not in self.decisions
        ]

    def pending(self) -> list[Decision]:
        """What is accepted and awaits `apply`: this run's in its order, then other runs'."""
        ids = dict.fromkeys([*self._suggestions, *self.decisions])
        return [
            decision for id_ in ids if (decision := self.decisions.get(id_)) and decision.status == "accepted"
        ]

    def accept(self, which: Suggestion | str, **edit: Any) -> Decision:
        """Accept, with any of the edits in `review.edits.Edit`. Concepts are IRIs, labels or entities."""
        decision = self.acceptance(which, **edit)
        self._record({decision.suggestion.id: decision})
        return decision

    def proposal(self, suggestion: Suggestion) -> Suggestion:
        """What there is to accept: as it was accepted before, or else as offered, under its first parent."""
        earlier = self.decisions.get(suggestion.id)
        if earlier is None or earlier.status == "rejected":
            return chosen(suggestion)
        return replace(earlier.suggestion, evidence=suggestion.evidence)

    def accept_as(self, result: Suggestion) -> None:
        """Accept a copy that `review.edits.edited` made."""
        self._record({result.id: self._accepted(result, self.suggestion(result.id), self._who)})

    def acceptance(self, which: Suggestion | str, **edit: Any) -> Decision:
        """What `accept` would record. With no edit, an earlier acceptance keeps its edits."""
        return self._acceptance(self.suggestion(which), edit or None, self._who)

    def _acceptance(self, suggestion: Suggestion, edit: Mapping[str, Any] | None, who: Curator) -> Decision:
        earlier = self.decisions.get(suggestion.id)
        if earlier and earlier.status != "rejected" and edit is None:
            orcid = earlier.orcid or (who.orcid if earlier.curator == who.name else "")
            return replace(earlier, status="accepted", orcid=orcid)
        # One that is known only from its decision has just the parents that were chosen.
        editing = edited if earlier and suggestion is earlier.suggestion else chosen
        edit = {name: _iris(value) for name, value in (edit or {}).items()}
        return self._accepted(editing(suggestion, edit, self.lookup.find), suggestion, who)

    def _accepted(self, result: Suggestion, offered: Suggestion, who: Curator) -> Decision:
        decision = decide("accepted", result, offered.label, who)
        if earlier := self.decisions.get(result.id):
            decision.iri, decision.offered = earlier.iri, earlier.offered
            decision.sources = decision.sources or earlier.sources
            if definition_of(decision.suggestion) == definition_of(earlier.suggestion):
                decision.definition_source = decision.definition_source or earlier.definition_source
        return decision

    def reject(self, *which: Suggestion | str) -> None:
        self._record({s.id: self._rejection(s, self._who) for s in map(self.suggestion, which)})

    def _rejection(self, suggestion: Suggestion, who: Curator) -> Decision:
        return decide("rejected", suggestion, suggestion.label, who)

    def reopen(self, *which: Suggestion | str) -> None:
        self._record(dict.fromkeys(one if isinstance(one, str) else one.id for one in which))

    def undo(self) -> list[str]:
        """Take back this object's last step, and return the ids that it touched."""
        if not self._history:
            return []
        with self.store.changing() as decisions:
            before = self._history.pop()
            if applied := [d for id_ in before if (d := decisions.get(id_)) and d.status == "applied"]:
                raise OntoenrichError(f'"{applied[0].suggestion.label}" has been applied since')
            _update(decisions, before)
        return list(before)

    def _record(self, new: Mapping[str, Decision | None]) -> None:
        with self.store.changing() as decisions:
            before = {id_: decisions.get(id_) for id_ in new}
            _update(decisions, new)
        self._history.append(before)

    def import_file(self, path: PathLike) -> int:
        """Take in a report's download or an edited table, all or nothing. Return how many are new."""
        new: dict[str, Decision | None] = {}
        for verdict in read_verdicts(path, self._suggestions):
            earlier = self.decisions.get(verdict.id)
            try:
                decision = self._decision_from(verdict)
            except OntoenrichError as error:
                raise OntoenrichError(f"{path}: {verdict.place}: {error}") from error
            if _gist(decision) != _gist(earlier) and not (earlier and earlier.status == "applied"):
                new[verdict.id] = decision
        self._record(new)
        return len(new)

    def _decision_from(self, verdict: Verdict) -> Decision | None:
        suggestion, who = self.suggestion(verdict.id), verdict.curator or self._who
        if verdict.decision == "accept":
            return self._acceptance(suggestion, verdict.edit, who)
        return self._rejection(suggestion, who) if verdict.decision == "reject" else None

    def _planner_for(self, ontology: Ontology) -> Planner:
        if self._planner is None or self._planner.ontology is not ontology:
            self._planner = Planner(ontology)
        return self._planner

    def plan(
        self,
        decisions: Sequence[Decision],
        ontology: Ontology,
        id_range: str | None = None,
        imported: bool = False,
        barred: Sequence[Refusal] = (),
    ) -> Plan:
        """The changes that carry out these decisions, in their order. Nothing is recorded."""
        reserved = [decision.iri for decision in self.decisions.values() if decision.iri]
        claim = Claim((self._who.name, self._who.orcid), id_range, ledger.read(), reserved)
        return self._planner_for(ontology).plan(decisions, claim, self._needed, imported, barred)

    def preview(self, suggestion: Suggestion) -> Plan | None:
        """What accepting an edited suggestion would do, but for its identifiers. None with no ontology."""
        if self.ontology is None:
            return None
        planner = self._planner_for(self.ontology)
        ranges = planner.scheme.ranges.ranges if planner.scheme.ranges else []
        claim = Claim([span.owner for span in ranges])
        decision = decide("accepted", suggestion, suggestion.label, self._who)
        return planner.plan([decision], claim, self._needed)

    def _needed(self, label: str, needing: Decision) -> Decision:
        offered = self.lookup.new_concept(label)
        decision = bare_concept(label, needing)
        if earlier := self.decisions.get((offered or decision.suggestion).id):
            return earlier
        if offered is None:
            return decision
        return replace(
            self.acceptance(offered), date=needing.date, curator=needing.curator, orcid=needing.orcid
        )

    def record_applied(self, decisions: Sequence[Decision]) -> None:
        """Record a plan's decisions, once its changes are saved."""
        concepts = {d.iri: d.suggestion for d in decisions if d.iri and isinstance(d.suggestion, NewConcept)}
        ledger.remember(
            {iri: meaning_of(c) for iri, c in concepts.items() if is_numbered(iri) and not c.reuse}
        )
        with self.store.changing() as stored:
            stored.update({d.suggestion.id: replace(d, status="applied") for d in decisions})


def _update(decisions: dict[str, Decision], new: Mapping[str, Decision | None]) -> None:
    for id_, decision in new.items():
        if decision:
            decisions[id_] = decision
        else:
            decisions.pop(id_, None)


def _gist(decision: Decision | None) -> tuple[Status, Suggestion] | None:
    return (decision.status, decision.suggestion) if decision else None


def _iris(value: Any) -> Any:
    """With owlready2 entities as their IRIs."""
    return (
        [_iris(item) for item in value] if isinstance(value, list | tuple) else getattr(value, "iri", value)
    )
