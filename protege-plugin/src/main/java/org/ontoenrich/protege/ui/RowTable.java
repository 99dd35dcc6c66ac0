package org.ontoenrich.protege.ui;

import java.awt.Cursor;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.event.FocusEvent;
import java.awt.event.FocusListener;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.swing.JTable;
import javax.swing.SwingUtilities;
import javax.swing.table.JTableHeader;
import javax.swing.table.TableColumn;
import javax.swing.table.TableRowSorter;
import org.ontoenrich.bridge.Messages.Cell;
import org.ontoenrich.bridge.Messages.Row;
import org.ontoenrich.bridge.Messages.Table;
import org.ontoenrich.protege.editor.Workbench;

/** Every table of the plugin: it sorts, filters, links to entities, and tells the evidence pane its row. */
public final class RowTable extends JTable {
    static final int ICON_WIDTH = 22;
    private static final int STATUS_WIDTH = 88;

    private final Workbench bench;
    private final RowModel rows = new RowModel();
    private final TableRowSorter<RowModel> sorter;
    private final boolean statusInWords;
    private boolean rearranging;

    public RowTable(Workbench bench, String name, boolean statusInWords) {
        this.bench = bench;
        this.statusInWords = statusInWords;
        sorter = rows.sorter();
        setModel(rows);
        setRowSorter(sorter);
        setDefaultRenderer(Object.class, new CellRenderer(rows));
        getAccessibleContext().setAccessibleName(name);
        setFillsViewportHeight(true);
        setShowGrid(false);
        setIntercellSpacing(new Dimension());
        setRowHeight(getFontMetrics(getFont()).getHeight() + 6);
        getSelectionModel().addListSelectionListener(event -> showEvidence());
        addFocusListener(new FocusListener() {
            @Override
            public void focusGained(FocusEvent event) {
                showEvidence();
                repaint();
            }

            @Override
            public void focusLost(FocusEvent event) {
                repaint();
            }
        });
        MouseAdapter mouse = new Mouse();
        addMouseListener(mouse);
        addMouseMotionListener(mouse);
    }

    public void show(Table table) {
        TableColumn before = getColumnCount() == 0 ? null : getColumnModel().getColumn(0);
        keepingSelection(() -> rows.show(table));
        if (getColumnCount() > 0 && getColumnModel().getColumn(0) != before) {
            int width = statusInWords ? STATUS_WIDTH : ICON_WIDTH;
            TableColumn status = getColumnModel().getColumn(0);
            status.setMinWidth(width);
            status.setMaxWidth(width);
            status.setHeaderValue(statusInWords ? "Status" : " ");
            for (int i = 0; i < table.columns.size(); i++) {
                getColumnModel().getColumn(i + 1).setPreferredWidth(table.columns.get(i).width);
                getColumnModel().getColumn(i + 1).setMinWidth(Math.min(table.columns.get(i).width, STATUS_WIDTH) - 10);
            }
        }
        repaint();
    }

    public void showHint(String hint) {
        Table empty = new Table();
        empty.empty = hint;
        show(empty);
    }

    public void filter(String words, Predicate<Row> test) {
        keepingSelection(() -> sorter.setRowFilter(rows.filter(words, test)));
    }

    /** The same rows stay selected, and the first of them stays where it is on the screen. */
    private void keepingSelection(Runnable change) {
        Runnable goBack = bookmark();
        Rectangle view = getVisibleRect();
        int before = getSelectedRow();
        boolean inView = before >= 0 && view.intersects(getCellRect(before, 0, true));
        rearranging = true;
        getSelectionModel().setValueIsAdjusting(true);
        change.run();
        goBack.run();
        rearranging = false;
        if (inView && getSelectedRow() >= 0 && getSelectedRow() != before) {
            view.y = Math.max(0, view.y + (getSelectedRow() - before) * getRowHeight());
            scrollRectToVisible(view);
        }
    }

