"""Handing suggestions to other tools."""

from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from ontoenrich.api.applying import inputs_of
from ontoenrich.api.reviewing import Review
from ontoenrich.api.selecting import passed_over, selection, taken
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike, write_bytes
from ontoenrich.model.outputs import writing
from ontoenrich.model.run import Run
from ontoenrich.ontology.documents import parse
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.ontology.sources import OntologySource, read_document
from ontoenrich.ontology.writers import standalone
from ontoenrich.review import ledger
from ontoenrich.review.deciding import Curator
from ontoenrich.review.exports import kgcl, robot, sheets, table
from ontoenrich.review.fields import SCOPES
from ontoenrich.review.planning import Plan

FORMATS = ("robot", "kgcl", "tsv", "xlsx", "rdf")
TABLES = ("tsv", "xlsx")
MENUS = {"decision": ["accept", "reject", "open"], "scope": [scope.value for scope in SCOPES]}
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
    provenance: bool | None = None,
) -> Export:
    """Export the accepted suggestions and the first `top` concepts; a table has every suggestion.

    With `everything`, the open ones are exported too, as proposals.
    """
    if to not in FORMATS:
        raise OntoenrichError(f"{to}: not an export format; choose one of {', '.join(FORMATS)}")
    suffix = Path(output or "").suffix.lower()
    if suffix in (".xls", ".ods") or (suffix == ".xlsx" and to not in TABLES):
        raise OntoenrichError(f"{output}: the only workbook that is written is a table, as .xlsx")
    if to == "xlsx" and suffix != ".xlsx":
        raise OntoenrichError("a workbook needs an output whose name ends in .xlsx")
    review = run if isinstance(run, Review) else Review(run, ontology, None, curator, orcid, provenance)
    inputs = inputs_of(review, review.ontology)
    kind = f"export to {'tsv' if to in TABLES else to}"
    with writing(output, kind, inputs, overwrite, partial(_is_imported, review=review)):
        if to in TABLES:
            rows = _rows(review)
            result = Export(sheets.separated(table.COLUMNS, rows, _delimiter(output)), len(rows))
        else:
            result = _exported(review, to, output, top, everything, id_range)
        if output and suffix == ".xlsx":
            write_bytes(output, sheets.workbook(table.COLUMNS, rows, MENUS, table.needless_columns(rows)))
        elif output:
            write_bytes(output, result.text.encode())
    result.notes[:0] = review.notes
    return result


def _exported(
    review: Review, to: str, output: PathLike | None, top: int, everything: bool, id_range: str | None
) -> Export:
    snapshot = _ontology_of(review)
    plan, notes = _plan(review, snapshot, top, everything, id_range)
    if to == "kgcl":
        text, count, left_out = kgcl.commands(plan, snapshot)
        return Export(text, count, notes + left_out)
    if to == "robot":
        text = robot.template(plan.changes, snapshot, _delimiter(output))
    else:
        syntax = standalone.syntax_for(output) if output else "turtle"
        text = standalone.document(plan.changes, syntax, prefixes=snapshot.prefixes).decode()
    return Export(text, len(plan.added), notes)


def _rows(review: Review) -> list[table.Cells]:
    return table.rows(map(review.standing, review.run.suggestions()), review.ontology_path)


def _is_imported(path: Path, review: Review) -> bool:
    """Whether a table holds nothing of its editor's but decisions that are recorded."""
    try:
        has_notes = table.has_notes(path, _rows(review))
        return not has_notes and not review.trial().import_file(path)
    except OntoenrichError:
        return False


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
    chosen = selection(review, top)
    # What is accepted keeps its identifier until it is applied. Mere proposals use none up.
    plan = ledger.reserving(partial(review.plan, chosen, ontology, id_range, True))
    notes = passed_over(review, top)
    if everything:
        ids = {decision.suggestion.id for decision in chosen}
        proposals = [d for d in taken(review, review.open(), Curator()) if d.suggestion.id not in ids]
        plan = review.plan(chosen + proposals, ontology, id_range, True)
        notes.append(f"{len(proposals):,} suggestions are unreviewed; their identifiers are not reserved.")
    elif not chosen and not top:
        notes.append("No accepted suggestion is waiting. Use `ontoenrich review`, or --top N, or --all.")
    notes += [f"Note: {warning}" for warning in plan.warned]
    return plan, notes + [f"Left out: {refusal}" for refusal in plan.refused]
