package org.ontoenrich.protege.editor;

import com.google.gson.JsonObject;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import javax.swing.SwingUtilities;
import org.ontoenrich.bridge.BridgeException;

/** Makes one ontology's runs, and keeps the last of each method for the next time that its file is opened. */
public final class Runs {
    private static final String OPENED = "opened";

    private final Workbench bench;
    private final Session session;
    private final Settings settings;
    private volatile Path folder;

    Runs(Workbench bench, Session session) {
        this.bench = bench;
        this.session = session;
        settings = session.settings;
        folder = home();
    }

    /** The run file on show. It need not exist yet. */
    public String shown() {
        return file(settings.run).toString();
    }

    /** Shows the method's last run, if it has one. */
    public void choose(String method) {
        if (!method.equals(settings.method)) {
            settings.method = method;
            show(Files.exists(file(method)) ? method : settings.run);
        }
    }

    public void enrich() {
        String method = settings.method;
        make("Reading the ontology", "enrich", method, Map.of("documents", settings.documents, "method", method,
                "options", settings.options.getOrDefault(method, new JsonObject())));
    }

    public void open(File chosen) {
        make("Opening the run", "open", OPENED, Map.of("file", chosen.getPath()));
    }

    public void save(File chosen) {
        bench.jobs.report("");
        session.ask("save", Map.of("run", shown(), "file", chosen.getPath()), JsonObject.class, nothing -> { });
    }

    /** The receiver gets a run file for the `parents` operation. */
    public void place(String term, Consumer<String> receiver) {
        String run = bench.scratch.fresh().toString();
        Map<String, Object> arguments = Map.of("documents", settings.documents, "term", term, "run", run);
        bench.jobs.submit("Ranking parents", () -> {
            call("place", arguments, JsonObject.class);
            SwingUtilities.invokeLater(() -> receiver.accept(run));
        });
    }

    /** Says what judging would send, and where. Nothing is sent. */
    public void announceJudging(Settings.Judge judge, Consumer<String> receiver) {
        Map<String, Object> arguments = Map.of("run", shown(), "judge", judge);
        bench.jobs.submit("Preparing the questions", () -> {
            String notice = call("judge_notice", arguments, String.class);
            SwingUtilities.invokeLater(() -> receiver.accept(notice));
        });
    }

    /** `keyRefused` gets the server's complaint if it wants a key, or another one. */
    public void judge(Settings.Judge judge, String key, Consumer<String> keyRefused) {
        String name = settings.run;
        Map<String, Object> arguments = Map.of("run", shown(), "judge", judge, "key", key);
        bench.jobs.submit("Judging", () -> {
            try {
                call("judge", arguments, JsonObject.class);
                SwingUtilities.invokeLater(() -> show(name));
            } catch (BridgeException.KeyRefused refusal) {
                SwingUtilities.invokeLater(() -> keyRefused.accept(refusal.getMessage()));
            }
        });
    }

    /** Where the decisions are kept until the ontology has a file. */
    Path decisions() {
        return folder.resolve("decisions.jsonl");
    }

    /** Takes the runs along to the ontology's new file. */
    void moved() {
        File[] runs = folder.toFile().listFiles((parent, name) -> name.endsWith(".json"));
        folder = home();
        try {
            for (File run : runs == null ? new File[0] : runs) {
                Files.copy(run.toPath(), Files.createDirectories(folder).resolve(run.getName()),
                        StandardCopyOption.REPLACE_EXISTING);
            }
        } catch (IOException error) {
            bench.jobs.report("The last run could not be kept for the new file: " + error);
        }
    }

    private void make(String title, String operation, String name, Map<String, Object> arguments) {
        Map<String, Object> all = new HashMap<>(arguments);
        Path run = file(name);
        all.put("run", run.toString());
        bench.jobs.submit(title, () -> {
            call(operation, all, JsonObject.class);
            if (!run.equals(file(name))) { // The ontology was saved elsewhere meanwhile.
                Files.createDirectories(folder);
                Files.copy(run, file(name), StandardCopyOption.REPLACE_EXISTING);
            }
            SwingUtilities.invokeLater(() -> show(name));
        });
    }

    private <T> T call(String operation, Map<String, Object> arguments, Class<T> type) throws Exception {
        Map<String, Object> all = new HashMap<>(arguments);
        all.put("editor", session.copy.state(true).editor);
        return bench.jobs.call(operation, all, type);
    }

    private void show(String name) {
        settings.run = name;
        session.remember();
        session.refresh();
    }

    private Path file(String name) {
        return folder.resolve(name + ".json");
    }

    private Path home() {
        return session.file() == null ? bench.scratch.fresh()
                : Path.of(System.getProperty("user.home"), ".Protege", "ontoenrich", Settings.key(session.name()));
    }
}
