"""The ontology as it will be, and the checks that each addition must pass against it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from ontoenrich.languages import DEFAULT_LANGUAGE
from ontoenrich.model.suggestions import plain
from ontoenrich.ontology.snapshot import Entity, Link, Ontology, Property
from ontoenrich.ontology.vocabulary import SKOS

RELATED = SKOS + "related"
LABELS = ("label", "iri")
Reason = Literal["conflict", "duplicate", "doubtful", "imported"]
Outline = tuple[str, ...]


class Refused(Exception):
    def __init__(self, cause: str, reason: Reason = "conflict") -> None:
        self.cause, self.reason = cause, reason


def _outline(text: str) -> Outline:
    """What the singular and the plural of a name have in common."""
    return tuple(word[:3] for word in plain(text).split())


class Index:
    """What is worth working out once for an ontology, as a plugin plans on every click."""

    def __init__(self, ontology: Ontology) -> None:
        self.ontology = ontology
        self.named: dict[Outline, list[str]] = defaultdict(list)
        for entity in (*ontology.current, *ontology.individuals.values()):
            for outline in {_outline(name.text) for name in entity.names if not entity.deprecated}:
                self.named[outline].append(entity.iri)
        self.links = set(ontology.links)
        self.disjoint: dict[str, list[set[str]]] = defaultdict(list)
        for members in map(set, ontology.disjoint):
            for iri in members:
                self.disjoint[iri].append(members)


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
        self._named: dict[Outline, list[str]] = defaultdict(list)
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

    def named(self, text: str, language: str, kinds: Iterable[str] = (*LABELS, "exact")) -> Entity | None:
        """The entity with this name in any letter case or number, looking through `kinds` in order."""
        iris = self._index.named.get(_outline(text), []) + self._named.get(_outline(text), [])
        entities = [entity for iri in iris if (entity := self.entity(iri))]
        names = [(name, e) for e in entities for name in (e.names_in(language) if language else e.names)]
        alike = [(name, e) for kind in kinds for name, e in names if name.kind == kind]
        if same := [entity for name, entity in alike if plain(name.text) == plain(text)]:
            return same[0]
        if not alike or not language:
            return None
        from ontoenrich.corpus.matching import term_keys  # Seldom needed, and slow to load.

        wanted, *keys = term_keys([plain(text), *(plain(name.text) for name, _ in alike)], language)
        return next((entity for (_, entity), key in zip(alike, keys, strict=True) if key == wanted), None)

    def has_link(self, link: Link) -> bool:
        return link in self._index.links or link in self._links

    def put(self, entity: Entity, individual: bool = False) -> None:
        """Add an entity, or replace one by a copy that has more."""
        old = self.entity(entity.iri) or Entity(entity.iri)
        for name in entity.names[len(old.names) :]:
            self._named[_outline(name.text)].append(entity.iri)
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
            [entity.iri] if entity.iri in self.ontology.concepts else entity.parents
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
        above = self.ontology.ancestors(parents)
        below = self.ontology.descendants([child] if child else [])
        if child and child in above:
            raise Refused(f"it would make a cycle: {self.called(parents[0])} is under {self.called(child)}")
        together = above | self.ontology.ancestors(below)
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
                if RELATED in self.superproperties(link.property)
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
