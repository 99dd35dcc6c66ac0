"""How long steps tell whoever is watching how far they are."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[str, int, int], None]
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)
_last: ContextVar[tuple[str, int, int]] = ContextVar("last", default=("Working", 0, 0))


def progress(step: str, done: int = 0, total: int = 0) -> None:
    """Report a step; `total` is 0 when unknown. The listener may raise `Cancelled`."""
    if listener := _listener.get():
        _last.set((step, done, total))
        listener(step, done, total)


def still_working() -> None:
    """Report the last step again, which gives the listener a chance to cancel."""
    progress(*_last.get())


@contextmanager
def watching(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
