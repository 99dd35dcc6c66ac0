"""Saying each kind of thing the way that the ontology says it."""

from collections.abc import Iterator
from dataclasses import replace

from ontoenrich.model.changes import Axiom, Change, Role, Value
from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.naming import XL_LABELS
from ontoenrich.ontology.obo import SYNONYM_TYPE_PROPERTY
from ontoenrich.ontology.snapshot import Entity, Ontology, Property
from ontoenrich.review.identifiers import Minter


def _iri(text: str) -> Value:
    return Value(text, is_iri=True)


class Idiom:
    """`ontology` is the draft's, so that it knows the properties added so far."""

    def __init__(self, ontology: Ontology, minter: Minter) -> None:
        self._ontology, self._minter = ontology, minter
        self._conventions = ontology.conventions
        self._is_skos = ontology.idiom == "skos"

    def state(self, role: Role, subject: str, predicate: str, value: Value) -> Change:
        known = self._ontology.properties.get(predicate)
        is_logical = known is not None and known.kind != "annotation"
        return Change("assertion" if is_logical else "annotation", role, subject, value, predicate)

    def entity(self, entity: Entity, individual: bool) -> Iterator[Change]:
        """A new concept or individual, with what it shares with its siblings."""
        iri = entity.iri
        if self._is_skos:
            yield Change("type", "concept", iri, _iri(v.SKOS_CONCEPT))
            yield from (Change("type", "membership", iri, _iri(kind)) for kind in entity.types)
            yield from self._memberships(entity)
        elif individual:
            yield Change("declare", "individual", iri, _iri(v.NAMED_INDIVIDUAL))
        else:
            kind = v.RDFS_CLASS if self._conventions.rdfs_classes else v.OWL_CLASS
            yield Change("declare", "concept", iri, _iri(kind))
            if entity.namespace:
                yield self.state("membership", iri, v.OBO_NAMESPACE, Value(entity.namespace))

    def _memberships(self, entity: Entity) -> Iterator[Change]:
        links = [(entity.iri, "inScheme", scheme) for scheme in entity.schemes]
        links += [(collection, "member", entity.iri) for collection in entity.collections]
        if self._conventions.top_concept_of:
            links += [(entity.iri, "topConceptOf", scheme) for scheme in entity.top_of]
        if self._conventions.has_top_concept:
            links += [(scheme, "hasTopConcept", entity.iri) for scheme in entity.top_of]
        return (self.state("membership", one, v.SKOS + name, _iri(other)) for one, name, other in links)

    def parent(self, child: str, parent: Entity, individual: bool = False) -> list[Change]:
        if not self._is_skos:
            return [Change("type" if individual else "subclass", "parent", child, _iri(parent.iri))]
        up = self.state("parent", child, v.SKOS + "broader", _iri(parent.iri))
        down = self.state("parent", parent.iri, v.SKOS + "narrower", _iri(child))
        if not self._conventions.narrower or parent.imported:
            return [up]
        return [up, replace(down, role="membership")] if self._conventions.broader else [down]

    def label(self, iri: str, text: str, language: str) -> list[Change]:
        return self._label(iri, self._literal("label", text, language))

    def translation(self, iri: str, text: str, language: str) -> list[Change]:
        tag = "" if self._ontology.idiom == "obo" else self._conventions.tags.get(language, language)
        if self._conventions.obo_style:  # The OBO Foundry allows one label.
            return self._name("synonym", iri, v.OBO_SYNONYMS["exact"], Value(text, language=tag))
        return self._label(iri, Value(text, language=tag))

    def _label(self, iri: str, literal: Value) -> list[Change]:
        copies = [self.state("membership", iri, copy, literal) for copy in self._conventions.label_copies]
        return self._name("label", iri, self._conventions.label, literal) + copies

    def synonym(self, iri: str, text: str, language: str, scope: str, abbreviation: bool) -> list[Change]:
        literal = self._literal("synonym", text, language)
        first, *others = self._name("synonym", iri, self._conventions.synonyms[scope], literal)
        if abbreviation and self._conventions.obo_style and (kind := self._abbreviation_type()):
            first = replace(first, notes=((v.OBO_SYNONYM_TYPE, _iri(kind)),))
        return [first, *others]

    def _abbreviation_type(self) -> str | None:
        kinds = (kind for kind in self._ontology.properties.values() if SYNONYM_TYPE_PROPERTY in kind.parents)
        return next((k.iri for k in kinds if any(n.text.lower() == "abbreviation" for n in k.names)), None)

    def definition(self, iri: str, text: str, language: str) -> Change:
        return self.state(
            "definition", iri, self._conventions.definition, self._literal("definition", text, language)
        )

    def _literal(self, role: str, text: str, language: str) -> Value:
        tag = self._conventions.tags.get(language, language) if self._conventions.tagged.get(role) else ""
        return Value(text, language=tag)

    def _name(self, role: Role, iri: str, predicate: str, literal: Value) -> list[Change]:
        changes = [self.state(role, iri, predicate, literal)]
        if not self._conventions.xl_labels or predicate not in XL_LABELS:
            return changes
        node = self._minter.xl_label(iri, literal.text, literal.language)
        return (changes if self._conventions.plain_labels else []) + [
            self.state(role, iri, XL_LABELS[predicate], _iri(node)),
            Change("type", "membership", node, _iri(v.SKOS_XL + "Label")),
            self.state("membership", node, v.SKOS_XL + "literalForm", literal),
        ]

    def property(self, prop: Property, language: str, like: str | None) -> Iterator[Change]:
        """A new property. `like` is the logical one of which it is the non-committal form."""
        is_logical = prop.kind == "object"
        yield Change(
            "declare", "property", prop.iri, _iri(v.OBJECT_PROPERTY if is_logical else v.ANNOTATION_PROPERTY)
        )
        predicate = v.RDFS_LABEL if self._is_skos else self._conventions.label
        yield self.state(
            "property", prop.iri, predicate, self._literal("label", prop.names[0].text, language)
        )
        for parent in prop.parents:
            axiom: Axiom = "object_subproperty" if is_logical else "annotation_subproperty"
            yield Change(axiom, "property", prop.iri, _iri(parent))
        if like:
            yield self.state("property", prop.iri, v.RDFS + "seeAlso", _iri(like))

    def declarations(self, changes: list[Change]) -> Iterator[Change]:
        """OWL wants each annotation property declared; RDFS, SKOS and OBO files do without."""
        if self._ontology.idiom != "owl" or self._conventions.rdfs_classes:
            return
        used = [change.predicate for change in changes if change.axiom == "annotation"]
        used += [predicate for change in changes for predicate, _ in change.notes]
        for iri in used:
            known = self._ontology.properties.get(iri)
            if not (known and known.declared) and not iri.startswith((v.RDFS, v.OWL)):
                self._ontology.properties[iri] = Property(iri, kind="annotation")
                yield Change("declare", "provenance", iri, _iri(v.ANNOTATION_PROPERTY))
