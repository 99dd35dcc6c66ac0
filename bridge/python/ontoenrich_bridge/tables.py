"""A review as the tables that the editor shows."""

from collections import Counter
from collections.abc import Iterator

from ontoenrich.api.editing import Status
from ontoenrich.api.reviewing import Standing
from ontoenrich.model.run import EquivalenceClass
from ontoenrich.model.suggestions import IsA, NewConcept, Synonym, Term, plain
from ontoenrich_bridge.desks import NEIGHBOR, Desk
from ontoenrich_bridge.messages import Answers, Cell, Column, Ghost, Row, Table
from ontoenrich_bridge.wording import counted, is_placement, kind_of, marks, measure_name, phrase

GROUP = "group "
IN_ONTOLOGY = ("accepted", "applied")
CONFIDENCE = Column("Confidence", 100, "bar")
DOCUMENTS = Column("Docs", 50, help="documents that support it")
NOTE = Column("Note", 90, "quiet")


def suggestions(desk: Desk) -> Table:
    columns = [Column("Kind", 85, "quiet"), Column("Term", 175), Column("Link", 160, "quiet")]
    columns += [Column("Target", 195), CONFIDENCE, DOCUMENTS, NOTE]
    return _table(desk, columns, list(_suggestion_rows(desk)), "Nothing new was found")


def summary(table: Table) -> str:
    statuses = Counter(row.status for row in table.rows if not row.topic.startswith(GROUP))
    counts = {
        "accepted": statuses["accepted"] + statuses["applied"],
        **{status: statuses[status] for status in ("rejected", "pending", "missing")},
    }
    parts = [f"{count:,} {status}" for status, count in counts.items() if count]
    return " · ".join([counted(statuses.total(), "suggestion"), *parts]) if statuses else ""


def _suggestion_rows(desk: Desk) -> Iterator[Row]:
    groups, made = set(), desk.file.rows_made
    for id_, standing in desk.rows.items():
        offered = standing.offered
        if isinstance(offered, Synonym) and offered.group and offered.group not in groups:
            groups.add(offered.group)
            yield _group_row(desk, offered)
        earlier, under = made.get(id_), desk.ghosts.get(id_)
        if not earlier or earlier[0] is not standing or earlier[1] != under:
            made[id_] = standing, under, _suggestion_row(desk, standing, under)
        yield made[id_][2]


def _suggestion_row(desk: Desk, standing: Standing, under: list[str] | None) -> Row:
    result, confidence = standing.result, _share(standing.result.confidence)
    cells = [Cell(kind_of(result)), *_phrase(desk, standing), confidence]
    cells += [_count(standing.offered.documents), Cell("; ".join(marks(desk, standing)))]
    row = _row(desk, standing, cells)
    row.kind = cells[0].text
    if under:
        is_twin = isinstance(result, Synonym)
        label = f"= {result.label}" if is_twin else result.label + " (drafted)" * result.drafted
        row.ghost = Ghost(label, confidence.text, under)
    return row


def _group_row(desk: Desk, first: Synonym) -> Row:
    """It stands for the open members, which follow it."""
    count = len(desk.review.current.group(first.id))
    cells = [Cell("Group"), Cell(first.group.capitalize()), Cell(f"{count:,} open, below"), *[Cell()] * 4]
    topic = GROUP + first.id
    return Row(cells, topic, topic, kind="Synonym", status="open" if count else None, partial=True)


def _row(desk: Desk, standing: Standing, cells: list[Cell]) -> Row:
    id_, status = standing.offered.id, desk.review.status(standing)
    is_term = isinstance(standing.result, NewConcept)
    row = Row(cells, id_, id_, status=status, term=is_term)
    if status not in IN_ONTOLOGY:
        row.term, row.place = is_term or isinstance(standing.offered, NewConcept), place_of(standing)
    return row


def place_of(standing: Standing) -> Answers | None:
    """The edit that keeps a new term where its row shows it, whatever is decided before it is accepted."""
    if isinstance(result := standing.result, NewConcept):
        return {"parents": [p.iri or standing.needs.get(p.label, p.label) for p in result.parents]}
    is_twin = isinstance(result, Synonym) and isinstance(standing.offered, NewConcept)
    return {"synonym_of": result.iri} if is_twin and isinstance(result, Synonym) else None


def neighbors(desk: Desk, iri: str) -> Table:
    """A new neighbor's row does not show its parent, so it is partial."""
    rows = []
    for position in desk.file.neighbors.get(iri, []):
        neighbor = desk.run.neighbor_sets[position]
        new = None if neighbor.iri else desk.rows.get(desk.file.new_terms.get(plain(neighbor.label), ""))
        if neighbor.iri and not desk.review.name(neighbor.iri):
            continue  # It was deleted since.
        term = phrase(desk, new)[0] if new else Term(neighbor.label)
        term = Term(desk.review.name(neighbor.iri) or "", neighbor.iri) if neighbor.iri else term
        cells = [
            _terms([term]),
            Cell(f"{neighbor.closeness:.2f}", neighbor.closeness),
            _count(neighbor.documents),
        ]
        row = _row(desk, new, cells) if new else Row(cells, "")
        row.topic, row.partial = f"{NEIGHBOR}{position}", True
        rows.append(row)
    columns = [Column("Neighbor", 170), Column("Closeness", 90, "bar"), DOCUMENTS]
    return _table(desk, columns, rows, "No neighbors in these documents", iri)


