package org.ontoenrich.protege.views;

import java.awt.BorderLayout;
import java.awt.CardLayout;
import java.awt.Component;
import java.awt.KeyboardFocusManager;
import java.awt.Rectangle;
import java.awt.Window;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.util.function.Predicate;
import javax.swing.DefaultComboBoxModel;
import javax.swing.JButton;
import javax.swing.JComboBox;
import javax.swing.JPanel;
import javax.swing.JTextField;
import javax.swing.SwingUtilities;
import javax.swing.Timer;
import org.ontoenrich.bridge.Messages.Page;
import org.ontoenrich.bridge.Messages.Row;
import org.ontoenrich.protege.editor.Branch;
import org.ontoenrich.protege.editor.Status;
import org.ontoenrich.protege.ui.Look;
import org.ontoenrich.protege.ui.ReviewPanel;
import org.ontoenrich.protege.ui.RunBar;
import org.protege.editor.core.ui.util.AugmentedJTextField;

/** Where a run starts, and all its suggestions in one table. */
public final class SuggestionsView extends EnrichmentView {
    /** Most acceptances are over sooner, and a bar that flashes is worse than none. */
    private static final int PATIENCE_MILLISECONDS = 300;

    private final JTextField words = new AugmentedJTextField("Filter");
    private final JComboBox<String> kind = new JComboBox<>();
    private final JComboBox<Object> status = new JComboBox<>(Status.values());
    private final CardLayout cards = new CardLayout();
    private final JPanel secondLine = new JPanel(cards);
    private final Timer patience = new Timer(PATIENCE_MILLISECONDS, event -> showWaiting());
    private final JButton branch = Look.literal(Look.button(Look.action("", "Show all branches", this::widen)));
    private ReviewPanel review;
    private RunBar bar;
    private Page page;
    private boolean waiting;

    @Override
    protected void build() {
        review = new ReviewPanel(bench, "Suggestions", true);
        bar = new RunBar(bench);
        secondLine.add(filters());
        secondLine.add(bar.activity);
        patience.setRepeats(false);
        JPanel top = new JPanel(new BorderLayout(0, 4));
        top.add(bar);
        top.add(secondLine, BorderLayout.PAGE_END);
        add(top, BorderLayout.PAGE_START);
        add(review);

        follow(bench.runChanged, this::showRun);
        follow(bench.rowsChanged, this::showRows);
        follow(bench.branchChanged, this::filter);
        follow(bench.jobs.changed, this::showActivity);
        review.table.getSelectionModel().addListSelectionListener(event -> {
            if (!event.getValueIsAdjusting()) {
                review.table.selection().forEach(row -> bench.session().keepStill(row.topic));
                showCount();
            }
        });
        refreshOnReturn(SwingUtilities.getWindowAncestor(getWorkspace()));
    }

    private JPanel filters() {
        words.getAccessibleContext().setAccessibleName("Filter");
        kind.getAccessibleContext().setAccessibleName("Kind");
        kind.setPrototypeDisplayValue("All kinds of it");
        status.getAccessibleContext().setAccessibleName("Status");
        status.insertItemAt("Any status", 0);
        status.setSelectedIndex(0);
        Look.onTyping(words, this::filter);
        kind.addActionListener(event -> filter());
        status.addActionListener(event -> filter());
        JPanel filters = new JPanel(new BorderLayout(3, 0));
        branch.getAccessibleContext().setAccessibleName("Branch");
        filters.add(branch, BorderLayout.LINE_START);
        filters.add(words);
        filters.add(Look.row(kind, status, Look.button(bar.openRun), Look.button(bar.saveRun)), BorderLayout.LINE_END);
        return filters;
    }

    private void showRun() {
        bar.showSession();
        page = bench.session().page();
        review.table.clearSelection();
        review.table.scrollRectToVisible(new Rectangle());
        kind.setModel(new DefaultComboBoxModel<>(new String[] {"All kinds"}));
        Component typing = KeyboardFocusManager.getCurrentKeyboardFocusManager().getFocusOwner();
        if (page != null && !page.suggestions.rows.isEmpty() && !(typing instanceof JTextField)) {
            review.table.requestFocusInWindow();
        }
    }

    private void showRows() {
        page = bench.session().page();
        int position = review.table.getSelectedRow();
        if (page == null) {
            review.table.showHint("Starting…");
        } else {
            review.table.show(page.suggestions);
        }
        DefaultComboBoxModel<String> kinds = (DefaultComboBoxModel<String>) kind.getModel();
        review.table.table().rows.stream().map(row -> row.kind).distinct().sorted()
                .filter(name -> kinds.getIndexOf(name) < 0).forEach(kinds::addElement);
        filter(position);
    }

    private void showActivity() {
        bar.showActivity();
        if (bench.jobs.progress() == null) {
            cards.first(secondLine);
        }
        if (bench.jobs.progress() == null && !bench.jobs.isUpdating()) {
            patience.stop();
            waiting = false;
            showCount();
        } else {
            patience.start();
        }
    }

    private void showWaiting() {
        if (bench.jobs.progress() != null) {
            cards.last(secondLine);
        }
        waiting = bench.jobs.isUpdating();
        showCount();
    }

    private void widen() {
        bench.narrow(null);
    }

    private void filter() {
        filter(review.table.getSelectedRow());
    }

    /** If the filter takes the selected row away, the one at this position is next. */
    private void filter(int position) {
        Branch chosen = bench.branch();
        branch.setVisible(chosen != null);
        branch.setText(chosen == null ? "" : "In " + chosen.label + "  ×");
        Predicate<Row> inBranch = chosen == null ? row -> true : chosen.filter(review.table.table().rows);
        Object wantedKind = kind.getSelectedIndex() > 0 ? kind.getSelectedItem() : null;
        Object wantedStatus = status.getSelectedIndex() > 0 ? status.getSelectedItem() : null;
        review.table.filter(words.getText(), inBranch.and(row -> (wantedKind == null || wantedKind.equals(row.kind))
                && (wantedStatus == null || wantedStatus == Status.of(row))));
        if (position >= 0 && review.table.getSelectedRow() < 0) {
            review.table.select(position);
        }
        showCount();
    }

    private void showCount() {
        int selected = review.table.getSelectedRowCount();
        int shown = review.table.getRowCount();
        review.footnote.setText(page == null ? "" : (waiting ? "Updating… " : "")
                + (selected > 1 ? String.format("%,d selected · ", selected) : "")
                + (shown < page.suggestions.rows.size() ? String.format("%,d shown of ", shown) : "") + page.summary);
    }

    /** The user may come back from deciding in a terminal. */
    private void refreshOnReturn(Window window) {
        WindowAdapter listener = new WindowAdapter() {
            @Override
            public void windowActivated(WindowEvent event) {
                if (event.getOppositeWindow() == null) {
                    bench.refresh();
                }
            }
        };
        if (window != null) {
            window.addWindowListener(listener);
            onDispose(() -> window.removeWindowListener(listener));
        }
    }
}
