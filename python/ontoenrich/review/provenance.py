"""How an addition records that a machine suggested it, when, who accepted it, and from which documents."""

from dataclasses import replace

from ontoenrich.model.changes import Change, Value
from ontoenrich.model.decisions import Decision
from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.snapshot import Ontology

OBO_SOURCE = v.OBO_IN_OWL + "source"
CHANGE_NOTE = v.SKOS + "changeNote"
# For an ontology that declares the first as a logical property, which cannot annotate.
STAND_INS = {
    v.DCTERMS + "provenance": OBO_SOURCE,
    v.DCTERMS + "source": OBO_SOURCE,
    v.DCTERMS + "date": v.OBO_IN_OWL + "creation_date",
    v.DCTERMS + "contributor": v.OBO_IN_OWL + "created_by",
}
Notes = list[tuple[str, Value]]


def is_obo_style(ontology: Ontology) -> bool:
    return ontology.conventions.synonyms.get("exact") == v.OBO_SYNONYMS["exact"]


def on_entity(iri: str, decision: Decision, ontology: Ontology) -> list[Change]:
    """For a new concept, individual or property."""
    if not decision.date:
        return []
    sources = list(dict.fromkeys(filter(None, (*decision.sources, decision.definition_source))))
    notes = _who_and_when(decision, ontology) + _sources(sources, "concept", ontology)
    return [Change("annotation", "provenance", iri, value, predicate) for predicate, value in notes]


def on_statement(changes: list[Change], about: str, decision: Decision, ontology: Ontology) -> list[Change]:
    """For a statement about an existing concept: the first of `changes`, which the others restate."""
    if not decision.date or not changes:
        return changes
    first, *others = changes
    sources = [decision.definition_source] if decision.definition_source else decision.sources
    if ontology.idiom == "skos":  # Thesaurus editors show notes, and not annotated axioms.
        what = "Definition" if first.role == "definition" else f'"{decision.suggestion.statement()}"'
        who = " ".join(filter(None, (decision.curator, decision.orcid)))
        words = f"{what}: {v.ORIGIN}, {decision.date}"
        words += f"; accepted by {who}" if who else ""
        words += f"; from {', '.join(sources)}" if sources else ""
        return [*changes, Change("annotation", "provenance", about, Value(words), CHANGE_NOTE)]
    notes = _who_and_when(decision, ontology)
    if ontology.idiom == "obo":  # These have short names as qualifiers.
        notes = [(STAND_INS.get(predicate, predicate), Value(value.text)) for predicate, value in notes]
    notes += _sources(sources, first.role, ontology)
    return [replace(first, notes=(*first.notes, *notes)), *others]


def quoted_from(definition: Change, decision: Decision, ontology: Ontology) -> Change:
    """A new concept's definition, with the document that it quotes."""
    if ontology.idiom == "skos" or not decision.definition_source:
        return definition
    return replace(definition, notes=tuple(_sources([decision.definition_source], "definition", ontology)))


def without(changes: list[Change]) -> list[Change]:
    """The changes of one suggestion with no provenance, before their properties are declared."""
    return [
        replace(change, notes=tuple(note for note in change.notes if note[0] == v.OBO_SYNONYM_TYPE))
        for change in changes
        if change.role != "provenance"
    ]


def _who_and_when(decision: Decision, ontology: Ontology) -> Notes:
    if ontology.idiom == "skos":
        date = Value(decision.date, datatype=v.XSD + "date")
    else:  # Neither OWL 2 nor OBO has xsd:date.
        date = Value(f"{decision.date}T00:00:00Z", datatype=v.XSD + "dateTime")
    who = Value(decision.orcid, is_iri=True) if decision.orcid else Value(decision.curator)
    facts = {"provenance": Value(v.ORIGIN), "date": date, "contributor": who}
    return [(_usable(v.DCTERMS + name, ontology), value) for name, value in facts.items() if value.text]


def _sources(sources: list[str], role: str, ontology: Ontology) -> Notes:
    if not is_obo_style(ontology) or role == "concept":
        predicate = _usable(v.DCTERMS + "source", ontology)
    else:
        predicate = v.OBO_XREF if role in ("synonym", "definition") else OBO_SOURCE
    return [(predicate, Value(source)) for source in sources]


def _usable(predicate: str, ontology: Ontology) -> str:
    declared = ontology.properties.get(predicate)
    return STAND_INS[predicate] if declared and declared.kind != "annotation" else predicate
