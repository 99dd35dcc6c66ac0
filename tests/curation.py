"""One small ontology in each idiom, and a run with every kind of suggestion."""

import csv
import io
from dataclasses import dataclass
from pathlib import Path

from click.testing import CliRunner

import ontoenrich
from ontoenrich.api.runs import complete
from ontoenrich.cli import ontoenrich as commands
from ontoenrich.model.run import DocumentInfo, Run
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
from ontoenrich.review.store import Store, path_beside

EX = "https://example.org/water#"
OBO = "http://purl.obolibrary.org/obo/"
HOSTILE = '=1+1 "quoted" <b>&amp;</b> back\\slash ! {x}\nsecond line'
PARENTS = {
    "event": None,
    "flood": "event",
    "river flood": "flood",
    "rain": "event",
    "hazard": "event",
    "water body": None,
    "lake": "water body",
    "pond": "water body",
}
NUMBERS = {label: number for number, label in enumerate(PARENTS, 1)}
PREFIXES = f"""@prefix : <{EX}> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
"""
ID_RANGES = f"""Prefix: obo: <{OBO}>
Prefix: xsd: <http://www.w3.org/2001/XMLSchema#>
Ontology: <http://example.org/ex-idranges.owl>
Annotations: obo:IAO_0000598 "EX", obo:IAO_0000599 "{OBO}EX_", obo:IAO_0000596 7
AnnotationProperty: obo:IAO_0000596
AnnotationProperty: obo:IAO_0000597
AnnotationProperty: obo:IAO_0000598
AnnotationProperty: obo:IAO_0000599
Datatype: <http://example.org/idrange/1>
    Annotations: obo:IAO_0000597 "editor-1"
    EquivalentTo: xsd:integer[>= 100, < 102]
Datatype: <http://example.org/idrange/2>
    Annotations: obo:IAO_0000597 "editor-2"
    EquivalentTo: xsd:integer[>= 200, < 300]
"""


def camel(label):
    return label.title().replace(" ", "")


def owl_text():
    text = PREFIXES + f"<{EX[:-1]}> a owl:Ontology .\n:Event owl:disjointWith :WaterBody .\n"
    text += ':feeds a owl:ObjectProperty ; rdfs:label "feeds"@en ; rdfs:range :WaterBody .\n'
    for label, parent in PARENTS.items():
        above = f" ; rdfs:subClassOf :{camel(parent)}" if parent else ""
        text += f':{camel(label)} a owl:Class ; rdfs:label "{label}"@en{above} .\n'
    return text


def skos_text():
    text = PREFIXES + ":scheme a skos:ConceptScheme .\n:c4 skos:related :c5 .\n"
    text += ":waters a skos:Collection ; skos:member :c7, :c8 .\n"
    for label, parent in PARENTS.items():
        name = f":c{NUMBERS[label]}"
        text += (
            f'{name} a skos:Concept, :Descriptor ; skos:prefLabel "{label}"@en ; skos:inScheme :scheme .\n'
        )
        if parent:
            text += f"{name} skos:broader :c{NUMBERS[parent]} .\n:c{NUMBERS[parent]} skos:narrower {name} .\n"
        else:
            text += f"{name} skos:topConceptOf :scheme .\n"
    return text


def obo_text():
    text = "format-version: 1.2\nontology: ex\n\n"
    for label, parent in PARENTS.items():
        above = f"is_a: EX:{NUMBERS[parent]:07} ! {parent}\n" if parent else ""
        text += f"[Term]\nid: EX:{NUMBERS[label]:07}\nname: {label}\n{above}\n"
    return text + "[Term]\nid: EX:0000009\nname: obsolete mere\nalt_id: EX:0000012\nis_obsolete: true\n\n"


IDIOMS = {
    "owl": ("water.ttl", owl_text, lambda label: EX + camel(label)),
    "skos": ("water.ttl", skos_text, lambda label: f"{EX}c{NUMBERS[label]}"),
    "obo": ("ex.obo", obo_text, lambda label: f"{OBO}EX_{NUMBERS[label]:07}"),
}


@dataclass
class Project:
    """A folder with an ontology and a run on it."""

    folder: Path
    idiom: str

    def __post_init__(self):
        name, text, self.iri = IDIOMS[self.idiom]
        self.path, self.run_path = self.folder / name, self.folder / "run.json"
        self.path.write_text(text(), encoding="utf-8")
        self.run = complete(self._run(), self.read(), None)
        self.run.save(self.run_path)

    def read(self):
        return read_ontology(self.path)

    def text(self):
        return self.path.read_text(encoding="utf-8")

    def append(self, text):
        self.path.write_text(self.text() + text, encoding="utf-8")

    def review(self):
        return ontoenrich.Review(self.run_path, curator="editor-1")

    def term(self, label):
        return Term(label, self.iri(label) if label in PARENTS else None)

    def concept(self, label, *parents, **fields):
        parents = [Parent(self.iri(parent), 0.5, parent) for parent in parents]
        return NewConcept(label=label, parents=parents, **self._found(fields))

    def relation(self, subject, verb, target, **fields):
        return Relation(
            subject=self.term(subject), label=verb, object=self.term(target), **self._found(fields)
        )

    def is_a(self, child, parent):
        return IsA(iri=self.iri(child), label=child, parent=self.term(parent), **self._found({}))

    def synonym(self, label, concept):
        return Synonym(label=label, iri=self.iri(concept), concept=concept, **self._found({}))

    def definition(self, concept, text):
        definition = Definition(text, self._evidence()[0])
        return NewDefinition(iri=self.iri(concept), label=concept, definition=definition, **self._found({}))

    def _evidence(self):
        text = "Heavy rain often causes flash floods."
        return [
            Evidence("paper", 0, 37, text, [(24, 36)], citation="https://doi.org/10.1000/flood"),
            Evidence(str(self.folder / "my notes.txt"), 0, 37, text, [(24, 36)]),
        ]

    def _found(self, fields):
        return {"language": "en", "confidence": 0.8, "documents": 4, "evidence": self._evidence()} | fields

    def _run(self):
        definition = Definition("A flood that rises\nwithin hours.", self._evidence()[0])
        return Run(
            "enrich",
            language="en",
            concepts=[
                self.concept("flash flood", "flood", "hazard", definition=definition, abbreviations=["FF"]),
                self.concept("tarn", "lake", "pond", variants=["tarns"]),
                self.concept("β-drizzle", "rain"),
            ],
            individuals=[self.concept("Lake Geneva", "lake", individual=self.idiom != "obo")],
            synonyms=[self.synonym("inundation", "flood")],
            relations=[
                self.relation("rain", "causes", "flash flood"),
                self.relation("rain", "feeds", "lake"),
            ],
            is_a=[self.is_a("flood", "hazard")],
            definitions=[self.definition("lake", "Still water with land all round.")],
            documents={"paper": DocumentInfo(citation="https://doi.org/10.1000/flood")},
        )

    def accept_all(self):
        review = self.review()
        for suggestion in review.open():
            review.accept(suggestion)
        return review


def decisions_for(path):
    return list(Store(path_beside(path)).decisions.values())


def rows_of(project):
    text = ontoenrich.export(project.run_path, "tsv").text
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff")), delimiter="\t"))


def saved(project, rows, encoding="utf-8", **dialect):
    path = project.folder / "edited.csv"
    with path.open("w", encoding=encoding, errors="replace", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), **dialect)
        writer.writeheader()
        writer.writerows(rows)
    return path


def cli(*arguments):
    return CliRunner().invoke(commands, [str(argument) for argument in arguments], catch_exceptions=False)
