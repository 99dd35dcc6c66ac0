"""Failures that the user can mend. Every interface shows their message, and no traceback."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

LOAD_FAILURES = "DLL load failed", "shared object file", "or one of its dependencies"


class OntoenrichError(Exception):
    """One line that names the input and the cause."""


class KeyRefused(OntoenrichError):
    """A language model's endpoint wants a key, or another one."""


class Cancelled(OntoenrichError):
    """The user stopped the work."""


@contextmanager
def naming_missing_runtime() -> Iterator[None]:
    """A fresh Windows lacks a library that the compiled packages need, and their errors do not name it."""
    try:
        yield
    except (ImportError, OSError) as error:
        if sys.platform == "win32" and any(words in str(error) for words in LOAD_FAILURES):
            raise OntoenrichError(
                "a compiled library cannot be loaded; install the latest Microsoft Visual C++ "
                f"Redistributable from https://aka.ms/vs/17/release/vc_redist.x64.exe ({error})"
            ) from error
        raise
