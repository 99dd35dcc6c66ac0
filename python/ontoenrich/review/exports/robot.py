"""Changes as a ROBOT template."""

import csv
import io
import re
from collections import Counter
from dataclasses import replace

from ontoenrich.model.changes import Change, Value
from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.review.exports.sheets import FORMULA_STARTS

TYPES = {
    v.OWL_CLASS: "class",
    v.RDFS_CLASS: "class",
    v.NAMED_INDIVIDUAL: "individual",
    v.OBJECT_PROPERTY: "object property",
    v.ANNOTATION_PROPERTY: "annotation property",
}
# A column is a template string and which use of it in the row; a note's column follows that of its axiom.
Column = tuple[str, int, str, int]


def template(changes: list[Change], ontology: Ontology, delimiter: str) -> str:
    """One row for each entity of each suggestion. IRIs are in full, so that ROBOT needs no prefixes."""
    types = {change.subject: TYPES[change.value.text] for change in changes if change.axiom == "declare"}
    named = (change for change in reversed(changes) if change.predicate == ontology.conventions.label)
    new_labels = {change.subject: change.value.text for change in named}
    rows: dict[tuple[str, str], dict[Column, str]] = {}
    titles: dict[Column, str] = {}
    for change in (_in_manchester_names(change, new_labels) for change in changes):
        cells = rows.setdefault((change.suggestion, change.subject), {})
        if change.axiom == "declare":
            continue
        string = _template_string(change)
        use = sum(column[0] == string and not column[2] for column in cells)
        entries = [((string, use, "", 0), change.predicate, change.value)]
        uses: Counter[str] = Counter()
        for predicate, value in change.notes:
            note = ">" + _annotation_string(predicate, value)
            entries.append(((string, use, note, uses[note]), predicate, value))
            uses[note] += 1
        for column, predicate, value in entries:
            titles.setdefault(column, v.local_name(predicate).strip("'") or change.role)
            cells[column] = _cell(value)
    order = list(dict.fromkeys(column[0] for column in titles))
    columns = sorted(titles, key=lambda column: (order.index(column[0]), *column[1:]))

    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator="\n")
    writer.writerow(["Identifier", "Type", *(titles[column] for column in columns)])
    writer.writerow(["ID", "TYPE", *(_cell(Value(column[2] or column[0])) for column in columns)])
    for (_, subject), cells in rows.items():
        is_class = subject in ontology.concepts and ontology.idiom != "skos"
        kind = types.get(subject, "class" if is_class else "individual")
        writer.writerow([subject, kind, *(cells.get(column, "") for column in columns)])
    return text.getvalue()


def _in_manchester_names(change: Change, new_labels: dict[str, str]) -> Change:
    """In an expression, ROBOT knows a property only by name, and takes the # of an IRI for a comment."""

    def name(iri: str) -> str:
        text = new_labels.get(iri) or v.local_name(iri)
        return "'" + re.sub(r"['\\]", r"\\\g<0>", text) + "'"

    target = change.value.text
    if change.axiom == "object_subproperty":
        return replace(change, value=Value(name(target)))
    if change.axiom == "restriction":
        filler = name(target) if "#" in target else target
        return replace(change, predicate=name(change.predicate), value=Value(filler))
    return change


def _template_string(change: Change) -> str:
    match change.axiom:
        case "subclass":
            return "SC %"
        case "restriction":
            return f"SC {change.predicate} some %"
        case "type":
            return "TI %"
        case "object_subproperty" | "annotation_subproperty":
            return "SP %"
        case "assertion" if change.value.is_iri:
            return f"I {change.predicate}"
    return _annotation_string(change.predicate, change.value)


def _annotation_string(predicate: str, value: Value) -> str:
    if value.is_iri:
        return f"AI {predicate}"
    if value.language:
        return f"AL {predicate}@{value.language}"
    if value.datatype:
        return f"AT {predicate}^^{value.datatype.replace(v.XSD, 'xsd:')}"
    return "LABEL" if predicate == v.RDFS_LABEL else f"A {predicate}"


def _cell(value: Value) -> str:
    if value.is_iri:
        return value.text
    text = value.text.replace("\\", "\\\\")
    # A spreadsheet keeps this as text, and ROBOT drops a lone backslash.
    return f"\\{text}" if text.startswith(FORMULA_STARTS) else text
