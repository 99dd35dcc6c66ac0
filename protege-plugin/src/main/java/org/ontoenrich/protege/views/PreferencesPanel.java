package org.ontoenrich.protege.views;

import java.awt.BorderLayout;
import java.io.File;
import java.util.Set;
import javax.swing.JCheckBox;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import org.ontoenrich.bridge.BackendFinder;
import org.ontoenrich.bridge.BridgeException;
import org.ontoenrich.protege.editor.Settings;
import org.ontoenrich.protege.editor.Workbench;
import org.ontoenrich.protege.ui.Judging;
import org.ontoenrich.protege.ui.Look;
import org.protege.editor.core.ui.preferences.PreferencesLayoutPanel;
import org.protege.editor.core.ui.util.AugmentedJTextField;
import org.protege.editor.core.ui.util.UIUtil;
import org.protege.editor.owl.ui.preferences.OWLPreferencesPanel;

/** Preferences > Ontoenrich: which backend to start, what it writes, and which language model may judge. */
public final class PreferencesPanel extends OWLPreferencesPanel {
    private final JTextField program = new AugmentedJTextField(Settings.backend(), 40, "Find it automatically");
    private final JTextArea outcome = Look.note("", 50);
    private final JCheckBox provenance =
            new JCheckBox("Say who accepted each addition, when, and from which sources", Settings.provenance());
    private final Judging.Endpoint endpoint = new Judging.Endpoint();

    @Override
    public void initialise() {
        PreferencesLayoutPanel panel = new PreferencesLayoutPanel();
        panel.addGroup("Backend");
        panel.addGroupComponent(Look.row(program, Look.button(Look.action("Browse…", null, this::browse))));
        panel.addHelpText("The ontoenrich program, or a Python or virtual environment that has it.");
        panel.addVerticalPadding();
        outcome.setRows(5);
        panel.addGroupComponent(outcome);
        panel.addGroup("Provenance");
        panel.addGroupComponent(provenance);
        panel.addSeparator();
        panel.addGroup("Language model");
        panel.addGroupComponent(endpoint);
        panel.addHelpText("Only the Judge button uses it, and it asks first.");
        setLayout(new BorderLayout());
        add(panel, BorderLayout.PAGE_START);
        Look.onTyping(program, this::showOutcome);
        showOutcome();
    }

    @Override
    public void applyChanges() {
        endpoint.save();
        Settings.setProvenance(provenance.isSelected());
        if (!program.getText().strip().equals(Settings.backend())) {
            Settings.setBackend(program.getText().strip());
            Workbench.of(getOWLEditorKit()).jobs.restartBackend();
        }
        Workbench.of(getOWLEditorKit()).refresh();
    }

    @Override
    public void dispose() {
    }

    private void browse() {
        File file = UIUtil.openFile(this, "Choose the backend", "Program", Set.of());
        if (file != null) {
            program.setText(file.getPath());
        }
    }

    private void showOutcome() {
        try {
            outcome.setText("Using " + new BackendFinder().find(program.getText()));
        } catch (BridgeException missing) {
            outcome.setText(missing.getMessage());
        }
    }
}
