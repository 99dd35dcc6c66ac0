"""The evidence pane and the document viewer, as styled text."""

import heapq
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from ontoenrich.api.editing import document_text
from ontoenrich.api.reviewing import Standing
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.run import DocumentInfo, Neighbor
from ontoenrich.model.suggestions import Evidence, NewConcept, NewDefinition, Parent, Synonym, Term, plain
from ontoenrich_bridge.desks import NEIGHBOR, Desk
from ontoenrich_bridge.messages import Passage, Span, Style, Text
from ontoenrich_bridge.tables import GROUP
from ontoenrich_bridge.wording import counted, extras, kind_of, marks, measure_name, phrase

LINE = Span("\n")
GAP = Span("\n", "gap")
WELCOME = (
    "Choose documents and click Enrich to see what the ontology lacks. Select a suggestion to read its "
    "sentences here, then press A to accept it, E to edit it first, or R to reject it."
)
PARENTS_SHOWN = 5
CONTEXT_CHARACTERS = 30_000
# A run file may come from someone else, and "opening" a program would run it.
OPENED_SUFFIXES = {".pdf", ".html", ".htm", ".docx", ".txt", ".md"}


def overview(desk: Desk) -> list[Span]:
    lines = desk.run.summary() + desk.review.stored.notes
    spans = [span for line in lines for span in (Span(line), LINE, GAP)]
    return [*spans, Span("Select a row to see its evidence." if desk.run.command else WELCOME, "quiet")]


def evidence(desk: Desk, topic: str) -> Text:
    """A topic is a neighbor's, a group's, or a suggestion's id and, if it matters, one of its parents."""
    if topic.startswith(NEIGHBOR):
        return Text(list(_about_neighbor(desk, desk.file.neighbor(topic))))
    if topic.startswith(GROUP):
        group = [desk.rows[id_].result for id_ in desk.review.current.group(topic.removeprefix(GROUP))]
        return Text(
            [Span("Accept takes all of these\n", "title"), *(Span(f"{s.statement()}\n") for s in group)]
        )
    id_, is_placed, parent = topic.partition(" ")
    if id_ not in desk.rows:  # An old rejection, once reopened.
        return Text(overview(desk))
    standing = desk.rows[id_]
    if is_placed and isinstance(standing.offered, NewConcept) and standing.status != "applied":
        term = standing.result if isinstance(standing.result, NewConcept) else standing.offered
        under = [Parent(parent, 0.0, desk.review.name(parent) or parent)] if parent else []
        standing = replace(standing, result=term.placed(under))
    return Text(list(_about_suggestion(desk, standing)))


def document(passage: Passage) -> Text:
    """A document's text around a passage, and where its original is."""
    local = Path(passage.path) if passage.path else None
    web = passage.citation if (passage.citation or "").startswith(("http://", "https://")) else None
    try:
        if not local:
            raise OntoenrichError(f"{passage.document}: this run does not say where it is")
        spans = _in_context(document_text(local, passage.document, passage.language), passage)
    except OntoenrichError as error:
        spans, local = [Span(f"{error}\n\n", "problem"), Span(passage.text, "mark")], None
    opens = local and local.suffix.lower() in OPENED_SUFFIXES
    return Text(
        spans, passage.title or passage.document, local.resolve().as_uri() if local and opens else web
    )


def _in_context(text: str, passage: Passage) -> list[Span]:
    start = passage.start if text.startswith(passage.text, passage.start) else text.find(passage.text)
    if start < 0:
        raise OntoenrichError(f"{passage.document}: has changed since the run, and no longer says:")
    end = start + len(passage.text)
    first, last = max(0, start - CONTEXT_CHARACTERS), end + CONTEXT_CHARACTERS
    before, after = "… " * (first > 0) + text[first:start], text[end:last] + " …" * (last < len(text))
    return [Span(before), Span(passage.text, "mark"), Span(after)]


def _about_neighbor(desk: Desk, neighbor: Neighbor) -> Iterator[Span]:
    concept = Term(desk.review.name(neighbor.concept) or neighbor.concept, neighbor.concept)
    name = desk.review.name(neighbor.iri or "") or neighbor.label
    yield from _title(Term(name, neighbor.iri), "is a neighbor of", [concept])
    yield Span(f"Closeness {neighbor.closeness:.2f} · {_documents(neighbor.documents)}\n", "quiet")
    if new := None if neighbor.iri else desk.rows.get(desk.file.new_terms.get(plain(name), "")):
        yield Span(f"Suggested: {new.result.statement()}\n")
    yield from _passages(desk, neighbor.evidence)


