"""A whole run as an OWL ontology of its own, for someone who has none yet."""

from dataclasses import replace

from ontoenrich.api.exporting import blank_ontology
from ontoenrich.model.changes import Change, Value
from ontoenrich.model.decisions import Decision
from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import NewConcept
from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.snapshot import Entity, Name, Syntax
from ontoenrich.ontology.writers.standalone import document
from ontoenrich.review.naming import Naming
from ontoenrich.review.planning import Planner
from ontoenrich.review.provenance import ORIGIN


def first_ontology(run: Run, iri: str, syntax: Syntax) -> bytes:
    """An existing concept that a relation or a child needs keeps its IRI, and brings only its label."""
    ends = {end.iri: end.label for r in run.relations for end in (r.subject, r.object) if end.iri}
    ends |= {parent.iri: parent.label for concept in run.concepts for parent in concept.parents}
    borrowed = {
        end: Entity(end, [Name(label, run.language, "label")], imported=True) for end, label in ends.items()
    }
    # Nobody accepted these, so they have no date, which leaves the curator's provenance out.
    suggestions = Naming({s.id: s for s in run.suggestions()}, {}, {}, None).offered.values()
    placed = (s.placed() if isinstance(s, NewConcept) else s for s in suggestions)
    decisions = [Decision(status="accepted", suggestion=s, offered=s.label, date="") for s in placed]
    name = iri.removesuffix("#")
    plan = Planner(replace(blank_ontology(name), concepts=borrowed, iris=sorted(borrowed))).plan(
        decisions, imported=True
    )

    changes = [
        Change("annotation", "provenance", name, Value(f"{ORIGIN}, and not reviewed"), v.RDFS + "comment")
    ]
    for end, label in ends.items():
        if run.ontology and run.ontology.idiom != "skos":
            changes.append(Change("declare", "concept", end, Value(v.OWL + "Class", is_iri=True)))
        changes.append(Change("annotation", "label", end, Value(label, language=run.language), v.RDFS_LABEL))
    run.notes += [f"Left out of the OWL file: {refusal}" for refusal in plan.refused]
    return document(changes + plan.changes, syntax, name)
