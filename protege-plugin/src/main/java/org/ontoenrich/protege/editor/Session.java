package org.ontoenrich.protege.editor;

import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javax.swing.SwingUtilities;
import org.ontoenrich.bridge.Messages.Cell;
import org.ontoenrich.bridge.Messages.Editor;
import org.ontoenrich.bridge.Messages.Page;
import org.ontoenrich.bridge.Messages.Plan;
import org.ontoenrich.bridge.Messages.Row;
import org.ontoenrich.bridge.Messages.Statuses;
import org.ontoenrich.bridge.Messages.Table;
import org.ontoenrich.bridge.Messages.Wording;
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
    public final Settings settings;
    final OWLOntology ontology;
    /** The ID range that the user chose when their name had none. */
    String idRange;
    private final Workbench bench;
    private final Acceptances acceptances;
    private String name;
    private final Map<String, Wording> asAccepted = new HashMap<>();
    private Page page;
    private Map<String, String> stored = Map.of();
    private Map<String, JsonObject> held = Map.of();
    private Map<String, JsonObject> saved = Map.of();
    private Path savedTo;
    /** Counts the edits that the backend can learn of only by reading the ontology again. */
    private int revision;
    private int edits;
    private volatile Editor lastRead;

    /** What a long job tells the backend, and the count of edits at which that was true. */
    static final class State {
        Editor editor;
        List<Plan> unread;
        int edits;
        private Dump dump;
    }

    Session(Workbench bench, OWLOntology ontology) {
        this.bench = bench;
        this.ontology = ontology;
        acceptances = new Acceptances(ontology);
        name = bench.files.address(ontology).toString();
        settings = Settings.load(name);
    }

    /** The last run's suggestions, or null. */
    public Page page() {
        return page;
    }

    /** The ontology's file, or null. */
    public Path file() {
        return bench.files.of(ontology);
    }

    /** Null for a row that is no suggestion, or that offers an accepted term under some other parent. */
    public Status status(Row row) {
        boolean elsewhere = row.parent != null && held.containsKey(row.id)
                && !asAccepted.get(row.id).parents.contains(row.parent);
        return row.id == null || elsewhere ? null : status(row.id);
    }

    Status status(String id) {
        if (held.containsKey(id)) {
            return held.get(id) == saved.get(id) ? Status.APPLIED : Status.ACCEPTED;
        }
        Status recorded = Status.of(stored.get(id));
        boolean undoneSinceSave = recorded == Status.APPLIED && saved.containsKey(id);
        return undoneSinceSave ? Status.OPEN : recorded;
    }

    /** A row's cells. In the main table, an accepted one shows the curator's edits. */
    public List<Cell> cells(Row row) {
        return row.kind != null && held.containsKey(row.id) ? asAccepted.get(row.id).cells : row.cells;
    }

    public void remember() {
        settings.save(name);
    }

    public void enrich() {
        Map<String, Object> arguments = new HashMap<>(Map.of("documents", settings.documents,
                "method", settings.method, "options", settings.options.getOrDefault(settings.method, new JsonObject()),
                "run", bench.scratchFile()));
        bench.jobs.submit("Reading the ontology", () -> {
            arguments.put("editor", state(true).editor);
            Page found = bench.jobs.call("enrich", arguments, Page.class);
            SwingUtilities.invokeLater(() -> show(found));
        });
    }

    /** Until there is a run, shows what was accepted elsewhere. */
    public void start() {
        if (page == null) {
            bench.jobs.ask("open", Map.of("editor", editor(), "run", bench.scratchFile()), Page.class, pending -> {
                if (page == null) {
                    show(pending);
                }
            });
        }
    }

    /** Shows a run file. */
    public void open(String file) {
        Map<String, Object> arguments = Map.of("editor", editor(), "run", bench.scratchFile(), "file", file);
        bench.jobs.ask("open", arguments, Page.class, this::show);
    }

    public void place(String term, Consumer<Table> receiver) {
        Map<String, Object> arguments = new HashMap<>(
                Map.of("documents", settings.documents, "term", term, "run", bench.scratchFile()));
        bench.jobs.submit("Ranking parents", () -> {
            arguments.put("editor", state(true).editor);
            Table parents = bench.jobs.call("place", arguments, Table.class);
            SwingUtilities.invokeLater(() -> receiver.accept(parents));
        });
    }

    /** Rejects or reopens suggestions. */
    public void decide(String operation, String run, List<String> ids) {
        List<String> outside = ids.stream().filter(id -> !held.containsKey(id)).collect(Collectors.toList());
        bench.jobs.report(outside.equals(ids) ? "" : "To take back what is in the ontology, undo or delete it.");
        bench.jobs.ask(operation, Map.of("editor", editor(), "run", run, "ids", outside), Statuses.class, this::store);
    }

    /** Picks up what the command line has decided meanwhile. */
    void refresh() {
        if (page != null) {
            bench.jobs.ask("statuses", Map.of("editor", editor()), Statuses.class, this::store);
        }
    }

    /** A file was saved or loaded, and it may be the very one that the backend read. */
    void filesChanged() {
        revision++;
        if (!name.equals(bench.files.address(ontology).toString())) {
            name = bench.files.address(ontology).toString();
            remember();
        }
        recordSaved();
    }

    /** Records what the file now holds as applied, and reopens what it has lost. */
    private void recordSaved() {
        Path file = bench.files.intact(ontology);
        if (file == null) {
            return;
        }
        Map<String, JsonObject> now = held;
        Map<String, JsonObject> before = file.equals(savedTo) ? saved : Map.of();
        List<JsonObject> applied = now.keySet().stream().filter(id -> now.get(id) != before.get(id)).map(now::get)
                .collect(Collectors.toList());
        List<String> undone = before.keySet().stream().filter(id -> !now.containsKey(id)).collect(Collectors.toList());
        if (!applied.isEmpty() || !undone.isEmpty()) {
            Map<String, Object> arguments = Map.of("editor", editor(), "applied", applied, "undone", undone);
            bench.jobs.ask("saved", arguments, Statuses.class, answer -> {
                saved = now;
                savedTo = file;
                store(answer);
                recordSaved(); // There may have been another Save meanwhile.
            });
        }
    }

    /** Carries out a plan as one undo step, unless the ontology was edited while it was being made. */
    boolean carryOut(Plan plan, State state) {
        if (state.edits != edits) {
            return false;
        }
        asAccepted.putAll(plan.wording);
        bench.model().applyChanges(acceptances.begin(plan));
        follow(List.of()); // The ontology may have had it all already.
        recordSaved();
        return true;
    }

    void follow(List<? extends OWLOntologyChange> edit) {
        edits++;
        revision += acceptances.follow(edit) ? 0 : 1;
        held = acceptances.held();
        bench.statusChanged.fire();
    }

    /** For long jobs. Unless `whole`, acceptances go as a list, which spares writing a large ontology again. */
    State state(boolean whole) throws Exception {
        State state = Jobs.inEditor(() -> capture(whole));
        if (state.dump == null) {
            state.editor.source = lastRead.source;
            return state;
        }
        lastRead = null;
        state.editor.source = state.dump.write(bench.emptyFolder("ontology-" + System.identityHashCode(this)))
                .toString();
        lastRead = state.editor;
        // An edit made while writing may or may not be in the file.
        return Jobs.inEditor(() -> state.edits == edits) ? state : state(whole);
    }

    private State capture(boolean whole) {
        State state = new State();
        if (lastRead == null || lastRead.revision != revision || whole && !acceptances.unread().isEmpty()) {
            revision++;
            acceptances.markRead();
            state.dump = new Dump(ontology, file(), bench.files::intact);
        }
        state.editor = editor();
        state.unread = acceptances.unread();
        state.edits = edits;
        return state;
    }

    Editor editor() {
        Editor editor = new Editor();
        editor.path = file() == null ? null : file().toString();
        editor.revision = revision;
        editor.curator = new DefaultUserNameProvider(GitRepositoryManager.get(bench.model()),
                new UserNamePreferencesManager(UserPreferences.get()), System.getProperties())
                .getUserName().orElse(null);
        editor.orcid = new OrcidPreferencesManager(UserPreferences.get()).getOrcid().map(Orcid::getValue).orElse(null);
        return editor;
    }

    /** Keeps the suggestions in view when the same file is loaded again. */
    void succeed(Session closed) {
        if (closed.page != null && closed.name.equals(name)) {
            open(closed.page.suggestions.run);
        }
    }

    private void show(Page found) {
        page = found;
        stored = found.statuses;
        bench.showPage();
    }

    private void store(Statuses answer) {
        stored = answer.statuses;
        bench.statusChanged.fire();
    }
}
