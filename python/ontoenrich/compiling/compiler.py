"""A kernel through Numba: as LLVM code that needs nothing of Numba or Python to run, or in the usual way."""

import functools
import threading
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import Any, cast

import llvmlite.binding as llvm
from llvmlite import ir
from numba import njit, typeof, types
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic, overload, register_jitable

from ontoenrich.compiling import kernels

# Without reference counting, code compiles and runs faster, and threads do not contend.
INLINED: Any = {"_nrt": False, "forceinline": True}
_registering = threading.Lock()


def llvm_module(function: Any, arguments: tuple[Any, ...], helpers: Iterable[Callable[..., Any]]) -> Any:
    """Its `ENTRY` takes arguments of these types, as the words that `kernels` makes of them."""
    for helper in (*helpers, function):
        _register(helper)
    kind = types.Tuple(list(map(typeof, arguments)))

    def unpacking(typing_context: Any, words: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, given: Any) -> Any:
            loaded = (builder.load(builder.gep(given[0], [ir.IntType(64)(at)])) for at in count())
            return _built(context, builder, kind, loaded)

        return kind(words), generate

    unpacked: Any = intrinsic(unpacking)
    signature = (types.CPointer(types.int64),)
    options: Any = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    entry: Any = njit(signature, **options)(lambda words: function(*unpacked(words)))
    module = llvm.parse_assembly(entry.inspect_llvm(signature))
    module.get_function(entry.overloads[signature].fndesc.mangled_name).name = kernels.ENTRY
    return module


def dispatcher(function: Callable[..., Any], helpers: Iterable[Callable[..., Any]]) -> Any:
    """The kernel as Numba itself keeps and runs it."""
    with _registering:
        for helper in helpers:
            _register(helper)
        return _dispatcher(function)


@functools.cache
def _dispatcher(function: Callable[..., Any]) -> Any:
    options: Any = {"nogil": True, "_nrt": False}
    try:
        return njit(cache=True, **options)(function)
    except RuntimeError:  # Neither the installation nor the home folder is writable.
        return njit(**options)(function)


@functools.cache
def _register(helper: Callable[..., Any]) -> None:
    register_jitable(**INLINED)(helper)


def _built(context: Any, builder: Any, kind: Any, words: Iterator[Any]) -> Any:
    if isinstance(kind, types.BaseTuple):
        return context.make_tuple(
            builder, kind, [_built(context, builder, part, words) for part in cast(Any, kind)]
        )
    first = next(words)
    if isinstance(kind, types.Float):
        return context.cast(builder, builder.bitcast(first, ir.DoubleType()), types.float64, kind)
    if not isinstance(kind, types.Array):
        return (
            context.get_dummy_value()
            if kind == types.none
            else context.cast(builder, first, types.int64, kind)
        )
    array = context.make_array(kind)(context, builder)
    shape, strides = ([next(words) for _ in range(kind.ndim)] for _ in range(2))
    size = context.get_abi_sizeof(context.get_data_type(kind.dtype))
    data = builder.inttoptr(first, array.data.type)
    context.populate_array(array, data=data, shape=shape, strides=strides, itemsize=size, meminfo=None)
    return array._getvalue()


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


_prefetching: Any = intrinsic(_prefetch)
_comparing: Any = intrinsic(_at_least)
_counting: Any = trailing_zeros
for _function, _instructions in (
    (kernels.prefetch, lambda array, row: lambda array, row: _prefetching(array, row)),
    (
        kernels.at_least,
        lambda values, first, least: lambda values, first, least: _comparing(values, first, least),
    ),
    (kernels.lowest_bit, lambda bits: lambda bits: _counting(bits)),
):
    overload(_function, INLINED)(_instructions)
