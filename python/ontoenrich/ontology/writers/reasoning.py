"""Asking HermiT, which owlready2 bundles, what a set of changes would make unsatisfiable."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import owlready2

from ontoenrich.model.changes import Change
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.progress import progress
from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.graph import Graph, Triple
from ontoenrich.ontology.sources import OntologySource, read_graphs
from ontoenrich.ontology.writers.triples import triples_of
from ontoenrich.ontology.writers.turtle import spell

_HERMIT = Path(owlready2.__file__).with_name("hermit")
_LOGICAL_VOCABULARIES = (v.OWL, v.RDF, v.XSD, "http://www.w3.org/2003/11/swrl#")


def unsatisfiable(source: OntologySource, changes: Sequence[Change]) -> list[str]:
    """The classes that can have no member with the changes and could without; owl:Thing if nothing can."""
    progress("Reasoning with HermiT")
    graphs = read_graphs(source)
    after = _ask_hermit(Graph.union([*graphs, Graph(triples_of(changes))]))
    before = _ask_hermit(Graph.union(graphs)) if after else set()
    if v.OWL_THING in before:
        raise OntoenrichError("HermiT finds the ontology inconsistent even before these changes")
    return sorted(after - before)


def _ask_hermit(graph: Graph) -> set[str]:
    if not (java := shutil.which(owlready2.JAVA_EXE)):
        raise OntoenrichError("reasoning needs Java, and there is no `java` on the PATH")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "ontology.nt")
        path.write_text("".join(f"{' '.join(map(spell, t))} .\n" for t in _logical(graph)), encoding="utf-8")
        class_path = f"{_HERMIT}{os.pathsep}{_HERMIT / 'HermiT.jar'}"
        command = [java, "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-cp", class_path]
        command += ["org.semanticweb.HermiT.cli.CommandLine", "--no-prefixes", "--ignoreUnsupportedDatatypes"]
        command += ["--unsatisfiable", path.as_uri()]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)
    if "InconsistentOntologyException" in done.stderr:
        return {v.OWL_THING}
    if done.returncode or f"\t{v.OWL_NOTHING}" not in done.stdout:
        cause = re.sub(r"^Exception in thread \S+ [\w.]+: ", "", (done.stderr or done.stdout).strip())
        raise OntoenrichError(f"HermiT cannot reason over this ontology: {cause.partition(chr(10))[0][:300]}")
    return set(re.findall(r"^\t<?(.+?)>?$", done.stdout, re.MULTILINE)) - {v.OWL_NOTHING}


def _logical(graph: Graph) -> Iterator[Triple]:
    """The triples without imports, which HermiT would fetch, and without text that means nothing to it."""
    data_properties = graph.instances(v.DATA_PROPERTY)
    notes = {node for node, _ in graph.links(v.OWL + "annotatedSource")}
    for subject, predicate, value in graph:
        means_something = (
            isinstance(value, str)
            or predicate in data_properties
            or predicate.startswith(_LOGICAL_VOCABULARIES)
        )
        if means_something and predicate != v.OWL_IMPORTS and subject not in notes:
            yield subject, predicate, value
