"""A function's results for thousands of arguments, most of which the last run asked about too."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar

import msgspec

from ontoenrich import cache

Argument = TypeVar("Argument", bound=Hashable)
Result = TypeVar("Result")
WORTH_RECALLING, WORTH_SAVING = 1000, 300  # Arguments, and new ones.


def recalled(
    function: Callable[[Argument], Result],
    arguments: Sequence[Argument],
    kind: Any,
    context: Callable[[], str],
) -> list[Result]:
    """`kind` is the type of a dictionary from arguments to results.

    `context` stands for all else that the results depend on, but for the installation.
    """
    if len(arguments) < WORTH_RECALLING:
        return list(map(function, arguments))
    name = cache.key(function.__module__, function.__qualname__, context(), cache.installation())
    known = msgspec.msgpack.decode(entry, type=kind) if (entry := cache.fetch(name)) else {}
    results = {one: known[one] if one in known else function(one) for one in arguments}
    if len(results.keys() - known.keys()) >= WORTH_SAVING:
        cache.store(name, msgspec.msgpack.encode(results))
    return list(map(results.__getitem__, arguments))
