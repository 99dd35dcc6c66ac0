"""An ontology as plain data, whatever syntax or object it came from."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from ontoenrich.model.derived import once
from ontoenrich.model.suggestions import plain

NameKind = Literal["label", "exact", "broad", "narrow", "related", "hidden", "iri"]
Syntax = Literal["rdfxml", "turtle", "ntriples", "jsonld", "owlxml", "functional", "manchester", "obo"]


@dataclass(frozen=True, slots=True)
class Name:
    """`language` is the tag's primary subtag in lower case, or "". Kind "iri" is read off the IRI."""

    text: str
    language: str
    kind: NameKind

    @property
    def is_code(self) -> bool:
        """Whether it was read off an IRI that is an identifier such as GO_0008150, not words."""
        return self.kind == "iri" and sum(map(str.isdigit, self.text)) >= min(3, len(self.text) / 2)


@dataclass(slots=True)
class Entity:
    """A concept, an individual (its parents are its types) or a property (they are its superproperties).

    `types` are a concept's classes beside owl:Class or skos:Concept, `top_of` the schemes that it heads,
    `xl_labels` the IRIs of its SKOS-XL labels, and `namespace` its OBO namespace. A deprecated one may be
    `replaced_by` others. One that is `suggested` carries our provenance.
    """

    iri: str
    names: list[Name] = field(default_factory=list)
    definitions: dict[str, str] = field(default_factory=dict)
    parents: list[str] = field(default_factory=list)
    deprecated: bool = False
    imported: bool = False
    types: tuple[str, ...] = ()
    schemes: tuple[str, ...] = ()
    collections: tuple[str, ...] = ()
    top_of: tuple[str, ...] = ()
    xl_labels: tuple[str, ...] = ()
    namespace: str = ""
    replaced_by: tuple[str, ...] = ()
    suggested: bool = False

    def names_in(self, language: str) -> list[Name]:
        """The names for text in this language, the label first. With no label, the IRI's words stand in."""
        own = [name for name in self.names if name.language in (language, "") and name.kind != "iri"]
        if len(own) > 1:
            own.sort(key=lambda name: (name.kind != "label", name.language != language))
        if own and own[0].kind == "label":
            return own
        return [name for name in self.names if name.kind == "iri" and not (own and name.is_code)] + own

    def label(self, language: str) -> str:
        """What to call it. A label in another language says more than a number."""
        for spoken in (language, ""):
            for name in self.names:
                if name.kind == "label" and name.language == spoken:
                    return name.text
        names = [name for name in self.names_in(language) if not name.is_code] or self.names
        return names[0].text if names else self.iri

    def definition(self, language: str) -> str:
        return self.definitions.get(language) or self.definitions.get("", "")


@dataclass(slots=True)
class Property(Entity):
    """One that is not `declared` as any of OWL's three kinds counts as an annotation property.

    A subject is in all the `domains`, and in one class of each of the `domain_unions`; likewise for ranges.
    What the inverse property states is included.
    """

    kind: Literal["object", "annotation", "data"] = "object"
    domains: list[str] = field(default_factory=list)
    ranges: list[str] = field(default_factory=list)
    declared: bool = True
    domain_unions: list[list[str]] = field(default_factory=list)
    range_unions: list[list[str]] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Link:
    """A relation of two current concepts outside the hierarchy: an existential restriction or a triple."""

    subject: str
    property: str
    object: str
    restriction: bool = False


@dataclass(slots=True)
class Conventions:
    """How the ontology's own file says things; where it never does, how its idiom would.

    `label_copies` are other properties that repeat the label.
    `synonyms` gives a property for each scope. `tagged` says whether a "label", a "synonym" and a
    "definition" carry a language tag, and `tags` how each language is spelled ("fr": "fr-FR"). The flags
    say which of SKOS's equivalent forms are written. `provenance` has the property, if the file uses one,
    for a "name", an "orcid", a "date", a "source" and a "definition source".
    """

    label: str = ""
    label_copies: list[str] = field(default_factory=list)
    synonyms: dict[str, str] = field(default_factory=dict)
    definition: str = ""
    tagged: dict[str, bool] = field(default_factory=dict)
    tags: dict[str, str] = field(default_factory=dict)
    provenance: dict[str, str] = field(default_factory=dict)
    date_type: str = ""
    dates_have_time: bool = False
    obo_style: bool = False
    rdfs_classes: bool = False
    plain_labels: bool = True
    xl_labels: bool = False
    broader: bool = True
    narrower: bool = False
    related_both_ways: bool = False
    top_concept_of: bool = False
    has_top_concept: bool = False


