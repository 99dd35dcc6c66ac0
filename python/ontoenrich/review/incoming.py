"""Decisions made elsewhere, as the report's download and an edited table give them."""

import codecs
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import msgspec

from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike
from ontoenrich.model.suggestions import NewConcept, Suggestion, suggestion_from
from ontoenrich.review.deciding import Curator, bare, curator_named, decide
from ontoenrich.review.naming import State
from ontoenrich.review.standing import Standing
from ontoenrich.review.store import lean

FORMAT = 2
Answer = Literal["accept", "reject", "open"]


@dataclass
class Carried:
    """What travels with a row, so that it can be imported without its run. `status` is the one shown."""

    offered: dict[str, Any]
    status: State = "open"
    sources: list[str] = field(default_factory=list)
    definition_source: str = ""
    result: dict[str, Any] | None = None

    @property
    def suggestion(self) -> Suggestion:
        return _suggestion(self.offered)

    @property
    def shown(self) -> Suggestion | None:
        """The result, if a table showed another than the offered one."""
        return _suggestion(self.result) if self.result else None


def _suggestion(fields: dict[str, Any]) -> Suggestion:
    try:
        return suggestion_from(fields)
    except (msgspec.ValidationError, KeyError, TypeError) as error:
        raise OntoenrichError(f"what it carries of its run is damaged: {error}") from error


def carried(standing: Standing, result: Suggestion | None = None) -> dict[str, Any]:
    """As plain data, with no passage and no private name."""
    cited, offered = decide("accepted", standing.offered, "", Curator()), bare(standing.offered)
    if isinstance(offered, NewConcept):
        offered = replace(offered, parents=offered.parents[:1])
    shown = msgspec.to_builtins(bare(result)) if result else None
    row = Carried(
        msgspec.to_builtins(offered), standing.status, cited.sources, cited.definition_source, shown
    )
    fields: dict[str, Any] = lean(msgspec.to_builtins(row))
    return fields


@dataclass
class Verdict:
    """With no `edit`, an earlier acceptance keeps its edits. With no `decision`, it only tells of its term.

    One that is not `touched` repeats what its reader was shown. `typed` is the label of the reader's own
    concept, and `place` says where the file has it. One that `is_unanswered` was edited and not decided.
    """

    id: str
    decision: Answer | None
    edit: dict[str, Any] | None = None
    touched: bool = True
    carried: Carried | None = None
    typed: str = ""
    place: str = ""
    is_unanswered: bool = False


@dataclass
class Named:
    name: str = ""
    iri: str | None = None


@dataclass
class Incoming:
    decisions: list[Verdict]
    format: int = 1
    ontology: Named | None = None
    curator: str = ""
    orcid: str = ""

    @property
    def who(self) -> Curator:
        return curator_named(self.curator, self.orcid)


def is_download(data: bytes) -> bool:
    return data.removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"{")


def read_download(data: bytes, path: PathLike) -> Incoming:
    try:
        fields = msgspec.json.decode(data.removeprefix(codecs.BOM_UTF8), type=dict)
        is_later = msgspec.convert(fields.get("format", 1), int) > FORMAT
        download = Incoming([]) if is_later else msgspec.convert(fields, Incoming)
        curator_named(download.curator, download.orcid)
    except (msgspec.DecodeError, UnicodeDecodeError, OntoenrichError) as error:
        raise OntoenrichError(f"{path}: not a file of decisions from a report: {error}") from error
    if is_later:
        raise OntoenrichError(
            f"{path}: has format {fields['format']}, and this release reads {FORMAT}; upgrade ontoenrich"
        )
    for number, verdict in enumerate(download.decisions, 1):
        verdict.place = f"decision {number}"
        if download.format == 1:
            verdict.edit = verdict.edit or None
    return download
