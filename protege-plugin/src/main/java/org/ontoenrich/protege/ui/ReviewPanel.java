package org.ontoenrich.protege.ui;

import java.awt.BorderLayout;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javax.swing.Action;
import javax.swing.BorderFactory;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JPopupMenu;
import javax.swing.JScrollPane;
import javax.swing.KeyStroke;
import javax.swing.SwingConstants;
import org.ontoenrich.bridge.Messages.Pick;
import org.ontoenrich.bridge.Messages.Row;
import org.ontoenrich.protege.editor.Accepting;
import org.ontoenrich.protege.editor.Session;
import org.ontoenrich.protege.editor.Status;
import org.ontoenrich.protege.editor.Workbench;

/** A table with the buttons, keys and menu that decide its rows. */
public final class ReviewPanel extends JPanel {
    private static final Predicate<Status> ACCEPTABLE = status -> !status.isInOntology();
    private static final Predicate<Status> REJECTABLE = status -> status == Status.OPEN || status == Status.PENDING;
    private static final Predicate<Status> REOPENABLE = status -> status != Status.OPEN && status != Status.ACCEPTED;

    public final RowTable table;
    public final JLabel footnote = Look.quietLabel();
    private final Workbench bench;
    private final JPopupMenu menu = new JPopupMenu();
    private final Action accept;
    private final Action edit;
    private final Action reject;
    private final Action reopen;

    /** The main table spells statuses out, and has a button for each action. */
    public ReviewPanel(Workbench bench, String name, boolean main) {
        super(new BorderLayout());
        this.bench = bench;
        table = new RowTable(bench, name, main);
        accept = bind("Accept", "A", "Add to the ontology, as one undo step", this::accept);
        edit = bind("Edit…", "E", "Change it, see its axioms, then accept", this::edit);
        reject = bind("Reject", "R", "Leave it out of later runs", () -> decide("reject", REJECTABLE));
        reopen = bind("Reopen", "O", "Forget the decision", () -> decide("reopen", REOPENABLE));
        table.getSelectionModel().addListSelectionListener(event -> update());
        table.addMouseListener(new MouseAdapter() {
            @Override
            public void mousePressed(MouseEvent event) {
                if (event.isPopupTrigger()) {
                    menu.show(table, event.getX(), event.getY());
                }
            }

            @Override
            public void mouseReleased(MouseEvent event) {
                mousePressed(event);
            }
        });

        JPanel buttons = Look.row();
        for (Action action : main ? List.of(accept, edit, reject, reopen) : List.of(accept, edit, reject)) {
            buttons.add(Look.button(action)).setFocusable(false); // The keys keep working after a click.
        }
        JPanel footer = new JPanel(new BorderLayout(8, 0));
        footer.setBorder(BorderFactory.createEmptyBorder(4, 0, 0, 4));
        footer.add(buttons, BorderLayout.LINE_START);
        footer.add(footnote);
        footnote.setHorizontalAlignment(SwingConstants.TRAILING);
        add(new JScrollPane(table));
        add(footer, BorderLayout.PAGE_END);
        update();
    }

    /** Call when statuses have changed. */
    public void update() {
        accept.setEnabled(!selected(ACCEPTABLE).isEmpty());
        edit.setEnabled(selected(ACCEPTABLE).size() == 1);
        reject.setEnabled(!selected(REJECTABLE).isEmpty());
        reopen.setEnabled(!selected(REOPENABLE).isEmpty());
        table.repaint();
    }

    private Action bind(String name, String key, String tip, Runnable effect) {
        Action action = Look.action(name, tip + " (" + key + ")", effect);
        action.putValue(Action.ACCELERATOR_KEY, KeyStroke.getKeyStroke(key));
        table.getInputMap().put(KeyStroke.getKeyStroke(key), name);
        table.getActionMap().put(name, action);
        menu.add(action);
        return action;
    }

    private List<Row> selected(Predicate<Status> fits) {
        Session session = bench.session();
        return table.selection().stream().filter(row -> session.status(row) != null && fits.test(session.status(row)))
                .collect(Collectors.toList());
    }

    private Accepting accepting() {
        return new Accepting(bench, table.table().run, new Dialogs(this));
    }

    private void accept() {
        accepting().accept(selected(ACCEPTABLE).stream().map(Pick::new).collect(Collectors.toList()));
        moveOn();
    }

    private void edit() {
        Accepting accepting = accepting();
        Row row = selected(ACCEPTABLE).get(0);
        accepting.form(new Pick(row), form -> {
            if (new EditPanel(bench, accepting, row, form).showAndAccept(this)) {
                moveOn();
            }
        });
    }

    private void decide(String operation, Predicate<Status> fits) {
        List<String> ids = selected(fits).stream().map(row -> row.id).distinct().collect(Collectors.toList());
        bench.session().decide(operation, table.table().run, ids);
        moveOn();
    }

    private void moveOn() {
        table.select(table.getSelectionModel().getMaxSelectionIndex() + 1);
        table.requestFocusInWindow();
    }
}
