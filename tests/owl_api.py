"""The OWL API that ROBOT brings, in one JVM, as the independent judge of what a file says."""

import re
from contextlib import contextmanager
from pathlib import Path

from py4j.java_gateway import GatewayParameters, JavaGateway, launch_gateway

from ontoenrich.ontology.sources import read_closure, read_ontology
from ontoenrich.ontology.writers.obo_clauses import as_obo
from ontoenrich.ontology.writers.triples import cleaned
from robot import class_path

FORMATS = {
    "rdfxml": "RDFXMLDocumentFormat",
    "turtle": "RioTurtleDocumentFormat",
    "ntriples": "NTriplesDocumentFormat",
    "jsonld": "RDFJsonLDDocumentFormat",
    "owlxml": "OWLXMLDocumentFormat",
    "functional": "FunctionalSyntaxDocumentFormat",
    "manchester": "ManchesterSyntaxDocumentFormat",
    "obo": "OBODocumentFormat",
}
# What a stanza or a frame says by being there, and what the OBO parser adds about its own vocabulary.
IMPLIED = {
    "obo": r"Declaration|AnnotationAssertion\((rdfs:label )?<http://www.geneontology.org/formats/oboInOwl#"
    r"(id>|hasOBONamespace>|is_metadata_tag>|\w+> \")|AnnotationAssertion\(rdfs:label \S+IAO_0000115>",
    "manchester": "Declaration",
}


@contextmanager
def started(folder):
    """`folder` takes the empty stand-ins of missing imports, which the OWL API would otherwise fetch."""
    options = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Dfile.encoding=UTF-8"]
    port, token, process = launch_gateway(
        classpath=class_path(), javaopts=options, enable_auth=True, die_on_exit=True, return_proc=True
    )
    gateway = JavaGateway(
        gateway_parameters=GatewayParameters(port=port, auth_token=token, auto_convert=True)
    )
    try:
        yield OwlApi(gateway.jvm, Path(folder))
    finally:
        gateway.shutdown()
        process.kill()
        process.wait()


def words(axioms):
    """Each reading numbers anonymous individuals anew."""
    return {re.sub(r"_:genid[\w-]+", "_:", str(axiom)) for axiom in axioms}


class OwlApi:
    def __init__(self, jvm, folder):
        self.java, self.owl, self.folder = jvm.java, jvm.org.semanticweb.owlapi, folder
        self.iri = self.owl.model.IRI.create
        self.factory = self.owl.apibinding.OWLManager.getOWLDataFactory()

    def load(self, path):
        closure = read_closure(path)
        manager = self.owl.apibinding.OWLManager.createOWLOntologyManager()
        for number, (iri, document) in enumerate(closure.found.items()):
            file = document.path if document else self.folder / f"stand-in-{number}.ofn"
            if not document:
                file.write_text(f"Ontology(<{iri}>)")
            mapper = self.owl.util.SimpleIRIMapper(self.iri(iri), self.iri(file.resolve().as_uri()))
            manager.addIRIMapper(mapper)
        # Naming the syntax keeps a lenient parser from taking over when the right one fails.
        syntax = self.format(closure.documents[0].syntax)
        source = self.owl.io.FileDocumentSource(self.java.io.File(str(path)), syntax)
        return manager.loadOntologyFromOntologyDocument(source)

    def format(self, syntax):
        return getattr(self.owl.formats, FORMATS[syntax])()

    def save(self, ontology, path, syntax):
        ontology.saveOntology(self.format(syntax), self.iri(Path(path).resolve().as_uri()))

    def surprises(self, old, new, changes):
        """How the file `new` differs from the file `old` plus exactly these changes, in words."""
        syntax = read_ontology(old).syntax
        changes = [as_obo(cleaned(change)) if syntax == "obo" else cleaned(change) for change in changes]
        before, after = (self.load(path).getAxioms() for path in (old, new))
        expected = self.java.util.HashSet(before)
        expected.addAll([self.axiom(change) for change in changes])
        # In RDF, a triple and the annotation on it are one axiom.
        lacking = words(a for a in self._minus(expected, after) if not self._is_annotated_in(a, after))
        extra = words(self._minus(after, expected))
        unasked = [axiom for axiom in extra - lacking if not re.match(IMPLIED.get(syntax, "$"), axiom)]
        return sorted(
            [f"lacks {axiom}" for axiom in lacking - extra] + [f"also has {axiom}" for axiom in unasked]
        )

    def _minus(self, these, those):
        rest = self.java.util.HashSet(these)
        rest.removeAll(those)
        return list(rest.toArray())

    def _is_annotated_in(self, axiom, axioms):
        manager = self.owl.apibinding.OWLManager.createOWLOntologyManager()
        return not axiom.isAnnotated() and manager.createOntology(axioms).containsAxiomIgnoreAnnotations(
            axiom
        )

    def axiom(self, change):
        make, iri = self.factory, self.iri
        subject, target = iri(change.subject), change.value.is_iri and iri(change.value.text)
        individual, named_class = make.getOWLNamedIndividual, make.getOWLClass
        relation, annotation = make.getOWLObjectProperty, make.getOWLAnnotationProperty
        match change.axiom:
            case "declare":
                kind = change.value.text.partition("#")[2]
                axiom = make.getOWLDeclarationAxiom(getattr(make, f"getOWL{kind}")(subject))
            case "annotation":
                said = annotation(iri(change.predicate)), subject, self.value(change.value)
                axiom = make.getOWLAnnotationAssertionAxiom(*said)
            case "assertion":
                said = relation(iri(change.predicate)), individual(subject), individual(target)
                axiom = make.getOWLObjectPropertyAssertionAxiom(*said)
            case "subclass":
                axiom = make.getOWLSubClassOfAxiom(named_class(subject), named_class(target))
            case "restriction":
                some = make.getOWLObjectSomeValuesFrom(relation(iri(change.predicate)), named_class(target))
                axiom = make.getOWLSubClassOfAxiom(named_class(subject), some)
            case "type":
                axiom = make.getOWLClassAssertionAxiom(named_class(target), individual(subject))
            case "object_subproperty":
                axiom = make.getOWLSubObjectPropertyOfAxiom(relation(subject), relation(target))
            case "annotation_subproperty":
                axiom = make.getOWLSubAnnotationPropertyOfAxiom(annotation(subject), annotation(target))
        notes = {make.getOWLAnnotation(annotation(iri(key)), self.value(note)) for key, note in change.notes}
        return axiom.getAnnotatedAxiom(notes) if notes else axiom

    def value(self, value):
        if value.is_iri:
            return self.iri(value.text)
        if value.language:
            return self.factory.getOWLLiteral(value.text, value.language)
        if value.datatype:
            return self.factory.getOWLLiteral(
                value.text, self.factory.getOWLDatatype(self.iri(value.datatype))
            )
        return self.factory.getOWLLiteral(value.text)
