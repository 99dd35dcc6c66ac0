"""Finding a run's ontology and its decisions, after a folder was copied or a file was renamed."""

from collections.abc import Iterator
from pathlib import Path

from ontoenrich.review.store import SUFFIX, owner_of, path_beside

FOLDERS_UP = 2


def counterparts(named: Path, run: Path | None) -> list[Path]:
    """Where the file that a run names may be, the likeliest first.

    In a copy of a project, that is the copy's own file. A copy is told by a run file at the same place in the
    original, or by the original being gone.
    """
    return [*(_in_copies(named, run.resolve()) if run else ()), named]


def _in_copies(named: Path, run: Path) -> Iterator[Path]:
    for root in run.parents[: FOLDERS_UP + 1]:
        for original in named.parents:
            if root == original:
                return
            if not named.exists() or (original / run.relative_to(root)).is_file():
                yield root / named.relative_to(original)


def left_behind(named: Path, run: Path | None) -> Path | None:
    """The decisions on a run's ontology, if that file is gone."""
    places = [path for path in counterparts(named, run) if path.exists() or path_beside(path).is_file()]
    return path_beside(places[0]) if places and not places[0].exists() else None


def orphans(folder: Path) -> list[Path]:
    """The decisions files that lie beside nothing."""
    return sorted(path for path in folder.glob(f"*{SUFFIX}") if not owner_of(path).exists())
