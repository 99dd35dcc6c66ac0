"""Finding a run's ontology and its decisions, after a folder was copied or a file was renamed."""

import glob
from collections.abc import Callable, Iterator, Set
from pathlib import Path

from ontoenrich.api.runs import concepts_named
from ontoenrich.model.decisions import Decision
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import NewConcept
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.ontology.sources import read_ontology
from ontoenrich.review.presence import Presence
from ontoenrich.review.store import SUFFIX, Store, owner_of, path_beside

FOLDERS_UP = 2
NAMED = 10


def ontology_file(named: Path, run: Run, run_path: Path | None) -> tuple[Path | None, bool]:
    """Where the ontology that a run names is now, and whether that is a guess at what it was renamed to."""
    places = _counterparts(named, run_path)
    found = next(filter(Path.is_file, places), None)
    if found is None:
        folders = named.parent, (run_path or named).resolve().parent
        vacant = [place for place in places if place.parent in folders]
    else:
        vacant = places[:-1] if found == named else []  # A copy's renamed file comes before the original.
    renamed = next(filter(None, (_successor(place, run) for place in vacant)), None)
    return renamed or found, renamed not in (None, found)


def _successor(gone: Path, run: Run) -> Path | None:
    """The only file that holds the run's ontology, under another name or in a folder below."""
    name = glob.escape(gone.name)
    patterns = f"*{glob.escape(gone.suffix)}", f"*/{name}", f"*/*/{name}"
    near = [path for pattern in patterns for path in gone.parent.glob(pattern)] if gone.suffix else []
    fitting = {path.resolve() for path in near if _holds_ontology_of(path, run)}
    return fitting.pop() if len(fitting) == 1 else None


def _holds_ontology_of(path: Path, run: Run) -> bool:
    try:
        ontology = read_ontology(path)
    except OntoenrichError:
        return False
    is_alike = run.ontology is not None and ontology.iri == run.ontology.iri
    return is_alike and _has_most(ontology, run.hierarchy.keys())


def _has_most(ontology: Ontology, iris: Set[str]) -> bool:
    return 2 * len(iris & ontology.concepts.keys()) > len(iris)


def _counterparts(named: Path, run: Path | None) -> list[Path]:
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
    places = [path for path in _counterparts(named, run) if path.exists() or path_beside(path).is_file()]
    return path_beside(places[0]) if places and not places[0].exists() else None


def store_beside(
    file: Path, ontology: Callable[[], Ontology | None], former: Path | None = None
) -> tuple[Store, list[str]]:
    """The decisions on an ontology file, and notes on those that lie beside nothing.

    If it has none, it takes over the `former` ones, or else the only ones that speak of its concepts.
    """
    path = path_beside(file)
    strays = sorted(
        one for one in path.parent.glob(f"*{SUFFIX}") if one != path and not owner_of(one).exists()
    )
    if path.exists():
        former = None
    elif former is None and strays and (snapshot := ontology()):
        fitting = [stray for stray in strays if _speaks_of(snapshot, path, stray)]
        former = fitting[0] if len(fitting) == 1 else None
    notes = [f"The decisions in {former.name} are taken over, to be saved as {path.name}."] if former else []
    step = "add its lines to" if former or path.exists() else "rename it to"
    notes += [
        f"{stray.name} lies beside no ontology. If it belongs to this one, {step} {path.name}."
        for stray in strays
        if stray != former
    ]
    return Store(path, former), notes


def _speaks_of(ontology: Ontology, path: Path, stray: Path) -> bool:
    try:
        decisions = Store(path, stray).decisions.values()
    except OntoenrichError:
        return False
    return _has_most(ontology, {iri for one in decisions for iri in concepts_named(one.suggestion) if iri})


def decisions_on(ontology: Ontology | None) -> tuple[list[Decision], list[str]]:
    """What a new run leaves out and learns from, and notes for it."""
    if ontology is None or not ontology.path:
        return [], []
    store, notes = store_beside(Path(ontology.path), lambda: ontology)
    decisions = list(store.decisions.values())
    if gone := _gone(ontology, decisions):
        names = ", ".join(gone[:NAMED]) + f" and {len(gone) - NAMED:,} more" * (len(gone) > NAMED)
        notes.append(f"Applied once, and no longer in the ontology: {names}. A review can bring them back.")
    return decisions, notes


def _gone(ontology: Ontology, decisions: list[Decision]) -> list[str]:
    applied = [d for d in decisions if d.status == "applied" and isinstance(d.suggestion, NewConcept)]
    views = {
        code: Presence(ontology, code, {}, decisions) for code in {d.suggestion.language for d in applied}
    }
    return sorted(
        d.suggestion.label
        for d in applied
        if not views[d.suggestion.language].find(d.iri, d.suggestion.label)
    )
