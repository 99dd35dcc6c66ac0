"""From accepted suggestions to changes. Files, live ontologies, exports and the plugin share one plan."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ontoenrich.model.changes import Change
from ontoenrich.model.decisions import Decision
from ontoenrich.model.suggestions import IsA, NewConcept, NewDefinition, Relation, Synonym, Term, plain
from ontoenrich.ontology.naming import language_of
from ontoenrich.ontology.snapshot import Entity, Name, Ontology
from ontoenrich.review import provenance
from ontoenrich.review.draft import Draft, Index, Reason, Refused
from ontoenrich.review.identifiers import Claim, Minter, Scheme
from ontoenrich.review.idiom import Idiom
from ontoenrich.review.membership import Membership
from ontoenrich.review.relations import Relations

# Gives the decision on a new term that the given decision needs.
Supplier = Callable[[str, Decision], Decision]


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

    `new_properties` gives each one's label, and `minted` is for the ledger.
    """

    changes: list[Change] = field(default_factory=list)
    decisions: list[Decision] = field(default_factory=list)
    refused: list[Refusal] = field(default_factory=list)
    new_properties: dict[str, str] = field(default_factory=dict)
    minted: dict[str, str] = field(default_factory=dict)

    @property
    def added(self) -> list[Decision]:
        """The decisions that change something."""
        ids = {change.suggestion for change in self.changes}
        return [decision for decision in self.decisions if decision.suggestion.id in ids]

    def __repr__(self) -> str:
        return f"<Plan: {len(self.added)} added, {len(self.refused)} refused>"


def bare_concept(label: str, needing: Decision) -> Decision:
    """A concept with no parent, for a new term that nothing else describes."""
    concept = NewConcept(label=label, language=needing.suggestion.language)
    return replace(needing, suggestion=concept, offered=label, iri=None, definition_source="")


class Planner:
    """Plans against one ontology, any number of times. Planning records nothing."""

    def __init__(self, ontology: Ontology) -> None:
        self.ontology = ontology
        self.index, self.scheme, self.membership = Index(ontology), Scheme(ontology), Membership(ontology)

    def plan(
        self,
        decisions: Sequence[Decision],
        claim: Claim | None = None,
        supplier: Supplier = bare_concept,
        imported: bool = False,
        barred: Iterable[Refusal] = (),
    ) -> Plan:
        """Plan in the order given. `imported` allows statements about imported concepts."""
        known = {refusal.id: refusal for refusal in barred}
        while True:
            attempt = _Attempt(self, decisions, claim or Claim(), supplier, imported, known)
            plan = attempt.run()
            # A refused suggestion must not leave behind the concepts that were made for its sake.
            if not (
                stranding := {
                    r.id: r for r in plan.refused if r.id in attempt.demanding and r.id not in known
                }
            ):
                return plan
            known |= stranding


