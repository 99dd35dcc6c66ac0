"""What the compiled loops share."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from numba import njit
from numba.extending import register_jitable

from ontoenrich.methods.spontex.sequences import Ints

Function = TypeVar("Function", bound=Callable[..., Any])


class Decorator(Protocol):
    def __call__(self, function: Function, /) -> Function: ...


# No kernel allocates. Without reference counting they compile and run faster, and threads do not contend.
kernel: Decorator = njit(cache=True, nogil=True, _nrt=False)
helper: Decorator = register_jitable(_nrt=False, forceinline=True)


@helper
def seek(values: Ints, low: int, high: int, wanted: int) -> int:
    """The first index in low..high whose value is not below `wanted`, or `high`."""
    while low < high:
        middle = (low + high) >> 1
        if values[middle] < wanted:
            low = middle + 1
        else:
            high = middle
    return low
