package org.ontoenrich.protege.editor;

import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import javax.swing.SwingUtilities;
import javax.swing.Timer;
import org.ontoenrich.bridge.Backend;
import org.ontoenrich.bridge.BackendFinder;
import org.ontoenrich.bridge.BridgeException;
import org.ontoenrich.bridge.Messages.Progress;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the backend off the event thread. Long jobs, edits and quick questions each have a queue of their own. */
public final class Jobs {
    private static final Logger LOG = LoggerFactory.getLogger(Jobs.class);
    private static final int CANCEL_MILLISECONDS = 800;
    private static final int CLOSE_SECONDS = 20;

    interface Job {
        void run() throws Exception;
    }

    public final Signal changed = new Signal();
    private final Backend backend = new Backend(() -> new BackendFinder().command(Settings.backend()),
            report -> SwingUtilities.invokeLater(() -> show(report)), line -> LOG.info("[ontoenrich] {}", line));
    private final ExecutorService slow = queue();
    private final ExecutorService edits = queue();
    private final ExecutorService quick = queue();
    private final Timer impatience = new Timer(CANCEL_MILLISECONDS, event -> backend.stop());
    private volatile int submitted;
    private volatile int cancelledUpTo;
    private volatile int running;
    private int unfinished;
    private int unfinishedEdits;
    private Progress progress;
    private String problem = "";

    /** What the long job is doing, or null if there is none. */
    public Progress progress() {
        return progress;
    }

    /** Whether an acceptance, or the page that follows it, is on its way. */
    public boolean isUpdating() {
        return unfinishedEdits > 0;
    }

    /** Why the last action failed, or "". */
    public String problem() {
        return problem;
    }

    public void report(String message) {
        problem = message;
        changed.fire();
    }

    /** Cancels the long job and those waiting. A backend that is deep in compiled code is stopped. */
    public void cancel() {
        if (unfinished > 0) {
            cancelledUpTo = submitted;
            backend.cancel();
            impatience.setRepeats(false);
            impatience.restart();
            announce("Cancelling");
        }
    }

    public void restartBackend() {
        backend.stop();
        report("");
    }

    void submit(String title, Job job) {
        int number = ++submitted;
        if (unfinished++ == 0) {
            problem = "";
            announce(title);
        }
        slow.execute(() -> {
            running = number;
            attempt(() -> {
                stopIfCancelled();
                job.run();
            });
            SwingUtilities.invokeLater(() -> {
                impatience.stop();
                progress = --unfinished == 0 ? null : progress;
                changed.fire();
            });
        });
    }

    /** For planning and for the page. Neither waits for a long job, and Cancel leaves them alone. */
    void edit(Job job) {
        unfinishedEdits++;
        changed.fire();
        edits.execute(() -> {
            attempt(job);
            SwingUtilities.invokeLater(() -> {
                unfinishedEdits--;
                changed.fire();
            });
        });
    }

    void quickly(Job job) {
        quick.execute(() -> attempt(job));
    }

    /** Calls the backend from inside a long job. */
    <T> T call(String operation, Map<String, ?> arguments, Class<T> type) throws BridgeException {
        stopIfCancelled();
        T result = backend.call(operation, arguments, type);
        stopIfCancelled();
        return result;
    }

    /** A quick call whose answer arrives on the event thread. */
    public <T> void ask(String operation, Map<String, ?> arguments, Class<T> type, Consumer<T> receiver) {
        quickly(() -> {
            T answer = insist(operation, arguments, type);
            SwingUtilities.invokeLater(() -> receiver.accept(answer));
        });
    }

    /** Calls a new backend if Cancel stops this one. */
    <T> T insist(String operation, Map<String, ?> arguments, Class<T> type) throws BridgeException {
        try {
            return backend.call(operation, arguments, type);
        } catch (BridgeException.Cancelled stoppedForAnotherJob) {
            return backend.call(operation, arguments, type);
        }
    }

    /** Runs part of a long job on the event thread, and waits for it. */
    static <T> T inEditor(Callable<T> part) throws InterruptedException, ExecutionException {
        FutureTask<T> task = new FutureTask<>(part);
        SwingUtilities.invokeLater(task);
        return task.get();
    }

    /** Waits for quick calls, so that saving and quitting at once still records what was saved. */
    void close() throws InterruptedException {
        cancelledUpTo = submitted;
        backend.cancel();
        slow.shutdownNow();
        edits.shutdownNow();
        quick.shutdown();
        quick.awaitTermination(CLOSE_SECONDS, TimeUnit.SECONDS);
        backend.close();
    }

    /** Once closed, it drops what late answers still ask for. */
    private static ExecutorService queue() {
        return new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), Backend::daemon,
                new ThreadPoolExecutor.DiscardPolicy());
    }

    private void stopIfCancelled() throws BridgeException {
        if (running <= cancelledUpTo) {
            throw new BridgeException.Cancelled();
        }
    }

    private void attempt(Job job) {
        try {
            job.run();
        } catch (BridgeException.Cancelled | InterruptedException cancelled) {
            LOG.info("[ontoenrich] Cancelled");
        } catch (BridgeException error) {
            SwingUtilities.invokeLater(() -> report(error.getMessage()));
        } catch (Exception error) {
            LOG.error("[ontoenrich] A job failed", error);
            SwingUtilities.invokeLater(() -> report("That failed; Protégé's log has the details. " + error));
        }
    }

    private void announce(String step) {
        progress = new Progress();
        progress.step = step;
        changed.fire();
    }

    private void show(Progress report) {
        if (unfinished > 0 && running > cancelledUpTo) {
            progress = report;
            changed.fire();
        }
    }
}
