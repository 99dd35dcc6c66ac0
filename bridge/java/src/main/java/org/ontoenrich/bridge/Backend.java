package org.ontoenrich.bridge;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.ontoenrich.bridge.Messages.Progress;
import org.ontoenrich.bridge.Messages.Reply;

/** The Java end of the bridge: a warm Python process, started on demand and again after it dies. */
public final class Backend implements AutoCloseable {
    public static final int PROTOCOL = 2;
    public static final String RELEASE = "0.1.0";

    /** Asked at every start, so that a new install or preference needs no restart of the editor. */
    public interface Command {
        List<String> get() throws BridgeException;
    }

    private final Command command;
    private final Consumer<Progress> watcher;
    private final Consumer<String> log;
    private Connection connection;
    private boolean closed;

    public Backend(Command command, Consumer<Progress> watcher, Consumer<String> log) {
        this.command = command;
        this.watcher = watcher;
        this.log = log;
    }

    /** Blocks until the answer comes. Several threads may call at once. */
    public <T> T call(String operation, Map<String, ?> arguments, Class<T> type) throws BridgeException {
        String answer = connection().call(operation, Messages.GSON.toJson(arguments));
        Reply reply = Messages.GSON.fromJson(answer, Reply.class);
        if (reply.cancelled) {
            throw new BridgeException.Cancelled();
        }
        if (reply.error != null) {
            throw reply.keyRefused ? new BridgeException.KeyRefused(reply.error) : new BridgeException(reply.error);
        }
        return Messages.GSON.fromJson(reply.result, type);
    }

    private synchronized Connection connection() throws BridgeException {
        if (closed) {
            throw new BridgeException.Cancelled();
        }
        if (connection == null || !connection.isAlive()) {
            connection = new Connection(command.get(), watcher, log);
        }
        return connection;
    }

    /** Asks the long call to give up at its next report of progress. */
    public synchronized void cancel() {
        if (connection != null) {
            connection.cancel();
        }
    }

    /** Ends the process at once. The next call starts another. */
    public synchronized void stop() {
        if (connection != null) {
            connection.stop();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        stop();
    }

    /** A thread that never keeps the editor from exiting. */
    public static Thread daemon(Runnable task) {
        Thread thread = new Thread(task, "ontoenrich");
        thread.setDaemon(true);
        return thread;
    }
}
