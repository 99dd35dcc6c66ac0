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
from ontoenrich.ontology.local_iris import located, portable
from ontoenrich.review.locking import locked

FORMAT = 1
HEADER = f'{{"ontoenrich": "decisions", "format": {FORMAT}}}\n'
SUFFIX = ".decisions.jsonl"
CONFLICT_MARKS = (b"<<<<<<<", b"=======", b">>>>>>>")
REQUIRED = ("label", "iri", "confidence", "offered", "date", "text")


def path_beside(path: PathLike) -> Path:
    file = Path(path).resolve()
    return file.with_name(file.name + SUFFIX)


def owner_of(path: Path) -> Path:
    """The file that a decisions file lies beside."""
    return path.with_name(path.name.removesuffix(SUFFIX))


class Store:
    """Decisions by suggestion id. With no path, they last as long as this object.

    `former` is where the file lay before its ontology was renamed. The first change moves it to `path`.
    """

    def __init__(self, path: Path | None, former: Path | None = None) -> None:
        self.path, self._former = path, former
        self.decisions: dict[str, Decision] = {}
        self._data: bytes | None = None
        self._lines: dict[
            str, tuple[Decision, str]
        ] = {}  # So that a keystroke encodes one decision, not all.
        self.reload()

    @property
    def is_new(self) -> bool:
        """Whether nothing was ever decided here."""
        return self._data is None and not self.decisions

    @property
    def file(self) -> Path | None:
        """Where the decisions lie for now, if anywhere."""
        return next((path for path in (self.path, self._former) if path and path.exists()), None)

    def reload(self) -> None:
        if self.path:
            source = self.file
            data = read_bytes(source) if source else None
            if data != self._data:
                self.decisions, self._data = _read(source or self.path, data or b"", self.path), data

    def in_memory(self) -> "Store":
        twin = Store(None)
        twin.decisions, twin._data = dict(self.decisions), self._data
        return twin

    @contextmanager
    def changing(self) -> Iterator[dict[str, Decision]]:
        """Yield the latest decisions, with other writers held off, and save what the block makes of them."""
        with locked(self.path) if self.path else nullcontext():
            self.reload()
            changed = dict(self.decisions)
            yield changed
            if self.path and changed != self.decisions:
                data = self._encoded(changed, self.path)
                is_moved = self._former and not self.path.exists()
                write_bytes(self.path, data)
                self._data = data
                if self._former and is_moved:
                    self._former.unlink(missing_ok=True)
            self.decisions = changed

    def _encoded(self, decisions: dict[str, Decision], path: Path) -> bytes:
        for id_, decision in decisions.items():
            if id_ not in self._lines or self._lines[id_][0] is not decision:
                self._lines[id_] = decision, _line(decision)
        text = "".join([HEADER, *(self._lines[id_][1] for id_ in sorted(decisions))])
        return portable(text, owner_of(path)).encode()


def _line(decision: Decision) -> str:
    fields = lean(msgspec.to_builtins(decision))
    suggestion = fields.pop("suggestion")
    if fields["offered"] == suggestion["label"]:
        del fields["offered"]
    head = {"id": suggestion.pop("id"), "status": fields.pop("status")}
    line = head | {"suggestion": {"kind": suggestion["kind"]} | suggestion} | fields
    return msgspec.json.format(msgspec.json.encode(line), indent=0).decode() + "\n"


def lean(value: Any) -> Any:
    """Without the fields that are empty."""
    if isinstance(value, list):
        return [lean(item) for item in value]
    if isinstance(value, dict):
        return {k: lean(item) for k, item in value.items() if item or (k in REQUIRED and item is not None)}
    return value


def _read(path: Path, data: bytes, home: Path) -> dict[str, Decision]:
    decisions: dict[str, Decision] = {}
    data = located(data.decode("latin-1"), owner_of(home)).encode("latin-1")  # Latin-1 keeps every byte.
    for number, line in enumerate(data.removeprefix(codecs.BOM_UTF8).splitlines(), 1):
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
