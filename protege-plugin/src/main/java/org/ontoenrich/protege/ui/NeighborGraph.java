package org.ontoenrich.protege.ui;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Cursor;
import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.ArrayList;
import java.util.List;
import javax.swing.JPanel;
import javax.swing.SwingUtilities;
import javax.swing.UIManager;
import org.ontoenrich.bridge.Messages.Cell;
import org.ontoenrich.bridge.Messages.Row;
import org.ontoenrich.protege.editor.Workbench;
import org.protege.editor.owl.ui.renderer.OWLSystemColors;

/** A table of neighbors as a star around their concept. The closer a neighbor, the thicker its line. */
public final class NeighborGraph extends JPanel {
    private static final int MOST_SHOWN = 16;
    private static final int DOT = 10;

    private final RowTable table;
    private final List<Rectangle> targets = new ArrayList<>();
    private String centre = "";

    public NeighborGraph(Workbench bench, RowTable table) {
        this.table = table;
        getAccessibleContext().setAccessibleName("Neighbor graph");
        setBackground(UIManager.getColor("Table.background"));
        setFont(table.getFont());
        table.getSelectionModel().addListSelectionListener(event -> repaint());
        MouseAdapter mouse = new MouseAdapter() {
            @Override
            public void mouseMoved(MouseEvent event) {
                int at = rowAt(event.getPoint());
                setCursor(at < 0 ? null : Cursor.getPredefinedCursor(Cursor.HAND_CURSOR));
                setToolTipText(at < 0 ? null : Look.tip(cell(at, 0).text + ", closeness " + cell(at, 1).text));
            }

            @Override
            public void mouseClicked(MouseEvent event) {
                int at = rowAt(event.getPoint());
                if (at >= 0 && table.isRowSelected(at) && cell(at, 0).iri != null) {
                    bench.display(cell(at, 0).iri);
                } else if (at >= 0) {
                    table.select(at);
                }
            }
        };
        addMouseListener(mouse);
        addMouseMotionListener(mouse);
    }

    public void setCentre(String label) {
        centre = label;
        targets.clear();
        repaint();
    }

    @Override
    protected void paintComponent(Graphics graphics) {
        super.paintComponent(graphics);
        targets.clear();
        if (table.getRowCount() == 0) {
            Look.paintHint(graphics, this, table.table().empty);
            return;
        }
        Graphics2D pen = Look.smooth(graphics);
        int line = pen.getFontMetrics().getHeight();
        int count = Math.min(table.getRowCount(), Math.min(MOST_SHOWN, 2 * Math.max(1, getHeight() / (line + 6) - 2)));
        double closest = table.table().rows.stream().mapToDouble(row -> row.cells.get(1).value).max().orElse(1);
        Point middle = new Point(getWidth() / 2, getHeight() / 2);
        for (int i = 0; i < count; i++) {
            Point node = position(i, count, line);
            pen.setColor(table.isRowSelected(i) ? Look.LINK : Color.LIGHT_GRAY);
            pen.setStroke(new BasicStroke((float) (0.6 + 2.4 * Math.max(0, cell(i, 1).value / closest))));
            pen.drawLine(middle.x, middle.y, node.x, node.y);
            targets.add(paintNode(pen, table.row(i), node, i % 2 == 0));
        }
        paintCentre(pen, middle);
        pen.dispose();
    }

    /** Two arcs, at even heights so that labels never overlap. */
    private Point position(int index, int count, int line) {
        int onThisSide = (count + 1 - index % 2) / 2;
        double step = Math.min(3.0 * line, (getHeight() - 2.0 * line) / Math.max(1, onThisSide - 1));
        double rise = (index / 2 - (onThisSide - 1) / 2.0) * step;
        double reach = getWidth() * 0.2 * Math.sqrt(1 - Math.pow(rise / (getHeight() * 0.52), 2));
        return new Point((int) (getWidth() / 2.0 + (index % 2 == 0 ? reach : -reach)), (int) (getHeight() / 2 + rise));
    }

    private Rectangle paintNode(Graphics2D pen, Row row, Point node, boolean onTheRight) {
        boolean known = row.cells.get(0).iri != null;
        pen.setColor(known ? OWLSystemColors.getOWLClassColor() : getBackground());
        pen.fillOval(node.x - DOT / 2, node.y - DOT / 2, DOT, DOT);
        if (!known) {
            pen.setColor(Look.NEW);
            pen.setStroke(new BasicStroke(2));
            pen.drawOval(node.x - DOT / 2, node.y - DOT / 2, DOT, DOT);
        }
        FontMetrics metrics = pen.getFontMetrics();
        String label = fit(metrics, row.cells.get(0).text, (onTheRight ? getWidth() - node.x : node.x) - DOT - 2);
        int width = metrics.stringWidth(label);
        int left = onTheRight ? node.x + DOT : node.x - DOT - width;
        pen.setColor(known ? Look.LINK : table.getForeground());
        pen.drawString(label, left, node.y + metrics.getAscent() / 2 - 1);
        return new Rectangle(left, node.y - DOT, width, 2 * DOT)
                .union(new Rectangle(node.x - DOT, node.y - DOT, 2 * DOT, 2 * DOT));
    }

    private void paintCentre(Graphics2D pen, Point middle) {
        pen.setFont(getFont().deriveFont(Font.BOLD));
        FontMetrics metrics = pen.getFontMetrics();
        String label = fit(metrics, centre, (int) (getWidth() * 0.34) - 2 * DOT);
        int width = metrics.stringWidth(label) + DOT;
        int height = metrics.getHeight() + 6;
        pen.setColor(OWLSystemColors.getOWLClassColor());
        pen.fillRoundRect(middle.x - width / 2, middle.y - height / 2, width, height, DOT, DOT);
        pen.setColor(Color.WHITE);
        pen.drawString(label, middle.x - width / 2 + DOT / 2, middle.y + metrics.getAscent() / 2 - 1);
    }

    private String fit(FontMetrics metrics, String text, int width) {
        return SwingUtilities.layoutCompoundLabel(metrics, text, null, SwingUtilities.CENTER, SwingUtilities.LEFT,
                SwingUtilities.CENTER, SwingUtilities.RIGHT, new Rectangle(width, metrics.getHeight()),
                new Rectangle(), new Rectangle(), 0);
    }

    private Cell cell(int position, int column) {
        return table.row(position).cells.get(column);
    }

    private int rowAt(Point point) {
        for (int i = 0; i < targets.size(); i++) {
            if (targets.get(i).contains(point)) {
                return i;
            }
        }
        return -1;
    }
}
