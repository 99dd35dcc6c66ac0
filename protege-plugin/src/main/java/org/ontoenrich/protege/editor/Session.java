package org.ontoenrich.protege.editor;

import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javax.swing.SwingUtilities;
import javax.swing.Timer;
import org.ontoenrich.bridge.Messages.Editor;
import org.ontoenrich.bridge.Messages.Page;
import org.ontoenrich.bridge.Messages.Pick;
import org.ontoenrich.bridge.Messages.Plan;
import org.ontoenrich.bridge.Messages.Unsaved;
import org.protege.editor.owl.model.git.GitRepositoryManager;
import org.protege.editor.owl.model.user.DefaultUserNameProvider;
import org.protege.editor.owl.model.user.Orcid;
import org.protege.editor.owl.model.user.OrcidPreferencesManager;
import org.protege.editor.owl.model.user.UserNamePreferencesManager;
import org.protege.editor.owl.model.user.UserPreferences;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyChange;

/** The work on one ontology. It all lives here or in files, so a backend that dies takes nothing with it. */
public final class Session {
    /** Edits by hand come in bursts, and each calls for a new copy of the ontology. */
    private static final int PAUSE_MILLISECONDS = 300;

    public final Settings settings;
    public final Runs runs;
    final OWLOntology ontology;
    final Acceptances acceptances;
    final BackendCopy copy;
    /** The ID range that the user chose when their name had none. */
    volatile String idRange;
    private final Workbench bench;
    private final Timer pause = new Timer(PAUSE_MILLISECONDS, event -> refresh());
    private String name;
    private Editor home;
    private Page page;
    /** The state of the editor that the page shows. */
    private Editor shown;
    private boolean refreshQueued;
    private boolean failed;
    private volatile String selected = "";
    private Map<String, JsonObject> held = Map.of();
    private Map<String, JsonObject> saved = Map.of();
    private Path savedTo;

    Session(Workbench bench, OWLOntology ontology) {
        this.bench = bench;
        this.ontology = ontology;
        acceptances = new Acceptances(ontology);
        copy = new BackendCopy(bench, this);
        name = bench.files.address(ontology).toString();
        settings = Settings.load(name);
        runs = new Runs(bench, this);
        home = location();
        pause.setRepeats(false);
    }

    /** The suggestions as they stand, or null until the backend has said. */
    public Page page() {
        return page;
    }

    /** The ontology's file, or null. */
    public Path file() {
        return bench.files.of(ontology);
    }

    public void remember() {
        settings.save(name);
    }

    /** Ranking anew leaves this row of the page, and those above it, where they are. */
    public void keepStill(String topic) {
        selected = topic;
    }

    public boolean canEditAgain(String id) {
        return held.containsKey(id) && acceptances.isIntact(id);
    }

    /** A quick question about what the page shows. */
    public <T> void ask(String operation, Map<String, ?> arguments, Class<T> type, Consumer<T> receiver) {
        Map<String, Object> all = new HashMap<>(arguments);
        all.put("editor", shown);
        bench.jobs.ask(operation, all, type, receiver);
    }

    /** Rejects or reopens rows, as one step of the editor's history. */
    public void decide(String operation, String run, List<Pick> picks) {
        Map<String, Object> arguments = Map.of("editor", shown, "run", run, "picks", picks);
        AtomicReference<JsonObject> before = new AtomicReference<>(new JsonObject());
        bench.jobs.report("");
        bench.jobs.quickly(() -> {
            before.set(bench.jobs.insist(operation, arguments, JsonObject.class));
            SwingUtilities.invokeLater(this::refresh);
        });
        bench.undoSteps.record(() -> {
            Editor editor = identity();
            bench.jobs.quickly(() -> {
                before.set(bench.jobs.insist(
                        "restore", Map.of("editor", editor, "decisions", before.get()), JsonObject.class));
                SwingUtilities.invokeLater(this::refresh);
            });
        });
    }

