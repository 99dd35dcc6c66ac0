"""Reading and writing the user's files: clear errors, and never half a file."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ontoenrich.model.errors import OntoenrichError

PathLike = str | os.PathLike[str]


def read_bytes(path: PathLike) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise OntoenrichError(f"{path}: cannot be read: {error.strerror}") from error


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Yield a draft to fill. It replaces `path` in one step, and only if the block succeeds."""
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}.tmp")
    try:
        if Path(path).is_char_device() or Path(path).is_fifo():
            yield Path(path)  # /dev/stdout and the like are written to, never replaced.
            return
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OntoenrichError(f"{path}: cannot be written: {error.strerror}") from error
    finally:
        if draft.exists():
            draft.unlink()


def write_bytes(path: PathLike, data: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(data)
