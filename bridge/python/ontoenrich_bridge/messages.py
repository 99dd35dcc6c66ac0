"""The JSON that crosses the bridge. Messages.java is the other end."""

from typing import Any, Literal

import msgspec

from ontoenrich.model.changes import Change

Answers = dict[str, str | bool | list[str]]
Style = Literal["plain", "title", "heading", "quiet", "mark", "problem", "gap"]


class Message(msgspec.Struct, omit_defaults=True):
    pass


class Editor(Message, frozen=True):  # type: ignore[misc]
    """The ontology as the editor holds it: `source` to read, and the user's own file, `path`."""

    source: str = ""
    path: str | None = None
    decisions: str | None = None
    unsaved: str | None = None
    revision: int = 0
    version: int = 0
    curator: str | None = None
    orcid: str | None = None
    provenance: bool = True


class Unsaved(Message):
    """How the editor differs from the decisions file."""

    accepted: list[dict[str, Any]] = []
    undone: list[str] = []


class Judge(Message):
    """As the user typed it. What is blank takes the API's default."""

    llm: str
    url: str = ""
    max_tokens: str = ""


class Column(Message):
    title: str
    width: int
    type: Literal["text", "quiet", "bar"] = "text"
    help: str = ""


class Cell(Message):
    text: str = ""
    value: float | None = None
    iri: str | None = None


class Ghost(Message):
    """A new term in the tree. It hangs `under` IRIs, or the ids of other new terms, or "" for the top."""

    label: str
    confidence: str
    under: list[str]


class Row(Message):
    """`topic` asks for its evidence. Accepting it accepts the suggestion `id`, under `parent` or in `place`.

    A `partial` row does not show what that would write. A `term` can be dragged to another parent.
    """

    cells: list[Cell]
    topic: str
    id: str | None = None
    parent: str | None = None
    kind: str | None = None
    status: str | None = None
    place: Answers | None = None
    partial: bool = False
    term: bool = False
    ghost: Ghost | None = None


class Table(Message):
    run: str
    columns: list[Column]
    rows: list[Row]
    empty: str
    about: str | None = None


class Passage(Message):
    document: str
    start: int
    text: str
    path: str | None = None
    title: str = ""
    citation: str | None = None
    language: str = ""


class Span(Message):
    text: str
    style: Style = "plain"
    iri: str | None = None
    document: Passage | None = None


class Text(Message):
    spans: list[Span]
    title: str | None = None
    address: str | None = None


class Page(Message):
    edition: str
    version: str
    summary: str
    suggestions: Table
    order: list[str]
    overview: list[Span]


class Choice(Message):
    value: str
    label: str


class Field(Message):
    name: str
    label: str
    type: Literal["text", "paragraph", "toggle", "choice", "concept", "concepts", "checks"]
    value: str | bool | list[str]
    help: str = ""
    choices: list[Choice] = []
    if_set: str | None = None
    if_empty: str | None = None


class Form(Message):
    name: str
    title: str
    fields: list[Field]


class Pick(Message):
    """A row to decide. `form` has the changed answers. A term `if_needed` is only edited, not picked."""

    id: str
    parent: str | None = None
    place: Answers | None = None
    form: Answers | None = None
    seen: bool = False
    again: bool = False
    if_needed: bool = False


class Plan(Message):
    """What accepting would do, or why it cannot be said yet: a `question`, or a `stale` source."""

    changes: list[Change] = []
    decisions: dict[str, dict[str, Any]] = {}
    replaces: str | None = None
    preview: list[Span] = []
    forms: list[Form] = []
    refused: list[str] = []
    confirm: str | None = None
    question: str | None = None
    owners: list[str] = []
    stale: bool = False
