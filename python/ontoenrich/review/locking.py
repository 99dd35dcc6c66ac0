"""One writer at a time for a file."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from ontoenrich.model.errors import OntoenrichError

PATIENCE_SECONDS = 120


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """The system frees the lock if its holder is killed."""
    marker = path.with_name(f".{path.name}.lock")
    lock = FileLock(marker, timeout=PATIENCE_SECONDS)
    try:
        lock.acquire()
    except Timeout as error:
        raise OntoenrichError(f"{path}: another ontoenrich is still writing it") from error
    except OSError as error:
        raise OntoenrichError(f"{path}: cannot be written: {error.strerror}") from error
    try:
        yield
    finally:
        with suppress(OSError):  # Leave nothing in the work tree. On Windows, the release removes it.
            marker.unlink()
        lock.release()
