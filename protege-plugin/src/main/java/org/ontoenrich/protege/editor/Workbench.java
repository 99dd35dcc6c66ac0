package org.ontoenrich.protege.editor;

import java.awt.Component;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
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
    /** Another run, or another ontology, is on show. */
    public final Signal runChanged = new Signal();
    /** The suggestions may stand differently. It follows {@link #runChanged} too. */
    public final Signal rowsChanged = new Signal();
    public final Signal focusChanged = new Signal();
    public final Signal branchChanged = new Signal();
    public final Jobs jobs = new Jobs();
    final Scratch scratch = new Scratch();
    OntologyFiles files;
    UndoSteps undoSteps;

    private final List<Session> sessions = new ArrayList<>();
    private final Set<Component> views = new HashSet<>();
    private String focusedRun;
    private Row focusedRow;
    private Predicate<Row> seen = row -> false;
    private Branch branch;

    private final OWLOntologyChangeListener editListener = edit -> {
        if (!edit.isEmpty()) {
            onEventThread(() -> openSessions().forEach(session -> session.follow(edit)));
        }
    };
    private final OWLModelManagerListener modelListener = event -> {
        if (event.isType(EventType.ACTIVE_ONTOLOGY_CHANGED) || event.isType(EventType.ONTOLOGY_RELOADED)) {
            onEventThread(() -> {
                if (event.isType(EventType.ONTOLOGY_RELOADED)) {
                    openSessions().forEach(Session::reloaded);
                }
                showPage(true);
                refresh();
            });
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
        undoSteps = new UndoSteps(model().getHistoryManager());
        model().getOWLOntologyManager().addImpendingOntologyChangeListener(undoSteps);
        model().addOntologyChangeListener(editListener);
        model().addListener(modelListener);
        model().addIOListener(fileListener);
    }

    @Override
    public void dispose() throws IOException, InterruptedException {
        views.clear();
        model().getOWLOntologyManager().removeImpendingOntologyChangeListener(undoSteps);
        model().removeOntologyChangeListener(editListener);
        model().removeListener(modelListener);
        model().removeIOListener(fileListener);
        jobs.close();
        scratch.close();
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
        sessions.retainAll(openSessions());
        sessions.add(fresh);
        return fresh;
    }

    private List<Session> openSessions() {
        return sessions.stream().filter(one -> model().getOntologies().stream().anyMatch(open -> open == one.ontology))
                .collect(Collectors.toList());
    }

    /** Picks up what was edited or decided elsewhere meanwhile. */
    public void refresh() {
        if (!views.isEmpty()) {
            session().refresh();
        }
    }

    /** Rows are kept up to date only while a view is on screen. */
    public void setShowing(Component view, boolean showing) {
        if (!showing) {
            views.remove(view);
        } else if (views.add(view) && views.size() == 1) {
            refresh();
        }
    }

    boolean isWatched(Session session) {
        return !views.isEmpty() && session.ontology == model().getActiveOntology();
    }

    /** Narrows the suggestions to a branch of the tree, or with null shows them all. */
    public void narrow(Branch chosen) {
        branch = chosen;
        branchChanged.fire();
    }

    public Branch branch() {
        return branch;
    }

    /** Whether an evidence pane on screen shows all that accepting this row adds. */
    public boolean isSeen(Row row) {
        return seen.test(row);
    }

    public void setSeen(Predicate<Row> test) {
        seen = test;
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

    void showPage(boolean anotherRun) {
        if (anotherRun) {
            focus(null, null);
            narrow(null);
            runChanged.fire();
        }
        rowsChanged.fire();
    }

    private static void onEventThread(Runnable task) {
        if (SwingUtilities.isEventDispatchThread()) {
            task.run();
        } else {
            SwingUtilities.invokeLater(task);
        }
    }
}
