package org.ontoenrich.protege.ui;

import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.Dimension;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextField;
import org.ontoenrich.bridge.Messages.Choice;
import org.ontoenrich.protege.editor.Thesaurus;
import org.ontoenrich.protege.editor.Workbench;
import org.protege.editor.core.ui.util.AugmentedJTextField;
import org.protege.editor.owl.model.OWLModelManager;
import org.protege.editor.owl.model.hierarchy.OWLObjectHierarchyProvider;
import org.protege.editor.owl.ui.tree.OWLModelManagerTree;
import org.protege.editor.owl.ui.tree.OWLObjectTreeCellRenderer;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLOntologyChangeListener;
import org.semanticweb.owlapi.model.parameters.Imports;

/** Protégé's own tree, of the active ontology's classes or, for a thesaurus, of its SKOS concepts. */
public final class ConceptTree extends JPanel {
    private final Workbench bench;
    private final OWLModelManager model;
    private final Thesaurus thesaurus;
    private final OWLModelManagerTree<OWLEntity> tree;
    private final boolean skos;
    private final OWLOntologyChangeListener editListener;

    @SuppressWarnings("unchecked")
    public ConceptTree(Workbench bench, Consumer<OWLEntity> selected) {
        super(new BorderLayout(0, 4));
        this.bench = bench;
        model = bench.model();
        thesaurus = new Thesaurus(model.getOWLOntologyManager());
        thesaurus.setOntologies(model.getActiveOntologies());
        skos = thesaurus.concepts().size() > classes().size() / 2;
        OWLObjectHierarchyProvider<? extends OWLEntity> hierarchy =
                skos ? thesaurus : model.getOWLHierarchyManager().getOWLClassHierarchyProvider();
        tree = new OWLModelManagerTree<>(bench.kit(), (OWLObjectHierarchyProvider<OWLEntity>) hierarchy);
        tree.getAccessibleContext().setAccessibleName("Hierarchy");
        if (skos) {
            tree.setCellRenderer(new LabelRenderer());
        }
        editListener = thesaurus::follow;
        model.addOntologyChangeListener(editListener);
        tree.setOWLObjectComparator(
                Comparator.comparing(concept -> label((OWLEntity) concept), String.CASE_INSENSITIVE_ORDER));
        if (tree.getRowCount() == 1) {
            tree.expandRow(0);
        }
        tree.addTreeSelectionListener(event -> {
            if (event.isAddedPath() && selection() != null) {
                selected.accept(selection());
            }
        });
        JTextField search = new AugmentedJTextField(skos ? "Find a concept" : "Find a class");
        search.getAccessibleContext().setAccessibleName("Find");
        search.addActionListener(event -> findNext(search.getText().strip().toLowerCase(Locale.ROOT)));
        add(search, BorderLayout.PAGE_START);
        add(new JScrollPane(tree));
    }

    /** Asks for any concept. Null if the user cancels. */
    static Choice pick(Workbench bench, Component parent) {
        ConceptTree picker = new ConceptTree(bench, concept -> { });
        picker.setPreferredSize(new Dimension(420, 480));
        boolean picked = new Dialogs(parent).ask("Pick a concept", picker, "OK") && picker.selection() != null;
        Choice choice = new Choice();
        if (picked) {
            choice.value = picker.selection().getIRI().toString();
            choice.label = picker.label(picker.selection());
        }
        picker.dispose();
        return picked ? choice : null;
    }

    public boolean canShow(OWLEntity entity) {
        return skos ? entity.isOWLNamedIndividual() && thesaurus.concepts().contains(entity) : entity.isOWLClass();
    }

    public void select(OWLEntity entity) {
        if (entity != null && canShow(entity) && !entity.equals(selection())) {
            tree.setSelectedOWLObject(entity);
        }
    }

    public void dispose() {
        model.removeOntologyChangeListener(editListener);
        tree.dispose();
    }

    private OWLEntity selection() {
        return tree.getSelectedOWLObject();
    }

    private Set<? extends OWLEntity> classes() {
        return model.getActiveOntology().getClassesInSignature(Imports.INCLUDED);
    }

    private String label(OWLEntity entity) {
        String language = Locale.getDefault().getLanguage();
        return thesaurus.extendedLabels(entity).stream()
                .min(Comparator.comparing(label -> !label.getLang().startsWith(language)))
                .map(label -> label.getLiteral()).orElseGet(() -> bench.label(entity));
    }

    /** Each Enter goes to the next match, shortest label first. */
    private void findNext(String text) {
        List<OWLEntity> matches = (skos ? thesaurus.concepts() : classes()).stream()
                .filter(entity -> label(entity).toLowerCase(Locale.ROOT).contains(text))
                .sorted(Comparator.comparing((OWLEntity entity) -> label(entity).length()).thenComparing(this::label))
                .collect(Collectors.toList());
        if (!matches.isEmpty()) {
            select(matches.get((matches.indexOf(selection()) + 1) % matches.size()));
        }
    }

    private final class LabelRenderer extends OWLObjectTreeCellRenderer {
        LabelRenderer() {
            super(bench.kit());
            setWrap(false);
        }

        @Override
        protected String getRendering(Object object) {
            return object instanceof OWLEntity ? label((OWLEntity) object) : super.getRendering(object);
        }
    }
}
