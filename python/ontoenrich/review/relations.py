"""Writing a relation so that it claims no more than the curator accepted."""

from dataclasses import replace

from ontoenrich.model.changes import Change, Role, Value
from ontoenrich.model.decisions import Decision
from ontoenrich.model.suggestions import Relation, plain
from ontoenrich.ontology.snapshot import Entity, Link, Name, Property
from ontoenrich.review import house_rules, provenance
from ontoenrich.review.draft import RELATED, Draft, Refused
from ontoenrich.review.identifiers import Minter
from ontoenrich.review.idiom import Idiom

# Two properties must not share a label, and OWL keeps annotation properties apart from object properties.
SECOND_LABELS = {"annotation": "{} (informal)", "object": "{} (formal)"}


class Relations:
    def __init__(self, draft: Draft, idiom: Idiom, minter: Minter) -> None:
        self._draft, self._idiom, self._minter = draft, idiom, minter
        self._ontology = draft.ontology
        self._is_skos = draft.ontology.idiom == "skos"
        self._by_label: dict[str, list[Property]] = {}

    def changes(
        self, relation: Relation, decision: Decision, subject: Entity, target: Entity
    ) -> list[Change]:
        """None at all if the ontology says it already."""
        fitting = self._fitting(relation)
        is_related = relation.property == RELATED and not relation.restriction
        prop = fitting if is_related else self._usable(relation, fitting)
        links = [Link(subject.iri, p.iri, target.iri, relation.restriction) for p in (prop, fitting) if p]
        links += [Link(target.iri, RELATED, subject.iri)] if is_related else []
        if any(
            self._draft.has_link(said) for link in links for said in (link, replace(link, restriction=True))
        ):
            return []
        self._check(relation, subject, target, [p for p in (fitting, prop) if p])
        changes: list[Change] = []
        if prop is None:
            prop = self._new_property(relation, fitting)
            changes += self._idiom.property(prop, relation.language, fitting.iri if fitting else None)
            changes += provenance.on_entity(prop.iri, replace(decision, sources=[]), self._ontology)
        role: Role = "link_label" if relation.names_link else "relation"
        statement = self._idiom.state(role, subject.iri, prop.iri, Value(target.iri, is_iri=True))
        if relation.restriction:
            statement = replace(statement, axiom="restriction")
        self._draft.add_link(Link(subject.iri, prop.iri, target.iri, relation.restriction))
        statements = [statement]
        if is_related and self._ontology.conventions.related_both_ways and not target.imported:
            statements.append(
                self._idiom.state("membership", target.iri, RELATED, Value(subject.iri, is_iri=True))
            )
        return changes + provenance.on_statement(statements, subject.iri, decision, self._ontology)

    def _check(self, relation: Relation, subject: Entity, target: Entity, properties: list[Property]) -> None:
        self._draft.check_own(subject)
        if subject.iri == target.iri:
            raise Refused(f"both ends are {self._draft.called(subject.iri)}")
        if relation.restriction and self._is_skos:
            raise Refused("a SKOS thesaurus has no restrictions; accept it as a link")
        if relation.restriction and not {subject.iri, target.iri} <= self._ontology.concepts.keys():
            raise Refused("a restriction joins two classes, and one end is an individual")
        if self._is_skos:
            self._draft.check_related(subject, target)
        for prop in properties:
            self._draft.check_ends(prop, subject, target)

    def _labelled(self, label: str) -> list[Property]:
        if not self._by_label:
            for prop in self._ontology.properties.values():
                labels = [name for name in prop.names if name.kind == "label"] or prop.names
                for text in {plain(name.text) for name in labels if not prop.deprecated}:
                    self._by_label.setdefault(text, []).append(prop)
        return self._by_label.setdefault(plain(label), [])

    def _fitting(self, relation: Relation) -> Property | None:
        """The ontology's property for this meaning, whatever its kind."""
        if not relation.property:
            return next((prop for prop in self._labelled(relation.label) if prop.kind == "object"), None)
        prop = self._ontology.properties.get(relation.property)
        if prop is None and relation.property == RELATED:  # Files use it without declaring it.
            return Property(RELATED, [Name("related", "", "iri")], kind="annotation", declared=False)
        if prop is None or prop.deprecated:
            raise Refused(
                f"the property {relation.property} is {'deprecated' if prop else 'not in the ontology'}"
            )
        return prop

    def _usable(self, relation: Relation, fitting: Property | None) -> Property | None:
        """An existing property that can be written with the force that was accepted."""
        label = self._verb(relation, fitting)
        candidates = [fitting, *self._labelled(label)]
        candidates += [prop for form in SECOND_LABELS.values() for prop in self._labelled(form.format(label))]
        for prop in filter(None, candidates):
            if self._is_skos:
                if RELATED in self._draft.superproperties(prop.iri):
                    return prop
            elif prop.kind == self._kind(relation):
                return prop
        return None

    def _verb(self, relation: Relation, fitting: Property | None) -> str:
        return fitting.label(relation.language) if fitting else relation.label

    def _kind(self, relation: Relation) -> str:
        related = self._ontology.properties.get(RELATED)
        is_logical = related and related.kind == "object" if self._is_skos else relation.restriction
        return "object" if is_logical else "annotation"

    def _new_property(self, relation: Relation, fitting: Property | None) -> Property:
        label, kind = self._verb(relation, fitting), self._kind(relation)
        if self._labelled(label) or house_rules.labels_a_concept(self._draft, label, relation.language):
            label = SECOND_LABELS["annotation" if self._is_skos else kind].format(label)
        link = self._ontology.properties.get(relation.names_link or "")
        parents = [RELATED] if self._is_skos else [link.iri] if link and link.kind == kind else []
        prop = Property(
            self._minter.new_property(label),
            [Name(label, relation.language, "label")],
            parents=parents,
            kind="object" if kind == "object" else "annotation",
        )
        house_rules.warn_of_numbered_property(self._draft, prop)
        self._ontology.properties[prop.iri] = prop
        self._labelled(label).append(prop)
        return prop
