"""Work on a reading that several lists share."""

import weakref
from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from ontoenrich.suggest.reading import Reading

Result = TypeVar("Result")
Others = ParamSpec("Others")


def once_per_reading(
    function: Callable[Concatenate[Reading, Others], Result],
) -> Callable[Concatenate[Reading, Others], Result]:
    """Keep the result for as long as the reading lives.

    The result must not refer to the reading, and other arguments must not change between calls.
    """
    results: dict[int, Result] = {}

    def remembering(reading: Reading, /, *others: Others.args, **named: Others.kwargs) -> Result:
        if id(reading) not in results:
            results[id(reading)] = function(reading, *others, **named)
            weakref.finalize(reading, results.pop, id(reading))
        return results[id(reading)]

    return remembering