def rules(desk: Desk, iri: str) -> Table:
    first = desk.run.relations[0].measures if desk.run.relations else {}
    # The paper's two measures if the method has them. The evidence pane lists them all.
    measures = [key for key in ("relationship_level", "implication_rate") if key in first] or list(first)[:2]
    columns = [Column("Subject", 110), Column("Label", 85), Column("Object", 110)]
    columns += [Column(_short(key), 50, help=measure_name(key)) for key in measures]
    columns += [Column("Equivalence class", 130, "quiet"), NOTE]
    rows = []
    for rule in desk.rules.get(iri, []):
        values = [rule.offered.measures.get(key) for key in measures]
        cells = _phrase(desk, rule) + [Cell() if v is None else Cell(f"{v:.2f}", v) for v in values]
        cells.append(Cell("; ".join(map(_members, desk.file.classes.get(rule.offered.id, [])))))
        rows.append(_row(desk, rule, [*cells, Cell("; ".join(marks(desk, rule)))]))
    return _without_blanks(_table(desk, columns, rows, "No rules in these documents", iri))


def candidates(desk: Desk, iri: str) -> Table:
    rows = [
        _placement(desk, child, iri, [_terms([phrase(desk, child)[0]]), _share(chance)])
        for child, chance in sorted(desk.placements.get(iri, []), key=lambda pair: -pair[1])
        if not is_placement(child.result)
    ]
    columns = [Column("Candidate child", 170), CONFIDENCE]
    return _table(desk, columns, rows, "Nothing is suggested under it", iri)


def parents(desk: Desk) -> Table:
    """The answer of `place`: a new term's places, or links for a concept that the ontology has."""
    rows = []
    for new in desk.run.concepts:
        standing, chance = desk.rows[new.id], _share(new.measures.get("place", new.confidence))
        if new.same_as:
            cells = [Cell(f"= {new.twin().label}", iri=new.same_as), chance]
            rows.append(_row(desk, standing, cells))
            rows[-1].place = {"synonym_of": new.same_as}
        elif new.new_branch:
            rows.append(_placement(desk, standing, "", [Cell("(a new branch)"), chance]))
        for parent in new.parents:
            if name := desk.review.name(parent.iri):
                cells = [Cell(name, iri=parent.iri), _share(parent.confidence)]
                rows.append(_placement(desk, standing, parent.iri, cells))
    concepts = desk.review.ontology
    for link in (desk.rows[one.id] for one in desk.run.is_a):
        if isinstance(said := link.result, IsA):
            above = concepts.ancestors([said.iri] if said.iri in concepts.concepts else [])
            is_known = link.status == "open" and said.parent.iri in above
            cells = [
                Cell(said.parent.label + " (already)" * is_known, iri=said.parent.iri),
                _share(said.confidence),
            ]
            rows.append(Row(cells, said.id) if is_known else _row(desk, link, cells))
    table = _table(desk, [Column("Parent", 170), CONFIDENCE], rows, "No parent was found")
    table.about = " ".join(desk.run.notes) or None
    return table


def _placement(desk: Desk, standing: Standing, iri: str, cells: list[Cell]) -> Row:
    """A row that stands for a term under one parent. Once the term is elsewhere, it has no status."""
    row = _row(desk, standing, cells)
    if isinstance(standing.offered, NewConcept):
        status: Status | None = desk.review.status(standing)
        if status in IN_ONTOLOGY:
            status = status if iri in ([parent.iri for parent in desk.parents(standing)] or [""]) else None
        elif any(place.iri == iri for place in standing.rejected_places):
            status = "rejected"
        row.topic, row.parent, row.place, row.status = f"{row.id} {iri}", iri, None, status
    return row


def _table(desk: Desk, columns: list[Column], rows: list[Row], empty: str, about: str = "") -> Table:
    hint = empty if desk.run.command else "Choose documents, then click Enrich"
    return Table(desk.file.path, columns, rows, hint, desk.review.name(about))


def _without_blanks(table: Table) -> Table:
    """Without the remarks that no row has, so that the rest have room."""
    for position in reversed(range(len(table.columns))):
        if table.columns[position].type == "quiet" and not any(
            row.cells[position].text for row in table.rows
        ):
            del table.columns[position]
            for row in table.rows:
                del row.cells[position]
    return table


def _members(group: EquivalenceClass) -> str:
    return "{" + ", ".join(member.label for member in group.members) + "}"


def _short(key: str) -> str:
    words = key.split("_")
    return "".join(word[0] for word in words).upper() if len(words) > 1 else key.capitalize()


def _phrase(desk: Desk, standing: Standing) -> list[Cell]:
    subject, verb, targets = phrase(desk, standing)
    return [_terms([subject]), Cell(verb), _terms(targets)]


def _terms(terms: list[Term]) -> Cell:
    """It links to the first."""
    text = ", ".join(" ".join(term.label.split()) or term.iri or "" for term in terms)
    return Cell(text, iri=terms[0].iri if terms else None)


def _share(share: float) -> Cell:
    return Cell(f"{share:.0%}", share)


def _count(count: int) -> Cell:
    return Cell(f"{count:,}", count)