    /** Asks how the suggestions stand now. With no view on screen, that waits until one is. */
    public void refresh() {
        copy.decisionsChanged();
        if (refreshQueued || !bench.isWatched(this)) {
            return;
        }
        refreshQueued = true;
        bench.jobs.edit(() -> {
            boolean recovering = failed;
            failed = true;
            Page before = Jobs.inEditor(() -> {
                refreshQueued = false;
                return page;
            });
            Editor editor = copy.state(false).editor;
            Page next = bench.jobs.insist("page", Map.of("editor", editor, "run", Jobs.inEditor(runs::shown),
                    "since", before == null ? "" : before.version, "selected", selected), Page.class);
            next.complete(before);
            failed = false;
            SwingUtilities.invokeLater(() -> {
                if (recovering) {
                    bench.jobs.report("");
                }
                page = next;
                shown = editor;
                boolean anotherRun = before == null || !before.edition.equals(next.edition);
                bench.showPage(anotherRun);
                if (anotherRun) {
                    rehearse();
                }
            });
        });
    }

    /** The first plan indexes the ontology, which is better done while the user reads than when they accept. */
    private void rehearse() {
        page.suggestions.rows.stream().findFirst().ifPresent(row -> ask("plan", Map.of("run", page.suggestions.run,
                "picks", List.of(new Pick(row)), "unread", List.of()), Plan.class, unused -> { }));
    }

    /** A file was saved or loaded, and it may be the very one that the backend read. */
    void filesChanged() {
        copy.edited(true);
        if (file() != null && !file().toString().equals(home.path)) {
            name = bench.files.address(ontology).toString();
            remember();
            runs.moved();
            bench.jobs.ask("moved", Map.of("editor", identity(), "before", home), JsonObject.class, done -> refresh());
            home = location();
        }
        recordSaved();
        pause.restart();
    }

    /** What the file has lost behind the editor's back was not undone: it is missing. */
    void reloaded() {
        saved = new HashMap<>(saved);
        saved.keySet().retainAll(held.keySet());
    }

    /** Records what the file now holds as applied, and reopens what was undone. */
    private void recordSaved() {
        Path file = bench.files.intact(ontology);
        Map<String, JsonObject> now = held;
        Unsaved news = unsaved();
        if (file != null && !(news.accepted.isEmpty() && news.undone.isEmpty())) {
            bench.jobs.ask("saved", Map.of("editor", identity(), "decisions", news), JsonObject.class, done -> {
                saved = now;
                savedTo = file;
                refresh();
                recordSaved(); // There may have been another Save meanwhile.
            });
        }
    }

    /** How the editor differs from what the decisions file says. */
    Unsaved unsaved() {
        Map<String, JsonObject> before = savedTo != null && savedTo.equals(file()) ? saved : Map.of();
        Unsaved unsaved = new Unsaved();
        unsaved.accepted = held.keySet().stream().filter(id -> held.get(id) != before.get(id)).map(held::get)
                .collect(Collectors.toList());
        unsaved.undone = saved.keySet().stream().filter(acceptances::isUndone).collect(Collectors.toList());
        return unsaved;
    }

    /** Carries out a plan as one undo step, unless the ontology was edited while it was being made. */
    boolean carryOut(Plan plan, BackendCopy.State state) {
        if (!copy.isCurrent(state)) {
            return false;
        }
        bench.model().applyChanges(acceptances.begin(plan));
        held = acceptances.held(); // The ontology may have had it all already.
        recordSaved();
        pause.stop();
        refresh();
        return true;
    }

    void follow(List<? extends OWLOntologyChange> edit) {
        boolean known = acceptances.follow(edit);
        copy.edited(!known);
        held = acceptances.held();
        if (known) {
            refresh();
        } else {
            pause.restart();
        }
    }

    String name() {
        return name;
    }

    /** Who decides, and where the decisions are. */
    Editor identity() {
        Editor editor = location();
        editor.curator = new DefaultUserNameProvider(GitRepositoryManager.get(bench.model()),
                new UserNamePreferencesManager(UserPreferences.get()), System.getProperties())
                .getUserName().orElse(null);
        editor.provenance = Settings.provenance();
        editor.orcid = new OrcidPreferencesManager(UserPreferences.get()).getOrcid().map(Orcid::getValue).orElse(null);
        return editor;
    }

    private Editor location() {
        Editor editor = new Editor();
        if (file() == null) {
            editor.decisions = runs.decisions().toString();
        } else {
            editor.path = file().toString();
        }
        return editor;
    }
}
