package org.ontoenrich.protege.ui;

import java.awt.BorderLayout;
import java.awt.Color;
import java.awt.Component;
import java.awt.Font;
import java.awt.font.TextAttribute;
import java.util.Map;
import java.util.stream.Collectors;
import javax.swing.BorderFactory;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTree;
import javax.swing.UIManager;
import javax.swing.tree.TreeCellRenderer;
import org.ontoenrich.bridge.Messages.Row;
import org.ontoenrich.protege.editor.Hierarchy;
import org.ontoenrich.protege.editor.Workbench;
import org.semanticweb.owlapi.model.OWLEntity;

/** Draws a concept as Protégé does, or a ghost with its confidence; then the number of ghosts below it. */
final class NodeRenderer implements TreeCellRenderer {
    private final Workbench bench;
    private final Hierarchy hierarchy;
    private final JLabel name = Look.literal(new JLabel());
    private final JLabel count = new JLabel();
    private final JLabel confidence = Look.quietLabel();
    private final JPanel line = new JPanel(new BorderLayout());

    NodeRenderer(Workbench bench, Hierarchy hierarchy) {
        this.bench = bench;
        this.hierarchy = hierarchy;
        name.setBorder(BorderFactory.createEmptyBorder(0, 1, 0, 3));
        count.setForeground(Look.NEW);
        line.setOpaque(false);
        line.add(name, BorderLayout.LINE_START);
        line.add(count, BorderLayout.LINE_END);
        line.add(confidence);
    }

    @Override
    public Component getTreeCellRendererComponent(
            JTree tree, Object node, boolean selected, boolean expanded, boolean leaf, int row, boolean focused) {
        ConceptNodes nodes = (ConceptNodes) tree.getModel();
        OWLEntity concept = ConceptNodes.concept(node);
        Row ghost = nodes.ghost(node);
        if (concept != null) {
            show(concept, tree.getFont());
        } else if (ghost != null) {
            name.setText(ghost.ghost.label);
            name.setIcon(new Look.GhostIcon());
            name.setFont(tree.getFont().deriveFont(Font.ITALIC));
            name.setForeground(Look.QUIET);
            line.setToolTipText(Look.tip(ghost.cells.stream().skip(1).limit(4).map(cell -> cell.text)
                    .collect(Collectors.joining(" "))));
        }
        JTree.DropLocation drop = tree.getDropLocation();
        name.setOpaque(selected || drop != null && drop.getPath() != null
                && drop.getPath().getLastPathComponent() == node);
        if (name.isOpaque()) {
            name.setBackground(selected ? UIManager.getColor("Tree.selectionBackground") : Look.MARK);
            name.setForeground(selected ? UIManager.getColor("Tree.selectionForeground") : Color.BLACK);
        }
        confidence.setFont(tree.getFont().deriveFont(tree.getFont().getSize2D() - 2));
        confidence.setText(ghost == null ? "" : " " + ghost.ghost.confidence);
        int below = nodes.ghostsBelow(node).size();
        count.setFont(tree.getFont());
        count.setText(below == 0 ? "" : String.format(" +%,d ", below));
        return line;
    }

    private void show(OWLEntity concept, Font font) {
        boolean own = bench.model().getActiveOntology().containsEntityInSignature(concept);
        name.setText(hierarchy.label(concept));
        name.setIcon(bench.kit().getWorkspace().getOWLIconProvider().getIcon(concept));
        name.setFont(font.deriveFont(own ? Font.BOLD : Font.PLAIN));
        if (bench.model().isDeprecated(concept)) {
            name.setFont(font.deriveFont(Map.of(TextAttribute.STRIKETHROUGH, TextAttribute.STRIKETHROUGH_ON)));
        }
        name.setForeground(UIManager.getColor("Tree.textForeground"));
        line.setToolTipText(Look.tip(concept.getIRI().toString()));
    }
}
