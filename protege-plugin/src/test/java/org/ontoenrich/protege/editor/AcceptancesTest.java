package org.ontoenrich.protege.editor;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.ontoenrich.bridge.Messages.Plan;
import org.semanticweb.owlapi.model.AddAxiom;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyChange;
import org.semanticweb.owlapi.model.RemoveAxiom;

class AcceptancesTest {
    private OWLOntology ontology;
    private Acceptances acceptances;

    @BeforeEach
    void open() throws Exception {
        ontology = Fixtures.ontology("SubClassOf(:old :root)");
        acceptances = new Acceptances(ontology);
    }

    @Test
    void undoReopensAndRedoAcceptsAgain() {
        List<AddAxiom> step = accept("flood", "new", "root");
        assertEquals(Set.of("flood"), acceptances.held().keySet());
        assertTrue(edit(removing(step)));
        assertEquals(Set.of(), acceptances.held().keySet());
        assertEquals(0, acceptances.unread().size());
        assertTrue(edit(step));
        assertEquals(Set.of("flood"), acceptances.held().keySet());
        assertEquals(1, acceptances.unread().size());
    }

    @Test
    void anUndoneSuggestionStaysOpenWhenAnotherTakesItsIri() {
        edit(removing(accept("flood", "new", "root")));
        accept("drought", "new", "root");
        assertEquals(Set.of("drought"), acceptances.held().keySet());
    }

    @Test
    void changingItByHandKeepsItAndDeletingItReopensIt() {
        List<AddAxiom> step = accept("flood", "new", "root", "old");
        assertFalse(edit(removing(step.subList(0, 1))));
        assertEquals(Set.of("flood"), acceptances.held().keySet());
        assertFalse(edit(removing(step.subList(1, 2))));
        assertEquals(Set.of(), acceptances.held().keySet());
    }

    @Test
    void undoingWhatTheBackendHasReadCallsForANewCopy() {
        List<AddAxiom> step = accept("flood", "new", "root");
        acceptances.markRead();
        assertFalse(edit(removing(step)));
    }

    @Test
    void anAxiomThatWasThereIsNotPartOfTheUndoStep() {
        assertEquals(List.of(), accept("link", "old", "root"));
        assertEquals(Set.of("link"), acceptances.held().keySet());
    }

    private List<AddAxiom> accept(String id, String child, String... parents) {
        String change = "{axiom: subclass, role: parent, suggestion: %s, subject: 'x:%s', value: {text: 'x:%s'}}";
        String changes = List.of(parents).stream().map(parent -> String.format(change, id, child, parent))
                .collect(Collectors.joining(","));
        List<AddAxiom> step = acceptances.begin(
                Fixtures.json("{changes: [" + changes + "], decisions: {" + id + ": {}}}", Plan.class));
        assertTrue(edit(step));
        return step;
    }

    private List<RemoveAxiom> removing(List<AddAxiom> step) {
        return step.stream().map(change -> new RemoveAxiom(ontology, change.getAxiom())).collect(Collectors.toList());
    }

    private boolean edit(List<? extends OWLOntologyChange> changes) {
        ontology.getOWLOntologyManager().applyChanges(changes);
        return acceptances.follow(changes);
    }
}
