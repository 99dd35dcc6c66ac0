"""The suggestion in view and the tree, as styled text. No text is ever read as markup."""

from collections import Counter
from collections.abc import Iterator

from ontoenrich.api.reviewing import Preview, Standing
from ontoenrich.cli.review_outline import Branch
from ontoenrich.cli.review_session import Key, Session, kind_of
from ontoenrich.model.suggestions import (
    DRAFTED,
    DROPPED,
    Evidence,
    NewConcept,
    NewDefinition,
    Parent,
    Relation,
    Synonym,
)
from ontoenrich.review.edits import restriction_words
from ontoenrich.review.fields import SCOPES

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
KEY_NAMES = {" ": "space", "escape": "esc", "left": "←", "right": "→"}
ROLES = {
    "statement": ("Also adds", MARK),
    "detail": ("", ""),
    "property": ("Also adds", MARK),
    "warning": ("Note", MARK),
    "problem": ("Cannot add", WARNING),
}
Card = Iterator[tuple[str, Line]]


def heading(session: Session) -> Line:
    counts = Counter(map(session.review.status, session.queue))
    kind = kind_of(session.standing.offered).capitalize()
    place = f"{kind}   {session.position + 1:,} of {len(session.queue):,}"
    if session.batch:
        place = f"Accept these {count:,}?" if (count := len(session.batch.decisions)) > 1 else "Accept this?"
    elif session.shows_tree:
        place = "Tree of new terms" + f"   {len(session.outline.marked):,} marked" * bool(
            session.outline.marked
        )
    return [("", f" {place}   {counts['accepted']:,} accepted, {counts['rejected']:,} rejected")]


def key_line(keys: list[Key]) -> Line:
    """A no-break space keeps each key with its label."""
    return [
        part
        for key in keys
        if key.label
        for part in (
            ("bold fg:ansicyan", KEY_NAMES.get(key.key, key.key)),
            ("", f" {key.label}".replace(" ", "\xa0") + "  "),
        )
    ]


def card(session: Session, rows: int) -> Card:
    """Each line with its field's name."""
    standing = session.standing
    result, offered = standing.result, standing.offered
    title = result.label if isinstance(result, NewConcept) else result.statement()
    facts = [f"{offered.confidence:.0%}"] * bool(offered.confidence)
    facts += [f"in {offered.documents:,} document{'s' * (offered.documents > 1)}"] * bool(offered.documents)
    yield "", [(BOLD, title), (DIM, f"  {', '.join(facts)}"), *_badge(standing)]
    if result.drafted or (isinstance(result, NewDefinition) and result.definition.drafted):
        yield "Wording", [(MARK, DRAFTED)]
    if offered.reason:
        yield "Why", [("", offered.reason)]
    yield from (("Note", [(MARK, flag)]) for flag in offered.flags)
    faults = {fault.cause.casefold() + "." for fault in session.preview.faults}
    yield from (("Note", [(MARK, note)]) for note in standing.notes if note.casefold() not in faults)
    room = max(PARENTS_AT_LEAST, rows - ROWS_WITHOUT_PARENTS)
    match result:
        case NewConcept():
            yield from _concept(session, result, room)
        case Synonym():
            meaning = next(scope.label for scope in SCOPES if scope.value == result.scope)
            yield "Scope", [("", f"{result.scope}: it {meaning}")]
            if isinstance(offered, NewConcept) and offered.same_as:
                yield "Screening", [(MARK, offered.statement()), ("", ". If it is new, pick a parent.")]
                yield from _parents(session, offered, [], PARENTS_AT_LEAST)
        case Relation(restriction=True):
            yield "Written as", [("", "a restriction: "), (MARK, restriction_words(result))]
        case Relation():
            yield "Written as", [("", "a link that claims nothing logically")]
    for line in session.preview.lines:
        if line.id != offered.id or line.role not in ("statement", "detail"):
            yield ROLES[line.role][0], [(ROLES[line.role][1], line.text)]
    yield "", []
    for number, passage in enumerate(offered.evidence):
        page = f", page {passage.page}" if passage.page else ""
        yield "" if number else "Evidence", [*_highlighted(passage), (DIM, f"  {passage.document}{page}")]


def _badge(standing: Standing) -> Line:
    status = standing.status
    words = status + ", edited since" * (standing.edited and status == "accepted")
    return (
        [] if status == "open" else [(WARNING if status in ("rejected", "missing") else GOOD, f"  [{words}]")]
    )