@dataclass
class Ontology:
    """Imports included. Mappings and lists are sorted, so that every syntax gives the same snapshot.

    A concept's parents are its direct, named ones, all of them in `concepts`; they may form cycles. The
    members of each tuple in `disjoint` are pairwise disjoint. `implied` pairs a concept with one that is
    equivalent to it, or transitively broader. `fingerprint` digests this content, not the file's bytes.
    `declared_concepts` counts the classes and SKOS concepts that the file itself declares, `iris` lists
    every IRI in use, and `files` the file and the imports that were read.
    """

    idiom: Literal["owl", "skos", "obo"]
    concepts: dict[str, Entity]
    individuals: dict[str, Entity] = field(default_factory=dict)
    properties: dict[str, Property] = field(default_factory=dict)
    links: list[Link] = field(default_factory=list)
    disjoint: list[tuple[str, ...]] = field(default_factory=list)
    implied: list[tuple[str, str]] = field(default_factory=list)
    iri: str | None = None
    path: str | None = None
    syntax: str = ""
    fingerprint: str = ""
    missing_imports: list[str] = field(default_factory=list)
    conventions: Conventions = field(default_factory=Conventions)
    declared_concepts: int = 0
    iris: list[str] = field(default_factory=list)
    prefixes: dict[str, str] = field(default_factory=dict)
    files: list[str] = field(default_factory=list)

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

    def display_name(self, iri: str, language: str) -> str:
        """A concept's label. One that others share is followed by its parent's, or else by its identifier."""
        concept = self.concepts[iri]
        label = concept.label(language)
        namesakes = [other for other in self.labelled(label, language) if other.iri != iri]
        if not namesakes:
            return label
        shared = {plain(self.concepts[p].label(language)) for other in namesakes for p in other.parents}
        parents = (self.concepts[parent].label(language) for parent in concept.parents)
        telling = next((parent for parent in parents if plain(parent) not in shared), None)
        if telling and not self.labelled(f"{label} ({telling})", language):
            return f"{label} ({telling})"
        short = re.split("[#/]", iri.rstrip("/#"))[-1]
        is_clear = all(plain(short) not in plain(other.iri) for other in namesakes)
        return f"{label} ({short if is_clear else iri})"

    def labelled(self, label: str, language: str) -> list[Entity]:
        """The current concepts with this label, in any letter case."""
        return _by_label(self, language).get(plain(label), [])

    def ancestors(self, iris: Iterable[str], implied: bool = False) -> set[str]:
        """These concepts and everything above them, if asked also by the `implied` pairs."""
        return self._reach(iris, True, implied)

    def descendants(self, iris: Iterable[str], implied: bool = False) -> set[str]:
        """These concepts and everything below them."""
        return self._reach(iris, False, implied)

    def are_disjoint(self, these: Iterable[str], those: Iterable[str]) -> bool:
        """Whether nothing can be all of these and all of those, by a disjointness that they inherit."""
        if not self.disjoint:
            return False
        above, others = (self.ancestors(self.concepts.keys() & set(iris), True) for iris in (these, those))
        sets = self._disjoint_sets
        return any(sets[a] & sets[b] for a in sets.keys() & above for b in sets.keys() & others if a != b)

    @cached_property
    def _disjoint_sets(self) -> dict[str, set[int]]:
        sets: dict[str, set[int]] = {}
        for number, members in enumerate(self.disjoint):
            for iri in members:
                sets.setdefault(iri, set()).add(number)
        return sets

    @cached_property
    def _implied(self) -> dict[tuple[str, bool], list[str]]:
        steps: dict[tuple[str, bool], list[str]] = {}
        for lower, upper in self.implied:
            steps.setdefault((lower, True), []).append(upper)
            steps.setdefault((upper, False), []).append(lower)
        return steps

    def _reach(self, iris: Iterable[str], upward: bool, implied: bool) -> set[str]:
        reached = set(iris)
        waiting = list(reached)
        while waiting:
            iri = waiting.pop()
            stated = self.concepts[iri].parents if upward else self.children[iri]
            for other in stated + self._implied.get((iri, upward), []) if implied else stated:
                if other not in reached:
                    reached.add(other)
                    waiting.append(other)
        return reached


@once
def _by_label(ontology: Ontology, language: str) -> dict[str, list[Entity]]:
    by_label: dict[str, list[Entity]] = {}
    for concept in ontology.current:
        by_label.setdefault(plain(concept.label(language)), []).append(concept)
    return by_label
