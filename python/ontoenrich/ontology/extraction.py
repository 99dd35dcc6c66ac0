"""From triples to a snapshot."""

from collections.abc import Container, Iterable, Sequence
from typing import Literal

import msgspec

from ontoenrich import cache
from ontoenrich.ontology import structure
from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.conventions import conventions_of
from ontoenrich.ontology.graph import Graph, grouped, is_named
from ontoenrich.ontology.imports import Origin
from ontoenrich.ontology.naming import XL_LABELS, Naming
from ontoenrich.ontology.obo_ids import OboIds
from ontoenrich.ontology.retirement import mark_retired
from ontoenrich.ontology.snapshot import Entity, Ontology, Property

_BUILT_IN = tuple(v.BUILT_IN_PREFIXES.values())
_CLASS_TYPES = (v.OWL_CLASS, v.RDFS_CLASS, v.OWL + "DeprecatedClass")
_CHARACTERISTICS = ("Transitive", "Symmetric", "Asymmetric", "Reflexive", "Irreflexive", "InverseFunctional")
_PROPERTY_TYPES: dict[Literal["object", "annotation", "data"], list[str]] = {
    "annotation": [v.ANNOTATION_PROPERTY],
    "data": [v.DATA_PROPERTY],
    "object": [v.OBJECT_PROPERTY, *(f"{v.OWL}{name}Property" for name in _CHARACTERISTICS)],
}


def extract(graphs: Sequence[Graph], origin: Origin) -> Ontology:
    """The first graph is the ontology's own, and the others are its imports."""
    own = graphs[0]
    graph = Graph.union(graphs) if len(graphs) > 1 else own
    expressions = list(structure.superclass_expressions(graph))
    subclasses = {(child, parent) for child, parent in expressions if is_named(parent)}
    classes = graph.instances(*_CLASS_TYPES).union(*subclasses)
    classes = {iri for iri in classes if not iri.startswith(_BUILT_IN)}
    broader = structure.broader_pairs(graph)
    skos_concepts = _skos_concepts(graph, broader)

    idiom: Literal["owl", "skos", "obo"] = "obo" if origin.syntax == "obo" else "owl"
    if _is_thesaurus(own, skos_concepts, classes):
        idiom = "skos"
    iris, hierarchy = (skos_concepts, broader) if idiom == "skos" else (classes, subclasses)
    concepts = {iri: Entity(iri) for iri in sorted(iris)}
    _set_parents(concepts, hierarchy, concepts)
    individuals = {} if idiom == "skos" else _individuals(graph, concepts)
    properties = _properties(graph)
    naming = Naming(graph)
    for entities in (concepts, individuals, properties):
        naming.describe(entities, graph)
    everything = [*concepts.values(), *individuals.values(), *properties.values()]
    ids = OboIds(origin.prefixes if idiom == "obo" else {})
    mark_retired(everything, graph, ids)
    _mark_suggested(everything, graph)
    if own.links(v.OWL_IMPORTS):
        _mark_imported(everything, own, naming)
    _add_memberships(concepts, graph, v.SKOS_CONCEPT if idiom == "skos" else v.OWL_CLASS)

    ontology = Ontology(
        idiom,
        concepts,
        individuals,
        properties,
        structure.links_between(graph, {iri for iri in iris if not concepts[iri].deprecated}, expressions),
        structure.disjoint_sets(graph, concepts),
        structure.implied_pairs(graph, concepts),
    )
    ontology.fingerprint = cache.key(msgspec.msgpack.encode(ontology))
    ontology.iri = min(own.headers(), default=None)
    ontology.syntax, ontology.prefixes = origin.syntax, dict(sorted(origin.prefixes.items()))
    ontology.path, ontology.files = next(iter(origin.files), None), origin.files
    ontology.missing_imports = origin.missing_imports
    ontology.conventions = conventions_of(own, concepts, naming, idiom)
    declared = own.instances(v.OWL_CLASS, v.SKOS_CONCEPT) | own.instances(v.RDFS_CLASS) & concepts.keys()
    ontology.declared_concepts = len(declared - {v.OWL_THING, v.OWL_NOTHING})
    ontology.iris = _iris_in_use(graph, ids)
    return ontology


def _skos_concepts(graph: Graph, broader: set[tuple[str, str]]) -> set[str]:
    """Those typed so, and those that only have a label and a place in the hierarchy."""
    typed = graph.instances(*structure.with_specializations(graph, v.SUBCLASS_OF, v.SKOS_CONCEPT))
    labelled = set(graph.subjects(v.SKOS + "prefLabel", v.SKOS_XL + "prefLabel"))
    others = graph.instances(v.SKOS + "ConceptScheme", v.SKOS + "Collection", v.SKOS + "OrderedCollection")
    return typed | (labelled - others) & {iri for pair in broader for iri in pair}


