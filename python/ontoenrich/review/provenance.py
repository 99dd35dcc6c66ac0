"""How an addition records that a machine suggested it, when, who accepted it, and from which documents."""

from collections.abc import Iterable
from dataclasses import replace

from ontoenrich.model.changes import Change, Value
from ontoenrich.model.citations import public_citation
from ontoenrich.model.decisions import Decision
from ontoenrich.model.suggestions import DRAFTED, NewConcept, NewDefinition, Relation
from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.snapshot import Ontology

ORIGIN = "machine-suggested by ontoenrich"
TYPED = "added with ontoenrich"  # A term of the curator's own.
OBO_SOURCE = v.OBO_IN_OWL + "source"
CHANGE_NOTE = v.SKOS + "changeNote"
# For an ontology with no habit of its own. Dublin Core's contributor takes an IRI, and no bare name.
USUAL = {
    "origin": v.DCTERMS + "provenance",
    "date": v.DCTERMS + "date",
    "name": v.DCTERMS + "creator",
    "orcid": v.DCTERMS + "contributor",
    "source": v.DCTERMS + "source",
}
# These are tags and qualifiers in OBO. They also stand in for one that is declared as a logical property.
IN_OBO = {
    "origin": OBO_SOURCE,
    "date": v.OBO_IN_OWL + "creation_date",
    "name": v.OBO_IN_OWL + "created_by",
    "orcid": v.OBO_IN_OWL + "created_by",
    "source": OBO_SOURCE,
}
Notes = list[tuple[str, Value]]


def on_entity(iri: str, decision: Decision, ontology: Ontology) -> list[Change]:
    """For a new concept, individual or property."""
    if not decision.date:
        return []
    notes = [(_property(fact, ontology), value) for fact, value in _facts(decision, ontology).items()]
    cited = dict.fromkeys(_public(decision.sources), "source")
    for source in _public([decision.definition_source]):
        cited[source] = (
            "definition source" if "definition source" in ontology.conventions.provenance else "source"
        )
    notes += [(_property(fact, ontology), Value(source)) for source, fact in cited.items()]
    return [Change("annotation", "provenance", iri, value, predicate) for predicate, value in notes]


def on_statement(changes: list[Change], about: str, decision: Decision, ontology: Ontology) -> list[Change]:
    """For a statement about an existing concept: the first of `changes`, which the others restate."""
    if not decision.date or not changes:
        return changes
    first, *others = changes
    sources = _public([decision.definition_source] if first.role == "definition" else decision.sources)
    if ontology.idiom == "skos":  # Thesaurus editors show notes, and not annotated axioms.
        note = Value(_change_note(decision, sources))
        return [*changes, Change("annotation", "provenance", about, note, CHANGE_NOTE)]
    facts = _facts(decision, ontology)
    if ontology.idiom == "obo":
        notes = list({IN_OBO[fact]: Value(value.text) for fact, value in facts.items()}.items())
    else:
        notes = [(_property(fact, ontology), value) for fact, value in facts.items()]
    notes += _sources(sources, first.role, ontology)
    return [replace(first, notes=(*first.notes, *notes)), *others]


def quoted_from(definition: Change, decision: Decision, ontology: Ontology) -> Change:
    """A new concept's definition, with the document that it quotes."""
    if ontology.idiom == "skos":
        return definition
    return replace(
        definition, notes=tuple(_sources(_public([decision.definition_source]), "definition", ontology))
    )


def without(changes: list[Change]) -> list[Change]:
    """The changes of one suggestion with no provenance, before their properties are declared."""
    return [
        replace(change, notes=tuple(note for note in change.notes if note[0] == v.OBO_SYNONYM_TYPE))
        for change in changes
        if change.role != "provenance"
    ]


def _public(sources: Iterable[str]) -> list[str]:
    """A decision of format 1 may hold a file's name, or any address."""
    return list(dict.fromkeys(filter(None, map(public_citation, sources))))


def _origin(decision: Decision) -> str:
    suggestion = decision.suggestion
    definition = suggestion.definition if isinstance(suggestion, NewConcept | NewDefinition) else None
    drafted = ["name"] if suggestion.drafted and not isinstance(suggestion, NewDefinition) else []
    if definition and (definition.drafted or (suggestion.drafted and not drafted)):
        drafted.append("definition")
    origin = TYPED if decision.typed else ORIGIN
    return f"{origin}; {' and '.join(drafted)} {DRAFTED}" if drafted else origin


def _change_note(decision: Decision, sources: list[str]) -> str:
    match suggestion := decision.suggestion:
        case NewDefinition():
            what = "Definition"
        case Relation():
            what = f'"{suggestion.subject.label} {suggestion.label} {suggestion.object.label}"'
        case _:
            what = f'"{suggestion.statement()}"'
    who = " ".join(filter(None, (decision.curator, decision.orcid)))
    words = f"{what}: {_origin(decision)}, {decision.date}"
    words += f"; accepted by {who}" if who else ""
    return words + (f"; from {', '.join(sources)}" if sources else "")


def _facts(decision: Decision, ontology: Ontology) -> dict[str, Value]:
    """An ORCID says who, and a name is added to it only where the file gives names."""
    habits = ontology.conventions.provenance
    facts = {"origin": Value(_origin(decision)), "date": _date(decision.date, ontology)}
    if decision.curator and (not decision.orcid or ("name" in habits and "orcid" not in habits)):
        facts["name"] = Value(decision.curator)
    if decision.orcid:
        facts["orcid"] = Value(decision.orcid, is_iri=True)
    return facts


def _date(day: str, ontology: Ontology) -> Value:
    conventions, midnight = ontology.conventions, f"{day}T00:00:00Z"
    if "date" in conventions.provenance and not conventions.date_type:
        return Value(midnight if conventions.dates_have_time else day)
    # Neither OWL 2 nor OBO has xsd:date, but a file may use it all the same.
    if conventions.date_type == v.XSD + "date" or (ontology.idiom == "skos" and not conventions.date_type):
        return Value(day, datatype=v.XSD + "date")
    return Value(midnight, datatype=v.XSD + "dateTime")


def _property(fact: str, ontology: Ontology) -> str:
    conventions = ontology.conventions
    if fact in conventions.provenance:
        return conventions.provenance[fact]
    declared = ontology.properties.get(USUAL[fact])
    has_tag = (fact == "name" and conventions.obo_style) or (fact == "date" and ontology.idiom == "obo")
    return IN_OBO[fact] if has_tag or (declared and declared.kind != "annotation") else USUAL[fact]


def _sources(sources: list[str], role: str, ontology: Ontology) -> Notes:
    if ontology.conventions.obo_style:
        predicate = v.OBO_XREF if role in ("synonym", "definition") else OBO_SOURCE
    else:
        predicate = _property("source", ontology)
    return [(predicate, Value(source)) for source in sources]
