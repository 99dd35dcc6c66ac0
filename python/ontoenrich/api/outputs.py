"""Refusing an output before the work is done. Light to import."""

from collections.abc import Iterable
from pathlib import Path

from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike


def check_output(output: PathLike | None, inputs: Iterable[PathLike | None], overwrite: bool = True) -> None:
    if output is None:
        return
    path = Path(output)
    if not path.parent.is_dir():
        raise OntoenrichError(f"{output}: cannot be written: there is no folder {path.parent}")
    if path.is_file():
        if any(Path(one).exists() and path.samefile(one) for one in set(inputs) if one):
            raise OntoenrichError(f"{output}: is one of the inputs; choose another output")
        if not overwrite:
            raise OntoenrichError(
                f"{output}: exists, and may hold your edits; choose another name, or --overwrite"
            )
