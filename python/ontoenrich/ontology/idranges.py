"""The `*-idranges.owl` file that shares out an ontology's identifiers among its editors."""

import re
from dataclasses import dataclass
from pathlib import Path

from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike
from ontoenrich.ontology.documents import parse
from ontoenrich.ontology.graph import Graph
from ontoenrich.ontology.text import read_file
from ontoenrich.ontology.vocabulary import OBO, OWL, XSD, local_name

DIGITS, OWNER, PREFIX = OBO + "IAO_0000596", OBO + "IAO_0000597", OBO + "IAO_0000599"
# Each bound, and the step from it to the first number inside.
_LOWER = {XSD + "minInclusive": 0, XSD + "minExclusive": 1}
_UPPER = {XSD + "maxInclusive": 0, XSD + "maxExclusive": -1}


@dataclass(frozen=True, slots=True)
class IdRange:
    """The numbers from `first` to `last`, both included. `name` is the range's own, such as "1"."""

    name: str
    owner: str
    first: int
    last: int


@dataclass(frozen=True, slots=True)
class IdRanges:
    """An IRI is `prefix` and a number padded with zeros to `digits`."""

    path: Path
    prefix: str
    digits: int
    ranges: list[IdRange]


def read_id_ranges(ontology_path: PathLike) -> IdRanges | None:
    """The ranges in the ontology's folder. Of several files, `x-idranges.owl` belongs to `x-edit.owl`."""
    ontology = Path(ontology_path)
    stem = re.sub(r"[-_]edit$", "", ontology.stem)
    files = sorted(
        ontology.parent.glob("*-idranges.owl"), key=lambda f: (f.name != f"{stem}-idranges.owl", f)
    )
    if not files:
        return None
    path = files[0]
    graph = parse(read_file(path), path).graph
    try:
        ranges = [_range(graph, iri, owner) for iri, (owner, _, _) in graph.texts(OWNER)]
        prefix = [text for _, (text, _, _) in graph.texts(PREFIX)] + [iri for _, iri in graph.links(PREFIX)]
        digits = int(graph.texts(DIGITS)[0][1][0])
        return IdRanges(path, prefix[0], digits, sorted(ranges, key=lambda each: (each.first, each.name)))
    except (IndexError, ValueError) as error:
        raise OntoenrichError(f"{path}: needs an idprefix, iddigits and two bounds on each range") from error


def _range(graph: Graph, iri: str, owner: str) -> IdRange:
    facets = graph.members(graph.objects(iri, OWL + "equivalentClass")[0], OWL + "withRestrictions")

    def bounds(steps: dict[str, int]) -> list[int]:
        return [
            int(text[0]) + steps[kind] for kind in steps for node, text in graph.texts(kind) if node in facets
        ]

    return IdRange(local_name(iri), owner, max(bounds(_LOWER)), min(bounds(_UPPER)))
