"""Decisions made elsewhere: the report's download, or a table edited in a spreadsheet."""

import codecs
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import msgspec

from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike, read_bytes
from ontoenrich.model.suggestions import Suggestion
from ontoenrich.review.deciding import Curator, curator_named
from ontoenrich.review.exports import table

FORMAT = 1


@dataclass
class Verdict:
    """With no `edit`, an earlier acceptance keeps its edits. `place` says where its file has it."""

    id: str
    decision: table.Answer
    edit: dict[str, Any] | None = None
    place: str = ""
    curator: Curator | None = None


@dataclass
class _Download:
    decisions: list[Verdict]
    format: int = FORMAT
    curator: str = ""
    orcid: str = ""


def read_verdicts(path: PathLike, suggestions: Mapping[str, Suggestion]) -> list[Verdict]:
    data = read_bytes(path).removeprefix(codecs.BOM_UTF8)
    if not data.lstrip().startswith(b"{"):
        return [Verdict(*fields) for fields in table.read(path, suggestions)]
    try:
        download = msgspec.json.decode(data, type=_Download)
        curator = curator_named(download.curator, download.orcid)
    except (msgspec.DecodeError, UnicodeDecodeError, OntoenrichError) as error:
        raise OntoenrichError(f"{path}: not a file of decisions from a report: {error}") from error
    if download.format > FORMAT:
        raise OntoenrichError(
            f"{path}: has format {download.format}, and this release reads {FORMAT}; upgrade ontoenrich"
        )
    for number, verdict in enumerate(download.decisions, 1):
        verdict.edit = verdict.edit or None
        verdict.place, verdict.curator = f"decision {number}", curator if curator != Curator() else None
    return download.decisions
