package org.ontoenrich.protege.editor;

import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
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
import org.semanticweb.owlapi.model.RemoveAxiom;

/** What was accepted in one ontology since it was opened, followed through undo and redo. */
final class Acceptances {
    private static final Set<String> SHARED_ROLES = Set.of("property", "provenance");

    /** One acceptance, which is one step of the editor's history. */
    private static final class Step {
        private Plan plan;
        /** The axioms that the ontology owes to this plan. */
        private final Map<OWLAxiom, Change> stated = new LinkedHashMap<>();
        private Set<OWLOntologyChange> doing;
        private Set<OWLOntologyChange> undoing;
        private boolean done;
        /** Whether the backend's copy of the ontology, with this plan on top, describes the result. */
        private boolean unread;
    }

    private final OWLOntology ontology;
    private final List<Step> steps = new ArrayList<>();

    Acceptances(OWLOntology ontology) {
        this.ontology = ontology;
    }

    /** The changes that carry out a plan. It counts as done when {@link #follow} sees them. */
    List<OWLOntologyChange> begin(Plan plan) {
        Axioms axioms = new Axioms(ontology.getOWLOntologyManager().getOWLDataFactory());
        Set<OWLAxiom> replaced = plan.replaces == null ? Set.of() : ownAxioms(plan.replaces);
        Step step = new Step();
        step.plan = plan;
        plan.changes.forEach(change -> step.stated.put(axioms.of(change), change));
        List<OWLOntologyChange> changes = new ArrayList<>();
        replaced.stream().filter(axiom -> !step.stated.containsKey(axiom))
                .forEach(axiom -> changes.add(new RemoveAxiom(ontology, axiom)));
        step.stated.keySet().removeIf(axiom -> ontology.containsAxiom(axiom) && !replaced.contains(axiom));
        step.stated.keySet().stream().filter(axiom -> !replaced.contains(axiom))
                .forEach(axiom -> changes.add(new AddAxiom(ontology, axiom)));
        step.doing = new HashSet<>(changes);
        step.undoing = changes.stream().map(OWLOntologyChange::reverseChange).collect(Collectors.toSet());
        step.done = changes.isEmpty();
        step.unread = plan.replaces == null;
        if (!step.done) {
            steps.removeIf(earlier -> !earlier.done); // A new edit empties the redo stack.
        }
        steps.add(step);
        return changes;
    }

    /** Notes an edit. True if the backend's copy, with {@link #unread} on top, still describes the ontology. */
    boolean follow(List<? extends OWLOntologyChange> edit) {
        Set<OWLOntologyChange> changes = new HashSet<>(edit);
        // Undo takes the last step that is done, and redo the first that is not.
        Step step = steps.stream().filter(one -> one.done && one.undoing.equals(changes)).reduce((a, b) -> b)
                .or(() -> steps.stream().filter(one -> !one.done && one.doing.equals(changes)).findFirst())
                .orElse(null);
        if (step == null) {
            return false;
        }
        step.done = !step.done;
        return step.unread;
    }

    /** The plans carried out since {@link #markRead}. */
    List<Plan> unread() {
        return steps.stream().filter(step -> step.done && step.unread).map(step -> step.plan.carriedOut())
                .collect(Collectors.toList());
    }

    void markRead() {
        steps.forEach(step -> step.unread = false);
    }

    /** The decisions that the ontology holds now: neither undone, nor deleted by hand down to the last axiom. */
    Map<String, JsonObject> held() {
        Map<String, JsonObject> held = new LinkedHashMap<>();
        for (Step step : steps) {
            Set<String> gone = new HashSet<>();
            Set<String> left = new HashSet<>();
            step.stated.forEach((axiom, change) -> {
                if (!SHARED_ROLES.contains(change.role)) {
                    (ontology.containsAxiom(axiom) ? left : gone).add(change.suggestion);
                }
            });
            step.plan.decisions.forEach((id, decision) -> {
                if (step.done) {
                    held.compute(id, (key, earlier) -> left.contains(id) || !gone.contains(id) ? decision : null);
                }
            });
        }
        return held;
    }

    /** As opposed to deleted, which leaves a saved decision standing. */
    boolean isUndone(String id) {
        return steps.stream().noneMatch(step -> step.done && step.plan.decisions.containsKey(id));
    }

    /** Whether a suggestion was accepted here and not changed by hand since, so that a plan can replace it. */
    boolean isIntact(String id) {
        Set<OWLAxiom> own = ownAxioms(id);
        return !own.isEmpty() && own.stream().allMatch(ontology::containsAxiom);
    }

    /** Without the properties that it brought, which later acceptances may use. */
    private Set<OWLAxiom> ownAxioms(String id) {
        Map<OWLAxiom, Change> own = new LinkedHashMap<>();
        steps.stream().filter(step -> step.done && step.plan.decisions.containsKey(id)).reduce((a, b) -> b)
                .ifPresent(step -> own.putAll(step.stated));
        own.values().removeIf(change -> !id.equals(change.suggestion));
        Set<String> subjects = own.values().stream().filter(change -> !SHARED_ROLES.contains(change.role))
                .map(change -> change.subject).collect(Collectors.toSet());
        own.values().removeIf(change -> !subjects.contains(change.subject));
        return own.keySet();
    }
}
