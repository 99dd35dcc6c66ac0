package org.ontoenrich.protege.ui;

import com.google.gson.JsonObject;
import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.Dimension;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javax.swing.JButton;
import javax.swing.JLabel;
import javax.swing.JOptionPane;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTabbedPane;
import javax.swing.JTextArea;
import javax.swing.SwingUtilities;
import javax.swing.Timer;
import org.ontoenrich.bridge.Messages.Form;
import org.ontoenrich.bridge.Messages.Pick;
import org.ontoenrich.bridge.Messages.Plan;
import org.ontoenrich.protege.editor.Accepting;
import org.ontoenrich.protege.editor.Workbench;

/** What an acceptance would write, under a form for each suggestion in it. Accept writes just the plan on show. */
final class AcceptPanel extends JPanel {
    private static final int PAUSE_MILLISECONDS = 150;
    private static final int PREVIEW_HEIGHT = 180;

    private final Workbench bench;
    private final Accepting accepting;
    private final List<Pick> picks;
    private final Map<String, FormPanel> forms = new HashMap<>();
    private final JTextArea headline = Look.note("", 56);
    private final JTabbedPane tabs = new JTabbedPane(JTabbedPane.TOP, JTabbedPane.SCROLL_TAB_LAYOUT);
    private final RichText preview = new RichText("Preview", span -> { });
    private final Timer pause = new Timer(PAUSE_MILLISECONDS, event -> preview());
    private final JButton accept = new JButton("Accept");
    private Accepting.Planned shown;
    private int changes;

    AcceptPanel(Workbench bench, Accepting accepting, List<Pick> picks, Accepting.Planned planned) {
        super(new BorderLayout(0, 8));
        this.bench = bench;
        this.accepting = accepting;
        this.picks = picks;
        pause.setRepeats(false);
        headline.getAccessibleContext().setAccessibleName("Headline");
        headline.setFocusable(false);
        JScrollPane scroller = new JScrollPane(preview);
        scroller.setPreferredSize(new Dimension(680, PREVIEW_HEIGHT));
        JPanel top = new JPanel(new BorderLayout(0, 8));
        top.add(headline, BorderLayout.PAGE_START);
        top.add(tabs);
        add(top, BorderLayout.PAGE_START);
        add(scroller);
        accept.addActionListener(event -> {
            if (accepting.carryOut(shown)) {
                ((JOptionPane) SwingUtilities.getAncestorOfClass(JOptionPane.class, this)).setValue(accept);
            } else {
                changed();
            }
        });
        show(planned);
    }

    boolean showAndAccept(Component parent) {
        boolean accepted = new Dialogs(parent).show("Accept", this, accept, "Cancel") == accept;
        pause.stop();
        return accepted;
    }

    private void changed() {
        changes++;
        accept.setEnabled(false);
        pause.restart();
    }

    private void preview() {
        List<Pick> all = new ArrayList<>(picks);
        Set<String> picked = picks.stream().map(pick -> pick.id).collect(Collectors.toSet());
        forms.keySet().stream().filter(id -> !picked.contains(id)).map(Pick::new).forEach(pick -> {
            pick.ifNeeded = true;
            all.add(pick);
        });
        all.stream().filter(pick -> forms.containsKey(pick.id)).forEach(pick -> pick.form = forms.get(pick.id).edits());
        int asked = changes;
        accepting.preview(all, planned -> {
            if (asked == changes) {
                show(planned);
            }
        });
    }

    private void show(Accepting.Planned planned) {
        shown = planned;
        Plan plan = planned.plan;
        headline.setText(plan.confirm);
        headline.setVisible(plan.confirm != null);
        preview.show(plan.preview);
        accept.setEnabled(!plan.decisions.isEmpty());
        if (!plan.forms.isEmpty()) { // An answer that makes no sense leaves the forms as they are.
            showForms(plan.forms);
        }
        tabs.setVisible(tabs.getTabCount() > 0);
    }

    /** Another parent may need another new term, or none. */
    private void showForms(List<Form> wanted) {
        List<FormPanel> panels = new ArrayList<>();
        for (Form form : wanted) {
            FormPanel panel = forms.computeIfAbsent(form.name, id -> new FormPanel(
                    form.fields, new JsonObject(), () -> ConceptTree.pick(bench, this), this::changed));
            panels.add(panel);
            if (tabs.indexOfComponent(panel) < 0) {
                JLabel title = Look.literal(new JLabel());
                title.setText(form.title);
                tabs.addTab(null, panel);
                tabs.setTabComponentAt(tabs.getTabCount() - 1, title);
            }
        }
        forms.values().stream().filter(panel -> !panels.contains(panel)).forEach(tabs::remove);
    }
}
