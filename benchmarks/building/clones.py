"""Files of a pinned commit, read from git's objects. Nothing is checked out, built or run."""

import io
import re
import subprocess
import tomllib
import zipfile
from pathlib import Path

SOURCES = tomllib.loads(Path(__file__).with_name("sources.toml").read_text(encoding="utf-8"))
ONTOLOGIES = "ontologies"  # The entry, and the folder, of those without a corpus.


class Unavailable(Exception):
    """A source is not in the folder of clones."""


def files_of(source, clones):
    """The bytes of each file whose path matches one of the regular expressions in the source's `paths`."""
    clone, commit = Path(clones, source["repository"]), source["commit"]
    if not clone.exists():
        raise Unavailable(f"git clone --bare https://github.com/{source['repository']} {clone}")
    listing = _git(clone, "ls-tree", "-r", "-z", commit).decode().split("\0")[:-1]
    objects = {path: entry.split()[2] for entry, path in (line.split("\t", 1) for line in listing)}
    paths = [path for pattern in source["paths"] for path in objects if re.fullmatch(pattern, path)]
    answer = io.BytesIO(_git(clone, "cat-file", "--batch", lines=[objects[path] for path in paths]))
    files = {}
    for path in paths:
        size = answer.readline().split()[-1]
        if not size.isdigit():
            raise Unavailable(f"{clone} lacks the content of {path} at {commit}")
        files |= _unzipped(path, answer.read(int(size)))
        answer.readline()
    return files


def _unzipped(path, data):
    if not path.endswith(".zip"):
        return {path: data}
    name = Path(path).stem
    return {name: zipfile.ZipFile(io.BytesIO(data)).read(name)}


def _git(clone, *arguments, lines=()):
    given = "".join(f"{line}\n" for line in lines).encode()
    done = subprocess.run(["git", "-C", clone, *arguments], input=given, capture_output=True)
    if done.returncode:
        raise Unavailable(f"{clone}: {done.stderr.decode().strip()}")
    return done.stdout
