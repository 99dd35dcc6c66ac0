"""What the RDF syntaxes share: changes as descriptions of their subjects."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ontoenrich.model.changes import Change
from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.graph import Graph, Node, Triple
from ontoenrich.ontology.writers.layout import by_subject, group
from ontoenrich.ontology.writers.triples import change_triples

_KINDS = (
    v.OWL_CLASS,
    v.RDFS_CLASS,
    v.SKOS_CONCEPT,
    v.OBJECT_PROPERTY,
    v.ANNOTATION_PROPERTY,
    v.DATA_PROPERTY,
    v.NAMED_INDIVIDUAL,
    v.SKOS_XL + "Label",
)


@dataclass(slots=True)
class Description:
    """`subject` is "" for a blank node that needs no name. `blanks` are written after the description."""

    subject: str
    pairs: list[tuple[str, "Node | Description"]] = field(default_factory=list)
    blanks: list["Description"] = field(default_factory=list)

    @property
    def types(self) -> list[str]:
        return [
            value for predicate, value in self.pairs if predicate == v.RDF_TYPE and isinstance(value, str)
        ]

    @property
    def kind(self) -> str:
        return next((kind for kind in _KINDS if kind in self.types), "")


def kinds_in(graph: Graph) -> dict[str, str]:
    """The type by which each entity is grouped with its peers."""
    return {iri: kind for kind in reversed(_KINDS) for iri in graph.instances(kind)}


def descriptions(changes: list[Change], stated: set[Triple], nest: bool = True) -> Iterator[Description]:
    """With `nest`, a blank node that is mentioned once has no name, and a restriction stands in its place."""
    for subject, own in by_subject(changes):
        description = Description(subject)
        for change in own:
            statement, *rest = change_triples(change)
            blanks = [
                Description(said[0][0], [(predicate, value) for _, predicate, value in said])
                for said in group(rest, lambda triple: triple[0]).values()
            ]
            value: Node | Description = statement[2]
            if nest and blanks:
                blanks[-1].subject = ""
                if not change.notes:
                    value = blanks.pop()
            if statement not in stated and (statement[1], value) not in description.pairs:
                description.pairs.append((statement[1], value))
            description.blanks += blanks
        description.pairs.sort(key=lambda pair: pair[0] != v.RDF_TYPE)
        yield description
