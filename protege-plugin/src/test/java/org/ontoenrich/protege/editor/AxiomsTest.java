package org.ontoenrich.protege.editor;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ontoenrich.bridge.Messages.Change;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAxiom;

class AxiomsTest {
    private static final String IRI = "{text: 'x:b', is_iri: true}";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', value = {
        "declare | {text: 'http://www.w3.org/2002/07/owl#Class', is_iri: true} | Declaration(Class(:a))",
        "declare | {text: 'http://www.w3.org/2002/07/owl#NamedIndividual', is_iri: true}"
                + " | Declaration(NamedIndividual(:a))",
        "annotation | {text: 'crue', language: 'fr'} | AnnotationAssertion(:p :a \"crue\"@fr)",
        "annotation | {text: 'a@b'} | AnnotationAssertion(:p :a \"a@b\"^^xsd:string)",
        "annotation | {text: '1', datatype: 'x:unit'} | AnnotationAssertion(:p :a \"1\"^^:unit)",
        "annotation | " + IRI + " | AnnotationAssertion(:p :a :b)",
        "assertion | " + IRI + " | ObjectPropertyAssertion(:p :a :b)",
        "assertion | {text: 'wet', language: 'en'} | DataPropertyAssertion(:p :a \"wet\"@en)",
        "subclass | " + IRI + " | SubClassOf(:a :b)",
        "restriction | " + IRI + " | SubClassOf(:a ObjectSomeValuesFrom(:p :b))",
        "type | " + IRI + " | ClassAssertion(:b :a)",
        "object_subproperty | " + IRI + " | SubObjectPropertyOf(:a :b)",
        "annotation_subproperty | " + IRI + " | SubAnnotationPropertyOf(:a :b)",
    })
    void eachChangeIsItsAxiom(String kind, String value, String expected) throws Exception {
        assertEquals(Fixtures.ontology(expected).getAxioms(), Set.of(axiom(kind, value, "[]")));
    }

    @Test
    void notesAnnotateTheAxiom() throws Exception {
        assertEquals(Fixtures.ontology("SubClassOf(Annotation(:source \"PMID:1\"^^xsd:string) :a :b)").getAxioms(),
                Set.of(axiom("subclass", IRI, "[['x:source', {text: 'PMID:1'}]]")));
    }

    @Test
    void anUnknownKindIsRefused() {
        assertThrows(IllegalArgumentException.class, () -> axiom("disjoint", IRI, "[]"));
    }

    private static OWLAxiom axiom(String kind, String value, String notes) {
        String change = "{axiom: %s, subject: 'x:a', predicate: 'x:p', value: %s, notes: %s}";
        return new Axioms(OWLManager.getOWLDataFactory())
                .of(Fixtures.json(String.format(change, kind, value, notes), Change.class));
    }
}
