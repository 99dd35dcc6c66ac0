"""The numbered IRIs that this user has minted, on any git branch and in any clone."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import read_bytes, state_folder, write_bytes
from ontoenrich.review.locking import locked
from ontoenrich.review.planning import Plan


def _path() -> Path:
    return state_folder() / "minted.tsv"


def read() -> dict[str, str]:
    """Each IRI, with a digest of what it was minted for."""
    if not _path().exists():
        return {}
    rows = (line.partition("\t") for line in read_bytes(_path()).decode(errors="replace").splitlines())
    return {iri: meaning for iri, _, meaning in rows}


def reserving(planning: Callable[[], Plan]) -> Plan:
    """Make a plan and enter its IRIs, before any file holds them. `planning` must read the ledger anew."""
    while True:
        before = read()
        plan = planning()
        if plan.minted.items() <= before.items():
            return plan
        with _changing() as minted:
            if minted == before:  # Otherwise another process has minted meanwhile.
                minted.update(plan.minted)
                return plan


def remember(minted: Mapping[str, str]) -> None:
    if minted.keys() - read().keys():
        with _changing() as ledger:
            ledger.update({iri: meaning for iri, meaning in minted.items() if iri not in ledger})


@contextmanager
def _changing() -> Iterator[dict[str, str]]:
    """Yield the ledger, with other minters held off, and save what the block adds to it."""
    try:
        _path().parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OntoenrichError(
            f"{_path()}: cannot be written: {error.strerror}; set ONTOENRICH_STATE to another folder"
        ) from error
    with locked(_path()):
        minted = read()
        before = dict(minted)
        yield minted
        if minted != before:
            write_bytes(_path(), "".join(f"{iri}\t{meaning}\n" for iri, meaning in minted.items()).encode())
