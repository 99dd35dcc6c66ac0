"""Kernels as machine code that is loaded without Numba."""

from typing import NamedTuple

import numpy as np
import pytest

import ontoenrich
from ontoenrich.compiling import compiler, kernels
from ontoenrich.compiling.kernels import at_least, kernel, lowest_bit


class Pair(NamedTuple):
    values: np.ndarray
    factor: int


def scaled_sum(pair, divisor):
    total = 0
    for row in range(pair.values.shape[0]):
        for column in range(pair.values.shape[1]):
            total += pair.values[row, column] * pair.factor * (row + 1)
    return total if divisor is None else total // divisor


def first_reaching(values, least):
    return lowest_bit(at_least(values, 3, least))


GRID = np.arange(12, dtype=np.int32).reshape(3, 4)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(kernels.platformdirs, "user_cache_dir", lambda _: tmp_path)
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    return tmp_path / "kernels"


@pytest.fixture(params=[kernels.LOADS_CODE, False], ids=["here", "on other platforms"])
def anywhere(request, monkeypatch):
    monkeypatch.setattr(kernels, "LOADS_CODE", request.param)


def test_each_type_and_layout_of_arguments_gives_what_python_gives(anywhere):
    compiled = kernel(scaled_sum)
    for values, divisor in ((GRID, None), (GRID.T, 2), (GRID[::-1, ::2].view(np.uint32), np.int32(-7))):
        assert compiled(Pair(values, -3), divisor) == scaled_sum(Pair(values.astype(int), -3), divisor)
    with pytest.raises((RuntimeError, ZeroDivisionError)):
        compiled(Pair(GRID.T, 1), 0)


@pytest.mark.parametrize("factor", [0.25, np.float32(-1.5)])
def test_a_kernel_takes_fractions(factor, anywhere):
    def scale(values, factor):
        for at in range(len(values)):
            values[at] *= factor

    kernel(scale)(values := np.arange(3.0), factor)
    assert values.tolist() == [0, factor, 2 * factor]


def test_the_single_instructions_do_what_their_python_says(anywhere):
    values = np.random.default_rng(0).permutation(70).astype(np.int32)
    compiled = kernel(first_reaching)
    assert [compiled(values, n) for n in range(64)] == [first_reaching(values, n) for n in range(64)]


@pytest.mark.skipif(not kernels.LOADS_CODE, reason="Numba keeps the code")
def test_kept_code_is_used_unless_it_is_damaged(folder, monkeypatch):
    arguments = Pair(GRID, 2), None
    expected = kernel(scaled_sum)(*arguments)
    (file,) = folder.iterdir()
    with monkeypatch.context() as patch:
        patch.delattr(compiler, "llvm_module")
        assert kernel(scaled_sum)(*arguments) == expected
    file.write_bytes(file.read_bytes()[:-200])
    assert kernel(scaled_sum)(*arguments) == expected


def test_other_platforms_get_the_same_suggestions_and_patterns(pytestconfig, monkeypatch):
    examples = pytestconfig.rootpath / "examples"

    def results():
        run = ontoenrich.place(examples / "water.owl", examples / "docs", terms=["crater lake", "sleet"])
        return run.to_json(), list(ontoenrich.patterns([[[1], [2, 3]], [[1, 2], [3]]], min_support=1))

    monkeypatch.undo()  # The kernels that are already compiled will do.
    here = results()
    monkeypatch.setattr(kernels, "LOADS_CODE", False)
    assert results() == here


def test_a_kernel_runs_where_its_code_cannot_be_kept(folder):
    folder.touch()
    assert kernel(scaled_sum)(Pair(GRID, 1), None) == 164
