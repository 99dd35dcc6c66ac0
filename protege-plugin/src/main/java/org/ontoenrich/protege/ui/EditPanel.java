package org.ontoenrich.protege.ui;

import com.google.gson.JsonObject;
import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.Dimension;
import java.util.List;
import javax.swing.JButton;
import javax.swing.JOptionPane;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.SwingUtilities;
import javax.swing.Timer;
import org.ontoenrich.bridge.Messages.Form;
import org.ontoenrich.bridge.Messages.Pick;
import org.ontoenrich.bridge.Messages.Row;
import org.ontoenrich.protege.editor.Accepting;
import org.ontoenrich.protege.editor.Workbench;

/** A suggestion's form, over what accepting it would add. */
final class EditPanel extends JPanel {
    private static final int PAUSE_MILLISECONDS = 250;

    private final Accepting accepting;
    private final Row row;
    private final String title;
    private final FormPanel fields;
    private final RichText preview = new RichText("Preview", span -> { });
    private final Timer pause = new Timer(PAUSE_MILLISECONDS, event -> preview());
    private final JButton accept = new JButton("Accept");

    EditPanel(Workbench bench, Accepting accepting, Row row, Form form) {
        super(new BorderLayout(0, 8));
        this.accepting = accepting;
        this.row = row;
        title = form.title;
        fields = new FormPanel(form.fields, new JsonObject(), () -> ConceptTree.pick(bench, this), pause::restart);
        pause.setRepeats(false);
        JScrollPane scroller = new JScrollPane(preview);
        scroller.setPreferredSize(new Dimension(640, 200));
        add(fields, BorderLayout.PAGE_START);
        add(scroller);
        accept.addActionListener(event ->
                ((JOptionPane) SwingUtilities.getAncestorOfClass(JOptionPane.class, this)).setValue(accept));
    }

    boolean showAndAccept(Component parent) {
        preview();
        boolean accepted = new Dialogs(parent).show(title, this, accept, "Cancel") == accept;
        pause.stop();
        if (accepted) {
            accepting.accept(List.of(pick()));
        }
        return accepted;
    }

    private void preview() {
        accepting.preview(pick(), plan -> {
            preview.show(plan.preview);
            accept.setEnabled(plan.refused.isEmpty());
        });
    }

    private Pick pick() {
        Pick pick = new Pick(row);
        pick.form = fields.values();
        return pick;
    }
}
