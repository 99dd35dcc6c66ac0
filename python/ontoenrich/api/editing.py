"""Reviewing inside an ontology editor, which carries plans out itself and may not have saved them yet."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

import msgspec

from ontoenrich.api.reviewing import Review, Standing
from ontoenrich.corpus.sources import document_text as document_text
from ontoenrich.model.changes import Change, Value
from ontoenrich.model.decisions import Decision
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike
from ontoenrich.model.run import Neighbor
from ontoenrich.model.suggestions import DRAFTED as DRAFTED
from ontoenrich.model.suggestions import NewConcept, Relation, Term, suggestion_from
from ontoenrich.ontology.snapshot import Ontology as Ontology
from ontoenrich.ontology.sources import read_ontology
from ontoenrich.ontology.vocabulary import RDFS_LABEL, local_name
from ontoenrich.review import ledger
from ontoenrich.review.draft import RELATED
from ontoenrich.review.identifiers import UnclearRange as UnclearRange
from ontoenrich.review.planning import Plan as Plan
from ontoenrich.review.preview import details as details
from ontoenrich.review.standing import PLACE as PLACE
from ontoenrich.review.store import Store
from ontoenrich.review.tree import LIKELY as LIKELY

Status = Literal["open", "pending", "missing", "accepted", "applied", "rejected"]
Record = dict[str, Any]  # A decision as JSON, which the editor keeps for us.


def read_copy(source: PathLike, path: str | None) -> Ontology:
    """The editor's copy of an ontology, under the path where its decisions and ID ranges are."""
    return replace(read_ontology(source), path=path)


def record_of(decision: Decision, minted: Mapping[str, str] = {}) -> Record:
    """`minted` are the new properties of its plan, for the ledger."""
    return {**msgspec.to_builtins(decision), "minted": dict(minted)}


def decision_in(record: Record) -> Decision:
    decision = msgspec.convert(record | {"suggestion": {"label": "", "id": "-"}}, Decision)
    return replace(decision, suggestion=suggestion_from(record["suggestion"]))


def record_saved(review: Review, accepted: Sequence[Record], undone: Iterable[str]) -> None:
    """Record what the ontology's file now holds, and reopen what the editor has taken out of it."""
    ledger.remember({iri: meaning for record in accepted for iri, meaning in record["minted"].items()})
    review.record_applied([decision_in(record) for record in accepted])
    review.reopen(*(id_ for id_ in undone if (d := review.decisions.get(id_)) and d.status == "applied"))


def exchange(review: Review, records: Mapping[str, Record]) -> dict[str, Record]:
    """Store these decisions, where an empty one reopens, and return those that they replace."""
    with review.store.changing() as stored:
        replaced = {id_: record_of(stored.pop(id_)) if id_ in stored else {} for id_ in records}
        stored |= {id_: decision_in(record) for id_, record in records.items() if record}
    return replaced


def carry_over(source: Review, target: Review) -> None:
    """After Save As. What was decided on the target before stays."""
    with target.store.changing() as stored:
        stored |= {id_: decision for id_, decision in source.decisions.items() if id_ not in stored}


