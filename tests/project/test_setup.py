import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import ontoenrich
from ontoenrich.model.errors import OntoenrichError


def test_encoding_leaves_no_device_id_or_telemetry(tmp_path):
    from huggingface_hub.constants import HF_HOME

    environment = {name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_"))}
    script = "from ontoenrich.suggest.encoder import load_encoder; load_encoder().encode(['unheard of'])"
    environment |= {"HOME": str(tmp_path), "HF_HOME": HF_HOME}
    subprocess.run([sys.executable, "-c", script], env=environment, check=True)
    assert list(tmp_path.rglob("*")) == []


def test_windows_without_its_runtime_is_told_what_to_install(monkeypatch):
    def fail(name):
        raise ImportError(
            "DLL load failed while importing _typeconv: The specified module could not be found."
        )

    monkeypatch.setattr(ontoenrich, "import_module", fail)
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(OntoenrichError, match=r"Visual C\+\+"):
        _ = ontoenrich.enrich


def test_each_dependency_has_its_licence_listed():
    root = Path(__file__).parents[2]
    needed = tomllib.loads((root / "pyproject.toml").read_text())["project"]["dependencies"]
    listed = re.findall(r"[\w-]+", (root / "docs/licences.md").read_text().lower())
    assert {re.match(r"[\w-]+", one)[0].lower() for one in needed} - set(listed) == set()
