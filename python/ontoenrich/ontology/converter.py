"""A program that turns OWL's own syntaxes into RDF/XML, and JSON-LD into N-Quads.

These parsers are native and recursive, so they run apart, where no input can crash the caller.
It reads UTF-8, and prints the prefixes as one line of JSON and then the RDF.
"""

import json
import re
import sys

BAD_INPUT = 3


def convert(text: str, syntax: str, base: str) -> tuple[dict[str, str], bytes]:
    if syntax == "jsonld":
        import pyoxigraph

        parser = pyoxigraph.parse(text, pyoxigraph.RdfFormat.JSON_LD, base_iri=base, lenient=True)
        rdf = pyoxigraph.serialize(parser, format=pyoxigraph.RdfFormat.N_QUADS)
        return parser.prefixes, rdf or b""

    import pyhornedowl

    if syntax == "owlxml":
        ontology = pyhornedowl.open_ontology_from_string(text, "owx")
    else:
        ontology = pyhornedowl.open_ontology_from_string(text, "ofn" if syntax == "functional" else "omn")
    return dict(iter(ontology.prefix_mapping)), ontology.save_to_string("rdf").encode()


def cause_of(error: Exception) -> str:
    """horned-owl's messages are dumps of its internals, with the place somewhere inside."""
    message = str(error)
    if "LoadDocumentCallback" in message or "remote context" in message:
        return "its @context is on the web, and opening a file uses no network; put the context in the file"
    if place := re.search(r"line_col: \w+\(\((\d+), (\d+)\)", message):
        return f"unexpected text at line {place[1]}, column {place[2]}"
    quoted = re.search(r'Error\("((?:[^"\\]|\\.)+)"', message)
    return quoted[1] if quoted else message


def main() -> None:
    try:
        prefixes, rdf = convert(sys.stdin.buffer.read().decode(), *sys.argv[1:])
    except (SyntaxError, ValueError) as error:
        sys.stdout.buffer.write(cause_of(error).encode())
        sys.exit(BAD_INPUT)
    sys.stdout.buffer.write(json.dumps(prefixes).encode() + b"\n" + rdf)


if __name__ == "__main__":
    main()
