package org.ontoenrich.protege.ui;

import java.awt.Component;
import java.awt.GridLayout;
import java.util.HashMap;
import java.util.Map;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JPasswordField;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import org.ontoenrich.protege.editor.Runs;
import org.ontoenrich.protege.editor.Settings;
import org.protege.editor.core.ui.util.AugmentedJTextField;

/** The Judge button: it says what would be sent where, and asks before the language model gets any of it. */
public final class Judging {
    private static final int COLUMNS = 44;
    /** By the address that each was typed for. They end with Protégé. */
    private static final Map<String, String> KEYS = new HashMap<>();

    /** The preference, as the button and the preferences dialog both ask for it. */
    public static final class Endpoint extends JPanel {
        private final JTextField model = new AugmentedJTextField(Settings.judge().llm, 32, "As its server names it");
        private final JTextField url = new AugmentedJTextField(Settings.judge().url, 32, "http://localhost:11434/v1");
        private final JTextField tokens = new AugmentedJTextField(Settings.judge().maxTokens, 32, "The usual limit");

        public Endpoint() {
            super(new GridLayout(0, 1, 0, 2));
            addField("Model", model);
            addField("URL of its OpenAI-compatible API", url);
            addField("Most tokens to send", tokens);
        }

        public void save() {
            Settings.Judge judge = new Settings.Judge();
            judge.llm = model.getText().strip();
            judge.url = url.getText().strip();
            judge.maxTokens = tokens.getText().strip();
            Settings.setJudge(judge);
        }

        private void addField(String label, JTextField field) {
            field.getAccessibleContext().setAccessibleName(label);
            add(new JLabel(label));
            add(field);
        }
    }

    private final Runs runs;
    private final Dialogs dialogs;
    private Settings.Judge judge;

    Judging(Runs runs, Component parent) {
        this.runs = runs;
        dialogs = new Dialogs(parent);
    }

    void start() {
        if (Settings.judge().llm.isEmpty()) {
            Endpoint endpoint = new Endpoint();
            String words = "A language model of your own can check these suggestions. Nothing is sent yet. "
                    + "You can change it later in Preferences > Ontoenrich.";
            if (!dialogs.ask("Judge", new Object[] {Look.note(words, COLUMNS), endpoint}, "Continue")) {
                return;
            }
            endpoint.save();
        }
        judge = Settings.judge();
        if (!judge.llm.isEmpty()) {
            runs.announceJudging(judge, notice -> ask(notice, ""));
        }
    }

    private void ask(String notice, String complaint) {
        JTextArea words = Look.note((complaint + "\n\n" + notice).strip(), COLUMNS);
        words.getAccessibleContext().setAccessibleName("Notice");
        JPasswordField key = new JPasswordField(KEYS.get(judge.url));
        key.getAccessibleContext().setAccessibleName("Key");
        Object[] content = {words, " ", "API key, if it needs one. It is kept in memory, for this address only.", key};
        if (dialogs.ask("Judge", content, "Send")) {
            KEYS.put(judge.url, new String(key.getPassword()).strip());
            runs.judge(judge, KEYS.get(judge.url), refusal -> {
                KEYS.remove(judge.url);
                ask(notice, refusal);
            });
        }
    }
}
