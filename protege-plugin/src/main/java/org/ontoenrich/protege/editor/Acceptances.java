package org.ontoenrich.protege.editor;

import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.ontoenrich.bridge.Messages.Change;
import org.ontoenrich.bridge.Messages.Plan;
import org.semanticweb.owlapi.model.AddAxiom;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyChange;

/** What was accepted in one ontology since it was opened, followed through undo and redo. */
final class Acceptances {
    private static final Set<String> SHARED_ROLES = Set.of("property", "provenance");

    /** One acceptance, which is one step of the editor's history. */
    private static final class Step {
        private Plan plan;
        private final Map<OWLAxiom, Change> added = new LinkedHashMap<>();
        private boolean done;
        /** Whether the backend's copy of the ontology dates from before this step. */
        private boolean unread = true;
    }

    private final OWLOntology ontology;
    private final List<Step> steps = new ArrayList<>();

    Acceptances(OWLOntology ontology) {
        this.ontology = ontology;
    }

    /** The changes that carry out a plan. It counts as done when {@link #follow} sees them. */
    List<AddAxiom> begin(Plan plan) {
        Axioms axioms = new Axioms(ontology.getOWLOntologyManager().getOWLDataFactory());
        Step step = new Step();
        step.plan = plan;
        plan.changes.forEach(change -> step.added.put(axioms.of(change), change));
        step.added.keySet().removeIf(ontology::containsAxiom);
        step.done = step.added.isEmpty();
        steps.removeIf(earlier -> !earlier.done); // A new edit empties the redo stack.
        steps.add(step);
        return step.added.keySet().stream().map(axiom -> new AddAxiom(ontology, axiom)).collect(Collectors.toList());
    }

    /** Notes an edit. True if the backend's copy, with {@link #unread} on top, still describes the ontology. */
    boolean follow(List<? extends OWLOntologyChange> edit) {
        if (edit.isEmpty() || !edit.stream().allMatch(c -> c.isAxiomChange() && c.getOntology() == ontology)) {
            return edit.isEmpty();
        }
        Set<OWLAxiom> axioms = edit.stream().map(OWLOntologyChange::getAxiom).collect(Collectors.toSet());
        boolean adding = edit.get(0).isAddAxiom();
        for (Step step : steps) {
            if (step.done != adding && step.added.keySet().equals(axioms)) {
                step.done = adding;
                return step.unread;
            }
        }
        return false;
    }

    /** The plans carried out since {@link #markRead}. */
    List<Plan> unread() {
        return steps.stream().filter(step -> step.done && step.unread).map(step -> step.plan)
                .collect(Collectors.toList());
    }

    void markRead() {
        steps.forEach(step -> step.unread = false);
    }

    /** The decisions that the ontology holds now: neither undone, nor deleted by hand down to the last axiom. */
    Map<String, JsonObject> held() {
        Map<String, JsonObject> held = new LinkedHashMap<>();
        for (Step step : steps) {
            Set<String> gone = new LinkedHashSet<>();
            Set<String> left = new LinkedHashSet<>();
            step.added.forEach((axiom, change) -> {
                if (!SHARED_ROLES.contains(change.role)) {
                    (ontology.containsAxiom(axiom) ? left : gone).add(change.suggestion);
                }
            });
            step.plan.decisions.forEach((id, decision) -> {
                if (step.done && (left.contains(id) || !gone.contains(id))) {
                    held.put(id, decision);
                }
            });
        }
        return held;
    }
}