class EditorReview:
    """`stored` records decisions. `current` has the editor's unsaved ones on top, and records nothing."""

    def __init__(self, stored: Review, ontology: Ontology) -> None:
        self.stored, self.ontology, self.run = stored, ontology, stored.run
        self.update([], [])

    def update(self, accepted: Sequence[Record], undone: Sequence[str]) -> None:
        """`undone` were applied, and the editor has taken them out since it saved."""
        self.stored.reload()
        self._unsaved = {decision.suggestion.id: decision for decision in map(decision_in, accepted)}
        self._undone = [
            id_ for id_ in undone if (d := self.stored.decisions.get(id_)) and d.status == "applied"
        ]
        self._unsaved_ids = {d.iri: id_ for id_, d in self._unsaved.items() if d.iri and _is_concept(d)}
        self.current = self.trial()

    def trial(self, leaving_out: str = "") -> Review:
        trial = self.stored.trial()
        with trial.store.changing() as decisions:
            for id_ in self._undone:
                del decisions[id_]
        trial.assume(decision for id_, decision in self._unsaved.items() if id_ != leaving_out)
        return trial

    def planning_trial(self) -> Review:
        self.stored.plan([], self.ontology)  # Indexes the ontology once, for all trials.
        return self.trial()

    def rows(self) -> dict[str, Standing]:
        """The run's, then what was accepted or rejected outside it."""
        rejected = [id_ for id_, decision in self.current.decisions.items() if decision.status == "rejected"]
        rows = self.current.rows()
        return rows | {id_: self.current.standing(id_) for id_ in (*self._unsaved, *rejected)}

    def status(self, standing: Standing) -> Status:
        """Here "accepted" is in the editor and not saved, and "pending" was accepted elsewhere."""
        if standing.offered.id in self._unsaved:
            return "accepted"
        return "pending" if standing.status == "accepted" else standing.status

    def written(self, id_: str) -> Term | None:
        """The concept that an accepted term has become."""
        decision = self.current.decisions.get(id_)
        if not (decision and _is_concept(decision) and self.current.status(id_) == "applied"):
            return None
        now = self.current.now(Term(decision.offered))
        return Term(now.label, now.iri or decision.iri)

    def key(self, iri: str) -> str:
        """What a review calls a concept: its IRI or, while it knows it only as a new term, that term's id."""
        return iri if iri in self.ontology.concepts else self._unsaved_ids.get(iri, iri)

    def is_imported(self, iri: str | None) -> bool:
        return iri in self.ontology.concepts and self.ontology.concepts[iri or ""].imported

    def name(self, iri: str) -> str | None:
        if iri in self.ontology.concepts:
            return self.ontology.display_name(iri, self.run.language)
        if known := self.ontology.individuals.get(iri) or self.ontology.properties.get(iri):
            return known.label(self.run.language)
        return self._unsaved[self._unsaved_ids[iri]].suggestion.label if iri in self._unsaved_ids else None

    def names(self, changes: Sequence[Change]) -> Callable[[str], str]:
        """Tells what to call each IRI of a plan."""
        naming = {self.ontology.conventions.label, RDFS_LABEL}
        new = {c.subject: c.value.text for c in reversed(changes) if c.predicate in naming}
        return lambda iri: new.get(iri) or self.name(iri) or local_name(iri)

    def link(self, neighbor: Neighbor, verb: str = "", by: str = "") -> Relation:
        """The curator's own link to a concept's neighbor: `by` a property, by a verb, or else as related."""
        return Relation(
            label=verb or self.name(by) or "related",
            property=by or (None if verb else RELATED),
            subject=Term(self.name(neighbor.concept) or "", neighbor.concept),
            object=Term(neighbor.label, neighbor.iri),
            language=self.run.language,
            confidence=1.0,
            documents=neighbor.documents,
            evidence=neighbor.evidence,
        )

    def decide(self, deciding: Callable[[Review], object]) -> dict[str, Record]:
        """Record what `deciding` does to a review, as one step. `exchange` takes the result to undo it."""
        trial = self.trial()
        before = dict(trial.store.decisions)
        deciding(trial)
        after = trial.store.decisions
        changed = [id_ for id_ in before | after if before.get(id_) is not after.get(id_)]
        return exchange(self.stored, {id_: record_of(after[id_]) if id_ in after else {} for id_ in changed})

    def taken_back(self, id_: str) -> Review:
        """A trial in which a concept that the editor holds is accepted, but not in the ontology yet."""
        written, trial = self.written(id_), self.trial(leaving_out=id_)
        if not (written and written.iri):
            raise OntoenrichError("the ontology no longer has this concept")
        trial.ontology = _without(self.ontology, written.iri)
        trial.store = Store(None)
        trial.store.decisions = {
            **{other: d for other, d in self.current.decisions.items() if other not in self._unsaved},
            id_: replace(self.current.decisions[id_], status="accepted"),
        }
        return trial

    def rewritten(self, plan: Plan, id_: str) -> Plan:
        """A plan made on `taken_back`, under the IRI that the concept has, since others may name it."""
        iri = (self.written(id_) or Term("")).iri or ""
        minted = next((d.iri for d in plan.decisions if d.suggestion.id == id_), None)
        below = self.ontology.descendants([iri]) if iri in self.ontology.concepts else set()
        if any(c.role == "parent" and c.subject == minted and c.value.text in below for c in plan.changes):
            raise OntoenrichError(f'"{self.name(iri)}" cannot go under one of its own kinds')
        if minted and minted in self.ontology.concepts.keys() - {iri}:
            raise OntoenrichError(f'the ontology has "{self.name(minted)}" already')

        def moved(change: Change) -> Change:
            value = Value(iri, is_iri=True) if change.value == Value(minted or "", True) else change.value
            return replace(change, subject=iri if change.subject == minted else change.subject, value=value)

        decisions = [replace(d, iri=iri) if d.suggestion.id == id_ else d for d in plan.decisions]
        return replace(plan, changes=list(map(moved, plan.changes)), decisions=decisions)


def _is_concept(decision: Decision) -> bool:
    return isinstance(decision.suggestion, NewConcept)


def _without(ontology: Ontology, iri: str) -> Ontology:
    concepts = {other: concept for other, concept in ontology.concepts.items() if other != iri}
    for child in ontology.children.get(iri, []):
        concepts[child] = replace(concepts[child], parents=[p for p in concepts[child].parents if p != iri])
    return replace(
        ontology,
        concepts=concepts,
        individuals={other: one for other, one in ontology.individuals.items() if other != iri},
        links=[link for link in ontology.links if iri not in (link.subject, link.object)],
        disjoint=[tuple(other for other in group if other != iri) for group in ontology.disjoint],
        iris=[other for other in ontology.iris if other != iri],
    )
