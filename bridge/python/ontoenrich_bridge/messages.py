"""The JSON that crosses the bridge. Messages.java is the other end."""

from typing import Any, Literal

import msgspec

from ontoenrich.model.changes import Change

Answers = dict[str, str | bool | list[str]]
Statuses = dict[str, str]
Style = Literal["plain", "title", "heading", "quiet", "mark", "problem", "gap"]


class Message(msgspec.Struct, omit_defaults=True):
    pass


class Editor(Message, frozen=True):  # type: ignore[misc]
    """The ontology as the editor holds it: `source` to read, and the user's own file, `path`."""

    source: str = ""
    path: str | None = None
    revision: int = 0
    curator: str | None = None
    orcid: str | None = None


class Column(Message):
    title: str
    width: int
    type: Literal["text", "quiet", "bar"] = "text"
    help: str = ""


class Cell(Message):
    text: str = ""
    value: float | None = None
    iri: str | None = None


class Row(Message):
    """`topic` asks for its evidence. Accepting it accepts the suggestion `id`, under `parent` if any."""

    cells: list[Cell]
    topic: str
    id: str | None = None
    parent: str | None = None
    kind: str | None = None


class Table(Message):
    run: str
    columns: list[Column]
    rows: list[Row]
    empty: str
    about: str | None = None


class Passage(Message):
    run: str
    document: str
    start: int
    text: str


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
    summary: str
    suggestions: Table
    overview: list[Span]
    statuses: Statuses


class Choice(Message):
    value: str
    label: str


class Field(Message):
    name: str
    label: str
    type: Literal["text", "paragraph", "toggle", "choice", "concept", "concepts"]
    value: str | bool | list[str]
    help: str = ""
    choices: list[Choice] = []


class Form(Message):
    name: str
    title: str
    fields: list[Field]


class Pick(Message):
    id: str
    parent: str | None = None
    form: Answers | None = None


class Wording(Message):
    """A suggestion as it is accepted: its row of the main table, and the parents that it gets."""

    cells: list[Cell]
    parents: list[str]


class Plan(Message):
    """What accepting would do, or why it cannot be said yet: a `question`, or a `stale` source."""

    changes: list[Change] = []
    decisions: dict[str, dict[str, Any]] = {}
    wording: dict[str, Wording] = {}
    preview: list[Span] = []
    refused: list[str] = []
    confirm: str | None = None
    question: str | None = None
    owners: list[str] = []
    stale: bool = False
