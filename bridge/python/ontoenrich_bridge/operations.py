"""The operations of the protocol. Each takes its arguments by name and calls the API."""

import inspect
import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec

from ontoenrich.api import editing
from ontoenrich.api.reviewing import Review
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import read_bytes, write_bytes
from ontoenrich.model.outputs import RUN, check_output
from ontoenrich.model.run import Run
from ontoenrich_bridge import accepting, evidence, methods, pages, tables
from ontoenrich_bridge.desks import desk_at, ontology_of, review_of
from ontoenrich_bridge.messages import (
    Answers,
    Editor,
    Form,
    Judge,
    Page,
    Passage,
    Pick,
    Plan,
    Table,
    Text,
    Unsaved,
)

Operation = Callable[[str], object]
Replaced = dict[str, editing.Record]
_reviewing = threading.Lock()


def _operation(function: Callable[..., object]) -> Operation:
    """Check the JSON arguments against the function's signature, then call it."""
    fields = [
        (p.name, p.annotation) if p.default is p.empty else (p.name, p.annotation, p.default)
        for p in inspect.signature(function).parameters.values()
    ]
    decoder = msgspec.json.Decoder(msgspec.defstruct("Arguments", fields, kw_only=True))

    def call(text: str) -> object:
        try:
            arguments = msgspec.structs.asdict(decoder.decode(text))
        except msgspec.DecodeError as error:
            raise OntoenrichError(f"the arguments do not fit the protocol: {error}") from error
        if function in (*_LONG, list_methods, show_document):
            return function(**arguments)
        if "run" in arguments:
            ontology_of(arguments["editor"])  # Reading a large one must not hold up the other questions.
        with _reviewing:
            return function(**arguments)

    return call


def _corpus(editor: Editor, documents: list[str]) -> list[Path]:
    folder = Path(editor.path).parent if editor.path else Path.home()
    return [folder / Path(document).expanduser() for document in documents]


def _keep(made: Run, path: str) -> dict[str, str]:
    """Where the editor asked, so that it outlives this process. It quotes the documents, so it is private."""
    Path(path).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    made.save(path)
    return {}


def enrich(editor: Editor, documents: list[str], run: str, method: str, options: Answers) -> dict[str, str]:
    function, keywords = methods.configured(method, options)
    ontology = ontology_of(editor)
    if not ontology.current and method != "ontocube":
        raise OntoenrichError("This ontology has no classes yet. Choose the method ONTOCUBE for a start.")
    return _keep(function(ontology=ontology, corpus=_corpus(editor, documents), **keywords), run)


def open_run(run: str, file: str) -> dict[str, str]:
    return _keep(Run.load(file), run)


def place(editor: Editor, documents: list[str], term: str, run: str) -> dict[str, str]:
    from ontoenrich.api.relinking import place_one

    return _keep(place_one(ontology_of(editor), _corpus(editor, documents) or None, term), run)


def judge_notice(editor: Editor, run: str, judge: Judge) -> str:
    from ontoenrich.api import judging

    return judging.judge_notice(run, ontology_of(editor), **_endpoint(judge))


def judge(editor: Editor, run: str, judge: Judge, key: str) -> dict[str, str]:
    from ontoenrich.api import judging

    keywords: dict[str, Any] = _endpoint(judge) | {"key": key or None, "announce": lambda notice: None}
    return _keep(judging.judge(run, ontology_of(editor), **keywords), run)


def _endpoint(judge: Judge) -> dict[str, Any]:
    keywords: dict[str, Any] = {"llm": judge.llm, "url": judge.url or None}
    if digits := "".join(judge.max_tokens.replace(",", "").split()):
        if not digits.isdecimal():
            raise OntoenrichError(f'Preferences > Ontoenrich: "{judge.max_tokens}" is not a number of tokens')
        keywords["max_tokens"] = int(digits)
    if not (judge.url or os.environ.get("OPENAI_BASE_URL")):
        raise OntoenrichError("Preferences > Ontoenrich: give the URL of the language model")
    return keywords


def save(editor: Editor, run: str, file: str) -> dict[str, str]:
    try:
        check_output(file, RUN, ontology_of(editor).files)
    except OntoenrichError as error:
        raise OntoenrichError(str(error).removesuffix(", or --overwrite")) from error
    write_bytes(file, read_bytes(run))
    return {}


def page(editor: Editor, run: str, since: str = "", selected: str = "") -> Page:
    return pages.next_page(desk_at(editor, run), since, selected)


def plan(
    editor: Editor,
    run: str,
    picks: list[Pick],
    unread: list[Plan],
    id_range: str | None = None,
    reviewing: bool = False,
) -> Plan:
    return accepting.plan_for(desk_at(editor, run), picks, unread, id_range, reviewing)


def reject(editor: Editor, run: str, picks: list[Pick]) -> Replaced:
    """A row that offers a term under one parent rejects just that placement."""
    desk = desk_at(editor, run)

    def rejecting(review: Review) -> None:
        review.reject(*(pick.id for pick in accepting.members(desk, picks) if not pick.parent))
        for pick in picks:
            if pick.parent:
                review.reject_place(pick.id, desk.review.key(pick.parent))

    return desk.review.decide(rejecting)


def reopen(editor: Editor, run: str, picks: list[Pick]) -> Replaced:
    desk = desk_at(editor, run)

    def reopening(review: Review) -> None:
        review.reopen(*(pick.id for pick in picks))
        for pick in picks:
            if pick.parent:
                review.reopen_place(pick.id, desk.review.key(pick.parent))

    return desk.review.decide(reopening)


def restore(editor: Editor, decisions: Replaced) -> Replaced:
    return editing.exchange(review_of(editor), decisions)


def saved(editor: Editor, decisions: Unsaved) -> dict[str, str]:
    editing.record_saved(review_of(editor), decisions.accepted, decisions.undone)
    return {}


def moved(editor: Editor, before: Editor) -> dict[str, str]:
    editing.carry_over(review_of(before), review_of(editor))
    return {}


def list_methods() -> dict[str, list[Form]]:
    return {"methods": methods.forms()}


def neighbors(editor: Editor, run: str, iri: str) -> Table:
    return tables.neighbors(desk_at(editor, run), iri)


def rules(editor: Editor, run: str, iri: str) -> Table:
    return tables.rules(desk_at(editor, run), iri)


def candidates(editor: Editor, run: str, iri: str) -> Table:
    return tables.candidates(desk_at(editor, run), iri)


def parents(editor: Editor, run: str) -> Table:
    return tables.parents(desk_at(editor, run))


def show_evidence(editor: Editor, run: str, topic: str) -> Text:
    return evidence.evidence(desk_at(editor, run), topic)


def show_document(passage: Passage) -> Text:
    return evidence.document(passage)


_LONG = enrich, open_run, place, judge_notice, judge
_QUICK = page, plan, reject, reopen, restore, saved, moved, save, neighbors, rules, candidates, parents
# Long operations run one at a time, report progress, and can be cancelled.
LONG = {function.__name__.removesuffix("_run"): _operation(function) for function in _LONG}
QUICK = {function.__name__: _operation(function) for function in _QUICK} | {
    "methods": _operation(list_methods),
    "evidence": _operation(show_evidence),
    "document": _operation(show_document),
}
