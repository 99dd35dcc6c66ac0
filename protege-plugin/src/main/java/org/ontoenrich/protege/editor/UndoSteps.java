package org.ontoenrich.protege.editor;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.protege.editor.owl.model.history.HistoryManager;
import org.semanticweb.owlapi.model.ImpendingOWLOntologyChangeListener;
import org.semanticweb.owlapi.model.OWLOntologyChange;

/**
 * Puts decisions that change no axiom, such as rejections, into Protégé's history. Each is an empty list of
 * changes there, which Protégé never logs or applies by itself.
 */
final class UndoSteps implements ImpendingOWLOntologyChangeListener {
    private final HistoryManager history;
    private final Deque<Runnable> done = new ArrayDeque<>();
    private final Deque<Runnable> undone = new ArrayDeque<>();

    UndoSteps(HistoryManager history) {
        this.history = history;
    }

    /** `reverse` takes the step back, and makes it again when it is run once more. */
    void record(Runnable reverse) {
        if (logged() == 0) {
            done.clear(); // Protégé may have cleared its history.
        }
        undone.clear();
        done.push(reverse);
        history.logChanges(List.of());
    }

    @Override
    public void handleImpendingOntologyChanges(List<? extends OWLOntologyChange> changes) {
        if (!changes.isEmpty()) {
            return;
        }
        boolean undoing = logged() < done.size();
        Runnable reverse = (undoing ? done : undone).poll();
        if (reverse != null) {
            (undoing ? undone : done).push(reverse);
            history.logChanges(List.of()); // During an undo, this goes on the redo stack.
            reverse.run();
        }
    }

    private long logged() {
        return history.getLoggedChanges().stream().filter(List::isEmpty).count();
    }
}