def _is_thesaurus(own: Graph, skos_concepts: set[str], classes: set[str]) -> bool:
    """A thesaurus may declare a few classes as its schema, and an ontology may hold a few SKOS concepts."""
    if not skos_concepts:
        return False
    schema = {iri for iri in classes if iri.startswith((v.SKOS, v.SKOS_XL))}
    # The file's own content decides, unless it only gathers imports.
    own_subjects = set(own.subjects(*own.predicates))
    deciding = own_subjects & (skos_concepts | classes) or skos_concepts | classes
    return len(deciding & skos_concepts - classes) > len(deciding & classes - schema)


def _set_parents(
    entities: dict[str, Entity], pairs: Iterable[tuple[str, str]], concepts: Container[str]
) -> None:
    for child, parent in sorted(set(pairs)):
        if child in entities and parent in concepts and child != parent:
            entities[child].parents.append(parent)


def _individuals(graph: Graph, concepts: dict[str, Entity]) -> dict[str, Entity]:
    iris = graph.instances(v.NAMED_INDIVIDUAL, v.SKOS_CONCEPT, *concepts) - concepts.keys()
    individuals = {iri: Entity(iri) for iri in sorted(iris)}
    _set_parents(individuals, (pair for pair in graph.links(v.RDF_TYPE) if pair[0] in iris), concepts)
    return individuals


def _properties(graph: Graph) -> dict[str, Property]:
    kinds = {iri: kind for kind, types in _PROPERTY_TYPES.items() for iri in graph.instances(*types)}
    hierarchy = [pair for pair in graph.links(v.SUBPROPERTY_OF) if all(map(is_named, pair))]
    in_restrictions = {iri for _, iri in graph.links(v.ON_PROPERTY) if is_named(iri)}
    undeclared = graph.instances(v.RDF + "Property") | {child for child, _ in hierarchy} | in_restrictions
    properties = {
        iri: Property(
            iri,
            kind=kinds.get(iri, "object" if iri in in_restrictions else "annotation"),
            declared=iri in kinds,
            parents=sorted(set(filter(is_named, graph.objects(iri, v.SUBPROPERTY_OF)))),
        )
        for iri in sorted(undeclared | kinds.keys())
    }
    inverses = grouped(pair for a, b in graph.links(v.OWL + "inverseOf") for pair in ((a, b), (b, a)))
    for iri, found in properties.items():
        domains, ranges = (
            structure.ends(graph, iri, end, inverses.get(iri, [])) for end in ("domain", "range")
        )
        (found.domains, found.domain_unions), (found.ranges, found.range_unions) = domains, ranges
    return properties


def _mark_suggested(entities: list[Entity], graph: Graph) -> None:
    notes = graph.texts(v.DCTERMS + "provenance", v.OBO_IN_OWL + "source")
    marked = {subject for subject, (text, _, _) in notes if " ontoenrich" in text}
    for entity in entities:
        entity.suggested = entity.iri in marked


def _mark_imported(entities: list[Entity], own: Graph, naming: Naming) -> None:
    """Editors declare every entity that a file mentions, so a declaration does not make one its own."""
    labels = [predicate for predicate, kind in naming.names.items() if kind == "label"]
    named = set(own.subjects(*labels, *XL_LABELS.values()))
    homes = tuple(iri.rstrip("/#") + end for iri in own.headers() for end in "#/")
    placed = {s for s, _ in own.links(v.SUBCLASS_OF, v.SUBPROPERTY_OF, v.OWL + "equivalentClass")}
    for entity in entities:
        is_local = entity.iri in named or entity.iri.startswith(homes)
        has_no_label = entity.names[0].kind != "label"
        entity.imported = not (is_local or (has_no_label and entity.iri in placed))


def _add_memberships(concepts: dict[str, Entity], graph: Graph, usual_type: str) -> None:
    headed = [(concept, scheme) for scheme, concept in graph.links(v.SKOS + "hasTopConcept")]
    memberships = {
        "types": [pair for pair in graph.links(v.RDF_TYPE) if pair[1] != usual_type],
        "schemes": graph.links(v.SKOS + "inScheme"),
        "collections": [(member, collection) for collection, member in graph.links(v.SKOS + "member")],
        "top_of": graph.links(v.SKOS + "topConceptOf") + headed,
        "xl_labels": graph.links(*XL_LABELS.values()),
    }
    for field, pairs in memberships.items():
        for iri, values in grouped(pair for pair in pairs if pair[0] in concepts).items():
            setattr(concepts[iri], field, tuple(sorted(set(filter(is_named, values)))))
    for iri, (namespace, _, _) in sorted(graph.texts(v.OBO_NAMESPACE)):
        if iri in concepts:
            concepts[iri].namespace = namespace


def _iris_in_use(graph: Graph, ids: OboIds) -> list[str]:
    predicates = graph.predicates
    nodes = {*predicates, *graph.subjects(*predicates), *(target for _, target in graph.links(*predicates))}
    nodes.update(ids.iri(text) for _, (text, _, _) in graph.texts(v.OBO_IN_OWL + "hasAlternativeId"))
    standard = ("_:", v.OBO_IN_OWL, *_BUILT_IN)
    return sorted(iri for iri in nodes if not iri.startswith(standard))