class _Attempt:
    def __init__(
        self,
        planner: Planner,
        decisions: Sequence[Decision],
        claim: Claim,
        supplier: Supplier,
        imported: bool,
        barred: Mapping[str, Refusal],
    ) -> None:
        self.demanding: set[str] = set()
        self._planner, self._decisions, self._supplier = planner, decisions, supplier
        self._imported, self._barred = imported, barred
        self._draft = Draft(planner.index)
        self._ontology = self._draft.ontology
        self._minter = Minter(planner.scheme, claim, (decision.iri for decision in decisions if decision.iri))
        self._idiom = Idiom(self._ontology, self._minter)
        self._relations = Relations(self._draft, self._idiom, self._minter)
        self._plan = Plan(minted=self._minter.minted)
        self._outcomes: dict[str, Decision | None] = {}
        self._terms = {
            plain(label): decision
            for decision in decisions
            if isinstance(decision.suggestion, NewConcept)
            for label in (*decision.suggestion.variants, decision.offered, decision.suggestion.label)
        }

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
            return None
        changes = list(dict.fromkeys([*self._idiom.declarations(changes), *changes]))
        self._plan.changes += [replace(change, suggestion=suggestion.id) for change in changes]
        self._plan.decisions.append(done)
        self._outcomes[suggestion.id] = done
        return done

    def _changes(self, decision: Decision) -> list[Change]:
        match suggestion := decision.suggestion:
            case NewConcept():
                return self._concept(suggestion, decision)
            case Relation():
                subject = self._resolve(suggestion.subject, decision)
                target = self._resolve(suggestion.object, decision)
                return self._relations.changes(suggestion, decision, self._own(subject), target)
            case Synonym():
                changes = self._synonym(suggestion)
            case IsA():
                changes = self._is_a(suggestion)
            case NewDefinition():
                changes = self._definition(suggestion)
            case _:
                raise TypeError(suggestion.kind)
        return provenance.on_statement(changes, suggestion.iri, decision, self._ontology)

    def _own(self, entity: Entity) -> Entity:
        if entity.imported and not self._imported:
            cause = "belongs to an imported ontology; export this for its editors, or use --imported"
            raise Refused(f"{self._draft.called(entity.iri)} {cause}", "imported")
        return entity

    def _resolve(self, term: Term, needing: Decision) -> Entity:
        """The entity that a term stands for, which is planned now if it is new."""
        if term.iri:
            return self._draft.current(term.iri, term.label)
        needed = self._terms.get(plain(term.label)) or self._supplier(term.label, needing)
        suggestion = needed.suggestion
        if needed.status == "applied" and (entity := self._draft.entity(needed.iri or "")):
            return self._draft.current(entity.iri, term.label)
        if isinstance(suggestion, Synonym) and needed.status != "rejected":
            return self._draft.current(suggestion.iri, suggestion.concept)
        if existing := self._draft.named(suggestion.label, suggestion.language):
            return existing
        if needed.status == "rejected":
            raise Refused(f'it needs the concept "{term.label}", which was rejected')
        if plain(term.label) not in self._terms:
            self.demanding.add(needing.suggestion.id)
        if (done := self._take(needed)) is None:
            raise Refused(f'it needs the concept "{term.label}", which cannot be added')
        return self._draft.current(done.iri or "", term.label)

    def _parent(self, entity: Entity) -> Entity:
        if entity.iri not in self._ontology.concepts:
            raise Refused(f"{self._draft.called(entity.iri)} is an individual, and cannot be a parent")
        return entity

    def _concept(self, concept: NewConcept, decision: Decision) -> list[Change]:
        if twin := self._twin(concept, decision):
            decision.iri = twin.iri
            return []
        parents = [self._parent(self._resolve(Term(p.label, p.iri), decision)) for p in concept.parents]
        self._draft.check_parents([parent.iri for parent in parents])
        iri = decision.iri = concept.reuse or self._minter.concept(concept, decision.iri)
        individual = concept.individual and self._ontology.idiom != "skos"
        model = self._planner.membership.model(self._planner.scheme.concepts.namespace, parents)
        language, idiom = concept.language, self._idiom
        others = {plain(text): text for text in reversed((*concept.synonyms, *concept.abbreviations))}
        synonyms = sorted(
            text
            for key, text in others.items()
            if key != plain(concept.label) and not self._draft.named(text, language, ("label", "iri"))
        )
        names = [
            Name(concept.label, language, "label"),
            *(Name(text, language, "exact") for text in synonyms),
        ]
        names += [Name(text, language_of(tag), "label") for tag, text in concept.translations.items()]
        definitions = {language: concept.definition.text} if concept.definition else {}
        entity = replace(
            model, iri=iri, names=names, definitions=definitions, parents=[p.iri for p in parents]
        )
        self._draft.put(entity, individual)

        changes = [*idiom.entity(entity, individual), *idiom.label(iri, concept.label, language)]
        for tag, text in concept.translations.items():
            changes += idiom.translation(iri, text, tag)
        for parent in parents:
            changes += idiom.parent(iri, parent, individual)
        for text in synonyms:
            changes += idiom.synonym(iri, text, language, "exact", text in concept.abbreviations)
        for text in definitions.values():
            changes.append(
                provenance.quoted_from(idiom.definition(iri, text, language), decision, self._ontology)
            )
        return changes + provenance.on_entity(iri, decision, self._ontology)

    def _twin(self, concept: NewConcept, decision: Decision) -> Entity | None:
        """The entity that already is what this concept would be. Another with its name is a refusal."""
        if known := self._draft.entity(decision.iri or ""):
            return known
        twin = self._draft.entity(concept.reuse or "") or self._draft.named(concept.label, concept.language)
        if twin is None:
            return None
        is_placed = all(not parent.iri or parent.iri in self._draft.above(twin) for parent in concept.parents)
        if is_placed and not twin.deprecated and plain(twin.label(concept.language)) == plain(concept.label):
            return twin
        raise Refused(
            f"the ontology has it as {self._draft.called(twin.iri, concept.language)} ({twin.iri})",
            "duplicate",
        )

    def _synonym(self, synonym: Synonym) -> list[Change]:
        entity, text, language = (
            self._draft.current(synonym.iri, synonym.concept),
            synonym.label,
            synonym.language,
        )
        if any(
            plain(name.text) == plain(text)
            for name in (entity.names_in(language) if language else entity.names)
        ):
            return []
        other = self._draft.named(text, language, ("label", "iri"))
        if synonym.scope == "exact" and other and other.iri != entity.iri:
            raise Refused(f"it is the label of {other.iri}", "duplicate")
        self._draft.add_name(self._own(entity), Name(text, language, synonym.scope))
        return self._idiom.synonym(entity.iri, text, language, synonym.scope, synonym.abbreviation)

    def _is_a(self, link: IsA) -> list[Change]:
        child = self._draft.current(link.iri, link.label)
        parent = self._parent(self._draft.current(link.parent.iri or "", link.parent.label))
        if parent.iri in self._draft.above(child):
            return []
        is_individual = child.iri not in self._ontology.concepts
        self._draft.check_parents([parent.iri], None if is_individual else child.iri)
        self._draft.put(replace(self._own(child), parents=[*child.parents, parent.iri]))
        return self._idiom.parent(child.iri, parent, is_individual)

    def _definition(self, new: NewDefinition) -> list[Change]:
        entity, text = self._draft.current(new.iri, new.label), new.definition.text
        if old := entity.definition(new.language):
            if plain(old) == plain(text):
                return []
            raise Refused(f"{self._draft.called(entity.iri, new.language)} has a definition", "duplicate")
        self._draft.put(replace(self._own(entity), definitions=entity.definitions | {new.language: text}))
        return [self._idiom.definition(entity.iri, text, new.language)]
