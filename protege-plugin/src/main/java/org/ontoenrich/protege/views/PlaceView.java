package org.ontoenrich.protege.views;

import java.awt.BorderLayout;
import javax.swing.Action;
import javax.swing.JPanel;
import javax.swing.JTextField;
import org.ontoenrich.protege.editor.Session;
import org.ontoenrich.protege.ui.Look;
import org.ontoenrich.protege.ui.ReviewPanel;
import org.protege.editor.core.ui.util.AugmentedJTextField;

/** Ranked parents for a typed term, or for the selected class or concept. */
public final class PlaceView extends EnrichmentView {
    private final JTextField term = new AugmentedJTextField("Type a term");
    private ReviewPanel review;
    private Session session;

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
        add(top, BorderLayout.PAGE_START);
        add(review);
        setHeaderText("where does this term go?");

        followSelection(() -> selected.setEnabled(selectedConcept() != null && !selectedConcept().isTopEntity()));
        follow(bench.statusChanged, review::update);
        follow(bench.pageChanged, () -> {
            if (session != bench.session()) {
                session = bench.session();
                review.table.showHint("Ranked parents appear here");
            }
        });
    }

    private void place(String wanted) {
        Session asker = session;
        if (!wanted.isEmpty()) {
            asker.place(wanted, parents -> {
                if (asker == session) {
                    review.table.show(parents);
                }
            });
        }
    }
}
