"""A run as a table to decide on in a spreadsheet, and the way back."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import msgspec

from ontoenrich.corpus.tables import Row, read_table
from ontoenrich.model.citations import cited
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike
from ontoenrich.model.suggestions import (
    DRAFTED,
    IsA,
    NewConcept,
    Relation,
    Suggestion,
    Synonym,
    one_line,
    plain,
)
from ontoenrich.ontology.local_iris import located, portable
from ontoenrich.review import fields
from ontoenrich.review.deciding import bare, definition_of
from ontoenrich.review.edits import chosen, restriction_words
from ontoenrich.review.exports.sheets import from_inert
from ontoenrich.review.incoming import Answer, Carried, Verdict, carried
from ontoenrich.review.standing import Standing

EDITS = list(dict.fromkeys(field.name for kind in fields.FIELDS.values() for field in kind))
CARRIED = "for_import"
COLUMNS = ["id", "decision", "kind", "suggestion", "place", "confidence", *EDITS]
COLUMNS += ["as_restriction", "other_parents", "reason", "flags", "evidence", "source", CARRIED]
REQUIRED = ("id", "decision")
ID_PREFIX = "s-"  # A spreadsheet would read 1234e5 as a number.
ANSWERS: dict[str, Answer] = {
    **dict.fromkeys(("accept", "accepted", "a", "ok", *fields.YES), "accept"),
    **dict.fromkeys(("reject", "rejected", "r", *fields.NO), "reject"),
    "open": "open",
}
UNDECIDED = ("", "applied", "missing", "skip", "?")
# What a spreadsheet makes of text that it takes for a number, a date or a formula.
MANGLED = re.compile(r"[\d\s.,:/%eE+-]*\d[\d\s.,:/%+-]*|\d+[-. ]+\w{3}\.?([- ]\d+)?|#[A-Z/0]+[?!]?|Err:\d+")
Cells = dict[str, str]


def rows(standings: Iterable[Standing], ontology: PathLike | None) -> list[Cells]:
    """The IRIs of an `ontology` with no base do not give its folder away."""
    cells = [{column: one_line(cell) for column, cell in _row(one).items()} for one in standings]
    return json.loads(portable(json.dumps(cells), ontology)) if ontology else cells


def needless_columns(cells: list[Cells]) -> set[str]:
    """What a reader need not see: the run's own copy, and what belongs to no kind of these rows."""
    used = {column for row in cells for column in row}
    return {CARRIED, *(column for column in (*EDITS, "as_restriction") if cells and column not in used)}


def _row(standing: Standing) -> Cells:
    offered, result, definition = standing.offered, standing.result, definition_of(standing.result)
    drafted = [DRAFTED] * result.drafted + [f"definition {DRAFTED}"] * bool(definition and definition.drafted)
    is_as_offered = bare(result) == bare(chosen(offered))
    cells = {
        "id": ID_PREFIX + offered.id,
        "decision": "" if standing.status == "open" else standing.status,
        "kind": offered.kind,
        "suggestion": offered.statement(),
        "confidence": ""
        if isinstance(offered, NewConcept) and offered.existing
        else f"{offered.confidence:.2f}",
        "reason": offered.reason,
        "flags": "; ".join([*drafted, *offered.flags, *standing.notes]),
        CARRIED: json.dumps(carried(standing, None if is_as_offered else result)),  # ASCII, for any encoding.
    }
    if offered.evidence:
        passage = offered.evidence[0]
        cells |= {
            "evidence": passage.text,
            "source": cited(passage) or re.split(r"[/\\]", passage.document)[-1],
        }
    if isinstance(offered, NewConcept):
        taken = {parent.iri for parent in _as_new(offered, result).parents}
        cells["other_parents"] = fields.joined(
            p.label or p.iri for p in offered.parents if p.iri not in taken
        )
        cells["place"] = place_words(offered)
    if isinstance(offered, Relation):
        cells["as_restriction"] = restriction_words(offered)
    return cells | _editable(offered, result)


def place_words(concept: NewConcept) -> str:
    """What the run makes of a term."""
    if concept.same_as:
        twin = concept.twin().label or concept.same_as
        return f"already there as {twin}" if concept.existing else f"probably the same as {twin}"
    parents = concept.placed().parents
    return f"new under {parents[0].label or parents[0].iri}" if parents else "new, and starts a branch"


def _as_new(offered: NewConcept, result: Suggestion) -> NewConcept:
    return result if isinstance(result, NewConcept) else offered.placed()


def _editable(offered: Suggestion, result: Suggestion) -> Cells:
    """With concepts by their names."""
    values = fields.values(offered, result)
    if isinstance(offered, NewConcept):
        values["parents"] = [parent.label or parent.iri for parent in _as_new(offered, result).parents]
        values["scope"] = values["scope"] if isinstance(result, Synonym) else ""
    if isinstance(result, Synonym):
        values["synonym_of"] = result.concept or result.iri
    if isinstance(result, IsA):
        values["parents"] = result.parent.label or result.parent.iri
    return {
        field.name: replace(field, value=values[field.name]).text for field in fields.FIELDS[offered.kind]
    }


