package org.ontoenrich.protege.views;

import java.util.Set;
import javax.swing.JComponent;
import javax.swing.event.ChangeListener;
import org.ontoenrich.protege.ui.ConceptTree;
import org.ontoenrich.protege.ui.TreeReview;
import org.protege.editor.owl.model.OWLEntityDisplayProvider;
import org.protege.editor.owl.ui.view.HasDisplayDeprecatedEntities;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLOntology;

/** The tree of classes or SKOS concepts, with the new terms as ghosts, in step with the editor's selection. */
public final class HierarchyView extends EnrichmentView
        implements OWLEntityDisplayProvider, HasDisplayDeprecatedEntities {
    private ConceptTree tree;
    private TreeReview review;
    private OWLOntology ontology;
    private Set<OWLOntology> shown;

    @Override
    protected void build() {
        follow(bench.runChanged, this::showOntology);
        follow(bench.rowsChanged, () -> review.update());
        followSelection(() -> tree.select(selectedConcept()));
        getOWLWorkspace().registerOWLEntityDisplayProvider(this);
        onDispose(() -> getOWLWorkspace().unregisterOWLEntityDisplayProvider(this));
        onDispose(() -> tree.hierarchy.dispose());
    }

    @Override
    public boolean canDisplay(OWLEntity entity) {
        return isShowing() && tree.hierarchy.has(entity);
    }

    @Override
    public void setShowDeprecatedEntities(boolean show) {
        tree.hierarchy.showDeprecated(show);
        tree.update();
    }

    @Override
    public JComponent getDisplayComponent() {
        return this;
    }

    /** The menu item that shows deprecated entities is always enabled. */
    @Override
    public void addChangeListener(ChangeListener listener) {
    }

    @Override
    public void removeChangeListener(ChangeListener listener) {
    }

    private void showOntology() {
        if (ontology == bench.model().getActiveOntology() && shown.equals(bench.model().getActiveOntologies())) {
            return;
        }
        ontology = bench.model().getActiveOntology();
        shown = Set.copyOf(bench.model().getActiveOntologies());
        if (tree != null) {
            tree.hierarchy.dispose();
            remove(tree);
        }
        tree = new ConceptTree(bench, getOWLWorkspace().getOWLSelectionModel()::setSelectedEntity);
        review = new TreeReview(bench, tree);
        add(tree);
        revalidate();
    }
}
