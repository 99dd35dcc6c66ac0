"""A run as a table to decide on in a spreadsheet, and the way back."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, Literal

from ontoenrich.corpus.tables import Row, read_table
from ontoenrich.model.decisions import Decision
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike
from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import IsA, NewConcept, NewDefinition, Relation, Suggestion, Synonym, plain
from ontoenrich.review.deciding import citation
from ontoenrich.review.edits import chosen, one_line, restriction_words

Answer = Literal["accept", "reject", "open"]
EDITS = ["label", "parents", "synonym_of", "scope", "definition", "synonyms", "translations", "reuse"]
EDITS += ["individual", "reverse", "restriction"]
COLUMNS = ["id", "decision", "kind", "suggestion", "confidence", *EDITS]
COLUMNS += ["as_restriction", "other_parents", "reason", "evidence", "source"]
REQUIRED = ("id", "decision")
ID_PREFIX = "s-"  # A spreadsheet would read 1234e5 as a number.
YES = ("yes", "y", "x", "1", "true", "oui", "vrai", "ja", "wahr")
NO = ("no", "n", "0", "false", "non", "faux", "nein", "falsch")
ANSWERS: dict[str, Answer] = {
    **dict.fromkeys(("accept", "accepted", "a", "ok", *YES), "accept"),
    **dict.fromkeys(("reject", "rejected", "r", *NO), "reject"),
    "open": "open",
}
UNDECIDED = ("", "applied", "skip", "?")
FORMULA_STARTS = ("=", "+", "-", "@")
# What a spreadsheet makes of text that it takes for a number, a date or a formula.
MANGLED = re.compile(r"[\d\s.,:/%eE+-]*\d[\d\s.,:/%+-]*|\d+[-. ]+\w{3}\.?([- ]\d+)?|#[A-Z/0]+[?!]?|Err:\d+")


def write(run: Run, decisions: Mapping[str, Decision], labels: Mapping[str, str], delimiter: str) -> str:
    """`labels` are the ontology's, by IRI."""
    uses = Counter(label.casefold() for label in labels.values())
    names = {iri: label for iri, label in labels.items() if uses[label.casefold()] == 1 and "|" not in label}
    text = io.StringIO()
    text.write("\ufeff")  # Without it, Excel does not read UTF-8.
    writer = csv.DictWriter(text, COLUMNS, delimiter=delimiter, lineterminator="\n")
    writer.writeheader()
    for suggestion in run.suggestions():
        cells = _row(suggestion, decisions.get(suggestion.id), names)
        writer.writerow({column: _inert(one_line(cell)) for column, cell in cells.items()})
    return text.getvalue()


def _inert(cell: str) -> str:
    return f"'{cell}" if cell.lstrip("'").startswith(FORMULA_STARTS) else cell


def _row(offered: Suggestion, decision: Decision | None, names: Mapping[str, str]) -> dict[str, str]:
    current = decision.suggestion if decision and decision.status != "rejected" else chosen(offered)
    cells = {
        "id": ID_PREFIX + offered.id,
        "decision": decision.status if decision else "",
        "kind": offered.kind,
        "suggestion": offered.statement(),
        "confidence": f"{offered.confidence:.2f}",
        "reason": offered.reason,
    }
    if offered.evidence:
        cells |= {"evidence": offered.evidence[0].text, "source": citation(offered.evidence[0])}
    if isinstance(offered, NewConcept):
        cells["other_parents"] = " | ".join(
            names.get(parent.iri, parent.iri) for parent in offered.parents[1:]
        )
    if isinstance(offered, Relation):
        cells["as_restriction"] = restriction_words(offered)
    return cells | _editable(offered, current, names)


def _editable(offered: Suggestion, current: Suggestion, names: Mapping[str, str]) -> dict[str, str]:
    def yes(flag: bool) -> str:
        return "yes" if flag else ""

    match current:
        case NewConcept():
            return {
                "label": current.label,
                "parents": " | ".join(names.get(p.iri, p.iri) or p.label for p in current.parents),
                "definition": current.definition.text if current.definition else "",
                "synonyms": " | ".join(current.synonyms + current.abbreviations),
                "translations": " | ".join(f"{tag}: {text}" for tag, text in current.translations.items()),
                "reuse": current.reuse or "",
                "individual": yes(current.individual),
            }
        case Synonym():
            return {
                "label": current.label,
                "synonym_of": names.get(current.iri, current.iri),
                "scope": current.scope,
            }
        case Relation():
            is_reversed = isinstance(offered, Relation) and current.subject != offered.subject
            return {
                "label": current.label,
                "reverse": yes(is_reversed),
                "restriction": yes(current.restriction),
            }
        case IsA():
            return {"parents": names.get(current.parent.iri or "", current.parent.iri or "")}
        case NewDefinition():
            return {"definition": current.definition.text}
    raise TypeError(current.kind)