def _about_suggestion(desk: Desk, standing: Standing) -> Iterator[Span]:
    """All that accepting would write comes first, where it is in view."""
    suggestion, result = standing.offered, standing.result
    subject, verb, targets = phrase(desk, standing)
    defines = isinstance(result, NewDefinition)
    yield from _title(subject, verb, [] if defines else targets)
    for line in [targets[0].label] if defines else extras(desk, result):
        yield Span(f"{line[0].upper()}{line[1:]}\n")
    yield from (Span(mark + "\n", "problem") for mark in marks(desk, standing))
    facts = [kind_of(result), f"confidence {result.confidence:.0%}", _documents(suggestion.documents)]
    if isinstance(result, Synonym):
        facts.insert(1, "abbreviation" if result.abbreviation else result.scope)
    yield from (GAP, Span(" · ".join(filter(None, [*facts, suggestion.reason])) + "\n", "quiet"))
    yield from _passages(desk, suggestion.evidence)
    if isinstance(suggestion, NewConcept):
        yield from _about_concept(desk, suggestion)
    for group in desk.file.classes.get(suggestion.id, []):
        members = list(_listed(group.members))
        anchor, label = _link(group.anchor), Span(f" {group.label} ", "quiet")
        words = [anchor, label, *members] if group.role == "acting" else [*members, label, anchor]
        yield from _section(f"Equivalence class ({group.reading})", words)
    measures = [f"{measure_name(key)} {round(value, 4):,g}" for key, value in suggestion.measures.items()]
    yield from _section("Measures", _listed(map(Term, measures)))


def _about_concept(desk: Desk, concept: NewConcept) -> Iterator[Span]:
    if concept.definition and concept.definition.source:
        yield from _section("Source of the definition", [_source(desk, concept.definition.source)])
    lines = []
    candidates = desk.review.current.new_parents(concept.id).values()
    new = [Parent("", one.confidence, f"{one.label} (new)", one.reason) for one in candidates]
    for parent in list(heapq.merge(concept.parents, new, key=lambda one: -one.confidence))[:PARENTS_SHOWN]:
        why = f"  {parent.confidence:.0%}  {parent.reason}".rstrip()
        lines += [_link(Term(parent.label or parent.iri, parent.iri or None)), Span(why, "quiet"), LINE]
    yield from _section("Ranked parents", lines[:-1])
    names = dict.fromkeys([*concept.synonyms, *concept.abbreviations, *concept.variants])
    yield from _section("Also written", _listed(Term(name) for name in names if name != concept.label))
    yield from _section("Nearest existing concepts", _listed(Term(n.label, n.iri) for n in concept.nearest))


def _passages(desk: Desk, passages: list[Evidence]) -> Iterator[Span]:
    for passage in passages:
        yield GAP
        # One space for each blank keeps the marks in place.
        text, done = "".join(" " if letter.isspace() else letter for letter in passage.text), 0
        for start, end in sorted(passage.marks):
            start, end = max(start, done), max(end, done)
            yield from (Span(text[done:start]), Span(text[start:end], "mark"))
            done = end
        yield from (Span(text[done:] + " "), _source(desk, passage), LINE)


def _source(desk: Desk, passage: Evidence) -> Span:
    info = desk.run.documents.get(passage.document) or DocumentInfo()
    name = info.title or passage.document
    link = Passage(
        passage.document, passage.start, passage.text, info.path, info.title, info.citation, desk.run.language
    )
    return Span(f"[{name}, p. {passage.page}]" if passage.page else f"[{name}]", document=link)


def _title(subject: Term, verb: str, targets: list[Term]) -> list[Span]:
    return [_link(subject, "title"), Span(f" {verb} "), *_listed(targets, "title"), LINE]


def _section(heading: str, spans: Iterable[Span]) -> list[Span]:
    body = list(spans)
    return [GAP, Span(heading + "\n", "heading"), *body, LINE] if body else []


def _listed(terms: Iterable[Term], style: Style = "plain") -> Iterator[Span]:
    for position, term in enumerate(terms):
        yield from (Span(", " * (position > 0)), _link(term, style))


def _link(term: Term, style: Style = "plain") -> Span:
    return Span(term.label, style, term.iri)


def _documents(count: int) -> str:
    return counted(count, "document") if count else ""