def has_notes(path: PathLike, fresh: list[Cells]) -> bool:
    """Whether a table holds text that importing it would not record, and that the `fresh` one lacks."""
    by_id = {row["id"]: row for row in fresh}
    for row in read_table(path, REQUIRED):
        answer, written = ANSWERS.get(plain(row["decision"])), by_id.get(row["id"], {})
        recorded = ["decision", *EDITS] if answer == "accept" else ["decision"] if answer else []
        if (origin := _carried(row)) and not answer:  # Decisions on other rows may have moved this one since.
            offered = origin.suggestion
            written = written | _editable(offered, origin.shown or chosen(offered))
        for column, cell in row.cells.items():
            is_ours = column in (
                *recorded,
                "confidence",
                "suggestion",
                "place",
                "other_parents",
                "as_restriction",
                CARRIED,
            )
            if cell and not is_ours and not _is_intact(_text(cell), written.get(column, "")):
                return True
    return False


def read(path: PathLike, suggestions: Mapping[str, Suggestion], ontology: PathLike | None) -> list[Verdict]:
    """`suggestions` are the run's, for the rows that do not carry their own."""
    verdicts, answered = [], dict[str, Row]()
    for row in read_table(path, REQUIRED):
        if ontology:
            row.cells = json.loads(located(json.dumps(row.cells), ontology))
        try:
            verdict = _verdict(row, suggestions)
            first = answered.setdefault(verdict.id, row) if verdict.decision else row
            if first.cells != row.cells:
                raise OntoenrichError(f"{first.place} decides the same suggestion differently")
        except OntoenrichError as error:
            raise OntoenrichError(f"{path}: {row.place}: {error}") from error
        verdicts.append(verdict)
    return verdicts


def _verdict(row: Row, suggestions: Mapping[str, Suggestion]) -> Verdict:
    word, id_ = plain(row["decision"]).rstrip(".!"), row["id"].lower().removeprefix(ID_PREFIX)
    if word not in (*ANSWERS, *UNDECIDED):
        raise OntoenrichError(f'"{row["decision"]}" is no decision; write accept or reject, or nothing')
    origin = _carried(row) if id_ else None
    if origin and origin.suggestion.id != id_:  # The other columns were sorted without this one.
        origin = None
    verdict = Verdict(id_, ANSWERS.get(word), carried=origin, place=row.place)
    offered = origin.suggestion if origin else suggestions.get(id_)
    if not id_ and verdict.decision == "accept" and row["label"]:
        verdict.id, verdict.typed = row.place, _text(row["label"])
        offered = NewConcept(label=verdict.typed)
    if offered is None:
        if verdict.decision:
            raise OntoenrichError(f'the run has no suggestion with the id "{row["id"]}"')
        return verdict
    changed: dict[str, Any] = {}
    if verdict.decision == "accept":
        shown = (origin.shown if origin else None) or chosen(offered)
        changed = _changed(row, offered, shown)
        unchanged = fields.values(offered, shown)
        if "label" in changed:
            unchanged.pop("property", None)
        verdict.edit = unchanged | changed if origin or row.cells.keys() & set(EDITS) else None
    elif origin and verdict.decision is None:
        verdict.is_unanswered = bool(_edited(row, _editable(offered, origin.shown or chosen(offered))))
    verdict.touched = not (origin and ANSWERS.get(origin.status) == verdict.decision and not changed)
    if origin and verdict.decision == "open":
        verdict.touched = True
    return verdict


def _carried(row: Row) -> Carried | None:
    try:
        return msgspec.json.decode(row[CARRIED], type=Carried)
    except msgspec.DecodeError:  # The column was deleted or damaged. The run file may still do.
        return None


def _edited(row: Row, shown: Cells) -> Cells:
    cells = {column: _text(row[column]) for column in EDITS if column in row.cells}
    return {column: cell for column, cell in cells.items() if not _is_intact(cell, shown.get(column, ""))}


def _changed(row: Row, offered: Suggestion, result: Suggestion) -> Cells:
    shown = _editable(offered, result)
    changed = _edited(row, shown)
    if isinstance(offered, NewConcept) and (shown | changed)["synonym_of"]:
        for field in fields.FIELDS["concept"]:
            if field.only == "new" and changed.get(field.name, "").casefold() not in ("", *fields.NO):
                raise OntoenrichError(
                    f"a synonym has no {field.name}; empty synonym_of to make it a new concept"
                )
    for column in ("label", "definition", "synonyms"):
        if MANGLED.fullmatch(changed.get(column, "")):
            raise OntoenrichError(
                f'the {column} has become "{changed[column]}"; format the column as text and type it again'
            )
    return changed


def _text(cell: str) -> str:
    return one_line(from_inert(cell))


def _is_intact(cell: str, shown: str) -> bool:
    """Saving in a legacy encoding puts a question mark for each letter that it lacks."""
    shown = one_line(shown)
    return len(cell) == len(shown) and all(
        a == b or (a == "?" and not b.isascii()) for a, b in zip(cell, shown, strict=True)
    )
