package org.ontoenrich.protege.ui;

import com.google.gson.JsonObject;
import java.awt.BorderLayout;
import java.awt.Font;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.swing.Action;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JComboBox;
import javax.swing.JFileChooser;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JProgressBar;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import org.ontoenrich.bridge.Messages.Form;
import org.ontoenrich.bridge.Messages.Methods;
import org.ontoenrich.bridge.Messages.Progress;
import org.ontoenrich.protege.editor.Session;
import org.ontoenrich.protege.editor.Workbench;
import org.protege.editor.core.ui.util.AugmentedJTextField;
import org.protege.editor.core.ui.util.UIUtil;

/** The documents, the method and the Enrich button; under them, what went wrong. */
public final class RunBar extends JPanel {
    private final Workbench bench;
    private final JTextField documents = new AugmentedJTextField("Folders or files: PDF, HTML, Word, text and more");
    private final JComboBox<String> method = new JComboBox<>();
    private final JButton enrich = Look.button(Look.action("Enrich", "Find what the ontology lacks", this::enrich));
    private final Action options = Look.action("Options…", "The method's thresholds", this::editOptions);
    private final Action judge = Look.action("Judge…", "Have your own language model check the run", this::judge);
    private final JProgressBar progress = new JProgressBar();
    private final JTextArea problem = Look.note("", 0);
    private List<Form> methods = List.of();

    /** The progress bar and Cancel, which the view puts where their coming and going moves nothing. */
    public final JPanel activity = new JPanel(new BorderLayout(3, 0));
    public final Action openRun = Look.action("Open run…", "Show a run file made by the command line", this::openRun);
    public final Action saveRun = Look.action("Save run…", "Keep these suggestions as a run file", this::saveRun);

    public RunBar(Workbench bench) {
        super(new BorderLayout(3, 4));
        this.bench = bench;
        documents.getAccessibleContext().setAccessibleName("Documents");
        documents.addActionListener(event -> enrich.doClick());
        Look.onTyping(documents, () -> bench.session().settings.documents = paths());
        method.getAccessibleContext().setAccessibleName("Method");
        method.setPrototypeDisplayValue("Statistical profiles");
        method.addActionListener(event -> {
            if (!methods.isEmpty()) {
                bench.session().runs.choose(methods.get(method.getSelectedIndex()).name);
            }
        });
        enrich.setFont(enrich.getFont().deriveFont(Font.BOLD));
        progress.setStringPainted(true);
        activity.add(progress);
        activity.add(Look.button(Look.action("Cancel", "Stop the work", bench.jobs::cancel)), BorderLayout.LINE_END);
        problem.getAccessibleContext().setAccessibleName("Problem");
        problem.setForeground(Look.PROBLEM);
        problem.setBorder(BorderFactory.createEmptyBorder(2, 4, 2, 4));

        add(new JLabel(" Documents "), BorderLayout.LINE_START);
        add(documents);
        add(Look.row(Look.button(Look.action("Choose…", "Choose folders or files", this::chooseDocuments)),
                method, Look.button(options), enrich, Look.button(judge)), BorderLayout.LINE_END);
        add(problem, BorderLayout.PAGE_END);
        withMethods(() -> { });
    }

    /** Call when the active ontology or its run has changed. */
    public void showSession() {
        Session session = bench.session();
        if (!paths().equals(session.settings.documents)) {
            documents.setText(String.join(File.pathSeparator, session.settings.documents));
        }
        String chosen = session.settings.method;
        if (!methods.isEmpty()) {
            method.setSelectedIndex(Math.max(0, methods.stream().map(form -> form.name).collect(Collectors.toList())
                    .indexOf(chosen)));
        }
        showActivity();
    }

    /** Call when a job has moved on. */
    public void showActivity() {
        Progress now = bench.jobs.progress();
        enrich.setEnabled(now == null);
        saveRun.setEnabled(Files.exists(Path.of(bench.session().runs.shown())));
        judge.setEnabled(now == null && saveRun.isEnabled());
        if (now != null) {
            progress.setIndeterminate(now.total == 0);
            progress.setValue(now.total == 0 ? 0 : (int) (100 * now.done / now.total));
            progress.setString(now.step);
        }
        problem.setSize(Math.max(getWidth(), 200), 1); // Its height follows from its width.
        problem.setText(bench.jobs.problem());
        problem.setVisible(!bench.jobs.problem().isEmpty());
    }

    /** The first answer also starts the backend, so it is warm by the time of the first click. */
    private void withMethods(Runnable next) {
        if (!methods.isEmpty()) {
            next.run();
            return;
        }
        bench.jobs.ask("methods", Map.of(), Methods.class, answer -> {
            if (methods.isEmpty()) {
                answer.methods.forEach(form -> method.addItem(form.title));
                methods = answer.methods;
                showSession();
            }
            next.run();
        });
    }

    private List<String> paths() {
        return Stream.of(documents.getText().split(File.pathSeparator)).map(path -> path.strip().replace("\"", ""))
                .filter(path -> !path.isEmpty()).collect(Collectors.toList());
    }

    private void enrich() {
        if (paths().isEmpty()) {
            chooseDocuments();
        }
        if (!paths().isEmpty()) {
            withMethods(() -> { }); // The backend may have been installed only now.
            bench.session().remember();
            bench.session().runs.enrich();
        }
    }

    private void judge() {
        new Judging(bench.session().runs, this).start();
    }

    private void chooseDocuments() {
        Path ontology = bench.session().file();
        File start = paths().isEmpty() ? (ontology == null ? null : ontology.toFile()) : new File(paths().get(0));
        JFileChooser chooser = new JFileChooser(start == null ? null : start.getParentFile());
        chooser.setDialogTitle("Choose folders or files of documents");
        chooser.setFileSelectionMode(JFileChooser.FILES_AND_DIRECTORIES);
        chooser.setMultiSelectionEnabled(true);
        if (chooser.showDialog(this, "Choose") == JFileChooser.APPROVE_OPTION) {
            documents.setText(Stream.of(chooser.getSelectedFiles()).map(File::getPath)
                    .collect(Collectors.joining(File.pathSeparator)));
            bench.session().remember();
        }
    }

    private void editOptions() {
        withMethods(() -> {
            Form form = methods.get(method.getSelectedIndex());
            Map<String, JsonObject> remembered = bench.session().settings.options;
            FormPanel fields = new FormPanel(
                    form.fields, remembered.getOrDefault(form.name, new JsonObject()), () -> null, () -> { });
            if (new Dialogs(this).ask("Options: " + form.title, fields, "OK")) {
                remembered.put(form.name, fields.values());
                bench.session().remember();
            }
        });
    }

    private void openRun() {
        File file = UIUtil.openFile(this, "Open a run file", "Run file", Set.of("json"));
        if (file != null) {
            bench.session().runs.open(file);
        }
    }

    private void saveRun() {
        File file = UIUtil.saveFile(this, "Save the run", "Run file", Set.of("json"), "run.json");
        if (file != null) {
            bench.session().runs.save(file);
        }
    }
}
