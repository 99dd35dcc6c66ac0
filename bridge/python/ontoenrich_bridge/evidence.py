"""The evidence pane and the document viewer, as styled text."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.run import DocumentInfo
from ontoenrich.model.suggestions import Evidence, NewConcept, NewDefinition, Suggestion, Synonym, Term
from ontoenrich_bridge.messages import Passage, Span, Style, Text
from ontoenrich_bridge.results import Results
from ontoenrich_bridge.tables import kind_of, measure_name, phrase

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


def overview(results: Results) -> list[Span]:
    if not results.run.command:
        return [Span(WELCOME, "quiet")]
    lines = [span for line in results.run.summary() for span in (Span(line), LINE, GAP)]
    return [*lines, Span("Select a row to see its evidence.", "quiet")]


def evidence(results: Results, topic: str) -> Text:
    """A topic is "neighbor POSITION", or a suggestion's id and, if it matters, one of its parents."""
    name, _, detail = topic.partition(" ")
    if name == "neighbor":
        return Text(list(_about_neighbor(results, int(detail))))
    return Text(list(_about_suggestion(results, results.suggestion(name), detail)))


def document(results: Results, passage: Passage) -> Text:
    """A document's text around a passage, and where its original is."""
    from ontoenrich.corpus.sources import document_text

    info = results.run.documents.get(passage.document) or DocumentInfo()
    local = Path(info.path) if info.path else None
    web = info.citation if (info.citation or "").startswith(("http://", "https://")) else None
    try:
        if not local:
            raise OntoenrichError(f"{passage.document}: this run does not say where it is")
        spans = _in_context(document_text(local, passage.document), passage)
    except OntoenrichError as error:
        spans, local = [Span(f"{error}\n\n", "problem"), Span(passage.text, "mark")], None
    opens = local and local.suffix.lower() in OPENED_SUFFIXES
    return Text(spans, info.title or passage.document, local.resolve().as_uri() if local and opens else web)


def _in_context(text: str, passage: Passage) -> list[Span]:
    start = passage.start if text.startswith(passage.text, passage.start) else text.find(passage.text)
    if start < 0:
        raise OntoenrichError(f"{passage.document}: has changed since the run, and no longer says:")
    end = start + len(passage.text)
    first, last = max(0, start - CONTEXT_CHARACTERS), end + CONTEXT_CHARACTERS
    before, after = "… " * (first > 0) + text[first:start], text[end:last] + " …" * (last < len(text))
    return [Span(before), Span(passage.text, "mark"), Span(after)]


def _about_neighbor(results: Results, position: int) -> Iterator[Span]:
    neighbor = results.run.neighbor_sets[position]
    concept = Term(results.label(neighbor.concept) or neighbor.concept, neighbor.concept)
    yield from _title(Term(neighbor.label, neighbor.iri), "is a neighbor of", concept)
    yield Span(f"Closeness {neighbor.closeness:.2f} · {_documents(neighbor.documents)}\n", "quiet")
    yield from _passages(results, neighbor.evidence)


def _about_suggestion(results: Results, suggestion: Suggestion, parent: str) -> Iterator[Span]:
    subject, verb, target = phrase(suggestion)
    if isinstance(suggestion, NewConcept):
        target = next(
            (Term(p.label, p.iri) for p in suggestion.parents if parent and p.iri == parent), target
        )
    defines = isinstance(suggestion, NewDefinition)
    yield from _title(subject, verb, Term("") if defines else target)
    if defines:
        yield Span(target.label + "\n")
    facts = [kind_of(suggestion), f"confidence {suggestion.confidence:.0%}", _documents(suggestion.documents)]
    if isinstance(suggestion, Synonym):
        facts.insert(1, "abbreviation" if suggestion.abbreviation else suggestion.scope)
    yield Span(" · ".join(filter(None, facts)) + "\n", "quiet")
    if suggestion.reason:
        yield Span(suggestion.reason + "\n")
    yield from (Span(flag + "\n", "problem") for flag in suggestion.flags)
    yield from _passages(results, suggestion.evidence)
    if isinstance(suggestion, NewConcept):
        yield from _about_concept(results, suggestion)
    for group in results.classes.get(suggestion.id, []):
        members = list(_listed(group.members))
        anchor, label = _link(group.anchor), Span(f" {group.label} ", "quiet")
        words = [anchor, label, *members] if group.role == "acting" else [*members, label, anchor]
        yield from _section(f"Equivalence class ({group.reading})", words)
    measures = [f"{measure_name(key)} {round(value, 4):,g}" for key, value in suggestion.measures.items()]
    yield from _section("Measures", _listed(map(Term, measures)))


def _about_concept(results: Results, concept: NewConcept) -> Iterator[Span]:
    if concept.definition:
        source = [Span(" "), _source(results, concept.definition.source)] if concept.definition.source else []
        yield from _section("Definition", [Span(concept.definition.text), *source])
    lines = []
    for parent in concept.parents[:PARENTS_SHOWN]:
        why = f"  {parent.confidence:.0%}  {parent.reason}".rstrip()
        lines += [_link(Term(parent.label or parent.iri, parent.iri or None)), Span(why, "quiet"), LINE]
    yield from _section("Ranked parents", lines[:-1])
    names = dict.fromkeys([*concept.synonyms, *concept.abbreviations, *concept.variants])
    yield from _section("Also written", _listed(Term(name) for name in names if name != concept.label))
    yield from _section("Nearest existing concepts", _listed(Term(n.label, n.iri) for n in concept.nearest))
    yield from _section("Reuses", [Span(concept.reuse)] if concept.reuse else [])


def _passages(results: Results, passages: list[Evidence]) -> Iterator[Span]:
    for passage in passages:
        yield GAP
        # One space for each blank keeps the marks in place.
        text, done = "".join(" " if letter.isspace() else letter for letter in passage.text), 0
        for start, end in sorted(passage.marks):
            start, end = max(start, done), max(end, done)
            yield from (Span(text[done:start]), Span(text[start:end], "mark"))
            done = end
        yield from (Span(text[done:] + " "), _source(results, passage), LINE)


def _source(results: Results, passage: Evidence) -> Span:
    info = results.run.documents.get(passage.document)
    name = (info and info.title) or passage.document
    link = Passage(results.path, passage.document, passage.start, passage.text)
    return Span(f"[{name}, p. {passage.page}]" if passage.page else f"[{name}]", document=link)


def _title(subject: Term, verb: str, target: Term) -> list[Span]:
    return [_link(subject, "title"), Span(f" {verb} "), _link(target, "title"), LINE]


def _section(heading: str, spans: Iterable[Span]) -> list[Span]:
    body = list(spans)
    return [GAP, Span(heading + "\n", "heading"), *body, LINE] if body else []


def _listed(terms: Iterable[Term]) -> Iterator[Span]:
    for position, term in enumerate(terms):
        yield from (Span(", " * (position > 0)), _link(term))


def _link(term: Term, style: Style = "plain") -> Span:
    return Span(term.label, style, term.iri)


def _documents(count: int) -> str:
    return f"{count:,} document{'s' * (count != 1)}" if count else ""
