package org.ontoenrich.protege.views;

import java.awt.BorderLayout;
import java.util.ArrayList;
import java.util.List;
import org.ontoenrich.protege.editor.Signal;
import org.ontoenrich.protege.editor.Workbench;
import org.protege.editor.owl.model.selection.OWLSelectionModelListener;
import org.protege.editor.owl.ui.view.AbstractOWLViewComponent;
import org.semanticweb.owlapi.model.OWLEntity;

/** A view that listens to the workbench for as long as it is open. */
abstract class EnrichmentView extends AbstractOWLViewComponent {
    protected Workbench bench;
    private final List<Runnable> removers = new ArrayList<>();

    protected abstract void build();

    @Override
    protected final void initialiseOWLView() {
        bench = Workbench.of(getOWLEditorKit());
        setLayout(new BorderLayout(0, 4));
        build();
        addHierarchyListener(event -> bench.setShowing(this, isShowing()));
        bench.setShowing(this, isShowing());
        onDispose(() -> bench.setShowing(this, false));
    }

    @Override
    protected final void disposeOWLView() {
        removers.forEach(Runnable::run);
    }

    protected final void onDispose(Runnable remover) {
        removers.add(remover);
    }

    /** Runs `update` now, and at every signal. */
    protected final void follow(Signal signal, Runnable update) {
        onDispose(signal.listen(update));
        update.run();
    }

    /** Runs `update` now, and whenever the editor's selection changes, unless the view is pinned. */
    protected final void followSelection(Runnable update) {
        OWLSelectionModelListener listener = () -> {
            if (!isPinned()) {
                update.run();
            }
        };
        getOWLWorkspace().getOWLSelectionModel().addListener(listener);
        onDispose(() -> getOWLWorkspace().getOWLSelectionModel().removeListener(listener));
        update.run();
    }

    /** The selected class or individual, or null. */
    protected final OWLEntity selectedConcept() {
        OWLEntity entity = getOWLWorkspace().getOWLSelectionModel().getSelectedEntity();
        return entity != null && (entity.isOWLClass() || entity.isOWLNamedIndividual()) ? entity : null;
    }
}
