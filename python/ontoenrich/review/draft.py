"""The ontology as it will be, and the checks that each addition must pass against it."""

from collections import defaultdict
from collections.abc import Container
from dataclasses import replace
from functools import cached_property
from typing import Literal

from ontoenrich.languages import DEFAULT_LANGUAGE
from ontoenrich.ontology.snapshot import Entity, Link, Ontology, Property
from ontoenrich.ontology.vocabulary import SKOS
from ontoenrich.suggest.names import SAME_MEANING, Match, Names

RELATED = SKOS + "related"
ASSOCIATIVE = {RELATED, SKOS + "relatedMatch"}
LABELS = ("label", "iri")
Reason = Literal["conflict", "duplicate", "doubtful", "imported", "waiting"]


class Refused(Exception):
    def __init__(self, cause: str, reason: Reason = "conflict") -> None:
        self.cause, self.reason = cause, reason


class Index:
    """What is worth working out once for an ontology, as a plugin plans on every click."""

    def __init__(self, ontology: Ontology) -> None:
        self.ontology = ontology
        self.names = Names.of(ontology)
        self.links = set(ontology.links)
        self.disjoint: dict[str, list[set[str]]] = defaultdict(list)
        for members in map(set, ontology.disjoint):
            for iri in members:
                self.disjoint[iri].append(members)

    @cached_property
    def defined(self) -> dict[str, str]:
        """The concept that has each definition."""
        return {
            text: concept.iri for concept in self.ontology.current for text in concept.definitions.values()
        }

    @cached_property
    def languages(self) -> set[str]:
        return {name.language for c in self.ontology.current for name in c.names if name.kind == "label"}


