"""A program that turns OWL's own syntaxes into RDF/XML, and JSON-LD into N-Quads.

These parsers are native and recursive, so they run apart, where no input can crash the caller.
It reads UTF-8, and prints the prefixes as one line of JSON and then the RDF.
"""

import json
import re
import sys
from html import escape
from typing import Any

BAD_INPUT = 3
BASE_MEMORY, MEMORY_PER_BYTE = 1 << 30, 300


def from_jsonld(text: str, base: str) -> tuple[dict[str, str], bytes]:
    from pyoxigraph import RdfFormat, parse, serialize

    parser = parse(text, RdfFormat.JSON_LD, base_iri=base, lenient=True)
    rdf = serialize(parser, format=RdfFormat.N_QUADS)
    return parser.prefixes, rdf or b""


def from_owl(text: str, syntax: str) -> tuple[dict[str, str], bytes]:
    import pyhornedowl

    extension: Any = {"owlxml": "owx", "functional": "ofn", "manchester": "omn"}[syntax]
    ontology = pyhornedowl.open_ontology_from_string(text, extension)
    sets = take_disjoint_sets(ontology)
    rdf, end, _ = ontology.save_to_string("rdf").rpartition("</rdf:RDF>")
    return dict(iter(ontology.prefix_mapping)), (rdf + sets + end).encode()


def take_disjoint_sets(ontology: Any) -> str:
    """horned-owl would only make the first of three or more classes disjoint from the others."""
    from pyhornedowl.model import Class, DisjointClasses

    elements = []
    for axiom in ontology.get_axioms():
        if isinstance(axiom.component, DisjointClasses) and len(members := axiom.component.first) > 2:
            iris = [str(member.first) for member in members if isinstance(member, Class)]
            if len(iris) == len(members):
                ontology.remove_component(axiom.component)
                listed = "".join(f'<rdf:Description rdf:about="{escape(iri)}"/>' for iri in iris)
                elements.append(f'<owl:members rdf:parseType="Collection">{listed}</owl:members>')
            else:
                for start in range(1, len(members) - 1):
                    ontology.add_axiom(DisjointClasses(members[start:]))
    return "".join(f"<owl:AllDisjointClasses>{element}</owl:AllDisjointClasses>" for element in elements)


def cause_of(error: Exception) -> str:
    """horned-owl's messages are dumps of its internals, with the place somewhere inside."""
    message = str(error)
    if "LoadDocumentCallback" in message or "remote context" in message:
        return "its @context is elsewhere, and opening a file uses no network; put the context in the file"
    if place := re.search(r"line_col: \w+\(\((\d+),", message):
        return f"unexpected text at line {place[1]}"
    quoted = re.search(r'Error\("((?:[^"\\]|\\.)+)"', message)
    return quoted[1] if quoted else message


def main(syntax: str, base: str) -> None:
    text = sys.stdin.buffer.read().decode()
    if sys.platform == "linux":  # Elsewhere only the caller's time limit stops a parser that runs away.
        import resource

        wanted, ceiling = BASE_MEMORY + MEMORY_PER_BYTE * len(text), resource.getrlimit(resource.RLIMIT_AS)[1]
        resource.setrlimit(resource.RLIMIT_AS, (wanted if ceiling < 0 else min(wanted, ceiling), ceiling))
    try:
        prefixes, rdf = from_jsonld(text, base) if syntax == "jsonld" else from_owl(text, syntax)
    except (SyntaxError, ValueError) as error:
        sys.stdout.buffer.write(cause_of(error).encode())
        sys.exit(BAD_INPUT)
    sys.stdout.buffer.write(json.dumps(prefixes).encode() + b"\n" + rdf)


if __name__ == "__main__":
    main(*sys.argv[1:])
