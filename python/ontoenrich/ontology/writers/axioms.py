"""Changes as axioms of OWL's structural specification, which functional syntax and OWL/XML both spell out."""

from dataclasses import dataclass

from ontoenrich.model.changes import Change, Value
from ontoenrich.ontology import vocabulary as v

ENTITY_KINDS = {
    v.OWL_CLASS: "Class",
    v.NAMED_INDIVIDUAL: "NamedIndividual",
    v.OBJECT_PROPERTY: "ObjectProperty",
    v.DATA_PROPERTY: "DataProperty",
    v.ANNOTATION_PROPERTY: "AnnotationProperty",
}
_SECOND_IS_SUBJECT = {
    "AnnotationAssertion",
    "ClassAssertion",
    "ObjectPropertyAssertion",
    "DataPropertyAssertion",
}


@dataclass(frozen=True, slots=True)
class Named:
    """An entity of some kind, or a bare "IRI"."""

    kind: str
    iri: str


@dataclass(frozen=True, slots=True)
class Construct:
    name: str
    operands: tuple["Construct | Named | Value", ...]


def subject_position(name: str) -> int:
    """Which operand, annotations aside, is the entity that an axiom is about."""
    return int(name in _SECOND_IS_SUBJECT)


def axiom_of(change: Change) -> Construct:
    notes = [
        Construct("Annotation", (Named("AnnotationProperty", predicate), _annotation_value(value)))
        for predicate, value in change.notes
    ]
    name, *operands = _parts(change)
    return Construct(name, (*notes, *operands))


def _annotation_value(value: Value) -> Named | Value:
    return Named("IRI", value.text) if value.is_iri else value


def _parts(change: Change) -> tuple[str, *tuple[Construct | Named | Value, ...]]:
    subject, predicate, value = change.subject, change.predicate, change.value
    individual = Named("NamedIndividual", subject)
    match change.axiom:
        case "declare":
            return "Declaration", Named(ENTITY_KINDS[value.text], subject)
        case "annotation":
            return (
                "AnnotationAssertion",
                Named("AnnotationProperty", predicate),
                Named("IRI", subject),
                _annotation_value(value),
            )
        case "assertion" if value.is_iri:
            return (
                "ObjectPropertyAssertion",
                Named("ObjectProperty", predicate),
                individual,
                Named("NamedIndividual", value.text),
            )
        case "assertion":
            return "DataPropertyAssertion", Named("DataProperty", predicate), individual, value
        case "subclass":
            return "SubClassOf", Named("Class", subject), Named("Class", value.text)
        case "restriction":
            some = Construct(
                "ObjectSomeValuesFrom", (Named("ObjectProperty", predicate), Named("Class", value.text))
            )
            return "SubClassOf", Named("Class", subject), some
        case "type":
            return "ClassAssertion", Named("Class", value.text), individual
        case _:
            kind = "ObjectProperty" if change.axiom == "object_subproperty" else "AnnotationProperty"
            return f"Sub{kind}Of", Named(kind, subject), Named(kind, value.text)
