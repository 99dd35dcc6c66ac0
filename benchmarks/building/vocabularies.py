"""An ontology as RDF triples or OBO stanzas: its concepts, and its text without some of them."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import count
from pathlib import PurePosixPath
from urllib.parse import quote

import pyhornedowl
import pyoxigraph as ox

from names import name_key
from young import PREFIXES

OWL, RDFS, SKOS = (PREFIXES[prefix] for prefix in ("owl", "rdfs", "skos"))
TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
OBO = "http://purl.obolibrary.org/obo/"
OBO_IN_OWL = "http://www.geneontology.org/formats/oboInOwl#"
D3FEND = "http://d3fend.mitre.org/ontologies/d3fend.owl#"
SYNONYMS = [
    SKOS + "altLabel",
    OBO_IN_OWL + "hasExactSynonym",
    OBO + "IAO_0000118",
    D3FEND + "synonym",
    "https://www.omg.org/spec/Commons/AnnotationVocabulary/synonym",
]
BASE = "https://example.org/vocabulary/"


@dataclass
class Concept:
    label: str
    synonyms: list[str]
    parents: list[str]
    hideable: bool = True


class Rdf:
    def __init__(self, triples, suffix=".ttl"):
        self.triples, self.suffix = list(dict.fromkeys(triples)), suffix

    def concepts(self, language):
        said = defaultdict(lambda: defaultdict(list))
        for subject, predicate, value in self.triples:
            said[subject][predicate.value].append(value)
            if predicate.value == SKOS + "narrower":
                said[value][SKOS + "broader"].append(subject)
        concepts = {}
        for node, values in said.items():
            labels = _texts(values[SKOS + "prefLabel"], language) or _texts(values[RDFS + "label"], language)
            is_concept = values[SKOS + "prefLabel"] or ox.NamedNode(OWL + "Class") in values[TYPE]
            deprecated = any(flag.value != "false" for flag in values[OWL + "deprecated"])
            if isinstance(node, ox.NamedNode) and labels and is_concept and not deprecated:
                concepts[node.value] = Concept(
                    labels[0],
                    _texts([name for predicate in SYNONYMS for name in values[predicate]], language),
                    sorted({up.value for up in values[RDFS + "subClassOf"] + values[SKOS + "broader"]}),
                    # Each of these is the title of a document of D3FEND's corpus.
                    hideable=not values[D3FEND + "attack-id"],
                )
        return concepts

    def without(self, concepts, synonyms):
        """The axioms that name a removed concept or synonym go too."""

        def is_removed(subject, value):
            return isinstance(value, ox.Literal) and (subject.value, name_key(value.value)) in synonyms

        touching = defaultdict(list)
        for subject, _, value in self.triples:
            touching[subject].append(value)
            touching[value].append(subject)
        sources = {
            s: value for s, predicate, value in self.triples if predicate.value == OWL + "annotatedSource"
        }
        gone = set(map(ox.NamedNode, concepts))
        gone |= {
            axiom for axiom, source in sources.items() if any(is_removed(source, o) for o in touching[axiom])
        }
        level = gone
        while level := {n for node in level for n in touching[node] if isinstance(n, ox.BlankNode)} - gone:
            gone = gone | level
        kept = [
            (subject, predicate, value)
            for subject, predicate, value in self.triples
            if subject not in gone and value not in gone
            if not (predicate.value in SYNONYMS and is_removed(subject, value))
        ]
        return Rdf(kept, self.suffix)

    def to_bytes(self):
        triples = [ox.Triple(*triple) for triple in sorted(self.triples, key=lambda triple: str(triple[0]))]
        return ox.serialize(triples, format=ox.RdfFormat.from_extension(self.suffix[1:]), prefixes=PREFIXES)


class Obo:
    suffix = ".obo"

    def __init__(self, stanzas):
        self.stanzas = stanzas

    def concepts(self, language):
        concepts = {}
        for lines in self.stanzas:
            names = _values(lines, r"name: (.*?)\s*(?:\{.*\})?$")
            if lines[0] == "[Term]" and names and not _values(lines, "is_obsolete: (true)"):
                parents = [_obo_iri(parent) for parent in _values(lines, r"is_a: (\S+)")]
                concepts[_id_of(lines)] = Concept(
                    names[0], _values(lines, r'synonym: "(.*?)" EXACT'), parents
                )
        return concepts

    def without(self, concepts, synonyms):
        stanzas = []
        for lines in self.stanzas:
            if (iri := _id_of(lines)) in concepts:
                continue
            gone = {line for line in lines if not concepts.isdisjoint(_references(line))}
            if _values(gone, "(intersection_of):"):
                gone.update(_values(lines, "(intersection_of:.*)"))
            for line in _values(lines, "(synonym:.*)"):
                if (iri, name_key(line.split('"')[1])) in synonyms:
                    gone.add(line)
            stanzas.append([line for line in lines if line not in gone])
        return Obo(stanzas)

    def to_bytes(self):
        return "\n".join(line for lines in self.stanzas for line in lines).encode()


def obo(files):
    (data,) = files.values()
    return Obo([stanza.split("\n") for stanza in re.split(r"\r?\n(?=\[)", data.decode())])


def rdf(files):
    """The files merged into one, with the syntax of the first if that is RDF/XML."""
    triples, numbers = [], count()
    for path, data in files.items():
        if path.endswith(".omn"):
            data = pyhornedowl.open_ontology_from_string(data.decode(), "omn").save_to_string("rdf").encode()
        syntax = ox.RdfFormat.TURTLE if path.endswith(".ttl") else ox.RdfFormat.RDF_XML
        blanks = defaultdict(lambda: ox.BlankNode(f"b{next(numbers)}"))
        for quad in ox.parse(data, syntax, base_iri=BASE, lenient=True):
            triples.append(tuple(blanks[n] if isinstance(n, ox.BlankNode) else n for n in quad.triple))
    if len(files) > 1:
        headers = {s for s, _, value in triples if value == ox.NamedNode(OWL + "Ontology")}
        triples = [triple for triple in triples if triple[0] not in headers]
    is_xml = [PurePosixPath(path).suffix for path in files] in ([".rdf"], [".owl"])
    return Rdf(triples, ".rdf" if is_xml else ".ttl")


def branches(files, tops):
    """The concepts under some labels and all their ancestors, with the links among them."""
    whole = rdf(files)
    concepts, children = whole.concepts("en"), defaultdict(list)
    for iri, concept in concepts.items():
        for parent in concept.parents:
            children[parent].append(iri)
    kept = {iri for iri, concept in concepts.items() if concept.label in tops}
    for step in (children.__getitem__, lambda iri: concepts[iri].parents):
        level = kept
        while level := {other for iri in level for other in step(iri) if other in concepts} - kept:
            kept = kept | level
    inside = kept | {SKOS + "Concept"}
    return Rdf(
        t
        for t in whole.triples
        if t[0].value in kept and (isinstance(t[2], ox.Literal) or t[2].value in inside)
    )


def tess(files):
    """A thesaurus as JSON records: those in its hierarchy. Its synonyms are run together, so are left out."""
    (data,) = files.values()
    parents = {_tidy(entry["term"]): _tidy(entry["generic"]) for entry in json.loads(data) if entry["term"]}
    edges = [(parent, child) for child, parent in parents.items() if parent in parents]
    return taxonomy(edges, {}, "fr")


def taxonomy(edges, definitions, language):
    """(parent, child) pairs of terms as SKOS."""
    said = [(child, SKOS + "broader", ox.NamedNode(minted_iri(parent))) for parent, child in edges]
    for term in sorted({term for edge in edges for term in edge}):
        said.append((term, TYPE, ox.NamedNode(SKOS + "Concept")))
        said.append((term, SKOS + "prefLabel", ox.Literal(term, language=language)))
        if term in definitions:
            said.append((term, SKOS + "definition", ox.Literal(definitions[term], language=language)))
    return Rdf((ox.NamedNode(minted_iri(term)), ox.NamedNode(verb), value) for term, verb, value in said)


def minted_iri(label):
    return BASE + quote(label.replace(" ", "_"), safe="")


def _tidy(text):
    return " ".join(text.split())


def _texts(values, language):
    literals = (value for value in values if isinstance(value, ox.Literal))
    return sorted(text.value for text in literals if (text.language or language).startswith(language))


def _values(lines, pattern):
    return [match[1] for line in lines if (match := re.match(pattern, line))]


def _obo_iri(identifier):
    return OBO + identifier.replace(":", "_", 1)


def _id_of(lines):
    return next(map(_obo_iri, _values(lines[:3], r"id: (\S+)")), None)


def _references(line):
    return map(_obo_iri, re.findall(r"\b[A-Za-z]+:\d+", line.partition('"')[0]))
