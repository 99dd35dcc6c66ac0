package org.ontoenrich.protege.editor;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.ontoenrich.bridge.Messages.Plan;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyChange;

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
        List<OWLOntologyChange> step = accept("flood", "new", "root");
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
        List<OWLOntologyChange> step = accept("flood", "new", "root", "old");
        assertFalse(edit(removing(step.subList(0, 1))));
        assertEquals(Set.of("flood"), acceptances.held().keySet());
        assertFalse(edit(removing(step.subList(1, 2))));
        assertEquals(Set.of(), acceptances.held().keySet());
    }

    @Test
    void undoingWhatTheBackendHasReadCallsForANewCopy() {
        List<OWLOntologyChange> step = accept("flood", "new", "root");
        acceptances.markRead();
        assertFalse(edit(removing(step)));
    }

    @Test
    void anAxiomThatWasThereIsNotPartOfTheUndoStep() {
        assertEquals(List.of(), accept("link", "old", "root"));
        assertEquals(Set.of("link"), acceptances.held().keySet());
    }

    @Test
    void anEditReplacesTheAxiomsOfAnAcceptanceUntilItIsUndone() {
        accept("flood", "new", "root", "old");
        List<OWLOntologyChange> again = acceptances.begin(plan("flood", "replaces: flood,", "new", "old", "other"));
        assertFalse(edit(again));
        assertEquals(2, again.size());
        assertEquals(Fixtures.json("{}", JsonObject.class), acceptances.held().get("flood"));
        assertEquals(3, ontology.getAxiomCount());
        assertTrue(acceptances.isIntact("flood"));
        edit(removing(again));
        assertTrue(acceptances.isIntact("flood"));
        edit(List.of(again.get(0)));
        assertFalse(acceptances.isIntact("flood"));
    }

    private List<OWLOntologyChange> accept(String id, String child, String... parents) {
        List<OWLOntologyChange> step = acceptances.begin(plan(id, "", child, parents));
        assertTrue(step.isEmpty() || edit(step));
        return step;
    }

    private static Plan plan(String id, String more, String child, String... parents) {
        String change = "{axiom: subclass, role: parent, suggestion: %s, subject: 'x:%s', value: {text: 'x:%s'}}";
        String changes = List.of(parents).stream().map(parent -> String.format(change, id, child, parent))
                .collect(Collectors.joining(","));
        return Fixtures.json("{" + more + "changes: [" + changes + "], decisions: {" + id + ": {}}}", Plan.class);
    }

    private List<OWLOntologyChange> removing(List<OWLOntologyChange> step) {
        return step.stream().map(OWLOntologyChange::reverseChange).collect(Collectors.toList());
    }

    private boolean edit(List<? extends OWLOntologyChange> changes) {
        ontology.getOWLOntologyManager().applyChanges(changes);
        return acceptances.follow(changes);
    }
}
