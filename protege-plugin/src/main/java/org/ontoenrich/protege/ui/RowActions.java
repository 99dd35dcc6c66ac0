package org.ontoenrich.protege.ui;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javax.swing.Action;
import javax.swing.JComponent;
import javax.swing.JPopupMenu;
import javax.swing.KeyStroke;
import org.ontoenrich.bridge.Messages.Pick;
import org.ontoenrich.bridge.Messages.Row;
import org.ontoenrich.protege.editor.Accepting;
import org.ontoenrich.protege.editor.Status;
import org.ontoenrich.protege.editor.Workbench;

/** Accept, Edit, Reject and Reopen, with their keys, for the rows selected in a table or in the tree. */
final class RowActions {
    interface Selection {
        String run();

        List<Row> rows();

        /** Selects what comes after the rows just decided. */
        void moveOn();

        /** What selects the present rows again, and so shows their evidence. */
        Runnable bookmark();
    }

    private static final Set<Status> REJECTABLE = Set.of(Status.OPEN, Status.PENDING, Status.MISSING);
    private static final Set<Status> REOPENABLE = Set.of(Status.PENDING, Status.MISSING, Status.REJECTED);

    final Action accept;
    final Action edit;
    final Action reject;
    final Action reopen;
    private final Workbench bench;
    private final JComponent owner;
    private final Selection selection;
    private final Map<Action, BooleanSupplier> conditions = new LinkedHashMap<>();

    RowActions(Workbench bench, JComponent owner, Selection selection) {
        this.bench = bench;
        this.owner = owner;
        this.selection = selection;
        accept = bind("Accept", "A", "Add to the ontology, as one undo step", this::accept,
                () -> !selected(RowActions::isAcceptable).isEmpty());
        edit = bind("Edit…", "E", "Change it, see its axioms, then accept", this::edit,
                () -> selection.rows().size() == 1 && !selected(row -> isAcceptable(row) || row.term).isEmpty());
        reject = bind("Reject", "R", "Leave out what the row says, here and in later runs",
                () -> decide("reject", REJECTABLE), () -> !selected(REJECTABLE).isEmpty());
        reopen = bind("Reopen", "O", "Forget the decision",
                () -> decide("reopen", REOPENABLE), () -> !selected(REOPENABLE).isEmpty());
        update();
    }

    static boolean isAcceptable(Row row) {
        return Status.of(row) != null && !Status.of(row).isInOntology();
    }

    /** Call when the selection or its statuses have changed. */
    void update() {
        conditions.forEach((action, condition) -> action.setEnabled(condition.getAsBoolean()));
    }

    JPopupMenu menu() {
        JPopupMenu menu = new JPopupMenu();
        conditions.keySet().forEach(menu::add);
        return menu;
    }

    /** For a table of neighbors, whose topics stand for the link from their concept. */
    Action addLink() {
        return bind("Link…", "L", "Link the two concepts, as related or by a property",
                () -> accepting(selection.run(), () -> { }).review(List.of(new Pick(selection.rows().get(0).topic))),
                () -> selection.rows().size() == 1);
    }

    /** Accepts rows that may not be on screen, so they are shown first. */
    void review(String run, List<Row> rows) {
        accepting(run, () -> { }).review(rows.stream().map(Pick::new).collect(Collectors.toList()));
    }

    void acceptUnder(String run, List<Row> rows, String parent) {
        List<Pick> picks = picks(rows);
        picks.forEach(pick -> pick.parent = parent);
        accepting(run, () -> { }).accept(picks);
    }

    private Action bind(String name, String key, String tip, Runnable effect, BooleanSupplier condition) {
        Action action = Look.action(name, tip + " (" + key + ")", effect);
        action.putValue(Action.ACCELERATOR_KEY, KeyStroke.getKeyStroke(key));
        owner.getInputMap().put(KeyStroke.getKeyStroke(key), name);
        owner.getActionMap().put(name, action);
        conditions.put(action, condition);
        return action;
    }

    private List<Row> selected(Predicate<Row> fits) {
        return selection.rows().stream().filter(row -> Status.of(row) != null && fits.test(row))
                .collect(Collectors.toList());
    }

    private List<Row> selected(Set<Status> statuses) {
        return selected(row -> statuses.contains(Status.of(row)));
    }

    private List<Pick> picks(List<Row> rows) {
        return rows.stream().map(row -> {
            Pick pick = new Pick(row);
            pick.seen = bench.isSeen(row);
            return pick;
        }).collect(Collectors.toList());
    }

    private Accepting accepting(String run, Runnable afterReview) {
        Runnable goBack = selection.bookmark();
        return new Accepting(bench, run, new Accepting.Questions() {
            @Override
            public String chooseRange(String message, List<String> owners) {
                return new Dialogs(owner).choose("ID range", message, owners);
            }

            @Override
            public void review(Accepting accepting, List<Pick> picks, Accepting.Planned planned) {
                goBack.run(); // Accept moves on at once, before it is known that there is a question.
                if (new AcceptPanel(bench, accepting, picks, planned).showAndAccept(owner)) {
                    afterReview.run();
                }
            }
        });
    }

    private void accept() {
        List<Row> rows = selected(RowActions::isAcceptable);
        if (rows.size() > 1 || rows.get(0).partial) {
            accepting(selection.run(), this::moveOn).review(picks(rows));
        } else {
            accepting(selection.run(), this::moveOn).accept(picks(rows));
            moveOn();
        }
    }

    private void edit() {
        Row row = selection.rows().get(0);
        Pick pick = new Pick(row);
        pick.again = !isAcceptable(row);
        if (!pick.again || bench.session().canEditAgain(row.id)) {
            accepting(selection.run(), pick.again ? () -> { } : this::moveOn).review(List.of(pick));
        } else { // It is the ontology's now, and Protégé's own views edit it.
            row.cells.stream().map(cell -> cell.iri).filter(Objects::nonNull).findFirst().ifPresent(bench::display);
            bench.jobs.report("It was changed by hand, or accepted earlier: edit it in the Selected entity view.");
        }
    }

    private void decide(String operation, Set<Status> statuses) {
        bench.session().decide(operation, selection.run(), picks(selected(statuses)));
        moveOn();
    }

    private void moveOn() {
        selection.moveOn();
        owner.requestFocusInWindow();
    }
}
