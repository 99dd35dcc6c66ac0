import shutil
from pathlib import Path

import pytest

import ontoenrich

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def examples(tmp_path):
    return shutil.copytree(EXAMPLES, tmp_path / "examples")


@pytest.fixture(scope="session")
def water_run():
    return ontoenrich.enrich(EXAMPLES / "water.owl", EXAMPLES / "docs")
