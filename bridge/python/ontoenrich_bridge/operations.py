"""The operations of the protocol. Each takes its arguments by name and calls the API."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

import ontoenrich
from ontoenrich.api.reviewing import Review
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import IsA, NewConcept, Term, plain
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.ontology.sources import read_ontology
from ontoenrich_bridge import accepting, evidence, forms, methods, tables
from ontoenrich_bridge.messages import Answers, Editor, Form, Page, Passage, Pick, Plan, Statuses, Table, Text
from ontoenrich_bridge.results import keep, results_at

Operation = Callable[[str], object]
LISTS = {"concept": "concepts", "synonym": "synonyms", "relation": "relations", "definition": "definitions"}


def _operation(function: Callable[..., object]) -> Operation:
    """Check the JSON arguments against the function's signature, then call it."""
    fields = [
        (p.name, p.annotation) if p.default is p.empty else (p.name, p.annotation, p.default)
        for p in inspect.signature(function).parameters.values()
    ]
    decoder = msgspec.json.Decoder(msgspec.defstruct("Arguments", fields, kw_only=True))

    def call(text: str) -> object:
        try:
            arguments = decoder.decode(text)
        except msgspec.DecodeError as error:
            raise OntoenrichError(f"the arguments do not fit the protocol: {error}") from error
        return function(**msgspec.structs.asdict(arguments))

    return call


@functools.lru_cache(maxsize=1)
def _read(source: str, path: str | None, revision: int) -> Ontology:
    """The editor's ontology, under the path where its decisions and ID ranges are."""
    return replace(read_ontology(source), path=path)


def _ontology(editor: Editor) -> Ontology:
    return _read(editor.source, editor.path, editor.revision)


def _review(editor: Editor, run: Run | None = None, ontology: Ontology | None = None) -> Review:
    # Never the ontology that a run names: a run file may have been made for a copy, or on another machine.
    run = replace(run, ontology=None) if run else Run("")
    return Review(run, ontology or editor.path, curator=editor.curator, orcid=editor.orcid)


@functools.lru_cache(maxsize=2)
def _planning_review(editor: Editor, run: str) -> Review:
    """Kept between clicks, as it indexes the ontology."""
    return _review(editor, results_at(run).run, _ontology(editor))


def _corpus(editor: Editor, documents: list[str]) -> list[Path]:
    folder = Path(editor.path).parent if editor.path else Path.home()
    return [folder / Path(document).expanduser() for document in documents]


def _statuses(review: Review) -> Statuses:
    return {id_: d.status.replace("accepted", "pending") for id_, d in review.decisions.items()}


def _page(editor: Editor, run: Run, path: str) -> Page:
    """A run, with what awaits `apply` in front, as its curator left it."""
    review = _review(editor)
    pending = {decision.suggestion.id: decision.suggestion for decision in review.pending()}
    offered = {suggestion.id: suggestion for suggestion in run.suggestions()}
    for suggestions in run.lists().values():
        suggestions[:] = [suggestion for suggestion in suggestions if suggestion.id not in pending]
    for id_, accepted in reversed(pending.items()):
        support = offered.get(id_, accepted)
        shown = replace(accepted, evidence=support.evidence, documents=support.documents)
        run.lists()[LISTS.get(shown.kind, shown.kind)].insert(0, shown)
    results = keep(run, path)
    table = tables.suggestions(results)
    summary = f"{len(table.rows):,} suggestion{'s' * (len(table.rows) != 1)}" if table.rows else ""
    return Page(summary, table, evidence.overview(results), _statuses(review))


def enrich(editor: Editor, documents: list[str], run: str, method: str, options: Answers) -> Page:
    function, keywords = methods.configured(method, options)
    return _page(
        editor, function(ontology=_ontology(editor), corpus=_corpus(editor, documents), **keywords), run
    )


def open_run(editor: Editor, run: str, file: str | None = None) -> Page:
    return _page(editor, Run.load(file) if file else Run(""), run)


def place(editor: Editor, documents: list[str], term: str, run: str) -> Table:
    ontology = _ontology(editor)
    placed = ontoenrich.place(ontology, _corpus(editor, documents) or None, terms=[term])
    new: NewConcept = placed.concepts[0]
    if term not in ontology.concepts:
        twin = next((other.iri for other in new.nearest if plain(other.label) == plain(term)), None)
        return place(editor, documents, twin, run) if twin else tables.parents(keep(placed, run), set())
    label = ontology.concepts[term].label(placed.language)
    shared: dict[str, Any] = {
        "label": label,
        "iri": term,
        "language": new.language,
        "documents": new.documents,
    }
    placed.concepts = []
    placed.is_a = [
        IsA(
            parent=Term(p.label, p.iri),
            confidence=p.confidence,
            reason=p.reason,
            evidence=new.evidence,
            **shared,
        )
        for p in new.parents
    ]
    return tables.parents(keep(placed, run), ontology.ancestors([term]))


def form(editor: Editor, run: str, pick: Pick) -> Form:
    return forms.form_for(results_at(run).suggestion(pick.id), pick, _ontology(editor))


def plan(
    editor: Editor, run: str, picks: list[Pick], unread: list[Plan], id_range: str | None = None
) -> Plan:
    review = _planning_review(editor, run)
    review.reload()
    return accepting.plan_for(review, _ontology(editor), picks, unread, id_range)


def reject(editor: Editor, run: str, ids: list[str]) -> dict[str, Statuses]:
    if not editor.path:
        raise OntoenrichError("Save the ontology first: decisions are kept beside its file.")
    review = _review(editor, results_at(run).run)
    review.reject(*ids)
    return {"statuses": _statuses(review)}


def reopen(editor: Editor, run: str, ids: list[str]) -> dict[str, Statuses]:
    review = _review(editor, results_at(run).run)
    review.reopen(*ids)
    return {"statuses": _statuses(review)}


def saved(editor: Editor, applied: list[dict[str, Any]], undone: list[str]) -> dict[str, Statuses]:
    review = _review(editor)
    accepting.record(review, applied)
    recorded = _statuses(review)
    review.reopen(*(id_ for id_ in undone if recorded.get(id_) == "applied"))
    return {"statuses": _statuses(review)}


def statuses(editor: Editor) -> dict[str, Statuses]:
    return {"statuses": _statuses(_review(editor))}


def list_methods() -> dict[str, list[Form]]:
    return {"methods": methods.forms()}


def neighbors(run: str, iri: str) -> Table:
    return tables.neighbors(results_at(run), iri)


def rules(run: str, iri: str) -> Table:
    return tables.rules(results_at(run), iri)


def candidates(run: str, iri: str) -> Table:
    return tables.candidates(results_at(run), iri)


def show_evidence(run: str, topic: str) -> Text:
    return evidence.evidence(results_at(run), topic)


def show_document(passage: Passage) -> Text:
    return evidence.document(results_at(passage.run), passage)


# Long operations run one at a time, report progress, and can be cancelled.
LONG = {function.__name__: _operation(function) for function in (enrich, place, form, plan)} | {
    "methods": _operation(list_methods)
}
QUICK = {
    function.__name__: _operation(function)
    for function in (reject, reopen, saved, statuses, neighbors, rules, candidates)
} | {
    "open": _operation(open_run),
    "evidence": _operation(show_evidence),
    "document": _operation(show_document),
}
