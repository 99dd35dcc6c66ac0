"""The types, schemes, collections and OBO namespace that a new concept takes from its siblings."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from ontoenrich.ontology.snapshot import Entity, Ontology
from ontoenrich.ontology.vocabulary import OBO
from ontoenrich.review.iri_patterns import pattern_of


class Membership:
    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        self._models: dict[tuple[str, tuple[str, ...]], Entity] = {}
        self._families: dict[str, Entity] = {}

    def model(self, namespace: str, parents: list[Entity]) -> Entity:
        """An entity with no IRI that has what a concept in this namespace and place should have."""
        key = namespace, tuple(parent.iri for parent in parents)
        if key not in self._models:
            self._models[key] = self._model(namespace, parents)
        return self._models[key]

    def _model(self, namespace: str, parents: list[Entity]) -> Entity:
        ontology = self._ontology
        if parents:
            iris = dict.fromkeys(iri for parent in parents for iri in ontology.children.get(parent.iri, []))
            siblings = _own((ontology.concepts[iri] for iri in iris), namespace)
        else:
            siblings = _own((concept for concept in ontology.current if not concept.parents), namespace)
        if siblings:
            usual = _usual(siblings)
            # To be in a collection is a claim, and one sibling alone is too little for it.
            witnesses = siblings if len(siblings) > 1 else siblings + parents
            shared = set.intersection(*(set(witness.collections) for witness in witnesses))
            return replace(usual, collections=tuple(sorted(shared)), top_of=() if parents else usual.top_of)
        if namespace not in self._families:
            self._families[namespace] = _usual(_own(ontology.current, namespace))
        usual, inherited = self._families[namespace], _usual(parents)
        return replace(
            usual,
            schemes=inherited.schemes or usual.schemes,
            namespace=_usual(_own(parents, namespace)).namespace or usual.namespace,
            top_of=(),
        )


def home_of(iri: str) -> str:
    """How the IRIs of one ontology start. All of the OBO Foundry's share a namespace."""
    pattern = pattern_of(iri)
    return "" if pattern is None else pattern.prefix if pattern.namespace == OBO else pattern.namespace


def _own(concepts: Iterable[Entity], namespace: str) -> list[Entity]:
    return [c for c in concepts if c.iri.startswith(namespace) and not c.deprecated and not c.imported]


def _usual(concepts: list[Entity]) -> Entity:
    def most_have(values: Iterable[Iterable[str]]) -> tuple[str, ...]:
        counts = Counter(value for each in values for value in set(each))
        return tuple(sorted(value for value, count in counts.items() if 2 * count > len(concepts)))

    return Entity(
        "",
        types=most_have(concept.types for concept in concepts),
        schemes=most_have(concept.schemes + concept.top_of for concept in concepts),
        top_of=most_have(concept.top_of for concept in concepts),
        namespace="".join(most_have([concept.namespace] for concept in concepts)),
    )
