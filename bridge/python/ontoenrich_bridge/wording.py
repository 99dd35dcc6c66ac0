"""How a suggestion is put into words, in the tables and the evidence pane alike."""

from ontoenrich.api.editing import DRAFTED, PLACE, details
from ontoenrich.api.reviewing import Standing
from ontoenrich.model.suggestions import IsA, NewConcept, NewDefinition, Relation, Suggestion, Synonym, Term
from ontoenrich_bridge.desks import Desk

KINDS = {
    "concept": "Concept",
    "synonym": "Synonym",
    "relation": "Relation",
    "is_a": "Is-a link",
    "definition": "Definition",
}


def is_placement(suggestion: Suggestion) -> bool:
    """Whether it is one rejected parent of a new term."""
    return isinstance(suggestion, IsA) and suggestion.iri.startswith(PLACE)


def kind_of(suggestion: Suggestion) -> str:
    if isinstance(suggestion, NewConcept) and suggestion.individual:
        return "Individual"
    return "Placement" if is_placement(suggestion) else KINDS[suggestion.kind]


def phrase(desk: Desk, standing: Standing) -> tuple[Term, str, list[Term]]:
    """What accepting says, or said, as subject, verb and objects."""
    match result := standing.result:
        case NewConcept():
            written = desk.review.written(result.id) if standing.status == "applied" else None
            parents = desk.parents(standing)
            verb = "is an instance of" if result.individual else "is a kind of"
            if not parents:
                verb = "" if standing.status == "rejected" else "starts a new branch"
            return written or Term(result.label), verb, parents
        case Synonym():
            is_guess = isinstance(standing.offered, NewConcept) and standing.status == "open"
            verb = "is the same as" if is_guess else "is a name for"
            return Term(result.label), verb, [Term(result.concept or result.iri, result.iri)]
        case Relation():
            return desk.linked(result.subject, standing), result.label, [desk.linked(result.object, standing)]
        case IsA():
            return (
                Term(result.label, None if is_placement(result) else result.iri),
                "is a kind of",
                [result.parent],
            )
        case NewDefinition():
            return Term(result.label, result.iri), "is defined as", [Term(result.definition.text)]
    raise TypeError(result.kind)


def extras(desk: Desk, result: Suggestion) -> list[str]:
    """What accepting writes that the phrase does not say."""
    lines = list(details(result))
    if isinstance(result, Relation) and result.property:
        named = desk.review.name(result.property) or result.property
        lines += [f"by the property: {named}"] * (named != result.label)
    return lines


def imported_subject(desk: Desk, result: Suggestion) -> str | None:
    """The name of the imported concept that a suggestion would say something about."""
    iri = result.subject.iri if isinstance(result, Relation) else getattr(result, "iri", None)
    return desk.review.name(iri) if iri and desk.review.is_imported(iri) else None


def marks(desk: Desk, standing: Standing) -> list[str]:
    """What to know of it before accepting, in a few words each."""
    result = standing.result
    definition = getattr(result, "definition", None)
    return [
        *["imported concept"] * bool(imported_subject(desk, result)),
        *[DRAFTED] * result.drafted,
        *[f"{DRAFTED}: the definition"] * bool(definition and definition.drafted),
        *standing.offered.flags,
        *standing.notes,
    ]


def measure_name(key: str) -> str:
    return key.replace("_", " ")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
