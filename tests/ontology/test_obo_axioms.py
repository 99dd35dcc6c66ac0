import re
import warnings

import pytest

import ontoenrich
from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.sources import read_ontology
from robot import robot

RICH = """format-version: 1.2
data-version: 2026-01-01
saved-by: editor-1
subsetdef: slim "A few terms"
synonymtypedef: short "Short label" EXACT
remark: A remark.
ontology: ex
property_value: http://purl.org/dc/terms/title "Example" xsd:string
owl-axioms: Prefix(owl:=<http://www.w3.org/2002/07/owl#>)\\nOntology(\\nDeclaration(Class(<urn:x:Z>))\\nSubClassOf(<urn:x:Z> ObjectComplementOf(<http://purl.obolibrary.org/obo/EX_1>))\\n)

[Term]
id: EX:1
name: lake
subset: slim
xref: OTHER:1 "a lake {sic}"

[Term]
id: EX:2
name: shore
is_a: EX:3 {gci_relation="part_of", gci_filler="EX:1"}
relationship: part_of EX:1 {cardinality="1", source="PMID:1"}
relationship: part_of EX:3 {gci_relation="part_of", gci_filler="EX:1"}
relationship: EX:10 EX:1 {minCardinality="1", maxCardinality="2"}
relationship: EX:10 EX:3 {cardinality="0"}
relationship: EX:10 EX:4 {all_only="true"}

[Term]
id: EX:3
name: land

[Term]
id: EX:4
name: island
intersection_of: EX:3
intersection_of: part_of EX:1 {minCardinality="1"}

[Typedef]
id: EX:10
name: borders
holds_over_chain: part_of EX:10
transitive_over: part_of

[Typedef]
id: part_of
name: part of
xref: BFO:0000050
is_anti_symmetric: true
is_transitive: true
"""  # noqa: E501


def axioms(path):
    """Less what the OWL API adds: ids, and labels for the vocabulary of OBO itself."""
    robot("convert", "--input", path, "--output", path.with_suffix(".ofn"))
    text = path.with_suffix(".ofn").read_text().replace("^^xsd:string", "")
    for prefix, namespace in re.findall(r"Prefix\((\w+):=<(.*)>", text):
        text = re.sub(rf"(?<=[ (^]){prefix}:([\w-]+)", rf"<{namespace}\1>", text)
    added = re.compile(r"^#|^Prefix|Declaration\(Annotation|#id>|#label> <\S+(IAO_|oboInOwl)")
    return {line for line in text.splitlines() if not added.search(line)}


def test_a_saved_copy_has_the_axioms_that_the_owl_api_reads(tmp_path):
    (tmp_path / "ex.obo").write_text(RICH)
    with warnings.catch_warnings(action="error"):
        ontoenrich.load(tmp_path / "ex.obo").save(str(tmp_path / "saved.owl"))
    assert axioms(tmp_path / "saved.owl") == axioms(tmp_path / "ex.obo")


def test_the_header_says_the_same_of_a_file_and_of_its_loaded_copy(tmp_path):
    header = RICH.partition("owl-axioms")[0]
    declared = f"owl-axioms: Ontology(Declaration(AnnotationProperty(<{v.OBO_XREF}>)))"
    (tmp_path / "ex.obo").write_text(f"{header}{declared}\n\n[Term]\nid: EX:1\nname: lake\n")
    assert read_ontology(ontoenrich.load(tmp_path / "ex.obo")) == read_ontology(tmp_path / "ex.obo")


def test_what_is_left_out_is_named(tmp_path):
    (tmp_path / "ex.obo").write_text(RICH + "union_of: EX:10\nunion_of: EX:11\n\n[Annotation]\nid: a\n")
    with pytest.warns(UserWarning, match=r"\[Annotation\] \(1\), union_of of a relation \(2\)"):
        ontoenrich.load(tmp_path / "ex.obo")
