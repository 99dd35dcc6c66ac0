"""From accepted suggestions to changes. Files, live ontologies, exports and the plugin share one plan."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ontoenrich.model.changes import Change
from ontoenrich.model.decisions import Decision
from ontoenrich.model.suggestions import IsA, NewConcept, NewDefinition, Relation, Synonym, Term, plain
from ontoenrich.ontology.snapshot import Entity, Ontology
from ontoenrich.ontology.vocabulary import local_name
from ontoenrich.review import provenance
from ontoenrich.review.additions import Additions
from ontoenrich.review.draft import Draft, Index, Reason, Refused
from ontoenrich.review.identifiers import Claim, Minter, Scheme
from ontoenrich.review.idiom import Idiom
from ontoenrich.review.membership import Membership
from ontoenrich.review.relations import Relations


@dataclass(frozen=True)
class Refusal:
    id: str
    statement: str
    cause: str
    reason: Reason = "conflict"

    def __str__(self) -> str:
        return f"{self.statement}: {self.cause}"


@dataclass(repr=False)
class Plan:
    """`decisions` are those that the changes carry out or that the ontology meets already, with their IRIs.

    `new_properties` gives each one's label, and `minted` is for the ledger. `warnings` go by suggestion id,
    as do `verbs`, the labels of the properties that relations are written with.
    """

    changes: list[Change] = field(default_factory=list)
    decisions: list[Decision] = field(default_factory=list)
    refused: list[Refusal] = field(default_factory=list)
    new_properties: dict[str, str] = field(default_factory=dict)
    minted: dict[str, str] = field(default_factory=dict)
    warnings: dict[str, list[str]] = field(default_factory=dict)
    verbs: dict[str, str] = field(default_factory=dict)

    @property
    def added(self) -> list[Decision]:
        """The decisions that change something."""
        ids = {change.suggestion for change in self.changes}
        return [decision for decision in self.decisions if decision.suggestion.id in ids]

    @property
    def warned(self) -> list[str]:
        """Each warning, after what it is about."""
        said = (decision.suggestion for decision in self.decisions)
        return [f"{one.statement()}: {warning}" for one in said for warning in self.warnings.get(one.id, [])]

    def __repr__(self) -> str:
        return f"<Plan: {len(self.added)} added, {len(self.refused)} refused>"


class Planner:
    """Plans against one ontology, any number of times. Planning records nothing."""

    def __init__(self, ontology: Ontology) -> None:
        self.ontology = ontology
        self.index, self.scheme, self.membership = Index(ontology), Scheme(ontology), Membership(ontology)

    def plan(
        self,
        decisions: Sequence[Decision],
        claim: Claim | None = None,
        imported: bool = False,
        barred: Iterable[Refusal] = (),
        with_provenance: bool = True,
    ) -> Plan:
        """Plan these decisions and no others, in their order but for a new term before what names it.

        `imported` allows statements about imported concepts.
        """
        known = {refusal.id: refusal for refusal in barred}
        return _Planning(self, decisions, claim or Claim(), imported, known, with_provenance).run()


class _Planning:
    def __init__(
        self,
        planner: Planner,
        decisions: Sequence[Decision],
        claim: Claim,
        imported: bool,
        barred: Mapping[str, Refusal],
        with_provenance: bool,
    ) -> None:
        self._planner, self._decisions = planner, decisions
        self._barred, self._with_provenance = barred, with_provenance
        self._draft = Draft(planner.index, imported)
        self._ontology = self._draft.ontology
        self._minter = Minter(planner.scheme, claim, (decision.iri for decision in decisions if decision.iri))
        self._idiom = Idiom(self._ontology, self._minter)
        self._additions = Additions(self._draft, self._idiom, self._minter, planner.membership)
        self._relations = Relations(self._draft, self._idiom, self._minter)
        self._plan = Plan(minted=self._minter.minted)
        self._outcomes: dict[str, Decision | None] = {}
        self._terms = {
            plain(label): decision
            for decision in decisions
            if isinstance(decision.suggestion, NewConcept)
            for label in (*decision.suggestion.variants, decision.suggestion.label)
        }
        self._given: set[str | None] = set()
        self._by_id = {decision.suggestion.id: decision for decision in decisions}

    def run(self) -> Plan:
        for decision in self._decisions:
            self._take(decision)
        for iri, prop in self._ontology.properties.items():
            if iri not in self._planner.ontology.properties and prop.names:
                self._plan.new_properties[iri] = prop.names[0].text
        return self._plan

    def _take(self, decision: Decision) -> Decision | None:
        """Plan a decision once. None if it is refused, or if it waits on itself."""
        suggestion = decision.suggestion
        if suggestion.id in self._outcomes:
            return self._outcomes[suggestion.id]
        self._outcomes[suggestion.id] = None
        done = replace(decision)
        try:
            if refusal := self._barred.get(suggestion.id):
                raise Refused(refusal.cause, refusal.reason)
            changes = self._changes(done)
        except Refused as refused:
            self._plan.refused.append(
                Refusal(suggestion.id, suggestion.statement(), refused.cause, refused.reason)
            )
            self._draft.take_warnings()
            return None
        if warnings := self._draft.take_warnings():
            self._plan.warnings[suggestion.id] = warnings
        if not self._with_provenance:
            changes = provenance.without(changes)
        changes = list(dict.fromkeys([*self._idiom.declarations(changes), *changes]))
        self._plan.changes += [replace(change, suggestion=suggestion.id) for change in changes]
        self._plan.decisions.append(done)
        self._given.add(done.iri)
        for change in changes:
            if change.role in ("relation", "link_label") and change.predicate in self._ontology.properties:
                prop = self._ontology.properties[change.predicate]
                verb = prop.label(suggestion.language) if prop.names else local_name(prop.iri)
                self._plan.verbs[suggestion.id] = verb
        self._outcomes[suggestion.id] = done
        return done

    def _changes(self, decision: Decision) -> list[Change]:
        self._minter.decider = decision.curator, decision.orcid
        match suggestion := decision.suggestion:
            case NewConcept():
                if decision.iri in self._given:
                    decision.iri = None  # Two branches gave one number to two concepts.
                if twin := self._additions.twin(suggestion, decision):
                    decision.iri = twin.iri
                    return []
                parents = [self._resolve(Term(p.label, p.iri), decision) for p in suggestion.parents]
                return self._additions.concept(suggestion, decision, parents)
            case Relation():
                subject = self._resolve(suggestion.subject, decision)
                target = self._resolve(suggestion.object, decision)
                return self._relations.changes(suggestion, decision, subject, target)
            case Synonym():
                changes = self._additions.synonym(suggestion)
            case IsA():
                changes = self._additions.is_a(suggestion)
            case NewDefinition():
                changes = self._additions.definition(suggestion)
            case _:
                raise TypeError(suggestion.kind)
        return provenance.on_statement(changes, suggestion.iri, decision, self._ontology)

    def _resolve(self, term: Term, needing: Decision) -> Entity:
        """The entity that a term stands for, which is planned now if it is new."""
        if term.iri:
            return self._draft.current(term.iri, term.label)
        needed = self._by_id.get(needing.needs.get(term.label, "")) or self._terms.get(plain(term.label))
        done = self._take(needed) if needed else None
        self._minter.decider = needing.curator, needing.orcid
        if done:
            return self._draft.current(done.iri or "", term.label)
        if existing := self._draft.named(term.label, needing.suggestion.language):
            return existing
        if needed:
            reasons = [refusal.reason for refusal in self._plan.refused if refusal.id == needed.suggestion.id]
            raise Refused(f'it needs the concept "{term.label}", which cannot be added', *reasons)
        raise Refused(f'it is held back until the new concept "{term.label}" is accepted', "waiting")
