"""The concepts that a suggestion names, as they now stand: a new term may have been renamed, rejected, taken
as a synonym or written, and the ontology may have changed.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from ontoenrich.model.decisions import Decision
from ontoenrich.model.suggestions import (
    IsA,
    NewConcept,
    NewDefinition,
    Parent,
    Relation,
    Suggestion,
    Synonym,
    Term,
    plain,
)
from ontoenrich.ontology.snapshot import Entity
from ontoenrich.review.presence import Presence

State = Literal["open", "accepted", "rejected", "applied", "missing"]


@dataclass
class Restated:
    """`needs` has the id of each new term that it names, by label. With `faults` it cannot be written."""

    suggestion: Suggestion
    needs: dict[str, str] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)


class Naming:
    """`listed` are the run's suggestions and the curator's own, by id. `offered` also has those that only a
    decision tells of, and a concept for each other new end or parent: one of `ends`, or a bare one.
    """

    def __init__(
        self,
        listed: Mapping[str, Suggestion],
        decisions: Mapping[str, Decision],
        drafts: Mapping[str, Mapping[str, object]],
        presence: Presence | None,
        unsaved: frozenset[str] = frozenset(),
        ends: Sequence[NewConcept] = (),
    ) -> None:
        """`unsaved` are the decisions that an editor has carried out since the ontology was read."""
        self.listed, self.decisions, self.presence = listed, decisions, presence
        self._drafts, self._unsaved = drafts, unsaved
        self.offered = {id_: decision.suggestion for id_, decision in decisions.items()} | dict(listed)
        self._statuses: dict[str, State] = {}
        self._existing: dict[tuple[str, str], Entity | None] = {}
        terms = [one for one in reversed(self.offered.values()) if isinstance(one, NewConcept)]
        self._ids = {plain(variant): term.id for term in terms for variant in term.variants}
        self._ids |= {plain(self._drafted_label(term.id)): term.id for term in terms if term.id in drafts}
        self._ids |= {plain(self.label(term.id)): term.id for term in terms if term.id in decisions}
        for id_, decision in decisions.items():  # One that was taken as a synonym was a term too.
            if id_ == NewConcept(label=decision.offered, language=decision.suggestion.language).id:
                self._ids[plain(decision.offered)] = id_
        self._ids |= {plain(term.label): term.id for term in terms if term.id in listed}
        placed = {(end.label, end.language): end for end in ends}
        for one in list(self.offered.values()):
            for label in _new_terms_named(one if one.id not in decisions else decisions[one.id].suggestion):
                if plain(label) not in self._ids:
                    term = placed.get((label, one.language)) or NewConcept(label=label, language=one.language)
                    self.offered.setdefault(term.id, term)
                    self._ids[plain(label)] = term.id

    def term_id(self, label: str) -> str | None:
        """The new term that the run or the curator calls so."""
        return self._ids.get(plain(label))

    def label(self, id_: str) -> str:
        decision = self.decisions.get(id_)
        if decision and decision.status != "rejected":
            return decision.suggestion.label
        offered = self.offered[id_]
        styled = offered.styled if isinstance(offered, NewConcept) else None
        return self._drafted_label(id_) or styled or offered.label

    def _drafted_label(self, id_: str) -> str:
        return " ".join(str(self._drafts.get(id_, {}).get("label", "")).split())

    def status(self, id_: str) -> State:
        decision = self.decisions.get(id_)
        if decision is None or decision.status != "applied" or not self.presence or id_ in self._unsaved:
            return decision.status if decision else "open"
        if id_ not in self._statuses:
            if isinstance(decision.suggestion, NewConcept):
                is_there = self.written(decision) is not None
            else:
                stated = self.restated(decision.suggestion, decision.needs)
                is_there = not stated.faults and self.presence.has(stated.suggestion)
            self._statuses[id_] = "applied" if is_there else "missing"
        return self._statuses[id_]

    def written(self, decision: Decision) -> Entity | None:
        """The entity that an applied concept has become."""
        return self._find(decision.iri or "", decision.suggestion.label)

    def iri_for(self, decision: Decision) -> str | None:
        """Where its concept is now; else the IRI that it once had, unless another concept has taken that."""
        if not (decision.iri and self.presence):
            return decision.iri
        if entity := self.written(decision):
            return entity.iri
        return None if self.presence.entity(decision.iri) else decision.iri

    def property_label(self, suggestion: Suggestion) -> str:
        """That of a relation's existing property, if its IRI is a mere number."""
        if not (self.presence and isinstance(suggestion, Relation) and suggestion.property):
            return ""
        return self.presence.property_label(suggestion.property, suggestion.language)

    def property_faults(self, decision: Decision) -> list[str]:
        then, now = decision.property_label, self.property_label(decision.suggestion)
        is_another = then and now and plain(now) not in (plain(then), plain(decision.suggestion.label))
        return [f'its property "{then}" is now "{now}"; if that fits, edit it again'] if is_another else []

    def _is_unchanged(self, iri: str | None, label: str) -> bool:
        return bool(iri) and (self.presence is None or self.presence.is_unchanged(iri or "", label))

    def sole_dependencies(self, suggestion: Suggestion) -> dict[str, str | None] | None:
        """The id of each new term that it names, by label: only decisions on those can restate it.

        None if it names a concept that has changed since the run, of which any decision may tell more.
        """
        terms = _terms_named(suggestion)
        if not all(self._is_unchanged(term.iri, term.label) for term in terms if term.iri):
            return None
        return {term.label: self.term_id(term.label) for term in terms if not term.iri}

    def is_gone(self, parent: Parent) -> bool:
        if not parent.iri or self._is_unchanged(parent.iri, parent.label):
            return False
        entity = self._find(parent.iri, parent.label)
        return entity is None or entity.deprecated

    def _find(self, iri: str, label: str) -> Entity | None:
        if (iri, label) not in self._existing:
            self._existing[iri, label] = self.presence.find(iri, label) if self.presence else None
        return self._existing[iri, label]

    def now(self, term: Term) -> Term:
        return self._now(term, {}, Restated(NewConcept(label=term.label, id="-")))

    def restated(self, suggestion: Suggestion, needs: Mapping[str, str] = {}) -> Restated:
        """`needs` are those of its decision."""
        stated = Restated(suggestion)

        def now(label: str, iri: str | None) -> Term:
            if isinstance(suggestion, NewConcept | Relation):  # Only these can name a new term.
                return self._now(Term(label, iri), needs, stated)
            return self._existing_now(Term(label, iri), stated)

        match suggestion:
            case NewConcept():
                concept = suggestion
                if not all(self._is_unchanged(parent.iri, parent.label) for parent in concept.parents):
                    terms = [(now(parent.label, parent.iri), parent) for parent in concept.parents]
                    parents = {t.iri or t.label: replace(p, iri=t.iri or "", label=t.label) for t, p in terms}
                    concept = replace(concept, parents=list(parents.values()))
                stated.suggestion = (
                    self._under(concept, self.now(Term(concept.under))) if concept.under else concept
                )
            case Relation():
                subject, target = (now(end.label, end.iri) for end in (suggestion.subject, suggestion.object))
                stated.suggestion = replace(suggestion, subject=subject, object=target)
            case Synonym():
                named = now(suggestion.concept, suggestion.iri)
                stated.suggestion = replace(suggestion, iri=named.iri or "", concept=named.label)
            case IsA():
                child, parent = now(suggestion.label, suggestion.iri), suggestion.parent
                parent = now(parent.label, parent.iri)
                stated.suggestion = replace(suggestion, iri=child.iri or "", label=child.label, parent=parent)
            case NewDefinition():
                named = now(suggestion.label, suggestion.iri)
                stated.suggestion = replace(suggestion, iri=named.iri or "", label=named.label)
        return stated

    def _under(self, concept: NewConcept, parent: Term) -> NewConcept:
        if not parent.iri:
            return replace(concept, under=parent.label)
        ranked = {p.iri: p for p in (Parent(parent.iri, 0.0, parent.label), *concept.parents)}
        return replace(concept, under=None, parents=list(ranked.values()))

    def _now(self, term: Term, needs: Mapping[str, str], stated: Restated) -> Term:
        if self._is_unchanged(term.iri, term.label):
            return term
        id_ = needs.get(term.label) if needs.get(term.label) in self.offered else self.term_id(term.label)
        if term.iri and not self._was_lost(term, id_):
            return self._existing_now(term, stated)
        decision = self.decisions.get(id_ or "")
        if decision and decision.status != "rejected" and isinstance(decision.suggestion, Synonym):
            return self._existing_now(Term(decision.suggestion.concept, decision.suggestion.iri), stated)
        label = self.label(id_) if id_ else term.label
        if decision and decision.status == "applied":
            if self.presence and (entity := self.written(decision)):
                return Term(self.presence.name(entity), entity.iri)
        elif self.presence and self.status(id_ or "") != "accepted" and (entity := self._find("", label)):
            return Term(self.presence.name(entity), entity.iri)  # It was added by hand.
        if id_:
            stated.needs[label] = id_
        if decision and decision.status == "rejected":
            stated.faults.append(f'it needs the concept "{label}", which was rejected')
        return Term(label)

    def _was_lost(self, term: Term, id_: str | None) -> bool:
        """Whether a concept was written from this new term and is gone, so that it is a new term again."""
        decision = self.decisions.get(id_ or "")
        if not (self.presence and decision and decision.iri) or decision.suggestion.label != term.label:
            return False
        return self._find(term.iri or "", term.label) is None

    def _existing_now(self, term: Term, stated: Restated) -> Term:
        if self.presence is None:
            return term
        if entity := self._find(term.iri or "", term.label):
            return Term(self.presence.name(entity), entity.iri)
        if other := self.presence.entity(term.iri or ""):
            name = self.presence.name(other)
            stated.faults.append(f'"{term.label}" is not in the ontology: {term.iri} is now "{name}"')
        elif term.label and not any(
            (d.iri, d.suggestion.label) == (term.iri, term.label) for d in self.decisions.values()
        ):  # Or else the next concept to get that number would be taken for it.
            stated.faults.append(f'"{term.label}" ({term.iri}) is not in the ontology')
        return term


def _terms_named(suggestion: Suggestion) -> list[Term]:
    match suggestion:
        case NewConcept():
            terms = [Term(parent.label, parent.iri) for parent in suggestion.parents]
            terms += [Term(suggestion.under)] if suggestion.under else []
            return [*terms, suggestion.twin()] if suggestion.same_as else terms
        case Relation():
            return [suggestion.subject, suggestion.object]
        case Synonym():
            return [Term(suggestion.concept, suggestion.iri)]
        case IsA():
            return [Term(suggestion.label, suggestion.iri), suggestion.parent]
        case NewDefinition():
            return [Term(suggestion.label, suggestion.iri)]
    raise TypeError(suggestion.kind)


def _new_terms_named(suggestion: Suggestion) -> list[str]:
    if isinstance(suggestion, Relation):
        return [end.label for end in (suggestion.subject, suggestion.object) if not end.iri]
    parents = suggestion.parents if isinstance(suggestion, NewConcept) else []
    return [parent.label for parent in parents if not parent.iri]
