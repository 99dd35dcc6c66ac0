import sys
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from ontoenrich.cli import ontoenrich


@pytest.fixture
def plugins(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    return tmp_path / ".Protege" / "plugins"


def install(*jar):
    return CliRunner().invoke(ontoenrich, ["protege", "install", *map(str, jar)])


def bundle(path, name):
    with zipfile.ZipFile(path, "w") as jar:
        jar.writestr("META-INF/MANIFEST.MF", f"Bundle-SymbolicName: {name};singleton:=true\n")
    return path


def test_a_new_jar_replaces_the_old_and_learns_where_the_backend_is(tmp_path, plugins):
    for name in ("old.jar", "new.jar"):
        assert install(bundle(tmp_path / name, "org.ontoenrich.protege")).exit_code == 0
    assert [path.read_bytes() for path in plugins.iterdir()] == [(tmp_path / "new.jar").read_bytes()]
    assert (plugins.parent / "ontoenrich-backend.txt").read_text().strip() == sys.executable


def test_other_files_are_refused(tmp_path, plugins):
    assert "not the ontoenrich plugin" in install(bundle(tmp_path / "other.jar", "org.example")).output
    assert "not a jar" in install(__file__).output
    assert "cannot be read" in install(tmp_path / "absent.jar").output
    assert not plugins.exists()


@pytest.mark.parametrize(
    ("present", "missing"), [([], "Maven and a JDK"), (["javac"], "Maven."), (["mvn"], "a JDK")]
)
def test_a_missing_build_tool_is_named(tmp_path, plugins, monkeypatch, present, missing):
    tools(tmp_path, monkeypatch, *present)
    assert f"which lacks {missing}" in install().output
    assert not plugins.exists()


def test_a_failed_build_shows_mavens_words(tmp_path, plugins, monkeypatch):
    tools(tmp_path, monkeypatch, "mvn", "javac")
    assert "release version 11 not supported" in install().output
    assert not plugins.exists()


def tools(folder, monkeypatch, *names):
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    for name in names:
        (folder / name).write_text("#!/bin/sh\necho '[ERROR] release version 11 not supported'; exit 1")
        (folder / name).chmod(0o755)
