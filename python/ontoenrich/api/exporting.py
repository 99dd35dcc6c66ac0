"""Handing suggestions to other tools."""

from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from ontoenrich.api.applying import inputs_of, selection
from ontoenrich.api.reviewing import Review
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike, write_bytes
from ontoenrich.model.outputs import writing
from ontoenrich.model.run import Run
from ontoenrich.ontology.documents import parse
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.ontology.sources import OntologySource, read_document
from ontoenrich.ontology.writers import standalone
from ontoenrich.review import ledger
from ontoenrich.review.exports import kgcl, robot, table
from ontoenrich.review.planning import Plan

FORMATS = ("robot", "kgcl", "tsv", "rdf")
PLACEHOLDER_IRI = "https://example.org/ontology"


@dataclass
class Export:
    """`notes` say what was left out, and whatever else its reader must know."""

    text: str = field(repr=False)
    suggestions: int
    notes: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return self.text


def export(
    run: Run | Review | PathLike,
    to: str,
    output: PathLike | None = None,
    *,
    overwrite: bool = False,
    ontology: OntologySource | None = None,
    top: int = 0,
    everything: bool = False,
    id_range: str | None = None,
    curator: str | None = None,
    orcid: str | None = None,
) -> Export:
    """Export the accepted suggestions and the first `top` concepts; a table has every suggestion.

    With `everything`, or if the run is not reviewed at all, the open ones are exported too, as proposals.
    """
    if to not in FORMATS:
        raise OntoenrichError(f"{to}: not an export format; choose one of {', '.join(FORMATS)}")
    review = run if isinstance(run, Review) else Review(run, ontology, curator=curator, orcid=orcid)
    inputs = inputs_of(review, review.ontology)
    with writing(output, f"export to {to}", inputs, overwrite, partial(_is_imported, review=review)):
        result = _exported(review, to, output, top, everything, id_range)
        if output:
            write_bytes(output, result.text.encode())
    return result


def _exported(
    review: Review, to: str, output: PathLike | None, top: int, everything: bool, id_range: str | None
) -> Export:
    if to == "tsv":
        result = Export(_table(review, _delimiter(output)), sum(1 for _ in review.run.suggestions()))
    else:
        snapshot = _ontology_of(review)
        plan, notes = _plan(review, snapshot, top, everything, id_range)
        count = len(plan.added)
        if to == "kgcl":
            text, count, left_out = kgcl.commands(plan, snapshot)
            notes += left_out
        elif to == "robot":
            text = robot.template(plan.changes, snapshot, _delimiter(output))
        else:
            syntax = standalone.syntax_for(output) if output else "turtle"
            text = standalone.document(plan.changes, syntax, prefixes=snapshot.prefixes).decode()
        result = Export(text, count, notes)
    return result


def _is_imported(path: Path, review: Review) -> bool:
    """Whether a table holds nothing of its editor's but decisions that are recorded."""
    try:
        has_notes = table.has_notes(path, _table(review, "\t"))
        return not has_notes and not review.trial().import_file(path)
    except OntoenrichError:
        return False


def _table(review: Review, delimiter: str) -> str:
    return table.write(review.run, review.decisions, review.lookup.labels, delimiter)


def _delimiter(output: PathLike | None) -> str:
    return "," if output and Path(output).suffix.lower() == ".csv" else "\t"


def blank_ontology(iri: str) -> Ontology:
    return replace(
        read_document(parse(standalone.document([], iri=iri), Path("blank.ttl"))), path=None, files=[]
    )


def _ontology_of(review: Review) -> Ontology:
    if review.ontology:
        return review.ontology
    if review.run.ontology:
        where = review.run.ontology.path or "the run's ontology"
        raise OntoenrichError(f"{where}: not found; name the ontology with --ontology")
    return blank_ontology(PLACEHOLDER_IRI)


def _plan(
    review: Review, ontology: Ontology, top: int, everything: bool, id_range: str | None
) -> tuple[Plan, list[str]]:
    chosen, still_open = selection(review, top), review.open()
    is_unreviewed = not chosen and len(still_open) == len({s.id for s in review.run.suggestions()})
    # What is accepted keeps its identifier until it is applied. Mere proposals use none up.
    plan = ledger.reserving(partial(review.plan, chosen, ontology, id_range, True))
    notes = []
    if still_open and (everything or is_unreviewed):
        proposals = [replace(review.acceptance(s), curator="", orcid="") for s in still_open]
        plan = review.plan(chosen + proposals, ontology, id_range, True)
        notes.append(f"{len(proposals):,} suggestions are unreviewed; their identifiers are not reserved.")
    return plan, notes + [f"Left out: {refusal}" for refusal in plan.refused]
