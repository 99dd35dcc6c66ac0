package org.ontoenrich.protege.editor;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyManager;

class ThesaurusTest {
    @ParameterizedTest
    @ValueSource(strings = {
        "AnnotationAssertion(skos:broader :lake :water)",
        "AnnotationAssertion(skos:narrower :water :lake)",
        "ObjectPropertyAssertion(skos:broader :lake :water)",
        "ObjectPropertyAssertion(skos:narrower :water :lake) ObjectPropertyAssertion(skos:related :lake :ice)",
    })
    void readsEachKindOfLink(String axioms) throws Exception {
        Thesaurus thesaurus = thesaurus(axioms);
        assertEquals(Set.of("x:water"), iris(thesaurus.getRoots()));
        assertEquals(Set.of("x:lake"), iris(thesaurus.getChildren(thesaurus.getRoots().iterator().next())));
    }

    @Test
    void aCycleStillHasARoot() throws Exception {
        Thesaurus thesaurus = thesaurus("AnnotationAssertion(skos:broader :a :b) "
                + "AnnotationAssertion(skos:broader :b :a) AnnotationAssertion(skos:broader :a :a)");
        assertEquals(1, thesaurus.getRoots().size());
        assertEquals(2, thesaurus.concepts().size());
    }

    @Test
    void aLoneConceptIsARootWithItsExtendedLabel() throws Exception {
        Thesaurus thesaurus = thesaurus("ClassAssertion(skos:Concept :a) ClassAssertion(skos:ConceptScheme :scheme) "
                + "AnnotationAssertion(xl:prefLabel :a :name) DataPropertyAssertion(xl:literalForm :name \"lac\"@fr)");
        assertEquals(Set.of("x:a"), iris(thesaurus.getRoots()));
        assertEquals("lac", thesaurus.extendedLabels(thesaurus.getRoots().iterator().next()).get(0).getLiteral());
    }

    @Test
    void followsEdits() throws Exception {
        OWLOntology ontology = Fixtures.ontology("ClassAssertion(skos:Concept :a) ClassAssertion(skos:Concept :b)");
        OWLOntologyManager manager = ontology.getOWLOntologyManager();
        Thesaurus thesaurus = new Thesaurus(manager);
        thesaurus.setOntologies(Set.of(ontology));
        manager.addOntologyChangeListener(thesaurus::follow);
        Set<OWLAxiom> link = Fixtures.ontology("AnnotationAssertion(skos:broader :b :a)").getAxioms();
        manager.addAxioms(ontology, link);
        assertEquals(Set.of("x:a"), iris(thesaurus.getRoots()));
        manager.removeAxioms(ontology, link);
        assertEquals(Set.of("x:a", "x:b"), iris(thesaurus.getRoots()));
    }

    private static Thesaurus thesaurus(String axioms) throws Exception {
        OWLOntology ontology = Fixtures.ontology(axioms);
        Thesaurus thesaurus = new Thesaurus(ontology.getOWLOntologyManager());
        thesaurus.setOntologies(Set.of(ontology));
        return thesaurus;
    }

    private static Set<String> iris(Set<OWLNamedIndividual> concepts) {
        return concepts.stream().map(concept -> concept.getIRI().toString()).collect(Collectors.toSet());
    }
}
