import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from ontoenrich import OntoenrichError, Run, cache
from ontoenrich.cli import COMMANDS
from ontoenrich.cli import ontoenrich as cli
from ontoenrich.cli.terminal import deliver
from ontoenrich.model.files import replacing
from ontoenrich.model.suggestions import NewConcept, Parent


def test_help_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "ontoenrich", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert not loaded & {"numpy", "numba", "duckdb", "rdflib", "owlready2", "rich", "pyoxigraph"}
    assert all(name in done.stdout for name in COMMANDS)


def test_a_terminal_without_unicode_gets_the_table(tmp_path):
    examples = Path(__file__).parents[2] / "examples"
    command = [sys.executable, "-m", "ontoenrich", "spontex", examples / "water.owl", examples / "docs"]
    done = subprocess.run(
        command, cwd=tmp_path, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True
    )
    assert (done.returncode, b"\\u2192" in done.stdout) == (0, True)


def test_the_terminal_shows_labels_as_text(tmp_path, capsys):
    deliver(Run("enrich", concepts=[NewConcept(label="[red]a\x1b[2Jb :smile:")]), tmp_path / "run.json")
    assert "[red]a [2Jb :smile:" in capsys.readouterr().out


def test_a_run_of_a_later_format_is_refused(tmp_path):
    (tmp_path / "run.json").write_text(json.dumps({"command": "enrich", "format": 99}))
    with pytest.raises(OntoenrichError, match="format 99, and this release reads 2"):
        Run.load(tmp_path / "run.json")


def fields_of(old, new):
    """`new` without the fields that `old` lacks."""
    if isinstance(old, dict):
        return {name: fields_of(value, new[name]) for name, value in old.items()}
    if isinstance(old, list):
        return [fields_of(*pair) for pair in zip(old, new, strict=True)]
    return new


def test_a_run_of_format_1_opens_whole():
    path = Path(__file__).with_name("run-format-1.json")
    stored = json.loads(path.read_bytes())
    assert fields_of(stored, json.loads(Run.load(path).to_json())) == stored | {"format": 2}


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    (tmp_path / "kept").write_text("old")
    with pytest.raises(OntoenrichError, match="No space"), replacing(tmp_path / "kept") as draft:
        draft.write_text("half")
        raise OSError(28, "No space left on device")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"kept": "old"}


def test_the_cache_keeps_to_its_limit_and_can_be_cleared(tmp_path, monkeypatch):
    monkeypatch.setenv("ONTOENRICH_CACHE", str(tmp_path))
    monkeypatch.setenv("ONTOENRICH_CACHE_MB", "1")
    for age, name in enumerate("abc"):
        cache.store(name, bytes(400_000))
        os.utime(cache.folder() / name, (age, age))
    cache.fetch("a")
    cache.trim()
    assert [name for name in "abc" if cache.fetch(name)] == ["a", "c"]
    (tmp_path / "mine.txt").touch()
    assert CliRunner().invoke(cli, ["cache", "clear"]).exit_code == 0
    assert [path.name for path in tmp_path.iterdir()] == ["mine.txt"]


def test_the_closing_table_gives_the_place_that_accepting_would_take(tmp_path, capsys):
    ranked = {"parents": [Parent("x:dam", 0.5, "dam")]}
    concepts = [
        NewConcept(label="weir", **ranked),
        NewConcept(label="crump weir", under="weir", **ranked),
        NewConcept(label="silt", new_branch=True, **ranked),
        NewConcept(label="spate", same_as="x:flood", **ranked),
    ]
    deliver(Run("enrich", concepts=concepts), tmp_path / "run.json")
    shown = capsys.readouterr().out
    assert shown.count("under dam") == 1
    assert all(place in shown for place in ("under weir (new)", "a new branch", "the same as x:flood"))
