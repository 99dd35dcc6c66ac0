package org.ontoenrich.protege.views;

import java.util.Map;
import javax.swing.JComponent;
import javax.swing.JTabbedPane;
import org.ontoenrich.bridge.Messages.Page;
import org.ontoenrich.bridge.Messages.Table;
import org.ontoenrich.protege.ui.NeighborGraph;
import org.ontoenrich.protege.ui.ReviewPanel;
import org.semanticweb.owlapi.model.OWLEntity;

/** A table of what the run says about the selected class or concept. */
public abstract class ConceptView extends EnrichmentView {
    protected ReviewPanel review;
    private final String operation;
    private final String title;
    private OWLEntity concept;
    private int asked;

    ConceptView(String operation, String title) {
        this.operation = operation;
        this.title = title;
    }

    protected JComponent content() {
        return review;
    }

    protected void shown(String label) {
        setHeaderText(label);
    }

    @Override
    protected final void build() {
        review = new ReviewPanel(bench, title, false);
        add(content());
        follow(bench.rowsChanged, this::ask);
        followSelection(() -> {
            if (selectedConcept() != null && !selectedConcept().equals(concept)) {
                concept = selectedConcept();
                ask();
            }
        });
    }

    private void ask() {
        int number = ++asked;
        Page page = bench.session().page();
        if (page == null || concept == null) {
            review.table.showHint(concept == null ? "Select a class or concept" : "Click Enrich first");
            shown(concept == null ? "" : bench.label(concept));
            return;
        }
        Map<String, String> arguments = Map.of("run", page.suggestions.run, "iri", concept.getIRI().toString());
        bench.session().ask(operation, arguments, Table.class, table -> {
            if (number == asked) {
                review.table.show(table);
                shown(table.about == null ? bench.label(concept) : table.about);
            }
        });
    }

    public static final class Rules extends ConceptView {
        public Rules() {
            super("rules", "LARs");
        }
    }

    public static final class Candidates extends ConceptView {
        public Candidates() {
            super("candidates", "Candidate placements");
        }
    }

    public static final class Neighbors extends ConceptView {
        private NeighborGraph graph;

        public Neighbors() {
            super("neighbors", "Neighbor set");
        }

        @Override
        protected JComponent content() {
            review.offerLinks();
            graph = new NeighborGraph(bench, review.table);
            JTabbedPane tabs = new JTabbedPane();
            tabs.addTab("Table", review);
            tabs.addTab("Graph", graph);
            return tabs;
        }

        @Override
        protected void shown(String label) {
            super.shown(label);
            graph.setCentre(label);
        }
    }
}
