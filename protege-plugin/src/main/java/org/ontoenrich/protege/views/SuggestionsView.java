package org.ontoenrich.protege.views;

import java.awt.BorderLayout;
import java.awt.CardLayout;
import java.awt.Component;
import java.awt.KeyboardFocusManager;
import java.awt.Window;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import javax.swing.DefaultComboBoxModel;
import javax.swing.JComboBox;
import javax.swing.JPanel;
import javax.swing.JTextField;
import javax.swing.SwingUtilities;
import javax.swing.Timer;
import org.ontoenrich.bridge.Messages.Page;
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
    private final Timer patience = new Timer(PATIENCE_MILLISECONDS, event -> cards.last(secondLine));
    private ReviewPanel review;
    private RunBar bar;
    private Page page;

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

        follow(bench.pageChanged, this::showPage);
        follow(bench.jobs.changed, this::showActivity);
        follow(bench.statusChanged, () -> {
            if (status.getSelectedIndex() > 0) {
                filter();
            }
            review.update();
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
        filters.add(words);
        filters.add(Look.row(kind, status, Look.button(bar.openRun), Look.button(bar.saveRun)), BorderLayout.LINE_END);
        return filters;
    }

    private void showPage() {
        bar.showSession();
        if (page != null && page == bench.session().page()) {
            return;
        }
        page = bench.session().page();
        if (page == null) {
            review.table.showHint("Choose documents, then click Enrich");
        } else {
            review.table.show(page.suggestions);
            Component typing = KeyboardFocusManager.getCurrentKeyboardFocusManager().getFocusOwner();
            if (!page.suggestions.rows.isEmpty() && !(typing instanceof JTextField)) {
                review.table.requestFocusInWindow();
            }
        }
        DefaultComboBoxModel<String> kinds = new DefaultComboBoxModel<>(new String[] {"All kinds"});
        review.table.table().rows.stream().map(row -> row.kind).distinct().sorted().forEach(kinds::addElement);
        kind.setModel(kinds);
        filter();
    }

    private void showActivity() {
        bar.showActivity();
        if (bench.jobs.progress() == null) {
            patience.stop();
            cards.first(secondLine);
        } else {
            patience.start();
        }
    }

    private void filter() {
        review.table.filter(words.getText(), kind.getSelectedIndex() > 0 ? (String) kind.getSelectedItem() : null,
                status.getSelectedIndex() > 0 ? (Status) status.getSelectedItem() : null);
        int shown = review.table.getRowCount();
        String part = shown < review.table.table().rows.size() ? String.format("%,d shown of ", shown) : "";
        review.footnote.setText(page == null ? "" : part + page.summary);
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