def has_notes(path: PathLike, fresh: str) -> bool:
    """Whether a table holds text that importing it would not record, and that the `fresh` one lacks."""
    rows = {row["id"]: row for row in csv.DictReader(io.StringIO(fresh[1:]), delimiter="\t")}
    for row in read_table(path, REQUIRED):
        answer = ANSWERS.get(plain(row["decision"]))
        recorded = ["decision", *EDITS] if answer == "accept" else ["decision"] if answer else []
        for column, cell in row.cells.items():
            written = rows.get(row["id"], {}).get(column, "")
            if (
                cell
                and column not in (*recorded, "confidence")
                and not _is_intact(_text(cell), _text(written))
            ):
                return True
    return False


def read(
    path: PathLike, suggestions: Mapping[str, Suggestion]
) -> Iterator[tuple[str, Answer, dict[str, Any] | None, str]]:
    """The id, answer, edit and line of each row that has a decision."""
    answered: dict[str, Row] = {}
    for row in read_table(path, REQUIRED):
        word, id_ = plain(row["decision"]).rstrip(".!"), row["id"].lower().removeprefix(ID_PREFIX)
        if word in UNDECIDED:
            continue
        try:
            if word not in ANSWERS:
                raise OntoenrichError(
                    f'"{row["decision"]}" is no decision; write accept or reject, or nothing'
                )
            if id_ not in suggestions:
                raise OntoenrichError(f'the run has no suggestion with the id "{row["id"]}"')
            if answered.setdefault(id_, row).cells != row.cells:
                raise OntoenrichError(f"line {answered[id_].line} decides the same suggestion differently")
            edit = _edit(row, suggestions[id_]) if ANSWERS[word] == "accept" else {}
        except OntoenrichError as error:
            raise OntoenrichError(f"{path}: line {row.line}: {error}") from error
        yield id_, ANSWERS[word], edit, f"line {row.line}"


def _edit(row: Row, offered: Suggestion) -> dict[str, Any] | None:
    """A row states the whole result, so reading it twice changes nothing."""
    current = chosen(offered)
    shown = _editable(offered, current, _offered_names(current))
    cells = {column: _text(row[column]) for column in EDITS if column in row.cells}
    changed = {column: cell for column, cell in cells.items() if not _is_intact(cell, shown.get(column, ""))}
    if changed.get("synonym_of") and isinstance(offered, NewConcept):
        changed = {
            column: cell for column, cell in changed.items() if column in ("label", "synonym_of", "scope")
        }
    for column in ("label", "definition", "synonyms"):
        if MANGLED.fullmatch(changed.get(column, "")):
            raise OntoenrichError(
                f'the {column} has become "{changed[column]}"; format the column as text and type it again'
            )
    return {column: _value(column, cell) for column, cell in changed.items()} if cells else None


def _offered_names(suggestion: Suggestion) -> dict[str, str]:
    match suggestion:
        case NewConcept():
            return {parent.iri: parent.label for parent in suggestion.parents if parent.label}
        case Synonym() if suggestion.concept:
            return {suggestion.iri: suggestion.concept}
        case IsA():
            return {suggestion.parent.iri or "": suggestion.parent.label}
    return {}


def _text(cell: str) -> str:
    return one_line(
        cell[1:] if cell.startswith("'") and cell.lstrip("'").startswith(FORMULA_STARTS) else cell
    )


def _is_intact(cell: str, shown: str) -> bool:
    """Saving in a legacy encoding puts a question mark for each letter that it lacks."""
    shown = _text(_inert(one_line(shown)))
    return len(cell) == len(shown) and all(
        a == b or (a == "?" and not b.isascii()) for a, b in zip(cell, shown, strict=True)
    )


def _value(column: str, cell: str) -> Any:
    parts = [part.strip() for part in cell.split("|") if part.strip()]
    match column:
        case "parents" | "synonyms":
            return parts
        case "translations":
            if not all(":" in part for part in parts):
                raise OntoenrichError(f'write translations as "fr: crue | de: Hochwasser", not "{cell}"')
            return {tag.strip(): text for tag, _, text in (part.partition(":") for part in parts)}
        case "individual" | "reverse" | "restriction":
            if cell.casefold() not in ("", *YES, *NO):
                raise OntoenrichError(f'{column} takes yes or no, not "{cell}"')
            return cell.casefold() in YES
        case "scope":
            return cell.casefold() or "exact"
    return cell
