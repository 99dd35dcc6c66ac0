package org.ontoenrich.protege.ui;

import java.util.Comparator;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.swing.RowFilter;
import javax.swing.table.AbstractTableModel;
import javax.swing.table.TableRowSorter;
import org.ontoenrich.bridge.Messages.Cell;
import org.ontoenrich.bridge.Messages.Row;
import org.ontoenrich.bridge.Messages.Table;
import org.ontoenrich.protege.editor.Status;

/** A table from the backend, behind a first column of statuses. */
final class RowModel extends AbstractTableModel {
    private static final Comparator<Cell> ORDER = Comparator
            .comparing((Cell cell) -> cell.value, Comparator.nullsFirst(Comparator.naturalOrder()))
            .thenComparing(cell -> cell.text, String.CASE_INSENSITIVE_ORDER);

    private Table table = new Table();

    Table table() {
        return table;
    }

    void show(Table next) {
        boolean sameColumns = titles(next).equals(titles(table));
        table = next;
        if (sameColumns) {
            fireTableDataChanged();
        } else {
            fireTableStructureChanged();
        }
    }

    TableRowSorter<RowModel> sorter() {
        return new TableRowSorter<>(this) {
            @Override
            public Comparator<?> getComparator(int column) {
                return column == 0 ? Comparator.<Status>naturalOrder() : ORDER;
            }

            @Override
            protected boolean useToString(int column) {
                return false;
            }
        };
    }

    /** Rows that hold every word, and pass the test. */
    RowFilter<RowModel, Integer> filter(String words, Predicate<Row> test) {
        String[] wanted = words.toLowerCase(Locale.ROOT).strip().split("\\s+");
        return new RowFilter<>() {
            @Override
            public boolean include(Entry<? extends RowModel, ? extends Integer> entry) {
                Row row = table.rows.get(entry.getIdentifier());
                return test.test(row) && (words.isBlank() || Stream.of(wanted).allMatch(text(row)::contains));
            }
        };
    }

    @Override
    public int getRowCount() {
        return table.rows.size();
    }

    @Override
    public int getColumnCount() {
        return table.columns.isEmpty() ? 0 : table.columns.size() + 1;
    }

    @Override
    public String getColumnName(int column) {
        return column == 0 ? " " : table.columns.get(column - 1).title;
    }

    @Override
    public Object getValueAt(int row, int column) {
        return column == 0 ? Status.of(table.rows.get(row)) : table.rows.get(row).cells.get(column - 1);
    }

    private static String text(Row row) {
        return row.cells.stream().map(cell -> cell.text).collect(Collectors.joining(" "))
                .toLowerCase(Locale.ROOT);
    }

    private static String titles(Table table) {
        return table.columns.stream().map(column -> column.title).collect(Collectors.joining("\n"));
    }
}
