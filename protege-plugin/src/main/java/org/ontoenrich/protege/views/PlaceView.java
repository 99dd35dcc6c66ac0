package org.ontoenrich.protege.views;

import java.awt.BorderLayout;
import java.util.Map;
import javax.swing.Action;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import org.ontoenrich.bridge.Messages.Table;
import org.ontoenrich.protege.editor.Session;
import org.ontoenrich.protege.ui.Look;
import org.ontoenrich.protege.ui.ReviewPanel;
import org.protege.editor.core.ui.util.AugmentedJTextField;

/** Ranked parents for a typed term, or for the selected class or concept. */
public final class PlaceView extends EnrichmentView {
    private final JTextField term = new AugmentedJTextField("Type a term");
    private final JTextArea note = Look.note("", 0);
    private ReviewPanel review;
    private Session session;
    private String run;
    private int asked;

    @Override
    protected void build() {
        review = new ReviewPanel(bench, "Parents", false);
        Action typed = Look.action("Place", "Rank parents for this term", () -> place(term.getText().strip()));
        Action selected = Look.action("Selected", "Rank parents for the selected class or concept", () -> {
            term.setText(bench.label(selectedConcept()));
            place(selectedConcept().getIRI().toString());
        });
        term.getAccessibleContext().setAccessibleName("Term");
        term.addActionListener(typed);
        JPanel top = new JPanel(new BorderLayout());
        top.add(term);
        top.add(Look.row(Look.button(typed), Look.button(selected)), BorderLayout.LINE_END);
        note.getAccessibleContext().setAccessibleName("Place note");
        note.setForeground(Look.QUIET);
        top.add(note, BorderLayout.PAGE_END);
        add(top, BorderLayout.PAGE_START);
        add(review);
        setHeaderText("where does this term go?");

        followSelection(() -> selected.setEnabled(selectedConcept() != null && !selectedConcept().isTopEntity()));
        follow(bench.rowsChanged, () -> {
            if (session != bench.session()) {
                session = bench.session();
                clear();
            }
            showParents();
        });
    }

    private void clear() {
        asked++;
        run = null;
        note.setVisible(false);
        review.table.showHint("Ranked parents appear here");
    }

    private void place(String wanted) {
        clear();
        int number = asked;
        if (!wanted.isEmpty()) {
            session.runs.place(wanted, placed -> {
                if (number == asked) {
                    run = placed;
                    session.refresh();
                }
            });
        }
    }

    private void showParents() {
        if (run != null) {
            session.ask("parents", Map.of("run", run), Table.class, table -> {
                if (table.run.equals(run)) {
                    review.table.show(table);
                    note.setText(table.about);
                    note.setVisible(table.about != null);
                }
            });
        }
    }
}
