"""What the ontology has now of what a run or a decision names. A stored IRI alone proves nothing: after a
revert or a merge, its number may belong to another concept.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property

from ontoenrich.model.decisions import Decision
from ontoenrich.model.run import Node
from ontoenrich.model.suggestions import IsA, NewConcept, NewDefinition, Relation, Suggestion, Synonym, plain
from ontoenrich.ontology.snapshot import Entity, Ontology
from ontoenrich.review.iri_patterns import is_numbered

NEAR = 100  # Numbers further on may be in another editor's ID range.


class Presence:
    """`hierarchy` is what the run saw, and `decisions` tell which IRIs were minted, and for what."""

    def __init__(
        self, ontology: Ontology, language: str, hierarchy: Mapping[str, Node], decisions: Iterable[Decision]
    ) -> None:
        self._ontology, self._language, self._hierarchy = ontology, language, hierarchy
        self._names: dict[str, str | None] = {}
        self._minted: dict[str, list[Suggestion]] = defaultdict(list)
        for decision in decisions:
            if decision.iri:
                self._minted[decision.iri].append(decision.suggestion)

    def entity(self, iri: str) -> Entity | None:
        return self._ontology.concepts.get(iri) or self._ontology.individuals.get(iri)

    def name(self, entity: Entity) -> str:
        if entity.iri in self._ontology.concepts:
            return self._ontology.display_name(entity.iri, self._language)
        return entity.label(self._language)

    def is_unchanged(self, iri: str, label: str) -> bool:
        """Whether a current concept has this IRI and this very name, as nearly all do."""
        if iri not in self._names:
            entity = self.entity(iri)
            self._names[iri] = self.name(entity) if entity and not entity.deprecated else None
        return self._names[iri] == label

    def property_label(self, iri: str, language: str) -> str:
        known = self._ontology.properties.get(iri)
        return known.label(language) if known and is_numbered(iri) else ""

    def find(self, iri: str | None, label: str) -> Entity | None:
        """The entity that had this IRI and label, though it was renamed or renumbered since."""
        entity = self.entity(iri or "")
        if entity and (not label or self._is_called(entity, label) or not is_numbered(entity.iri)):
            return entity
        named = self._ontology.labelled(label, self._language) or self._individuals.get(plain(label), [])
        if len(named) == 1:
            return named[0]
        return entity if entity and (entity.deprecated or self._was_renamed(entity, label)) else None

    def _is_called(self, entity: Entity, label: str) -> bool:
        wanted = {plain(label), plain(label.rpartition(" (")[0])}  # A namesake's label has a qualifier.
        return label == entity.iri or any(plain(name.text) in wanted for name in entity.names)

    def _was_renamed(self, entity: Entity, label: str) -> bool:
        if minted := self._minted.get(entity.iri):
            if any(self._is_called(entity, concept.label) for concept in minted):
                return False
            return any(_is_written(c, entity) for c in minted if plain(c.label) == plain(label))
        seen = self._hierarchy.get(entity.iri)
        if seen is None or seen.parents != entity.parents:
            return False
        return bool(seen.children and self._ontology.children.get(entity.iri)) or self._is_followed(
            entity.iri
        )

    def _is_followed(self, iri: str) -> bool:
        """Whether a slightly higher number that the run saw is still there: no revert freed this one."""
        if not (match := re.fullmatch(r"(.*?)(\d+)(\D*)", iri)):
            return False
        stem, digits, ending = match.groups()
        later = (f"{stem}{int(digits) + step:0{len(digits)}}{ending}" for step in range(1, NEAR + 1))
        return any(
            self.is_unchanged(one, self._hierarchy[one].label) for one in later if one in self._hierarchy
        )

    def has(self, suggestion: Suggestion) -> bool:
        """Whether the ontology makes this statement, whose concepts are named as they now stand."""
        match suggestion:
            case Synonym():
                entity = self.entity(suggestion.iri)
                return entity is not None and self._is_called(entity, suggestion.label)
            case NewDefinition():
                entity = self.entity(suggestion.iri)
                return bool(entity and entity.definition(suggestion.language))
            case IsA():
                entity = self.entity(suggestion.iri)
                return entity is not None and suggestion.parent.iri in self._ontology.ancestors(
                    entity.parents
                )
            case Relation():
                return self._links(suggestion)
        raise TypeError(suggestion.kind)

    def _links(self, relation: Relation) -> bool:
        ends = relation.subject.iri or "", relation.object.iri or ""
        if not all(map(self.entity, ends)):
            return False
        if not self._ontology.concepts.keys() >= set(ends):  # An individual's links are not read.
            return True
        properties = self._ontology.properties
        named = [properties[relation.property]] if relation.property in properties else []
        verbs = (plain(relation.label), *(plain(name.text) for prop in named for name in prop.names))
        return any(
            iri == relation.property
            or (iri in properties and any(plain(n.text).startswith(verbs) for n in properties[iri].names))
            for iri in self._properties_between.get(ends, [])
        )

    @cached_property
    def _properties_between(self) -> dict[tuple[str, str], list[str]]:
        between = defaultdict(list)
        for link in self._ontology.links:
            between[link.subject, link.object].append(link.property)
        return between

    @cached_property
    def _individuals(self) -> dict[str, list[Entity]]:
        named = defaultdict(list)
        for individual in self._ontology.individuals.values():
            named[plain(individual.label(self._language))].append(individual)
        return named


def _is_written(concept: Suggestion, entity: Entity) -> bool:
    """Whether an entity with another name shows that it was written from this concept."""
    if not isinstance(concept, NewConcept):
        return False
    if concept.definition and plain(concept.definition.text) in map(plain, entity.definitions.values()):
        return True
    return entity.suggested and all(parent.iri in entity.parents for parent in concept.parents if parent.iri)
