"""The one way in: a path, a live owlready2 ontology or a snapshot becomes a snapshot."""

from pathlib import Path
from typing import Any

import msgspec

from ontoenrich import cache
from ontoenrich.model.files import read_bytes
from ontoenrich.ontology.documents import parse
from ontoenrich.ontology.extraction import extract
from ontoenrich.ontology.snapshot import Ontology

OntologySource = Any


def read_ontology(source: OntologySource) -> Ontology:
    if isinstance(source, Ontology):
        return source
    document = parse(read_bytes(source), source)
    ontology = extract(document.graph, [], document.syntax, document.prefixes)
    ontology.path = str(Path(source).resolve())
    return ontology
