package org.ontoenrich.protege.views;

import java.util.Set;
import javax.swing.JComponent;
import org.ontoenrich.protege.ui.ConceptTree;
import org.protege.editor.owl.model.OWLEntityDisplayProvider;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLOntology;

/** The tree of classes or SKOS concepts, in step with the editor's selection. */
public final class HierarchyView extends EnrichmentView implements OWLEntityDisplayProvider {
    private ConceptTree tree;
    private OWLOntology ontology;
    private Set<OWLOntology> shown;

    @Override
    protected void build() {
        follow(bench.pageChanged, this::showOntology);
        followSelection(() -> tree.select(selectedConcept()));
        getOWLWorkspace().registerOWLEntityDisplayProvider(this);
        onDispose(() -> getOWLWorkspace().unregisterOWLEntityDisplayProvider(this));
        onDispose(() -> tree.dispose());
    }

    @Override
    public boolean canDisplay(OWLEntity entity) {
        return isShowing() && tree.canShow(entity);
    }

    @Override
    public JComponent getDisplayComponent() {
        return this;
    }

    private void showOntology() {
        if (ontology == bench.model().getActiveOntology() && shown.equals(bench.model().getActiveOntologies())) {
            return;
        }
        ontology = bench.model().getActiveOntology();
        shown = Set.copyOf(bench.model().getActiveOntologies());
        if (tree != null) {
            tree.dispose();
            remove(tree);
        }
        tree = new ConceptTree(bench, getOWLWorkspace().getOWLSelectionModel()::setSelectedEntity);
        add(tree);
        revalidate();
    }
}
