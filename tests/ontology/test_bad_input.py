import gzip
import socket
from pathlib import Path

import pytest

import ontoenrich
from ontoenrich import OntoenrichError
from ontoenrich.ontology import text
from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.sources import read_ontology

DATA = Path(__file__).with_name("data")
DEEP = 100_000
ROOT = f'<rdf:RDF xmlns:rdf="{v.RDF}" xmlns:x="urn:x:">'
MULTIPLYING = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))


def with_text(declarations, content):
    return f'<!DOCTYPE r [{declarations}]>{ROOT}<x:A rdf:about="urn:a"><x:p>{content}</x:p></x:A></rdf:RDF>'


CASES = {
    "nothing": ("", "is empty"),
    "comments": ("# only this\n\n", "is empty"),
    "prefixes": ("@prefix : <urn:x> .", "no statements"),
    "prose": ("Rain causes floods.", "is not an ontology"),
    "settings": ("name: x\nversion: 2\n", r"no \[Term\]"),
    "binary": (bytes(range(256)) * 4, "is not"),
    "gzip": (gzip.compress(b"x"), "is compressed"),
    "page": ("<!DOCTYPE html>\n<html><p>404", "web page"),
    "other XML": ('<?xml version="1.0"?><catalog/>', "neither RDF/XML nor OWL/XML"),
    "turtle": ("@prefix : <urn:x> .\n:a :b .", "line 2"),
    "functional": ("Ontology(\nSubClassOf(<urn:a>))", "line 2"),
    "obo line": ("format-version: 1.2\n\n[Term]\nid: A:1\nstray words\n", "line 5"),
    "obo line ends": ("format-version: 1.2\r\r[Term]\rid: A:1\r", "carriage return"),
    "obo id": ("[Term]\nname: x\n", "has no id"),
    "obo def": ("[Term]\nid: A:1\ndef: no quotes\n", "A:1 has a malformed 'def'"),
    "entities": (with_text(MULTIPLYING, "&e10;"), "amplification"),
    "deep XML": (ROOT + "<x:A><x:p>" * DEEP + "</x:p></x:A>" * DEEP + "</rdf:RDF>", "depth"),
    "deep JSON": ('{"urn:p":' * DEEP + "1" + "}" * DEEP, "nests deeper"),
    "deep functional": ("Ontology(" + "ObjectComplementOf(" * DEEP, "nests deeper"),
    "deep triples": ("<urn:a> <urn:p> " + "<<( <urn:a> <urn:p> " * DEEP + "1" + ")>>" * DEEP, "nests deeper"),
    "long chain": (
        "Ontology: Class: <urn:a> SubClassOf: " + "<urn:p> some " * DEEP + "<urn:b>",
        "Manchester",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_one_line_names_the_file_and_the_cause(case, tmp_path):
    content, cause = CASES[case]
    path = tmp_path / "bad.owl"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    with pytest.raises(OntoenrichError, match=cause) as caught:
        read_ontology(path)
    assert str(caught.value).startswith(f"{path}: ")
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize("extension", ["owl", "owx", "ofn", "jsonld"])
def test_a_file_cut_short_is_refused(extension, tmp_path):
    lines = (DATA / f"rivers.{extension}").read_bytes().splitlines(keepends=True)
    (tmp_path / "cut").write_bytes(b"".join(lines[: len(lines) // 2]))
    with pytest.raises(OntoenrichError, match="cannot be read as"):
        read_ontology(tmp_path / "cut")


def test_missing_files_folders_and_huge_files(tmp_path, monkeypatch):
    with pytest.raises(OntoenrichError, match="absent: cannot be read"):
        read_ontology(tmp_path / "absent")
    with pytest.raises(OntoenrichError, match="is a folder"):
        read_ontology(tmp_path)
    monkeypatch.setattr(text, "LARGEST_FILE", 10)
    with pytest.raises(OntoenrichError, match="larger than the limit"):
        read_ontology(DATA / "rivers.ttl")


def test_an_entity_cannot_read_another_file(tmp_path):
    (tmp_path / "private").write_text("private words")
    (tmp_path / "x.owl").write_text(
        with_text(f'<!ENTITY e SYSTEM "{(tmp_path / "private").as_uri()}">', "&e;")
    )
    with pytest.raises(OntoenrichError, match="Entity 'e'"):
        read_ontology(tmp_path / "x.owl")


def test_imports_and_contexts_are_not_fetched(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/x"
        (tmp_path / "x.nt").write_text(f"<urn:o> <{v.OWL_IMPORTS}> <{address}> .")
        assert ontoenrich.inspect(ontoenrich.load(tmp_path / "x.nt"))["missing_imports"] == [address]
        (tmp_path / "x.jsonld").write_text(f'{{"@context": "{address}", "@id": "urn:a", "label": "a"}}')
        with pytest.raises(OntoenrichError, match="put the context in the file"):
            read_ontology(tmp_path / "x.jsonld")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_one_stray_byte_does_not_garble_the_rest(tmp_path):
    path = tmp_path / "o.obo"
    path.write_bytes("[Term]\nid: EX:1\nname: crue éclair\n".encode() + b"comment: caf\xe9\n")
    with pytest.raises(OntoenrichError, match="line 4: mixes UTF-8"):
        read_ontology(path)
