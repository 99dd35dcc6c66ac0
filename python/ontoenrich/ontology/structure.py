"""The hierarchy and the other relations that a graph states."""

from collections.abc import Container, Iterator

from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.graph import Graph, grouped, is_named
from ontoenrich.ontology.snapshot import Link

ISO_THESAURUS = "http://purl.org/iso25964/skos-thes#"


def with_specializations(graph: Graph, predicate: str, *roots: str) -> list[str]:
    """These classes or properties, and all that `predicate` puts below them."""
    below = grouped((parent, child) for child, parent in graph.links(predicate))
    found = dict.fromkeys(roots)
    waiting = list(roots)
    while waiting:
        fresh = [child for child in below.get(waiting.pop(), ()) if child not in found]
        found |= dict.fromkeys(fresh)
        waiting += fresh
    return list(found)


def skos_hierarchy_properties(graph: Graph, direction: str) -> list[str]:
    """skos:broader or skos:narrower, and their subproperties."""
    standard = [ISO_THESAURUS + direction + kind for kind in ("Generic", "Partitive", "Instantial")]
    return with_specializations(graph, v.SUBPROPERTY_OF, v.SKOS + direction, *standard)


def broader_pairs(graph: Graph) -> set[tuple[str, str]]:
    pairs = set(graph.links(*skos_hierarchy_properties(graph, "broader")))
    pairs |= {(child, parent) for parent, child in graph.links(*skos_hierarchy_properties(graph, "narrower"))}
    return {(child, parent) for child, parent in pairs if is_named(child) and is_named(parent)}


def implied_pairs(graph: Graph, concepts: Container[str]) -> list[tuple[str, str]]:
    """Concepts with one that is above them, or the same as they are, without being their parent."""
    upward = graph.links(v.OWL + "equivalentClass", v.SKOS + "broaderTransitive", v.SKOS + "broadMatch")
    downward = graph.links(v.OWL + "equivalentClass", v.SKOS + "narrowerTransitive", v.SKOS + "narrowMatch")
    pairs = {*upward, *((lower, upper) for upper, lower in downward)}
    return sorted((lower, upper) for lower, upper in pairs if lower in concepts and upper in concepts)


def superclass_expressions(graph: Graph) -> Iterator[tuple[str, str]]:
    """Each named class with its superclasses and the conjuncts of its definitions, named or not."""
    equivalences = graph.links(v.OWL + "equivalentClass")
    definitions = [pair for a, b in equivalences for pair in ((a, b), (b, a)) if not is_named(pair[1])]
    intersections = {node for node, _ in graph.links(v.OWL + "intersectionOf")}
    # OWL 1 puts the intersection on the named class itself.
    own = [(node, part) for node in filter(is_named, intersections) for part in _conjuncts(graph, node)]
    for subject, expression in graph.links(v.SUBCLASS_OF) + definitions + own:
        if not is_named(subject):
            continue
        if expression in intersections and not is_named(expression):
            yield from ((subject, part) for part in _conjuncts(graph, expression))
        else:
            yield subject, expression


def _conjuncts(graph: Graph, node: str) -> set[str]:
    found: set[str] = set()
    waiting = [node]
    while waiting:
        fresh = set(graph.members(waiting.pop(), v.OWL + "intersectionOf")) - found
        found |= fresh
        waiting += [part for part in fresh if not is_named(part)]
    return found


def ends(graph: Graph, iri: str, end: str, inverses: list[str]) -> tuple[list[str], list[list[str]]]:
    """The named classes, and the unions of named classes, that are a property's "domain" or "range"."""
    opposite = v.RDFS + ("range" if end == "domain" else "domain")
    stated = {
        *graph.objects(iri, v.RDFS + end),
        *(n for other in inverses for n in graph.objects(other, opposite)),
    }
    stated.update(*[_conjuncts(graph, node) for node in stated if not is_named(node)])
    unions = {tuple(sorted(graph.members(node, v.OWL + "unionOf"))) for node in stated if not is_named(node)}
    named_unions = [list(union) for union in sorted(unions) if union and all(map(is_named, union))]
    return sorted(filter(is_named, stated)), named_unions


def links_between(graph: Graph, concepts: Container[str], expressions: list[tuple[str, str]]) -> list[Link]:
    hierarchy = {*skos_hierarchy_properties(graph, "broader"), *skos_hierarchy_properties(graph, "narrower")}
    hierarchy |= {v.SKOS + "broaderTransitive", v.SKOS + "narrowerTransitive"}
    found = {
        (subject, predicate, target, False)
        for predicate in graph.predicates
        if predicate not in hierarchy and not predicate.startswith((v.RDF, v.OWL, v.SUBCLASS_OF))
        for subject, target in graph.links(predicate)
        if subject in concepts and target in concepts and subject != target
    }
    properties, targets = dict(graph.links(v.ON_PROPERTY)), dict(graph.links(v.SOME_VALUES_FROM))
    counts = graph.texts(v.OWL + "qualifiedCardinality", v.OWL + "minQualifiedCardinality")
    at_least_one = {node for node, (count, _, _) in counts if count != "0"}
    targets |= {node: target for node, target in graph.links(v.OWL + "onClass") if node in at_least_one}
    found |= {
        (subject, properties[node], targets[node], True)
        for subject, node in expressions
        if node in targets and node in properties
        if subject in concepts and targets[node] in concepts and is_named(properties[node])
    }
    return [Link(*fields) for fields in sorted(found)]


def disjoint_sets(graph: Graph, concepts: Container[str]) -> list[tuple[str, ...]]:
    sets = [list(pair) for pair in graph.links(v.OWL + "disjointWith")]
    for node, kind in graph.links(v.RDF_TYPE):
        if kind == v.OWL + "AllDisjointClasses":
            sets.append(graph.members(node, v.OWL + "members"))
    sets += [
        graph.members(node, v.OWL + "disjointUnionOf") for node, _ in graph.links(v.OWL + "disjointUnionOf")
    ]
    named = {tuple(sorted({iri for iri in members if iri in concepts})) for members in sets}
    return sorted(iris for iris in named if len(iris) > 1)
