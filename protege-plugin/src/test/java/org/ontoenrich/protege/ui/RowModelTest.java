package org.ontoenrich.protege.ui;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import java.awt.Component;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.swing.JComponent;
import javax.swing.JTable;
import javax.swing.plaf.basic.BasicHTML;
import javax.swing.table.TableRowSorter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.ontoenrich.bridge.Messages;
import org.ontoenrich.bridge.Messages.Table;
import org.ontoenrich.protege.editor.Status;

class RowModelTest {
    private final RowModel model = new RowModel();
    private TableRowSorter<RowModel> sorter;

    @BeforeEach
    void fill() {
        model.show(Messages.GSON.fromJson("{columns: [{title: Term}, {title: Docs}], rows: ["
                + "{id: a, status: open, cells: [{text: 'flash Flood'}, {text: '10', value: 10}]},"
                + "{id: b, status: rejected, cells: [{text: 'Storm (surge'}, {text: '9', value: 9}]},"
                + "{id: c, status: open, cells: [{text: '<html><b>flood'}, {text: '100', value: 100}]}]}",
                Table.class));
        sorter = model.sorter();
    }

    @Test
    void numbersSortByValueAndWordsWhateverTheirCase() {
        sorter.toggleSortOrder(2);
        assertEquals(List.of("b", "a", "c"), shown());
        sorter.toggleSortOrder(1);
        assertEquals(List.of("c", "a", "b"), shown());
    }

    @Test
    void filtersByWordsAndByATest() {
        sorter.setRowFilter(model.filter(" flood  FLASH", row -> true));
        assertEquals(List.of("a"), shown());
        sorter.setRowFilter(model.filter("(", row -> true));
        assertEquals(List.of("b"), shown());
        sorter.setRowFilter(model.filter("", row -> Status.of(row) == Status.OPEN));
        assertEquals(List.of("a", "c"), shown());
    }

    @Test
    void markupInALabelStaysText() {
        Component cell = new JTable(model).prepareRenderer(new CellRenderer(model), 2, 1);
        assertNull(((JComponent) cell).getClientProperty(BasicHTML.propertyKey));
        assertEquals("<html>&lt;html>&lt;b>flood", ((JComponent) cell).getToolTipText());
    }

    private List<String> shown() {
        return IntStream.range(0, sorter.getViewRowCount())
                .mapToObj(row -> model.table().rows.get(sorter.convertRowIndexToModel(row)).id)
                .collect(Collectors.toList());
    }
}
