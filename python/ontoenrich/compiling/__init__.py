"""Loops compiled by Numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function, /, **options: Any) -> Function:
    """Compile on first use, to run without the interpreter's lock. The code is kept on disk if it can be."""
    from numba import njit

    try:
        return cast(Function, njit(cache=True, nogil=True, **options)(function))
    except RuntimeError:  # Neither the installation nor the home folder is writable.
        return cast(Function, njit(nogil=True, **options)(function))
