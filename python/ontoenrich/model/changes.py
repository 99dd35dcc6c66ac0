"""The one change model: axioms with every IRI decided. Writers and the plugin only carry them out."""

from dataclasses import dataclass
from typing import Literal

Axiom = Literal[
    "declare",  # `subject` is an owl:Class, NamedIndividual, ObjectProperty or AnnotationProperty: `value`
    "annotation",  # subject predicate value, where the predicate is an annotation property or undeclared
    "assertion",  # subject predicate value, where the predicate is a declared object or data property
    "subclass",  # subject SubClassOf value
    "restriction",  # subject SubClassOf predicate some value
    "type",  # subject is an instance of value
    "object_subproperty",  # subject SubPropertyOf value
    "annotation_subproperty",
]
Role = Literal[
    "concept",
    "individual",
    "property",
    "parent",
    "label",
    "synonym",
    "definition",
    "relation",
    "link_label",
    "membership",  # The types, schemes, collections and inverse links that the ontology's idiom asks for.
    "provenance",
]


@dataclass(frozen=True, slots=True)
class Value:
    """An IRI, or a literal with at most one of a language and a datatype."""

    text: str
    is_iri: bool = False
    language: str = ""
    datatype: str = ""


@dataclass(frozen=True, slots=True)
class Change:
    """One axiom to add. `notes` annotate the axiom itself; `role` says what it means to a curator."""

    axiom: Axiom
    role: Role
    subject: str
    value: Value
    predicate: str = ""
    notes: tuple[tuple[str, Value], ...] = ()
    suggestion: str = ""
