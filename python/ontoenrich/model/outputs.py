"""The one guard on outputs: none replaces an input, or a file that may hold the user's work."""

import hashlib
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike, check_writable, state_folder, write_bytes

RUN, REPORT, TABLE = "run file", "report", "review table"
REPORT_SIGNATURE = b'<meta name="generator" content="ontoenrich">'
TABLE_HEADER = re.compile(rb"\W{0,4}id\W{1,3}decision\W{1,3}kind\W{1,3}suggestion\b")
OTHER_OPENINGS = {
    "decisions file": re.compile(rb'\W{0,9}"ontoenrich": ?"(decisions|download)"'),
    "ROBOT template": re.compile(rb"Identifier\tType\t.*\r?\nID\tTYPE\t"),
    "KGCL file": re.compile(rb"(create (node|edge|\w+ synonym)|add definition) ['<\w].*[\w<]:\S"),
}
LARGEST_HASHED = 64 << 20


def check_output(
    output: PathLike | None,
    kind: str,
    inputs: Iterable[PathLike | None] = (),
    overwrite: bool = False,
    expendable: Callable[[Path], bool] | None = None,
) -> None:
    """Refuse an output, before the work is done.

    An existing file may go if it is empty, if `writing` wrote it as this `kind` and it has not changed since,
    if `expendable` says so, or with `overwrite`. One run file may replace another. An input never goes.
    """
    if output is None:
        return
    path = Path(output)
    check_writable(output)
    if not path.is_file():
        return
    if any(os.path.exists(one) and path.samefile(one) for one in set(inputs) if one):  # noqa: PTH110
        raise OntoenrichError(f"{output}: is one of the inputs; choose another output")
    if overwrite or not path.stat().st_size:
        return
    with suppress(OSError):
        if (expendable and expendable(path)) or _is_replaceable(path, kind):
            return
    cause = f"exists and is not a {RUN}" if kind == RUN else "exists, and may hold your work"
    raise OntoenrichError(f"{output}: {cause}; choose another name, or --overwrite")


@contextmanager
def writing(
    output: PathLike | None,
    kind: str,
    inputs: Iterable[PathLike | None] = (),
    overwrite: bool = False,
    expendable: Callable[[Path], bool] | None = None,
) -> Iterator[None]:
    """Guard a block that writes `output`, and keep a receipt, so that the next such block may replace it."""
    check_output(output, kind, inputs, overwrite, expendable)
    yield
    if output is not None and kind != RUN and Path(output).is_file():
        with suppress(OSError, OntoenrichError):  # Without a receipt, the file counts as the user's.
            receipt = _receipt_for(Path(output))
            receipt.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_bytes(receipt, _fingerprint(Path(output), kind))


def _is_replaceable(path: Path, kind: str) -> bool:
    if kind == RUN:
        return own_output(path.read_bytes()) == RUN
    return _receipt_for(path).read_bytes() == _fingerprint(path, kind)


def _receipt_for(path: Path) -> Path:
    return state_folder() / "outputs" / hashlib.sha256(os.fsencode(path.resolve())).hexdigest()


def _fingerprint(path: Path, kind: str) -> bytes:
    status = path.stat()
    is_large = status.st_size > LARGEST_HASHED
    content = f"{status.st_size} {status.st_mtime_ns}".encode() if is_large else path.read_bytes()
    return hashlib.sha256(os.fsencode(kind) + b"\n" + content).digest()


def own_output(data: bytes) -> str | None:
    """The kind of output that these bytes plainly began as, if any."""
    if REPORT_SIGNATURE in data[:200]:
        return REPORT
    if TABLE_HEADER.match(data):
        return TABLE
    if kinds := [kind for kind, opening in OTHER_OPENINGS.items() if opening.match(data)]:
        return kinds[0]
    import msgspec  # A command that writes a new file starts without it.

    fields = msgspec.defstruct("Run", [("command", str), ("format", int), ("concepts", list[msgspec.Raw])])
    with suppress(msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        msgspec.json.decode(data, type=fields)
        return RUN
    return None
