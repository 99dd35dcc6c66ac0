package org.ontoenrich.protege.ui;

import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.Dimension;
import java.awt.Rectangle;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextField;
import javax.swing.JTree;
import javax.swing.SwingUtilities;
import javax.swing.ToolTipManager;
import javax.swing.plaf.basic.BasicTreeUI;
import javax.swing.text.Position;
import javax.swing.tree.TreePath;
import org.ontoenrich.bridge.Messages.Choice;
import org.ontoenrich.bridge.Messages.Row;
import org.ontoenrich.protege.editor.Hierarchy;
import org.ontoenrich.protege.editor.Workbench;
import org.protege.editor.core.ui.util.AugmentedJTextField;
import org.semanticweb.owlapi.model.OWLEntity;

/** The tree of the active ontology's classes or SKOS concepts, under a field that finds one. */
public final class ConceptTree extends JPanel {
    private static final int CHILD_INDENT = 7;

    public final Hierarchy hierarchy;
    final ConceptNodes nodes;
    final JTree tree;
    final JPanel top = new JPanel(new BorderLayout(3, 0));
    private List<Row> rows = List.of();
    private boolean updateQueued;

    public ConceptTree(Workbench bench, Consumer<OWLEntity> selected) {
        super(new BorderLayout(0, 4));
        hierarchy = new Hierarchy(bench, this::update);
        nodes = new ConceptNodes(hierarchy);
        tree = new JTree(nodes) {
            @Override
            public TreePath getNextMatch(String prefix, int row, Position.Bias bias) {
                return null; // Letters decide ghosts.
            }

            @Override
            protected void setExpandedState(TreePath path, boolean expanded) {
                Stream.of(path.getPath()).forEach(node -> ((ConceptNodes) getModel()).unfold(node));
                super.setExpandedState(path, expanded);
            }
        };
        tree.getAccessibleContext().setAccessibleName("Hierarchy");
        tree.setRootVisible(false);
        tree.setShowsRootHandles(true);
        if (tree.getUI() instanceof BasicTreeUI) { // Ghosts hang deep, and the view is narrow.
            ((BasicTreeUI) tree.getUI()).setRightChildIndent(CHILD_INDENT);
        }
        tree.setRowHeight(tree.getFontMetrics(tree.getFont()).getHeight() + 4);
        tree.setCellRenderer(new NodeRenderer(bench, hierarchy));
        ToolTipManager.sharedInstance().registerComponent(tree);
        if (tree.getRowCount() == 1) {
            tree.expandRow(0);
        }
        tree.addTreeSelectionListener(event -> {
            if (event.isAddedPath() && selection() != null) {
                selected.accept(selection());
            }
        });
        JTextField search = new AugmentedJTextField(hierarchy.skos ? "Find a concept" : "Find a class");
        search.getAccessibleContext().setAccessibleName("Find");
        search.addActionListener(event -> findNext(search.getText().strip().toLowerCase(Locale.ROOT)));
        top.add(search);
        add(top, BorderLayout.PAGE_START);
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
            choice.label = picker.hierarchy.label(picker.selection());
        }
        picker.hierarchy.dispose();
        return picked ? choice : null;
    }

    public void select(OWLEntity entity) {
        TreePath path = entity != null && hierarchy.has(entity) && !entity.equals(selection())
                ? nodes.path(entity) : null;
        if (path != null) {
            tree.setSelectionPath(path);
            SwingUtilities.invokeLater(() -> scrollTo(path));
        }
    }

    /** With room below it, where its kinds and ghosts are. */
    private void scrollTo(TreePath path) {
        Rectangle bounds = tree.getPathBounds(path);
        if (bounds != null && !tree.getVisibleRect().contains(bounds)) {
            bounds.height = Math.max(bounds.height, tree.getVisibleRect().height / 2);
            tree.scrollRectToVisible(bounds);
        }
    }

    /** Once the editor has dealt with the event at hand, takes in what has changed. */
    public void update() {
        if (!updateQueued) {
            updateQueued = true;
            SwingUtilities.invokeLater(() -> {
                updateQueued = false;
                showGhosts(rows);
            });
        }
    }

    /** What is unfolded stays so. A selected ghost stays selected, and on its line of the screen, though it moves. */
    void showGhosts(List<Row> suggestions) {
        rows = suggestions;
        OWLEntity selected = selection();
        TreePath[] paths = Objects.requireNonNullElse(tree.getSelectionPaths(), new TreePath[0]);
        List<TreePath> unfolded = Collections.list(Objects.requireNonNullElse(
                tree.getExpandedDescendants(new TreePath(nodes.getRoot())), Collections.emptyEnumeration()));
        Rectangle view = tree.getVisibleRect();
        Rectangle line = paths.length == 0 ? null : tree.getPathBounds(paths[0]);
        boolean bare = tree.getRowCount() <= 1;
        nodes.show(rows);
        if (bare && tree.getRowCount() == 1) {
            tree.expandRow(0);
        }
        unfolded.stream().filter(path -> nodes.holds(path) && !tree.isExpanded(path)).forEach(tree::expandPath);
        select(selected);
        TreePath[] ghosts = Stream.of(paths).map(nodes::followed).filter(Objects::nonNull).toArray(TreePath[]::new);
        tree.addSelectionPaths(ghosts);
        if (ghosts.length == 1 && paths.length == 1 && line != null && view.intersects(line)) {
            view.y = Math.max(0, view.y + tree.getPathBounds(ghosts[0]).y - line.y);
            tree.scrollRectToVisible(view);
        }
    }

    private OWLEntity selection() {
        return tree.isSelectionEmpty() ? null : ConceptNodes.concept(tree.getLastSelectedPathComponent());
    }

    /** Each Enter goes to the next match, shortest label first. */
    private void findNext(String text) {
        List<OWLEntity> matches = hierarchy.concepts().stream()
                .filter(entity -> hierarchy.label(entity).toLowerCase(Locale.ROOT).contains(text))
                .sorted(Comparator.comparing((OWLEntity entity) -> hierarchy.label(entity).length())
                        .thenComparing(hierarchy::label).thenComparing(Comparator.naturalOrder()))
                .collect(Collectors.toList());
        Collections.rotate(matches, -1 - matches.indexOf(selection()));
        matches.stream().filter(match -> nodes.path(match) != null).findFirst().ifPresent(this::select);
    }
}
