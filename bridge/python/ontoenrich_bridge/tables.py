"""A run as the tables that the editor shows."""

from ontoenrich.model.run import EquivalenceClass
from ontoenrich.model.suggestions import (
    IsA,
    NewConcept,
    NewDefinition,
    Relation,
    Suggestion,
    Synonym,
    Term,
    plain,
)
from ontoenrich_bridge.messages import Cell, Column, Row, Table, Wording
from ontoenrich_bridge.results import Results

KINDS = {
    "concept": "Concept",
    "synonym": "Synonym",
    "relation": "Relation",
    "is_a": "Is-a link",
    "definition": "Definition",
}
CONFIDENCE = Column("Confidence", 100, "bar")
DOCUMENTS = Column("Docs", 50, help="documents that support it")


def kind_of(suggestion: Suggestion) -> str:
    individual = isinstance(suggestion, NewConcept) and suggestion.individual
    return "Individual" if individual else KINDS[suggestion.kind]


def phrase(suggestion: Suggestion) -> tuple[Term, str, Term]:
    """What a suggestion says, as subject, verb and object."""
    match suggestion:
        case NewConcept(parents=[parent, *_]):
            verb = "is an instance of" if suggestion.individual else "is a kind of"
            return Term(suggestion.label), verb, Term(parent.label or parent.iri, parent.iri or None)
        case Synonym():
            concept = Term(suggestion.concept or suggestion.iri, suggestion.iri)
            return Term(suggestion.label), "is a name for", concept
        case Relation():
            return suggestion.subject, suggestion.label, suggestion.object
        case IsA():
            return Term(suggestion.label, suggestion.iri), "is a kind of", suggestion.parent
        case NewDefinition():
            return Term(suggestion.label, suggestion.iri), "is defined as", Term(suggestion.definition.text)
    return Term(suggestion.label), "", Term("")


def measure_name(key: str) -> str:
    return key.replace("_", " ")


def suggestions(results: Results) -> Table:
    columns = [
        Column("Kind", 85, "quiet"),
        Column("Term", 210),
        Column("Link", 125, "quiet"),
        Column("Target", 210),
        CONFIDENCE,
        DOCUMENTS,
    ]
    rows = [
        Row(_cells(one, one.documents), one.id, one.id, kind=kind_of(one))
        for one in results.run.suggestions()
    ]
    return _table(results, columns, rows, "Nothing new was found")


def wording(accepted: Suggestion, documents: int) -> Wording:
    parents = [parent.iri for parent in accepted.parents] if isinstance(accepted, NewConcept) else []
    if isinstance(accepted, IsA) and accepted.parent.iri:
        parents.append(accepted.parent.iri)
    return Wording(_cells(accepted, documents), parents)


def _cells(suggestion: Suggestion, documents: int) -> list[Cell]:
    return [Cell(kind_of(suggestion)), *_phrase(suggestion), _share(suggestion.confidence), _count(documents)]


def neighbors(results: Results, iri: str) -> Table:
    rows = []
    for position in results.neighbors.get(iri, []):
        neighbor = results.run.neighbor_sets[position]
        new = None if neighbor.iri else results.new_terms.get(plain(neighbor.label))
        closeness = Cell(f"{neighbor.closeness:.2f}", neighbor.closeness)
        cells = [Cell(neighbor.label, iri=neighbor.iri), closeness, _count(neighbor.documents)]
        rows.append(Row(cells, f"neighbor {position}", new.id if new else None))
    columns = [Column("Neighbor", 170), Column("Closeness", 90, "bar"), DOCUMENTS]
    return _table(results, columns, rows, "No neighbors in these documents", iri)


def rules(results: Results, iri: str) -> Table:
    found = results.rules.get(iri, [])
    first = results.run.relations[0].measures if results.run.relations else {}
    # The paper's two measures if the method has them. The evidence pane lists them all.
    measures = [key for key in ("relationship_level", "implication_rate") if key in first] or list(first)[:2]
    columns = [Column("Subject", 110), Column("Label", 85), Column("Object", 110)]
    columns += [Column(_short(key), 55, help=measure_name(key)) for key in measures]
    columns.append(Column("Equivalence class", 140, "quiet"))
    rows = []
    for rule in found:
        values = [rule.measures.get(key) for key in measures]
        cells = _phrase(rule) + [Cell() if v is None else Cell(f"{v:.2f}", v) for v in values]
        cells.append(Cell("; ".join(map(_members, results.classes.get(rule.id, [])))))
        rows.append(Row(cells, rule.id, rule.id))
    return _table(results, columns, rows, "No rules in these documents", iri)


def candidates(results: Results, iri: str) -> Table:
    rows = []
    for child, parent in sorted(results.placements.get(iri, []), key=lambda pair: -pair[1].confidence):
        cells = [_term(phrase(child)[0]), _share(parent.confidence)]
        rows.append(Row(cells, f"{child.id} {iri}", child.id, iri))
    columns = [Column("Candidate child", 170), CONFIDENCE]
    return _table(results, columns, rows, "Nothing is suggested under it", iri)


def parents(results: Results, above: set[str]) -> Table:
    """The answer of `place`: a new term's parents, or links for a concept that is under `above` already."""
    rows = []
    for new in results.run.concepts:
        for parent in new.parents:
            cells = [_term(Term(parent.label, parent.iri)), _share(parent.confidence)]
            rows.append(Row(cells, f"{new.id} {parent.iri}", new.id, parent.iri))
    for link in results.run.is_a:
        known = link.parent.iri in above
        named = Term(link.parent.label + " (already)" * known, link.parent.iri)
        rows.append(Row([_term(named), _share(link.confidence)], link.id, None if known else link.id))
    return _table(results, [Column("Parent", 170), CONFIDENCE], rows, "No parent was found")


def _table(results: Results, columns: list[Column], rows: list[Row], empty: str, about: str = "") -> Table:
    hint = empty if results.run.command else "Choose documents, then click Enrich"
    return Table(results.path, columns, rows, hint, results.label(about))


def _members(group: EquivalenceClass) -> str:
    return "{" + ", ".join(member.label for member in group.members) + "}"


def _short(key: str) -> str:
    words = key.split("_")
    return "".join(word[0] for word in words).upper() if len(words) > 1 else key.capitalize()


def _phrase(suggestion: Suggestion) -> list[Cell]:
    subject, verb, target = phrase(suggestion)
    return [_term(subject), Cell(verb), _term(target)]


def _term(term: Term) -> Cell:
    return Cell(" ".join(term.label.split()) or term.iri or "", iri=term.iri)


def _share(share: float) -> Cell:
    return Cell(f"{share:.0%}", share)


def _count(count: int) -> Cell:
    return Cell(f"{count:,}", count)
