"""Work on a reading that several lists share."""

import functools
import weakref
from collections.abc import Callable
from typing import TypeVar

from ontoenrich.suggest.reading import Reading

Result = TypeVar("Result")


def once_per_reading(function: Callable[[Reading], Result]) -> Callable[[Reading], Result]:
    """Keep the result for as long as the reading lives. The result must not refer to the reading."""
    results: dict[int, Result] = {}

    @functools.wraps(function)
    def remembering(reading: Reading) -> Result:
        if id(reading) not in results:
            results[id(reading)] = function(reading)
            weakref.finalize(reading, results.pop, id(reading))
        return results[id(reading)]

    return remembering
