"""Read, then add to, every real ontology in a folder, and have independent parsers judge the result.

    python benchmarks/roundtrip.py DATA/ontologies [NAME ...]

The folder's SOURCES.md lists each file and its number of concepts.
"""

import argparse
import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

import rdflib

import ontoenrich
from ontoenrich.model.suggestions import (
    Definition,
    Evidence,
    IsA,
    NewConcept,
    NewDefinition,
    Parent,
    Relation,
    Synonym,
    Term,
)
from ontoenrich.ontology.sources import read_ontology
from ontoenrich.ontology.writers.triples import triples_of

sys.path.append(str(Path(__file__).parents[1] / "tests"))
import owl_api

HOSTILE = '="quoted" <b>&amp; back\\slash {x} ! #\nsecond line'
RDFLIB_FORMATS = {"turtle": "turtle", "ntriples": "nt", "rdfxml": "xml", "jsonld": "json-ld"}


def suggestions(ontology):
    """Some of each kind, about concepts that the file itself defines."""
    language = next(iter(ontology.conventions.tags), "en")
    own = [concept for concept in ontology.current if not concept.imported]
    parent, named, other = own[len(own) // 2 :: len(own) // 7][:3]
    parent_term, named_term = (Term(concept.label(language), concept.iri) for concept in (parent, named))
    evidence = Evidence("report-1", 0, len(HOSTILE), HOSTILE)
    common = {"language": language, "evidence": [evidence]}
    under = [Parent(parent.iri, 0.9)]
    found = [
        NewConcept(label="trial concept", parents=under, definition=Definition(HOSTILE, evidence), **common),
        NewConcept(label=f"trial {HOSTILE}", parents=under, synonyms=["trial alias"], **common),
        Synonym(label=f"trial synonym {HOSTILE}", iri=named.iri, **common),
        Synonym(label="TRL", iri=other.iri, abbreviation=True, **common),
        Relation(label="tries", subject=named_term, object=Term("trial concept"), **common),
    ]
    if ontology.idiom != "obo":
        found.append(NewConcept(label="Trial Individual", parents=under, individual=True, **common))
    if ontology.idiom != "skos":
        found.append(
            Relation(label="tests", subject=named_term, object=parent_term, restriction=True, **common)
        )
    related = {iri for link in ontology.links for iri in (link.subject, link.object)}
    apart = ontology.ancestors([other.iri]) | ontology.descendants([other.iri]) | related | {named.iri}
    free = (c for c in own if c.iri not in apart and not ontology.are_disjoint([c.iri], [other.iri]))
    if child := next((c for c in free if not c.top_of and not ontology.children[c.iri]), None):
        above = Term(other.label(language), other.iri)
        found.append(IsA(label=child.label(language), iri=child.iri, parent=above, **common))
    if bare := next((concept for concept in own if not concept.definitions), None):
        definition = Definition(f"A trial {HOSTILE}", evidence)
        found.append(NewDefinition(label=bare.label(language), iri=bare.iri, definition=definition, **common))
    return found


def added_lines(old, new):
    """How many lines are new, or None unless every old byte is still there in order."""
    remaining = iter(new)
    return new.count(b"\n") - old.count(b"\n") if all(byte in remaining for byte in old) else None


def rdflib_surprises(old, new, changes, syntax):
    rdflib.NORMALIZE_LITERALS = False
    before, after = (rdflib.Graph().parse(path, format=RDFLIB_FORMATS[syntax]) for path in (old, new))

    def words(triples):
        return sorted(
            tuple("_:" if isinstance(n, rdflib.BNode) else n.n3().lower() for n in t) for t in triples
        )

    def term(node):
        if isinstance(node, str):
            return rdflib.BNode(node[2:]) if node.startswith("_:") else rdflib.URIRef(node)
        return rdflib.Literal(node[0], node[1] or None, node[2] or None)

    for triple in triples_of(changes):
        before.add(tuple(map(term, triple)))
    return [] if words(before) == words(after) else ["rdflib reads other triples than were meant"]


def check(original, concepts, judge, folder):
    """A table row, and what went wrong."""
    copy = shutil.copytree(original.parent, folder, copy_function=shutil.copyfile)
    copy.chmod(0o700)
    path = copy / original.name
    ontology = read_ontology(path)
    faults = []
    if (counted := ontoenrich.inspect(path)["concepts"]) != concepts:
        faults.append(f"{counted} concepts, not {concepts}")
    if read_ontology(ontoenrich.load(path)) != ontology:
        faults.append("the live ontology differs from its file")

    accepted = suggestions(ontology)
    options = {"curator": "Trial", "id_range": "1" if list(copy.glob("*-idranges.owl")) else None}
    plan = ontoenrich.apply(path, accepted, **options).plan
    faults += [f"refused: {refusal}" for refusal in plan.refused]
    written = path.read_bytes()
    if (lines := added_lines(original.read_bytes(), written)) is None:
        faults.append("original bytes were lost")
    if ontology.idiom == "skos":
        faults += rdflib_surprises(original, path, plan.changes, ontology.syntax)
    else:
        faults += judge.surprises(original, path, plan.changes)
    ontoenrich.apply(path, accepted, **options)
    if path.read_bytes() != written:
        faults.append("applying twice added something")
    return f"{ontology.syntax} | {counted} | {len(accepted)} | {len(plan.changes)} | {lines}", faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", help="only the files whose path holds one of these")
    options = parser.parse_args()
    listed = re.findall(
        r"^\| `(.+?)`.*\| ([\d,]+) \|$", (options.folder / "SOURCES.md").read_text("utf-8"), re.M
    )
    failed = False
    print("| File | Syntax | Concepts | Suggestions | Axioms | Lines | Result |")
    with tempfile.TemporaryDirectory() as scratch, owl_api.started(scratch) as judge:
        os.environ["ONTOENRICH_STATE"] = scratch
        for number, (name, concepts) in enumerate(listed):
            if not options.names or any(part in name for part in options.names):
                folder = Path(scratch, str(number))
                row, faults = check(options.folder / name, int(concepts.replace(",", "")), judge, folder)
                print(
                    f"| {name} | {row} | {'FAILED' if faults else 'ok'} |", *faults, sep="\n    ", flush=True
                )
                failed |= bool(faults)
    sys.exit(failed)


if __name__ == "__main__":
    main()
