package org.ontoenrich.protege.ui;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import javax.swing.tree.DefaultMutableTreeNode;
import javax.swing.tree.DefaultTreeModel;
import javax.swing.tree.TreePath;
import org.ontoenrich.bridge.Messages.Row;
import org.ontoenrich.protege.editor.Ghosts;
import org.ontoenrich.protege.editor.Hierarchy;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.vocab.OWLRDFVocabulary;

/** The hierarchy with the ghosts in it. Nodes are made when unfolded, and kept, so the tree stays unfolded. */
final class ConceptNodes extends DefaultTreeModel {
    /** It holds a concept, or a ghost's id. The hidden root holds null. */
    private static final class Node extends DefaultMutableTreeNode {
        private boolean unfolded;

        Node(Object content) {
            super(content);
        }
    }

    private final Hierarchy hierarchy;
    private final Map<OWLEntity, Set<Row>> ghostsBelow = new HashMap<>();
    private Ghosts ghosts = new Ghosts(List.of());

    ConceptNodes(Hierarchy hierarchy) {
        super(new Node(null));
        this.hierarchy = hierarchy;
        unfold(root);
    }

    void show(List<Row> rows) {
        ghosts = new Ghosts(rows);
        ghostsBelow.clear();
        for (String key : ghosts.anchors()) {
            List<Row> below = ghosts.below(List.of(key));
            hierarchy.ancestors(anchor(key))
                    .forEach(above -> ghostsBelow.computeIfAbsent(above, absent -> new HashSet<>()).addAll(below));
        }
        update((Node) root);
    }

    void unfold(Object node) {
        if (!((Node) node).unfolded) {
            ((Node) node).unfolded = true;
            update((Node) node);
        }
    }

    /** Null for a ghost. */
    static OWLEntity concept(Object node) {
        return content(node) instanceof OWLEntity ? (OWLEntity) content(node) : null;
    }

    /** Null for a concept. */
    Row ghost(Object node) {
        return content(node) instanceof String ? ghosts.row((String) content(node)) : null;
    }

    /** What the backend calls this place. */
    static String key(Object node) {
        OWLEntity concept = concept(node);
        if (concept != null) {
            return concept.isTopEntity() ? Ghosts.TOP : concept.getIRI().toString();
        }
        return content(node) == null ? Ghosts.TOP : (String) content(node);
    }

    /** At any depth, in no order. */
    Collection<Row> ghostsBelow(Object node) {
        return concept(node) == null ? ghosts.below(List.of(key(node)))
                : ghostsBelow.getOrDefault(concept(node), Set.of());
    }

    /** Null if the tree does not show it. */
    TreePath path(OWLEntity concept) {
        TreePath path = new TreePath(root);
        for (OWLEntity step : hierarchy.path(concept)) {
            path = path == null ? null : pathBelow(path, step);
        }
        return path != null && path.getPathCount() > 1 ? path : null;
    }

    /** Where a ghost is now: still at `before`, or under its first parent. Null if it is no ghost any more. */
    TreePath followed(TreePath before) {
        Row ghost = ghost(before.getLastPathComponent());
        return ghost == null ? null : holds(before) ? before : path(ghost, new HashSet<>());
    }

    boolean holds(TreePath path) {
        return ((Node) path.getLastPathComponent()).getRoot() == root;
    }

    private TreePath path(Row ghost, Set<Row> passed) {
        String key = ghost.ghost.under.get(0);
        TreePath above;
        if (ghosts.row(key) != null) {
            above = passed.add(ghost) ? path(ghosts.row(key), passed) : null;
        } else {
            above = key.isEmpty() && hierarchy.skos ? new TreePath(root) : path(anchor(key));
        }
        return above == null ? null : pathBelow(above, ghost.id);
    }

    private TreePath pathBelow(TreePath above, Object content) {
        unfold(above.getLastPathComponent());
        Node child = children((Node) above.getLastPathComponent()).get(content);
        return child == null ? null : above.pathByAddingChild(child);
    }

    private OWLEntity anchor(String key) {
        return hierarchy.concept(key.isEmpty() ? OWLRDFVocabulary.OWL_THING.toString() : key);
    }

    @Override
    public boolean isLeaf(Object node) {
        if (((Node) node).unfolded) {
            return ((Node) node).getChildCount() == 0;
        }
        return ghosts.under(key(node)).isEmpty() && (concept(node) == null || !hierarchy.hasChildren(concept(node)));
    }

    private void update(Node node) {
        List<Object> wanted = wantedChildren(node);
        Set<Object> kept = new HashSet<>(wanted);
        Map<Object, Node> present = children(node);
        present.values().stream().filter(child -> !kept.contains(content(child))).forEach(this::removeNodeFromParent);
        for (int position = 0; position < wanted.size(); position++) {
            Node child = present.computeIfAbsent(wanted.get(position), Node::new);
            if (position == node.getChildCount() || node.getChildAt(position) != child) {
                if (child.getParent() != null) {
                    removeNodeFromParent(child);
                }
                insertNodeInto(child, node, position);
            }
            if (child.unfolded) {
                update(child);
            }
        }
        nodesChanged(node, IntStream.range(0, node.getChildCount()).toArray());
    }

    private List<Object> wantedChildren(Node node) {
        List<Object> wanted = new ArrayList<>();
        if (node == root || concept(node) != null) {
            wanted.addAll(hierarchy.children(concept(node)));
        }
        if (node != root || hierarchy.skos) { // Classes have owl:Thing for their top.
            ghosts.under(key(node)).forEach(row -> wanted.add(row.id));
        }
        wanted.removeAll(new HashSet<>(Arrays.asList(node.getUserObjectPath()))); // Classes may form a cycle.
        return wanted;
    }

    private static Map<Object, Node> children(Node node) {
        Map<Object, Node> children = new HashMap<>();
        node.children().asIterator().forEachRemaining(child -> children.put(content(child), (Node) child));
        return children;
    }

    private static Object content(Object node) {
        return ((DefaultMutableTreeNode) node).getUserObject();
    }
}
