"""The IRIs of a file with no base IRI, which start with its local path. That path must not be published."""

from pathlib import Path

from ontoenrich.model.files import PathLike

_FILE, _FOLDER = '"<ontology>#', '"<folder>/'


def portable(json: str, ontology: PathLike) -> str:
    """JSON text with a placeholder for the ontology's path in each IRI."""
    file, folder = _addresses(ontology)
    return json.replace(f'"{file}#', _FILE).replace(f'"{folder}', _FOLDER)


def located(json: str, ontology: PathLike) -> str:
    """The inverse of `portable`, wherever the ontology lies by now."""
    file, folder = _addresses(ontology)
    return json.replace(_FILE, f'"{file}#').replace(_FOLDER, f'"{folder}')


def _addresses(ontology: PathLike) -> tuple[str, str]:
    file = Path(ontology).resolve().as_uri()
    return file, file.rpartition("/")[0] + "/"
