"""What the compiled loops share."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core.caching import FunctionCache
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic, register_jitable

from ontoenrich.compiling import compiled
from ontoenrich.mining.sequences import Ints

Function = TypeVar("Function", bound=Callable[..., Any])
Index = int | np.integer[Any]  # Unsigned in hot loops, which spares the check for a negative one.


class Decorator(Protocol):
    def __call__(self, function: Function, /) -> Function: ...


class _ReadyCode(FunctionCache):
    """Numba loads its whole compiler, and SciPy, before any cached code. Code that never allocates needs
    neither, and a command starts a third sooner without them.
    """

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)  # type: ignore[no-untyped-call]


def kernel(function: Function, /) -> Function:
    """No kernel allocates. Without reference counting they compile and run faster, and do not contend."""
    dispatcher: Any = compiled(function, _nrt=False)
    if isinstance(dispatcher._cache, FunctionCache):
        dispatcher._cache = _ReadyCode(function)  # type: ignore[no-untyped-call]
    return cast(Function, dispatcher)


helper: Decorator = register_jitable(_nrt=False, forceinline=True)


def _address(context: Any, builder: Any, array: Any, arguments: Any, kind: Any) -> Any:
    """A pointer to `kind` at a row of an array, which are the first two arguments."""
    view = context.make_array(array)(context, builder, arguments[0])
    offset = builder.mul(arguments[1], builder.extract_value(view.strides, 0))
    address = builder.gep(builder.bitcast(view.data, ir.IntType(8).as_pointer()), [offset])
    return builder.bitcast(address, kind.as_pointer())


def _prefetch(typing_context: Any, array: Any, row: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = _address(context, builder, array, arguments, ir.IntType(8))
        flags = [ir.IntType(32)(flag) for flag in (0, 3, 1)]  # For reading, into every cache, as data.
        kind = ir.FunctionType(ir.VoidType(), [value.type for value in (address, *flags)])
        builder.call(
            builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind), [address, *flags]
        )

    return types.void(array, types.intp), generate


def _at_least(typing_context: Any, array: Any, first: Any, least: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = ir.VectorType(context.get_data_type(array.dtype), 64)
        values = builder.load(_address(context, builder, array, arguments, vector), align=1)
        bound = builder.insert_element(vector(None), arguments[2], ir.IntType(32)(0))
        bounds = builder.shuffle_vector(bound, bound, ir.VectorType(ir.IntType(32), 64)(None))
        return builder.bitcast(builder.icmp_signed(">=", values, bounds), ir.IntType(64))

    return types.int64(array, types.intp, array.dtype), generate


# Asks the processor to start fetching a row of an array.
prefetch = cast(Callable[[Any, Index], None], intrinsic(_prefetch))

# One bit for each of the 64 values from an index on: whether it reaches a bound. Vector instructions do it.
at_least = cast(Callable[[Ints, int, int], int], intrinsic(_at_least))

lowest_bit = cast(Callable[[int], int], trailing_zeros)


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
