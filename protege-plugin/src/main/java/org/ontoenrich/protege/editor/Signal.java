package org.ontoenrich.protege.editor;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Tells views, on the event thread, that something they show has changed. */
public final class Signal {
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();

    /** Returns what removes the listener again. */
    public Runnable listen(Runnable listener) {
        listeners.add(listener);
        return () -> listeners.remove(listener);
    }

    void fire() {
        listeners.forEach(Runnable::run);
    }
}