def _concept(session: Session, concept: NewConcept, room: int) -> Card:
    offered = session.standing.offered
    offered = offered if isinstance(offered, NewConcept) else concept
    if not concept.parents:
        yield "Parents", [(GOOD, "  ●\xa0none: it starts a new branch")]
    for name, line in _parents(session, offered, concept.parents, room):
        yield "" if not concept.parents else "Instance of" if name and concept.individual else name, line
    taken, new = {parent.label for parent in concept.parents}, session.review.new_parents(offered.id)
    if others := [f"{one.label} {one.confidence:.0%}" for one in new.values() if one.label not in taken]:
        yield "", [(DIM, f"or a new term, by its name: {', '.join(others)}")]
    if definition := concept.definition:
        yield "Definition", [("", definition.text), (MARK, f"  ({DRAFTED})" * definition.drafted)]
    fields = {
        "Other names": ", ".join(concept.synonyms + concept.abbreviations),
        "Translated": ", ".join(f"{text} ({tag})" for tag, text in concept.translations.items()),
        "Reuses": concept.reuse or "",
        "Nearest": ", ".join(near.label for near in offered.nearest),
    }
    yield from ((name, [("", text)]) for name, text in fields.items() if text)


def _parents(session: Session, offered: NewConcept, chosen: list[Parent], room: int) -> Card:
    picked, ranked = {parent.iri for parent in chosen}, {parent.iri for parent in offered.parents}
    shown = [(" ", parent) for parent in chosen if not parent.iri or parent.iri not in ranked]
    shown += [
        (str(n % 10), p) for n, p in enumerate(offered.parents, 1) if p.iri and (n <= room or p.iri in picked)
    ]
    for at, (key, parent) in enumerate(shown):
        yield "" if at else "Parents", _parent(session, key, parent, parent.iri in picked)


def _parent(session: Session, key: str, parent: Parent, is_picked: bool) -> Line:
    hierarchy = session.review.run.hierarchy
    above = hierarchy[parent.iri].parents if parent.iri in hierarchy else []
    details = [f"{parent.confidence:.0%}"] * bool(key != " " and parent.confidence) + ["new"] * (
        not parent.iri
    )
    details += [f"under {hierarchy[iri].label}" for iri in above[:1] if iri in hierarchy]
    name = f"{'●' if is_picked else '○'}\xa0{parent.label or parent.iri}"
    return [
        ("bold fg:ansicyan", f"{key}\xa0".replace(" ", "\xa0")),
        (GOOD if is_picked else "", name),
        (DIM, f"  {', '.join(details)}"),
    ]


def batch(preview: Preview) -> Iterator[Line]:
    """All that accepting several suggestions would write."""
    for line in preview.lines:
        if line.role == "statement":
            yield [(BOLD, line.text), (MARK, "  (needed by another)" * (line.id in preview.needed))]
        else:
            name, style = ROLES[line.role]
            yield [(style, f"    {name}: {line.text}" if name else f"    {line.text}")]


def branch(row: Branch, has_cursor: bool, is_marked: bool) -> Line:
    """A new term starts with +, or with = if it is another name for the concept above it."""
    style, standing = "reverse " * has_cursor, row.standing
    line = [(MARK, "*" if is_marked else " "), ("", " " + "  " * row.depth)]
    if standing is None:
        line.append((style, row.label))
    else:
        sign = "=" if isinstance(standing.result, Synonym) else "+"
        colour = GOOD if standing.status == "accepted" else "fg:ansicyan"
        line.append((style + colour, f"{sign} {row.label}"))
        line += [(DIM, f"  {standing.offered.confidence:.0%}" * bool(standing.offered.confidence))]
        line += [(MARK, f"  {DRAFTED}" * standing.result.drafted)]
        line += [(WARNING, f"  {DROPPED}" * standing.offered.is_dropped()), *_badge(standing)]
    where = ", folded" * row.is_folded + ", listed above" * row.is_repeated
    return [*line, (DIM, f"  ({row.open:,} open{where})" * bool(row.open or row.is_folded))]


def _highlighted(passage: Evidence) -> Line:
    line, at = [], 0
    for start, end in sorted(passage.marks):
        line += [("", passage.text[at:start]), (MARK, passage.text[max(start, at) : end])]
        at = max(at, end)
    return [*line, ("", passage.text[at:])]
