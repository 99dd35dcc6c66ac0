import os
import subprocess
import sys
from pathlib import Path

import pytest

import ontoenrich
from curation import Project, cli
from ontoenrich.model.files import write_bytes

COMMANDS = {
    "apply": "apply water.ttl run.json --top 1",
    "table": "export run.json --to tsv",
    "robot": "export run.json --to robot --top 1",
    "rdf": "export run.json --to rdf --top 1",
    "report": "report run.json",
    "patterns": "patterns input.spmf",
    "place": "place water.ttl --term tarn --model none",
}


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("input.spmf").write_text("1 -1 2 -1 -2\n")
    return Project(tmp_path, "owl")


def write(command, *options):
    return cli(*COMMANDS[command].split(), "-o", "out", *options)


@pytest.mark.parametrize("command", COMMANDS)
def test_only_an_untouched_output_is_replaced_unasked(project, command):
    out = Path("out")
    out.touch()
    assert write(command).exit_code == write(command).exit_code == 0
    written = out.read_bytes()
    for mine in (written + b"my note\n", b"my thesis", b'{"command": "make"}'):
        out.write_bytes(mine)
        refusal = write(command)
        assert (refusal.exit_code, "--overwrite" in refusal.output, out.read_bytes()) == (1, True, mine)
    assert write(command, "--overwrite").exit_code == 0
    assert out.read_bytes() == written


@pytest.mark.parametrize("command", list(COMMANDS)[1:])
def test_a_copy_of_the_ontology_is_not_lost_to_another_kind_of_output(project, command):
    assert (write("apply").exit_code, write(command).exit_code) == (0, 1)


@pytest.mark.parametrize("command", ["table", "report", "place"])
def test_overwrite_spares_the_inputs(project, command):
    refusal = cli(*COMMANDS[command].split(), "-o", "water.ttl", "--overwrite")
    assert "is one of the inputs" in refusal.output


def test_saving_from_python_is_guarded(project):
    for result in (project.run, ontoenrich.patterns("input.spmf")):
        Path("out").write_text("my thesis")
        with pytest.raises(ontoenrich.OntoenrichError, match="--overwrite"):
            result.save("out")
        result.save("out", overwrite=True)
        assert Path("out").read_text() != "my thesis"


def test_a_table_that_cannot_be_imported_or_holds_a_note_is_kept(project):
    write("table")
    header, first, *rest = Path("out").read_text().splitlines()
    decided = first.replace("\t\t", "\taccept\t", 1)
    for rows in ([header, decided + "\tstray", *rest], [header + "\tnote", first + "\task about it", *rest]):
        Path("out").write_text("\n".join(rows))
        assert write("table").exit_code == 1
    Path("out").write_text("\n".join([header, decided, *rest]))
    assert write("table").exit_code == 1
    project.review().import_file("out")
    assert write("table").exit_code == 0


def test_a_read_only_ontology_is_left_alone(project):
    before = project.text()
    project.path.chmod(0o444)
    assert "read-only" in cli(*COMMANDS["apply"].split()).output
    assert project.text() == before
    assert "applied" not in map(project.review().status, project.run.concepts)


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root can give a file away")
@pytest.mark.parametrize("may_give_away", [True, False])
def test_a_file_keeps_its_owner_and_mode(tmp_path, monkeypatch, may_give_away):
    def refuse(*_):
        raise PermissionError

    path = tmp_path / "shared.owl"
    path.write_text("old")
    path.chmod(0o664)
    os.chown(path, 1234, 5678)
    os.utime(path, (1, 1))
    if not may_give_away:
        monkeypatch.setattr(os, "chown", refuse)
    write_bytes(path, b"new")
    status = path.stat()
    assert (status.st_uid, status.st_gid, status.st_mode & 0o777) == (1234, 5678, 0o664)
    assert (path.read_text(), list(tmp_path.iterdir()), status.st_mtime > 1) == ("new", [path], True)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a full device")
def test_a_full_standard_output_gets_one_line(project):
    with Path("/dev/full").open("wb") as full:
        command = [sys.executable, "-m", "ontoenrich", *COMMANDS["table"].split()]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (
        1,
        "Error: the output: cannot be written: No space left on device\n",
    )
