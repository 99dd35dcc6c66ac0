package org.ontoenrich.protege.editor;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import org.ontoenrich.bridge.Messages;
import org.ontoenrich.bridge.Messages.Editor;
import org.ontoenrich.bridge.Messages.Plan;
import org.ontoenrich.bridge.Messages.Unsaved;

/** The files from which the backend reads one ontology as the editor holds it, and when to write them again. */
final class BackendCopy {
    /** What a job tells the backend, and the count of edits at which that was true. */
    static final class State {
        Editor editor;
        List<Plan> unread;
        int edits;
        private Dump dump;
        private Unsaved unsaved;
        private boolean olderInUse;
    }

    /** Unread acceptances are planned again at every click, and more would slow it down. */
    private static final int MOST_UNREAD = 200;

    private final Workbench bench;
    private final Session session;
    private final List<Path> folders = new ArrayList<>();
    private Path unsavedFile;
    /** Counts the edits that the backend can learn of only by reading the ontology again. */
    private int revision;
    private int edits;
    private int version;
    private volatile Editor last;

    BackendCopy(Workbench bench, Session session) {
        this.bench = bench;
        this.session = session;
    }

    void edited(boolean readAgain) {
        edits++;
        version++;
        revision += readAgain ? 1 : 0;
    }

    void decisionsChanged() {
        version++;
    }

    boolean isCurrent(State state) {
        return state.edits == edits;
    }

    /** Not for the event thread. Unless `whole`, acceptances go as a list, which spares writing a large ontology. */
    synchronized State state(boolean whole) throws Exception {
        State state = Jobs.inEditor(() -> capture(whole));
        Editor before = last;
        last = null;
        state.editor.source = state.dump == null ? before.source : write(state).toString();
        if (before == null || before.version != state.editor.version) {
            write(state.unsaved);
        }
        state.editor.unsaved = unsavedFile.toString();
        last = state.editor;
        // An edit made while writing may or may not be in the file.
        if (state.dump != null && !Jobs.inEditor(() -> isCurrent(state))) {
            last = null;
            return state(whole);
        }
        return state;
    }

    private State capture(boolean whole) {
        State state = new State();
        int unread = session.acceptances.unread().stream().mapToInt(plan -> plan.decisions.size()).sum();
        if (last == null || last.revision != revision || unread > (whole ? 0 : MOST_UNREAD)) {
            revision++;
            session.acceptances.markRead();
            state.dump = new Dump(session.ontology, session.file(), bench.files::intact);
            state.olderInUse = bench.jobs.progress() != null;
        }
        state.editor = session.identity();
        state.editor.revision = revision;
        state.editor.version = version;
        state.unread = session.acceptances.unread();
        state.unsaved = session.unsaved();
        state.edits = edits;
        return state;
    }

    private Path write(State state) throws Exception {
        // The views still ask about the last copy, and a long job may be reading any.
        while (!state.olderInUse && folders.size() > 1) {
            Scratch.delete(folders.remove(0));
        }
        folders.add(Files.createDirectory(bench.scratch.fresh()));
        return state.dump.write(folders.get(folders.size() - 1));
    }

    private void write(Unsaved unsaved) throws IOException {
        unsavedFile = unsavedFile == null ? bench.scratch.fresh() : unsavedFile;
        Path draft = Files.writeString(bench.scratch.fresh(), Messages.GSON.toJson(unsaved));
        Files.move(draft, unsavedFile, StandardCopyOption.ATOMIC_MOVE);
    }
}
