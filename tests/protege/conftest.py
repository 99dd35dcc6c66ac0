"""ONTOENRICH_TEST_VENV names an environment that holds the release wheel. Without it, the tests use this
interpreter, which builds the plugin.
"""

import shutil

import pytest

from desktop import PROGRAM, TOOLS, install


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """A `.Protege` folder that has the plugin."""
    if missing := [tool for tool in TOOLS if not shutil.which(tool)]:
        pytest.skip(f"needs {', '.join(missing)}")
    home = tmp_path_factory.mktemp("home")
    install(PROGRAM, home)
    return home / ".Protege"
