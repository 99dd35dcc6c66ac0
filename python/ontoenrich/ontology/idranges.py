"""The `*-idranges.owl` file that shares out an ontology's identifiers among its editors."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike
from ontoenrich.ontology.documents import parse
from ontoenrich.ontology.graph import Graph
from ontoenrich.ontology.text import read_file
from ontoenrich.ontology.vocabulary import OBO, OWL, XSD, local_name

DIGITS, OWNER, PREFIX = OBO + "IAO_0000596", OBO + "IAO_0000597", OBO + "IAO_0000599"
FOLDERS_UP = 3
# The name of a range's frame in Manchester syntax, but for the bracket that closes a full IRI.
_FRAME = re.compile(rb"^[ \t]*Datatype:\s*(?!xsd:|rdfs?:)<?[^\s>]*\d(?=>?\s)", re.MULTILINE)
_APART = "-frame"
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
    """An IRI is `prefix` and a number padded with zeros to `digits`.

    `unclear` are the owners who share a range's name, where the file does not tell whose numbers are which.
    """

    path: Path
    prefix: str
    digits: int
    ranges: list[IdRange]
    unclear: list[str]


def read_id_ranges(ontology_path: PathLike, iris: Sequence[str] = ()) -> IdRanges | None:
    """The ranges for an ontology that uses these IRIs: beside it, or else in a folder above it.

    Of several files, `x-idranges.owl` belongs to `x-edit.owl`.
    """
    ontology = Path(ontology_path).absolute()
    own = re.sub(r"[-_]edit$", "", ontology.stem) + "-idranges.owl"
    beside = None
    for folder in ontology.parents[: FOLDERS_UP + 1]:
        for path in sorted(folder.glob("*-idranges.owl"), key=lambda file: (file.name != own, file)):
            ranges = _read(path)
            if path.name == own or any(iri.startswith(ranges.prefix) for iri in iris):
                return ranges
            beside = beside or (ranges if folder == ontology.parent else None)
        if beside or (folder / ".git").exists():
            break
    return beside


def _read(path: Path) -> IdRanges:
    # In RDF, two frames of one name become one, and their owners can no longer be paired with their bounds.
    frames = count()
    data = _FRAME.sub(lambda frame: frame[0] + b"%s%d" % (_APART.encode(), next(frames)), read_file(path))
    graph = parse(data, path).graph
    owners = defaultdict(list)
    for iri, (owner, _, _) in graph.texts(OWNER):
        owners[iri].append(owner)
    ranges, unclear = [], []
    try:
        for iri, names in owners.items():
            spans = [_bounds(graph, node) for node in graph.objects(iri, OWL + "equivalentClass")]
            if not spans:
                raise ValueError(iri)
            if len(names) > 1 and len(spans) > 1:
                unclear += names
            else:
                name = local_name(iri).partition(_APART)[0]
                ranges += [IdRange(name, owner, *span) for owner in names for span in spans]
        prefix = [text for _, (text, _, _) in graph.texts(PREFIX)] + [iri for _, iri in graph.links(PREFIX)]
        digits = int(graph.texts(DIGITS)[0][1][0])
        ranges.sort(key=lambda each: (each.first, each.name, each.owner))
        return IdRanges(path, prefix[0], digits, ranges, sorted(unclear))
    except (IndexError, ValueError) as error:
        raise OntoenrichError(f"{path}: needs an idprefix, iddigits and two bounds on each range") from error


def _bounds(graph: Graph, datatype: str) -> tuple[int, int]:
    facets = graph.members(datatype, OWL + "withRestrictions")

    def bounds(steps: dict[str, int]) -> list[int]:
        return [
            int(text[0]) + steps[kind] for kind in steps for node, text in graph.texts(kind) if node in facets
        ]

    return max(bounds(_LOWER)), min(bounds(_UPPER))
