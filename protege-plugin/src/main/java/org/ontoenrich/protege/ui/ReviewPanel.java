package org.ontoenrich.protege.ui;

import java.awt.BorderLayout;
import java.util.List;
import javax.swing.Action;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.SwingConstants;
import org.ontoenrich.bridge.Messages.Row;
import org.ontoenrich.protege.editor.Workbench;

/** A table with the buttons, keys and menu that decide its rows. */
public final class ReviewPanel extends JPanel implements RowActions.Selection {
    /** The second half of a double click would decide the next row. */
    private static final int DOUBLE_CLICK_MILLISECONDS = 400;

    public final RowTable table;
    public final JLabel footnote = Look.quietLabel();
    private final RowActions actions;
    private final JPanel buttons = Look.row();

    /** The main table spells statuses out, and has a button for each action. */
    public ReviewPanel(Workbench bench, String name, boolean main) {
        super(new BorderLayout());
        table = new RowTable(bench, name, main);
        actions = new RowActions(bench, table, this);
        table.getSelectionModel().addListSelectionListener(event -> {
            if (!event.getValueIsAdjusting()) {
                actions.update();
            }
        });
        table.setDragEnabled(true);
        table.setTransferHandler(new RowTransfer(this, null));
        Look.onMenu(table, point -> actions.menu());

        List.of(actions.accept, actions.edit, actions.reject).forEach(this::addButton);
        if (main) {
            addButton(actions.reopen);
        }
        JPanel footer = new JPanel(new BorderLayout(8, 0));
        footer.setBorder(BorderFactory.createEmptyBorder(4, 0, 0, 4));
        footer.add(buttons, BorderLayout.LINE_START);
        footer.add(footnote);
        footnote.getAccessibleContext().setAccessibleName("Count");
        footnote.setHorizontalAlignment(SwingConstants.TRAILING);
        add(new JScrollPane(table));
        add(footer, BorderLayout.PAGE_END);
    }

    /** For a table of neighbors. */
    public void offerLinks() {
        addButton(actions.addLink());
        actions.update();
    }

    @Override
    public String run() {
        return table.table().run;
    }

    @Override
    public List<Row> rows() {
        return table.selection();
    }

    @Override
    public void moveOn() {
        table.select(table.getSelectionModel().getMaxSelectionIndex() + 1);
    }

    @Override
    public Runnable bookmark() {
        return table.bookmark();
    }

    private void addButton(Action action) {
        JButton button = Look.button(action);
        button.setFocusable(false); // The keys keep working after a click.
        button.setMultiClickThreshhold(DOUBLE_CLICK_MILLISECONDS);
        buttons.add(button);
    }
}
