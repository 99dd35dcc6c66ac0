"""An ontology as plain data, whatever syntax or object it came from."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

NameKind = Literal["label", "exact", "broad", "narrow", "related", "hidden", "iri"]


@dataclass(frozen=True, slots=True)
class Name:
    """`language` is the tag's primary subtag in lower case, or "". A name of kind "iri" is read off the IRI."""

    text: str
    language: str
    kind: NameKind


@dataclass(slots=True)
class Entity:
    """A concept, an individual (its parents are its types) or a property (they are its superproperties)."""

    iri: str
    names: list[Name] = field(default_factory=list)
    definitions: dict[str, str] = field(default_factory=dict)
    parents: list[str] = field(default_factory=list)
    deprecated: bool = False
    imported: bool = False

    def names_in(self, language: str) -> list[Name]:
        """The names for text in this language, the label first. With none, the name in the IRI."""
        own = [name for name in self.names if name.language in (language, "") and name.kind != "iri"]
        own.sort(key=lambda name: (name.kind != "label", name.language != language))
        return own or [name for name in self.names if name.kind == "iri"]

    def label(self, language: str) -> str:
        names = self.names_in(language) or self.names
        return names[0].text if names else self.iri

    def definition(self, language: str) -> str:
        return self.definitions.get(language) or self.definitions.get("", "")


@dataclass(slots=True)
class Property(Entity):
    kind: Literal["object", "annotation", "data"] = "object"
    domains: list[str] = field(default_factory=list)
    ranges: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Link:
    """A relation between two concepts outside the hierarchy: an existential restriction or a plain triple."""

    subject: str
    property: str
    object: str
    restriction: bool = False


@dataclass
class Ontology:
    """Imports included. Mappings and lists are sorted, so that every syntax gives the same snapshot.

    A concept's parents are its direct, named ones, all of them in `concepts`. `fingerprint` digests this
    content, not the file's bytes.
    """

    idiom: Literal["owl", "skos", "obo"]
    concepts: dict[str, Entity]
    individuals: dict[str, Entity] = field(default_factory=dict)
    properties: dict[str, Property] = field(default_factory=dict)
    links: list[Link] = field(default_factory=list)
    disjoint: list[tuple[str, str]] = field(default_factory=list)
    iri: str | None = None
    path: str | None = None
    syntax: str = ""
    fingerprint: str = ""
    missing_imports: list[str] = field(default_factory=list)

    @cached_property
    def children(self) -> dict[str, list[str]]:
        children: dict[str, list[str]] = {iri: [] for iri in self.concepts}
        for concept in self.concepts.values():
            for parent in concept.parents:
                children[parent].append(concept.iri)
        return children

    @cached_property
    def current(self) -> list[Entity]:
        """The concepts that are not deprecated."""
        return [concept for concept in self.concepts.values() if not concept.deprecated]

    def ancestors(self, iris: Iterable[str]) -> set[str]:
        """These concepts and everything above them."""
        return self._reach(iris, upward=True)

    def descendants(self, iris: Iterable[str]) -> set[str]:
        """These concepts and everything below them."""
        return self._reach(iris, upward=False)

    def _reach(self, iris: Iterable[str], upward: bool) -> set[str]:
        reached = set(iris)
        waiting = list(reached)
        while waiting:
            iri = waiting.pop()
            for other in self.concepts[iri].parents if upward else self.children[iri]:
                if other not in reached:
                    reached.add(other)
                    waiting.append(other)
        return reached
