"""Changes as a document of their own."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from ontoenrich.model.changes import Change, Value
from ontoenrich.model.files import PathLike
from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.snapshot import Syntax
from ontoenrich.ontology.writers.files import insert_into
from ontoenrich.ontology.writers.markup import escaped
from ontoenrich.ontology.writers.triples import triples_of
from ontoenrich.ontology.writers.turtle import spell

_EXTENSIONS: dict[str, Syntax] = {
    ".owl": "rdfxml",
    ".rdf": "rdfxml",
    ".xml": "rdfxml",
    ".nt": "ntriples",
    ".jsonld": "jsonld",
    ".json": "jsonld",
}


def syntax_for(path: PathLike) -> Syntax:
    """The RDF syntax that a file name asks for; by default, Turtle."""
    return _EXTENSIONS.get(Path(path).suffix.lower(), "turtle")


def document(
    changes: Sequence[Change],
    syntax: Syntax = "turtle",
    iri: str | None = None,
    prefixes: Mapping[str, str] | None = None,
) -> bytes:
    """An RDF document that holds just these changes. With `iri`, it is an OWL ontology of that name."""
    if iri:
        changes = [Change("type", "membership", iri, Value(v.OWL_ONTOLOGY, is_iri=True)), *changes]
    triples = triples_of(changes)
    if syntax == "ntriples":
        return "".join(f"{' '.join(map(spell, triple))} .\n" for triple in triples).encode()
    iris = {node if isinstance(node, str) else node[2] for triple in triples for node in triple}
    offered = {**v.PREFIXES, **(prefixes or {}), "rdf": v.RDF}
    used = {
        prefix: namespace
        for prefix, namespace in sorted(offered.items())
        if prefix == "rdf" or (prefix != "xml" and any(name.startswith(namespace) for name in iris))
    }
    return insert_into(_empty_document(syntax, used).encode(), "additions", changes)


def _empty_document(syntax: Syntax, prefixes: dict[str, str]) -> str:
    if syntax == "rdfxml":
        names = (f'xmlns{prefix and ":"}{prefix}="{escaped(iri)}"' for prefix, iri in prefixes.items())
        return '<?xml version="1.0" encoding="UTF-8"?>\n<rdf:RDF ' + "\n     ".join(names) + ">\n</rdf:RDF>\n"
    if syntax == "jsonld":
        context = {prefix: iri for prefix, iri in prefixes.items() if prefix}
        return json.dumps({"@context": context, "@graph": []}, indent=2) + "\n"
    return "".join(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in prefixes.items())
