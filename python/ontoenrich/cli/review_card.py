"""The suggestion in view, as styled text. No text is ever read as markup."""

from collections import Counter
from collections.abc import Iterator

from ontoenrich.cli.review_session import Key, Session, kind_of
from ontoenrich.model.suggestions import Evidence, NewConcept, Parent, Relation, Synonym
from ontoenrich.review.edits import restriction_words

Line = list[tuple[str, str]]
DIM, BOLD, MARK, WARNING, GOOD = (
    "fg:ansibrightblack",
    "bold",
    "bold fg:ansiyellow",
    "fg:ansired",
    "fg:ansigreen",
)
FIELD_WIDTH = 12
PARENTS_AT_LEAST = 3
ROWS_WITHOUT_PARENTS = 21
SCOPE_WORDS = {
    "exact": "means the same",
    "broad": "means more",
    "narrow": "means less",
    "related": "is only related",
}


def heading(session: Session) -> Line:
    review = session.review
    counts = Counter(review.status(suggestion) for suggestion in session.queue)
    place = f" {kind_of(session.offered).capitalize()}   {session.position + 1:,} of {len(session.queue):,}"
    return [("", f"{place}   {counts['accepted']:,} accepted, {counts['rejected']:,} rejected")]


def key_line(keys: list[Key]) -> Line:
    """A no-break space keeps each key with its label."""
    return [
        part
        for key in keys
        for part in (("bold fg:ansicyan", key.key), ("", f" {key.label}".replace(" ", "\xa0") + "  "))
    ]


def card(session: Session, rows: int) -> Iterator[tuple[str, Line]]:
    """Each line with its field's name."""
    current, offered = session.current, session.offered
    status = session.review.status(offered)
    title = current.label if isinstance(current, NewConcept) else current.statement()
    found = f", in {offered.documents:,} document{'s' * (offered.documents > 1)}" if offered.documents else ""
    badge = [] if status == "open" else [(WARNING if status == "rejected" else GOOD, f"  [{status}]")]
    yield "", [(BOLD, title), (DIM, f"  {offered.confidence:.0%}{found}"), *badge]
    if offered.reason or offered.flags:
        yield "Why", [("", "; ".join(filter(None, [offered.reason, *offered.flags])))]
    match current:
        case NewConcept():
            yield from _concept(session, current, max(PARENTS_AT_LEAST, rows - ROWS_WITHOUT_PARENTS))
        case Synonym():
            yield "Scope", [("", f"{current.scope}: it {SCOPE_WORDS[current.scope]}")]
        case Relation(restriction=True):
            yield "Written as", [("", "a restriction: "), (MARK, restriction_words(current))]
        case Relation():
            yield "Written as", [("", "a link that claims nothing logically")]
    yield from _consequences(session)
    yield "", []
    for number, passage in enumerate(offered.evidence):
        page = f", page {passage.page}" if passage.page else ""
        yield "" if number else "Evidence", [*_highlighted(passage), (DIM, f"  {passage.document}{page}")]


def _concept(session: Session, concept: NewConcept, room: int) -> Iterator[tuple[str, Line]]:
    offered = session.offered if isinstance(session.offered, NewConcept) else concept
    picked = {parent.iri: parent for parent in concept.parents}
    numbered = [(f"{number % 10}", parent) for number, parent in enumerate(offered.parents, 1)]
    shown = [(key, parent) for at, (key, parent) in enumerate(numbered) if at < room or parent.iri in picked]
    shown += [
        (" ", parent) for parent in concept.parents if parent.iri not in {p.iri for p in offered.parents}
    ]
    lines = [_parent(session, key, parent, parent.iri in picked) for key, parent in shown]
    for at, line in enumerate(lines or [[(DIM, "none: it goes at the top")]]):
        yield "" if at else "Instance of" if concept.individual else "Parents", line
    fields = {
        "Definition": concept.definition.text if concept.definition else "",
        "Other names": ", ".join(concept.synonyms + concept.abbreviations),
        "Translated": ", ".join(f"{text} ({tag})" for tag, text in concept.translations.items()),
        "Reuses": concept.reuse or "",
        "Nearest": ", ".join(near.label for near in offered.nearest),
    }
    yield from ((name, [("", text)]) for name, text in fields.items() if text)


def _parent(session: Session, key: str, parent: Parent, is_picked: bool) -> Line:
    hierarchy = session.review.run.hierarchy
    above = (
        [hierarchy[iri].label for iri in hierarchy[parent.iri].parents if iri in hierarchy]
        if parent.iri in hierarchy
        else []
    )
    details = [f"{parent.confidence:.0%}"] * (key != " ") + [f"under {label}" for label in above[:1]]
    name = f"{'●' if is_picked else '○'}\xa0{parent.label or parent.iri}"
    return [
        ("bold fg:ansicyan", f"{key}\xa0"),
        (GOOD if is_picked else "", name),
        (DIM, f"  {', '.join(details)}"),
    ]


def _consequences(session: Session) -> Iterator[tuple[str, Line]]:
    if plan := session.preview:
        for decision in plan.added:
            if decision.suggestion.id not in (session.offered.id, *session.review.decisions):
                yield "Also adds", [(MARK, decision.suggestion.statement())]
        for label in plan.new_properties.values():
            yield "Also adds", [(MARK, f'the new property "{label}"')]
        for refusal in plan.refused:
            yield "Export only" if refusal.reason == "imported" else "Cannot add", [(WARNING, refusal.cause)]


def _highlighted(passage: Evidence) -> Line:
    line, at = [], 0
    for start, end in sorted(passage.marks):
        line += [("", passage.text[at:start]), (MARK, passage.text[max(start, at) : end])]
        at = max(at, end)
    return [*line, ("", passage.text[at:])]
