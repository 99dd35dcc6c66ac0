"""What is worked out from an ontology, a corpus or a reading, and kept with it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])


def once(function: Function) -> Function:
    """The result stays with the first argument. It is shared, so it must not be changed, and it must not
    refer to that argument, which would then outlive its use.
    """

    @wraps(function, updated=())
    def remembering(owner: Any, *others: Any) -> Any:
        derived, key = vars(owner).setdefault("derived", {}), (function, *others)
        if key not in derived:
            derived[key] = function(owner, *others)
        return derived[key]

    return cast(Function, remembering)


def forget(owner: object) -> None:
    vars(owner).pop("derived", None)
