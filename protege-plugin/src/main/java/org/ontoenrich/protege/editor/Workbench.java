package org.ontoenrich.protege.editor;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.swing.SwingUtilities;
import org.ontoenrich.bridge.Messages.Row;
import org.protege.editor.owl.OWLEditorKit;
import org.protege.editor.owl.model.OWLEditorKitHook;
import org.protege.editor.owl.model.OWLModelManager;
import org.protege.editor.owl.model.event.EventType;
import org.protege.editor.owl.model.event.OWLModelManagerListener;
import org.protege.editor.owl.model.io.IOListener;
import org.protege.editor.owl.model.io.IOListenerEvent;
import org.protege.editor.owl.ui.renderer.RenderingEscapeUtils;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyChangeListener;
import org.semanticweb.owlapi.model.parameters.Imports;

/** What the views of one Protégé window share. It starts with the window, to see every load and save. */
public final class Workbench extends OWLEditorKitHook {
    public final Signal pageChanged = new Signal();
    public final Signal statusChanged = new Signal();
    public final Signal focusChanged = new Signal();
    public final Jobs jobs = new Jobs();
    OntologyFiles files;

    private final List<Session> sessions = new ArrayList<>();
    private Path scratch;
    private String focusedRun;
    private Row focusedRow;

    private final OWLOntologyChangeListener editListener =
            edit -> onEventThread(() -> openSessions().forEach(session -> session.follow(edit)));
    private final OWLModelManagerListener modelListener = event -> {
        if (event.isType(EventType.ACTIVE_ONTOLOGY_CHANGED) || event.isType(EventType.ONTOLOGY_RELOADED)) {
            onEventThread(this::showPage);
        }
    };
    private final IOListener fileListener = new IOListener() {
        @Override
        public void beforeLoad(IOListenerEvent event) {
        }

        @Override
        public void afterLoad(IOListenerEvent event) {
            files.importsLoaded();
            afterSave(event);
        }

        @Override
        public void beforeSave(IOListenerEvent event) {
        }

        @Override
        public void afterSave(IOListenerEvent event) {
            files.loadedOrSaved(event.getPhysicalURI());
            onEventThread(() -> openSessions().forEach(Session::filesChanged));
        }
    };

    public static Workbench of(OWLEditorKit kit) {
        return (Workbench) kit.get("org.ontoenrich.protege.Workbench");
    }

    @Override
    public void initialise() {
        files = new OntologyFiles(model());
        model().addOntologyChangeListener(editListener);
        model().addListener(modelListener);
        model().addIOListener(fileListener);
    }

    @Override
    public void dispose() throws IOException, InterruptedException {
        model().removeOntologyChangeListener(editListener);
        model().removeListener(modelListener);
        model().removeIOListener(fileListener);
        jobs.close();
        if (scratch != null) {
            delete(scratch);
        }
    }

    public OWLEditorKit kit() {
        return getEditorKit();
    }

    public OWLModelManager model() {
        return kit().getModelManager();
    }

    /** The work on the active ontology. */
    public Session session() {
        OWLOntology active = model().getActiveOntology();
        for (Session session : sessions) {
            if (session.ontology == active) {
                return session;
            }
        }
        Session fresh = new Session(this, active);
        List<Session> open = openSessions();
        sessions.stream().filter(old -> !open.contains(old)).forEach(fresh::succeed);
        sessions.retainAll(open);
        sessions.add(fresh);
        return fresh;
    }

    private List<Session> openSessions() {
        return sessions.stream().filter(one -> model().getOntologies().stream().anyMatch(open -> open == one.ontology))
                .collect(Collectors.toList());
    }

    /** Picks up what the command line has decided meanwhile. */
    public void refresh() {
        openSessions().forEach(Session::refresh);
    }

    /** Chooses the row that the evidence pane shows. */
    public void focus(String run, Row row) {
        focusedRun = run;
        focusedRow = row;
        focusChanged.fire();
    }

    public String focusedRun() {
        return focusedRun;
    }

    public Row focusedRow() {
        return focusedRow;
    }

    /** An entity's name as Protégé renders it, without the quotes. */
    public String label(OWLEntity entity) {
        return RenderingEscapeUtils.unescape(model().getRendering(entity));
    }

    /** Follows a link into the editor. */
    public void display(String iri) {
        // A SKOS concept that only annotations speak of is in no signature.
        OWLEntity entity = model().getActiveOntology().getEntitiesInSignature(IRI.create(iri), Imports.INCLUDED)
                .stream().sorted().findFirst()
                .orElse(model().getOWLDataFactory().getOWLNamedIndividual(IRI.create(iri)));
        kit().getWorkspace().getOWLSelectionModel().setSelectedEntity(entity);
        kit().getWorkspace().displayOWLEntity(entity);
    }

    void showPage() {
        focus(null, null);
        pageChanged.fire();
    }

    String scratchFile() {
        return scratch().resolve(UUID.randomUUID() + ".json").toString();
    }

    Path emptyFolder(String name) throws IOException {
        Path folder = scratch().resolve(name);
        delete(folder);
        return Files.createDirectories(folder);
    }

    private synchronized Path scratch() {
        try {
            if (scratch == null || !Files.isDirectory(scratch)) {
                scratch = Files.createTempDirectory("ontoenrich");
            }
            return scratch;
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    private static void delete(Path folder) throws IOException {
        if (Files.exists(folder)) {
            try (Stream<Path> paths = Files.walk(folder)) {
                paths.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
            }
        }
    }

    private static void onEventThread(Runnable task) {
        if (SwingUtilities.isEventDispatchThread()) {
            task.run();
        } else {
            SwingUtilities.invokeLater(task);
        }
    }
}