class Draft:
    """A copy of an ontology that takes each addition, so that later ones are checked against earlier ones."""

    def __init__(self, index: Index, imported: bool) -> None:
        """`imported` allows statements about imported concepts."""
        old = index.ontology
        self.ontology = replace(
            old,
            concepts=dict(old.concepts),
            individuals=dict(old.individuals),
            properties=dict(old.properties),
        )
        self.ontology.children = dict(old.children)
        self._index, self._imported = index, imported
        self._names = Names()
        self._defined: dict[str, str] = {}
        self._links: set[Link] = set()
        self._warnings: list[str] = []

    def warn(self, warning: str) -> None:
        self._warnings.append(warning)

    def take_warnings(self) -> list[str]:
        """What a curator should know before the additions since the last call are written."""
        warnings, self._warnings = self._warnings, []
        return warnings

    def entity(self, iri: str) -> Entity | None:
        return self.ontology.concepts.get(iri) or self.ontology.individuals.get(iri)

    def called(self, iri: str, language: str = "") -> str:
        entity = self.entity(iri) or self.ontology.properties.get(iri)
        return f'"{entity.label(language or DEFAULT_LANGUAGE)}"' if entity else iri

    def current(self, iri: str, label: str) -> Entity:
        entity = self.entity(iri)
        if entity is None:
            raise Refused(
                f'"{label}" ({iri}) is not in the ontology' if label else f"{iri} is not in the ontology"
            )
        if entity.deprecated:
            raise Refused(f"{self.called(iri)} is deprecated")
        return entity

    def matches(self, text: str, language: str) -> list[Match]:
        """Among the ontology's names and those added since, the best first."""
        found = self._index.names.matches(text, language) + self._names.matches(text, language)
        current = (replace(match, entity=self.entity(match.entity.iri) or match.entity) for match in found)
        return sorted(current, key=lambda match: match.rank)

    def named(self, text: str, language: str, kinds: Container[str] = SAME_MEANING) -> Entity | None:
        """The current entity that certainly has this name."""
        matches = self.matches(text, language)
        return next((match.entity for match in matches if not match.doubt and match.name.kind in kinds), None)

    def defined_as(self, text: str) -> str | None:
        return self._index.defined.get(text) or self._defined.get(text)

    def has_labels_in(self, language: str) -> bool:
        return not self._index.languages or not self._index.languages.isdisjoint(("", language))

    def has_link(self, link: Link) -> bool:
        return link in self._index.links or link in self._links

    def put(self, entity: Entity, individual: bool = False) -> None:
        """Add an entity, or replace one by a copy that has more."""
        old = self.entity(entity.iri) or Entity(entity.iri)
        self._names.add(replace(entity, names=entity.names[len(old.names) :]))
        self._defined |= dict.fromkeys(entity.definitions.values(), entity.iri)
        if individual or entity.iri in self.ontology.individuals:
            self.ontology.individuals[entity.iri] = entity
            return
        self.ontology.concepts[entity.iri] = entity
        children = self.ontology.children
        children.setdefault(entity.iri, [])
        for parent in entity.parents[len(old.parents) :]:
            children[parent] = [*children[parent], entity.iri]

    def add_link(self, link: Link) -> None:
        self._links.add(link)

    def above(self, entity: Entity) -> set[str]:
        """The concepts that an entity is, or is an instance of."""
        return self.ontology.ancestors(
            [entity.iri] if entity.iri in self.ontology.concepts else entity.parents, implied=True
        )

    def superproperties(self, iri: str) -> list[str]:
        """This property and all above it."""
        found = [iri]
        for one in found:
            known = self.ontology.properties.get(one)
            found += [parent for parent in (known.parents if known else []) if parent not in found]
        return found

    def check_own(self, entity: Entity) -> None:
        if entity.imported and not self._imported:
            cause = "belongs to an imported ontology; export this for its editors, or use --imported"
            raise Refused(f"{self.called(entity.iri)} {cause}", "imported")

    def check_parents(self, parents: list[str], child: str | None = None) -> None:
        """Check that a new entity, or the concept `child`, can go under these concepts."""
        if individuals := [iri for iri in parents if iri not in self.ontology.concepts]:
            raise Refused(f"{self.called(individuals[0])} is an individual, and cannot be a parent")
        above = self.ontology.ancestors(parents, implied=True)
        below = self.ontology.descendants([child] if child else [], implied=True)
        if child and child in above:
            raise Refused(f"it would make a cycle: {self.called(parents[0])} is under {self.called(child)}")
        together = above | self.ontology.ancestors(below, implied=True)
        for one in sorted(above):
            clash = {iri for members in self._index.disjoint.get(one, []) for iri in members & together} - {
                one
            }
            if clash:
                raise Refused(f"{self.called(one)} and {self.called(min(clash))} are disjoint")
        if self.ontology.idiom == "skos" and child:
            across = [
                (link.subject, link.object)
                for link in (*self._index.links, *self._links)
                if (link.subject in above and link.object in below)
                or (link.subject in below and link.object in above)
                if ASSOCIATIVE.intersection(self.superproperties(link.property))
            ]
            if across:
                self._refuse_related(*min(across))

    def check_related(self, one: Entity, other: Entity) -> None:
        if one.iri in self.above(other) or other.iri in self.above(one):
            self._refuse_related(one.iri, other.iri)

    def _refuse_related(self, one: str, other: str) -> None:
        ends = f"{self.called(one)} and {self.called(other)}"
        raise Refused(f"SKOS does not let {ends} be both related and in one line of the hierarchy")

    def check_ends(self, prop: Property, subject: Entity, target: Entity) -> None:
        """Each end must lie in the domain or range already, or a reasoner would move it there."""
        known = filter(None, map(self.ontology.properties.get, self.superproperties(prop.iri)))
        for one in known:
            self._check_end(subject, [[iri] for iri in one.domains] + one.domain_unions, "domain", one)
            self._check_end(target, [[iri] for iri in one.ranges] + one.range_unions, "range", one)

    def _check_end(self, end: Entity, unions: list[list[str]], side: str, prop: Property) -> None:
        classes = self.above(end) | set(end.types)
        for union in unions:
            if classes.isdisjoint(union) and all(iri in self.ontology.concepts for iri in union):
                wanted = " or ".join(map(self.called, union))
                raise Refused(
                    f"{self.called(end.iri)} is not under {wanted}, the {side} of {self.called(prop.iri)}"
                )
