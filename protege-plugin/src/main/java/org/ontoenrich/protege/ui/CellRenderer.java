package org.ontoenrich.protege.ui;

import java.awt.Color;
import java.awt.Component;
import java.awt.Graphics;
import java.awt.font.TextAttribute;
import java.util.Map;
import javax.swing.BorderFactory;
import javax.swing.JTable;
import javax.swing.table.DefaultTableCellRenderer;
import org.ontoenrich.bridge.Messages.Cell;
import org.ontoenrich.protege.editor.Status;

/** Draws a status, text, a link, a number, or a number with its bar. */
final class CellRenderer extends DefaultTableCellRenderer {
    static final int PADDING = 4;
    private static final int BAR_HEIGHT = 6;

    private final RowModel model;
    private Double share;

    CellRenderer(RowModel model) {
        this.model = model;
        Look.literal(this);
    }

    @Override
    public Component getTableCellRendererComponent(
            JTable table, Object value, boolean marked, boolean focused, int row, int column) {
        // Several tables have a selection, and only one takes the keys.
        boolean selected = marked && table.isFocusOwner();
        setForeground(null);
        setBackground(marked ? Look.IDLE_SELECTION : null);
        super.getTableCellRendererComponent(table, "", selected, false, row, column);
        setBorder(BorderFactory.createEmptyBorder(0, PADDING, 0, PADDING));
        setIcon(null);
        setToolTipText(null);
        setHorizontalAlignment(LEADING);
        share = null;
        Status status = Status.of(model.table().rows.get(table.convertRowIndexToModel(row)));
        if (value instanceof Status) {
            setIcon(new Look.StatusIcon(status, selected));
            setText(table.getColumnModel().getColumn(column).getWidth() > RowTable.ICON_WIDTH ? status.toString() : "");
            setToolTipText(status + ": " + status.meaning);
        } else if (value instanceof Cell) {
            show((Cell) value, model.table().columns.get(table.convertColumnIndexToModel(column) - 1).type, selected);
        }
        if (status == Status.REJECTED && !selected) {
            setForeground(Color.GRAY);
        }
        return this;
    }

    private void show(Cell cell, String type, boolean selected) {
        setText(cell.text);
        setToolTipText(Look.tip(cell.text));
        if (cell.value != null) {
            setHorizontalAlignment(TRAILING);
            share = "bar".equals(type) ? cell.value : null;
        }
        if (cell.iri != null && selected) {
            setFont(getFont().deriveFont(Map.of(TextAttribute.UNDERLINE, TextAttribute.UNDERLINE_ON)));
        } else if (cell.iri != null) {
            setForeground(Look.LINK);
        } else if ("quiet".equals(type) && !selected) {
            setForeground(Look.QUIET);
        }
    }

    @Override
    protected void paintComponent(Graphics graphics) {
        super.paintComponent(graphics);
        if (share != null) {
            int room = getWidth() - graphics.getFontMetrics().stringWidth("100%") - 4 * PADDING;
            int top = (getHeight() - BAR_HEIGHT) / 2;
            graphics.setColor(Look.TRACK);
            graphics.fillRect(2 * PADDING, top, room, BAR_HEIGHT);
            graphics.setColor(Look.BAR);
            graphics.fillRect(2 * PADDING, top, (int) (room * Math.min(1, share)), BAR_HEIGHT);
        }
    }
}
