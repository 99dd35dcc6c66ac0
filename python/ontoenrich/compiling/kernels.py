"""What the compiled loops share. Numba compiles a kernel once, and later commands load just its machine
code: importing Numba takes longer than many commands do.
"""

import ctypes
import functools
import os
import platform
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar, cast

import llvmlite.binding as llvm
import numpy as np
import platformdirs
from numpy.typing import NDArray

from ontoenrich import cache
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import write_bytes

Function = TypeVar("Function", bound=Callable[..., Any])
Ints = NDArray[np.int32]
Index = int | np.integer[Any]  # Unsigned in hot loops, which spares the check for a negative one.

ENTRY = "ontoenrich_kernel"
HELPERS: list[Callable[..., Any]] = []
# Numba's convention: places for the result and for an exception, then the argument. It returns a status.
_Entry = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)
_loading = threading.Lock()
# Loading leans on Numba's conventions, so it is done only where it is tested. Elsewhere Numba runs the code.
LOADS_CODE = (platform.system(), platform.machine()) == ("Linux", "x86_64")


def kernel(function: Function, /) -> Function:
    """It takes arrays, numbers, None and named tuples of those, allocates nothing, and returns an integer
    or nothing. It runs without the interpreter's lock.
    """
    loaded: dict[str, tuple[Callable[..., int], object]] = {}

    @functools.wraps(function)
    def call(*arguments: Any) -> int:
        if not LOADS_CODE:
            from ontoenrich.compiling.compiler import dispatcher

            return int(dispatcher(function, HELPERS)(*arguments) or 0)
        words: list[int] = []
        kinds = _flatten(arguments, words)
        with _loading:
            if kinds not in loaded:
                loaded[kinds] = _load(_machine_code(function, kinds, arguments))
        places = (ctypes.c_int64 * 2)()
        if loaded[kinds][0](places, ctypes.byref(places, 8), (ctypes.c_int64 * len(words))(*words)) > 0:
            raise RuntimeError(f"the kernel {function.__name__} raised an exception")
        return int(places[0])

    return cast(Function, call)


def helper(function: Function, /) -> Function:
    """A function that kernels call."""
    HELPERS.append(function)
    return function


def _flatten(value: Any, words: list[int]) -> str:
    """Add a value to the words from which `compiler` builds it again, and name its type."""
    if isinstance(value, np.ndarray):
        words += value.ctypes.data, *value.shape, *value.strides
        return f"{value.dtype.str}[{value.ndim} {value.flags.c_contiguous} {value.flags.f_contiguous}]"
    if isinstance(value, tuple):
        return f"({', '.join([_flatten(part, words) for part in value])})"
    words.append(
        int(np.float64(value).view(np.int64) if isinstance(value, float | np.floating) else value or 0)
    )
    return type(value).__name__


def _machine_code(function: Callable[..., Any], kinds: str, arguments: tuple[Any, ...]) -> bytes:
    """Kept apart from the cache of results, which may be emptied or shared."""
    source = cache.source_stamp(function.__code__.co_filename)
    name = cache.key(function.__module__, function.__name__, kinds, source, _tools())
    folder = Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("ontoenrich"), "kernels")
    with suppress(OSError):
        checksum, _, code = (folder / name).read_bytes().partition(b"\n")
        if checksum == cache.key(name, code).encode():
            return code
    from ontoenrich.compiling.compiler import llvm_module

    code = bytes(_this_machine().emit_object(llvm_module(function, arguments, HELPERS)))
    with suppress(OSError, OntoenrichError):  # With no writable home, each command compiles.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_bytes(folder / name, cache.key(name, code).encode() + b"\n" + code)
    return code


@functools.cache
def _tools() -> str:
    numba = Path(getattr(find_spec("numba"), "origin", "")).with_name("_version.py").read_bytes()
    settings = sorted(f"{name}={value}" for name, value in os.environ.items() if name.startswith("NUMBA_"))
    return cache.key(numba, *settings, llvm.get_process_triple(), *_processor(), cache.source_stamp(__file__))


def _processor() -> tuple[str, str]:
    with suppress(RuntimeError):  # Not every system lists its features.
        return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    return llvm.get_host_cpu_name(), ""


def _this_machine() -> Any:
    """As Numba sets it up for its own code."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    addressing = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(*_processor(), 3, addressing, "jitdefault", jit=True)


def _load(code: bytes) -> tuple[Callable[..., int], object]:
    """The entry, and the engine that holds its code."""
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _this_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return _Entry(engine.get_function_address(ENTRY)), engine


# These three say what `compiler` does in one or a few instructions.


def prefetch(array: Any, row: Index) -> None:
    """Ask the processor to start fetching a row of an array."""


def at_least(values: Ints, first: int, least: int) -> int:
    """One bit for each of the 64 values from an index on: whether it reaches a bound."""
    return int(np.packbits(values[first : first + 64] >= least, bitorder="little").view(np.int64)[0])


def lowest_bit(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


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
