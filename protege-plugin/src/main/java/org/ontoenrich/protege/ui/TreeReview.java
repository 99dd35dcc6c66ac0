package org.ontoenrich.protege.ui;

import java.awt.BorderLayout;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.DropMode;
import javax.swing.JCheckBox;
import javax.swing.JPopupMenu;
import javax.swing.JTree;
import javax.swing.TransferHandler;
import javax.swing.tree.TreePath;
import org.ontoenrich.bridge.Messages.Page;
import org.ontoenrich.bridge.Messages.Row;
import org.ontoenrich.protege.editor.Branch;
import org.ontoenrich.protege.editor.Workbench;
import org.semanticweb.owlapi.model.OWLEntity;

/** Makes a tree a place to review in: it shows the new terms as ghosts, takes drops, and decides branches. */
public final class TreeReview implements RowActions.Selection {
    private final Workbench bench;
    private final ConceptTree concepts;
    private final JTree tree;
    private final RowActions actions;
    private final JCheckBox withGhosts = new JCheckBox("New terms", true);

    public TreeReview(Workbench bench, ConceptTree concepts) {
        this.bench = bench;
        this.concepts = concepts;
        tree = concepts.tree;
        actions = new RowActions(bench, tree, this);
        withGhosts.setToolTipText("Show the suggested terms where they would go");
        withGhosts.addActionListener(event -> update());
        concepts.top.add(withGhosts, BorderLayout.LINE_END);
        tree.setDragEnabled(true);
        tree.setDropMode(DropMode.ON);
        tree.setTransferHandler(new RowTransfer(this, this::drop));
        tree.addTreeSelectionListener(event -> {
            actions.update();
            Row ghost = event.isAddedPath() ? concepts.nodes.ghost(event.getPath().getLastPathComponent()) : null;
            if (ghost != null) {
                bench.focus(run(), ghost);
            }
        });
        Look.onMenu(tree, point -> {
            TreePath path = tree.getClosestPathForLocation(point.x, point.y);
            if (path != null && !tree.isPathSelected(path)) {
                tree.setSelectionPath(path);
            }
            return path == null ? null : menu(path.getLastPathComponent());
        });
    }

    public void update() {
        concepts.showGhosts(withGhosts.isSelected() ? all() : List.of());
        actions.update();
    }

    @Override
    public String run() {
        return bench.session().page().suggestions.run;
    }

    @Override
    public List<Row> rows() {
        return Stream.ofNullable(tree.getSelectionPaths()).flatMap(Stream::of)
                .map(path -> concepts.nodes.ghost(path.getLastPathComponent())).filter(Objects::nonNull).distinct()
                .collect(Collectors.toList());
    }

    @Override
    public void moveOn() {
        int after = tree.isSelectionEmpty() ? tree.getRowCount() : tree.getMaxSelectionRow() + 1;
        IntStream.range(after, tree.getRowCount()).mapToObj(tree::getPathForRow)
                .filter(path -> concepts.nodes.ghost(path.getLastPathComponent()) != null).findFirst()
                .ifPresent(next -> {
                    tree.setSelectionPath(next);
                    tree.scrollPathToVisible(next);
                });
    }

    @Override
    public Runnable bookmark() {
        TreePath[] paths = tree.getSelectionPaths();
        return () -> tree.setSelectionPaths(paths);
    }

    private List<Row> all() {
        Page page = bench.session().page();
        return page == null ? List.of() : page.suggestions.rows;
    }

    private JPopupMenu menu(Object node) {
        Row ghost = concepts.nodes.ghost(node);
        JPopupMenu menu = ghost == null ? new JPopupMenu() : actions.menu();
        Set<Row> below = new HashSet<>(concepts.nodes.ghostsBelow(node));
        List<Row> branch = all().stream().filter(row -> row == ghost || below.contains(row))
                .collect(Collectors.toList());
        OWLEntity concept = ConceptNodes.concept(node);
        if (concept != null) {
            menu.add(Look.action("Show its suggestions", "All that is suggested at or below it", () -> bench.narrow(
                    concept.isTopEntity() ? null
                            : new Branch(concepts.hierarchy.label(concept), concepts.hierarchy.descendants(concept)))));
        }
        String tip = String.format("Review and accept its %,d new terms", branch.size());
        menu.add(Look.action("Accept the branch…", tip, () -> actions.review(run(), branch)))
                .setEnabled(!below.isEmpty());
        return menu;
    }

    /** A drop accepts the terms there. */
    private void drop(RowTransfer.Dragged dragged, TransferHandler.DropLocation location) {
        TreePath path = ((JTree.DropLocation) location).getPath();
        String target = path == null ? null : ConceptNodes.key(path.getLastPathComponent());
        if (target != null && dragged.rows.stream().noneMatch(row -> target.equals(row.id))) {
            tree.expandPath(path);
            actions.acceptUnder(dragged.run, dragged.rows, target);
        }
    }
}