    /** What selects the present rows again, wherever they are by then. */
    Runnable bookmark() {
        Set<String> topics = selection().stream().map(row -> row.topic).collect(Collectors.toSet());
        return () -> {
            getSelectionModel().setValueIsAdjusting(true);
            clearSelection();
            IntStream.range(0, getRowCount()).filter(position -> topics.contains(row(position).topic))
                    .forEach(position -> addRowSelectionInterval(position, position));
            getSelectionModel().setValueIsAdjusting(false);
        };
    }

    public Table table() {
        return rows.table();
    }

    public List<Row> selection() {
        return IntStream.of(getSelectedRows()).mapToObj(this::row).collect(Collectors.toList());
    }

    Row row(int position) {
        return table().rows.get(convertRowIndexToModel(position));
    }

    public void select(int position) {
        if (getRowCount() > 0) {
            changeSelection(Math.min(position, getRowCount() - 1), 0, false, false);
        }
    }

    /** Selects the row before Swing sees the press: only a selected row can be dragged, or has a menu. */
    @Override
    protected void processMouseEvent(MouseEvent event) {
        int position = rowAtPoint(event.getPoint());
        boolean extending = event.isShiftDown() || event.isControlDown() || event.isMetaDown();
        if (event.getID() == MouseEvent.MOUSE_PRESSED && !extending && position >= 0 && !isRowSelected(position)) {
            setRowSelectionInterval(position, position);
        }
        super.processMouseEvent(event);
    }

    @Override
    public boolean getScrollableTracksViewportWidth() {
        boolean fits = getParent() == null || getMinimumSize().width <= getParent().getWidth();
        setAutoResizeMode(fits ? AUTO_RESIZE_SUBSEQUENT_COLUMNS : AUTO_RESIZE_OFF);
        return fits;
    }

    @Override
    protected JTableHeader createDefaultTableHeader() {
        return new JTableHeader(columnModel) {
            @Override
            public String getToolTipText(MouseEvent event) {
                int column = convertColumnIndexToModel(columnAtPoint(event.getPoint()));
                return column > 0 ? Look.tip(table().columns.get(column - 1).help) : null;
            }
        };
    }

    @Override
    protected void paintComponent(Graphics graphics) {
        super.paintComponent(graphics);
        if (getRowCount() == 0) {
            Look.paintHint(graphics, this, table().rows.isEmpty() ? table().empty : "Nothing matches the filter");
        }
    }

    private void showEvidence() {
        int lead = getSelectionModel().getLeadSelectionIndex();
        if (!rearranging && lead >= 0 && lead < getRowCount() && isRowSelected(lead)
                && row(lead) != bench.focusedRow()) {
            bench.focus(table().run, row(lead));
        }
    }

    /** A first click selects a row. From then on its links are live. */
    private final class Mouse extends MouseAdapter {
        private String hovered;

        @Override
        public void mouseMoved(MouseEvent event) {
            hovered = linkAt(event.getPoint());
            setCursor(hovered == null ? null : Cursor.getPredefinedCursor(Cursor.HAND_CURSOR));
        }

        @Override
        public void mouseClicked(MouseEvent event) {
            if (hovered != null && SwingUtilities.isLeftMouseButton(event) && event.getModifiersEx() == 0) {
                bench.display(hovered);
            }
            mouseMoved(event);
        }

        private String linkAt(Point point) {
            int position = rowAtPoint(point);
            int column = columnAtPoint(point);
            if (position < 0 || column < 0 || !isRowSelected(position)
                    || !(getValueAt(position, column) instanceof Cell)) {
                return null;
            }
            Cell cell = (Cell) getValueAt(position, column);
            int end = getCellRect(position, column, true).x + CellRenderer.PADDING
                    + getFontMetrics(getFont()).stringWidth(cell.text);
            return point.x <= end ? cell.iri : null;
        }
    }
}
