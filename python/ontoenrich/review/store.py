"""The decisions file: a header, then one JSON line for each decision, sorted by id."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import msgspec

from ontoenrich.model.decisions import Decision
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike, read_bytes, write_bytes
from ontoenrich.model.suggestions import suggestion_from
from ontoenrich.review.locking import locked

FORMAT = 1
SUFFIX = ".decisions.jsonl"
CONFLICT_MARKS = (b"<<<<<<<", b"=======", b">>>>>>>")
REQUIRED = ("label", "iri", "confidence", "offered", "date")


def path_beside(path: PathLike) -> Path:
    file = Path(path).resolve()
    return file.with_name(file.name + SUFFIX)


def decisions_for(ontology_path: PathLike | None) -> list[Decision]:
    return list(Store(path_beside(ontology_path)).decisions.values()) if ontology_path else []


class Store:
    """Decisions by suggestion id. With no path, they last as long as this object."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.decisions: dict[str, Decision] = {}
        self.reload()

    def reload(self) -> None:
        if self.path:
            self.decisions = _read(self.path) if self.path.exists() else {}

    @contextmanager
    def changing(self) -> Iterator[dict[str, Decision]]:
        """Yield the latest decisions, with other writers held off, and save what the block makes of them."""
        with locked(self.path) if self.path else nullcontext():
            self.reload()
            changed = dict(self.decisions)
            yield changed
            if self.path and changed != self.decisions:
                write_bytes(self.path, _encoded(changed))
            self.decisions = changed


def _encoded(decisions: dict[str, Decision]) -> bytes:
    lines = [{"ontoenrich": "decisions", "format": FORMAT}]
    for id_ in sorted(decisions):
        fields = _lean(msgspec.to_builtins(decisions[id_]))
        suggestion = fields.pop("suggestion")
        if fields["offered"] == suggestion["label"]:
            del fields["offered"]
        head = {"id": suggestion.pop("id"), "status": fields.pop("status")}
        lines.append(head | {"suggestion": {"kind": suggestion["kind"]} | suggestion} | fields)
    return b"".join(msgspec.json.format(msgspec.json.encode(line), indent=0) + b"\n" for line in lines)


def _lean(value: Any) -> Any:
    """Without the fields that are empty."""
    if isinstance(value, list):
        return [_lean(item) for item in value]
    if isinstance(value, dict):
        return {k: _lean(item) for k, item in value.items() if item or (k in REQUIRED and item is not None)}
    return value


def _read(path: Path) -> dict[str, Decision]:
    decisions: dict[str, Decision] = {}
    for number, line in enumerate(read_bytes(path).removeprefix(codecs.BOM_UTF8).splitlines(), 1):
        if line.startswith(CONFLICT_MARKS):
            raise OntoenrichError(f"{path}: line {number}: a merge conflict; keep the lines of both sides")
        try:
            fields = msgspec.json.decode(line, type=dict) if line.strip() else {"format": FORMAT}
            if "format" not in fields:
                decision = _decision(fields)
                # A merge can leave two lines for one suggestion.
                earlier = decisions.get(decision.suggestion.id, decision)
                decisions[decision.suggestion.id] = max(decision, earlier, key=_precedence)
            elif fields["format"] > FORMAT:
                raise OntoenrichError(
                    f"{path}: has format {fields['format']}, not {FORMAT}; upgrade ontoenrich"
                )
        except (msgspec.DecodeError, UnicodeDecodeError, KeyError, TypeError) as error:
            raise OntoenrichError(f"{path}: line {number}: not a decision: {error}") from error
    return decisions


def _decision(fields: dict[str, Any]) -> Decision:
    suggestion = suggestion_from(fields["suggestion"] | {"id": fields["id"]})
    blank = {"label": "", "id": "-"}  # Only `suggestion_from` can tell the kinds apart.
    decision = msgspec.convert({"offered": suggestion.label} | fields | {"suggestion": blank}, Decision)
    decision.suggestion = suggestion
    return decision


def _precedence(decision: Decision) -> tuple[bool, str]:
    return decision.status == "applied", decision.date
