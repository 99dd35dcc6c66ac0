package org.ontoenrich.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonParseException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.ontoenrich.bridge.Messages.Greeting;
import org.ontoenrich.bridge.Messages.Progress;
import py4j.ClientServer;
import py4j.GatewayServer;
import py4j.Py4JException;
import py4j.reflection.ReflectionUtil;
import py4j.reflection.RootClassLoadingStrategy;

/** One backend process, from its start to its end. */
final class Connection {
    private static final int START_SECONDS = 60;

    /** The one object that Python offers. */
    public interface EntryPoint {
        String call(String operation, String arguments);
    }

    static {
        GatewayServer.turnLoggingOff(); // Its log would hold the token.
        ReflectionUtil.setClassLoadingStrategy(new RootClassLoadingStrategy()); // OSGi hides us from the default.
    }

    private final Process process;
    private final PrintStream input;
    private final CompletableFuture<Greeting> greeting = new CompletableFuture<>();
    private final CompletableFuture<Void> logRead;
    private final String token = freshToken();
    private EntryPoint entryPoint;
    private volatile String lastWords = "";
    private volatile boolean stopped;

    Connection(List<String> command, Consumer<Progress> watcher, Consumer<String> log) throws BridgeException {
        try {
            process = new ProcessBuilder(command).start();
        } catch (IOException error) {
            throw new BridgeException("The backend could not be started: " + error.getMessage(), error);
        }
        input = new PrintStream(process.getOutputStream(), true, UTF_8);
        input.println(token);
        logRead = read(process.getErrorStream(), line -> {
            lastWords = line.isBlank() ? lastWords : line.strip();
            log.accept(line);
        });
        read(process.getInputStream(), line -> {
            try {
                if (greeting.isDone()) {
                    watcher.accept(Messages.GSON.fromJson(line, Progress.class));
                } else if (line.startsWith("{")) {
                    greeting.complete(Messages.GSON.fromJson(line, Greeting.class));
                }
            } catch (JsonParseException notOurs) {
                log.accept(line);
            }
        }).thenRun(() -> greeting.complete(null));
        greeting.completeOnTimeout(null, START_SECONDS, TimeUnit.SECONDS);
    }

    String call(String operation, String arguments) throws BridgeException {
        try {
            return entryPoint().call(operation, arguments);
        } catch (Py4JException error) {
            // Not kept as the cause: it quotes what was being sent, which may be the token.
            throw failure("The backend stopped unexpectedly", " It starts again with your next click.");
        }
    }

    private synchronized EntryPoint entryPoint() throws BridgeException {
        if (entryPoint != null) {
            return entryPoint;
        }
        Greeting hello = greeting.join();
        if (hello == null) {
            throw failure("The backend did not start", " See Preferences > Ontoenrich.");
        }
        if (hello.protocol != Backend.PROTOCOL) {
            stop();
            throw new BridgeException(String.format("This plugin (%s) speaks protocol %d, but the backend (%s) speaks "
                    + "protocol %d. Type `ontoenrich protege install` in a terminal, then restart Protégé.",
                    Backend.RELEASE, Backend.PROTOCOL, hello.release, hello.protocol));
        }
        ClientServer gateway = new ClientServer.ClientServerBuilder().pythonPort(hello.port).authToken(token)
                .socketFactory(new PromptSockets()).autoStartJavaServer(false).build();
        entryPoint = (EntryPoint) gateway.getPythonServerEntryPoint(new Class<?>[] {EntryPoint.class});
        process.onExit().thenRun(gateway::shutdown);
        return entryPoint;
    }

    private BridgeException failure(String what, String advice) {
        if (stopped) {
            return new BridgeException.Cancelled();
        }
        CompletableFuture.allOf(logRead, process.onExit()).completeOnTimeout(null, 2, TimeUnit.SECONDS).join();
        String code = process.isAlive() ? "" : " (exit code " + process.exitValue() + ")";
        stop();
        return new BridgeException(what + code + (lastWords.isEmpty() ? "" : ": " + lastWords) + "." + advice);
    }

    boolean isAlive() {
        return !stopped && process.isAlive();
    }

    void cancel() {
        input.println("cancel");
    }

    void stop() {
        stopped = true;
        // On Windows the process is a launcher, and Python is its child.
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
    }

    private static String freshToken() {
        byte[] bytes = new byte[32];
        new SecureRandom().nextBytes(bytes);
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }

    private static CompletableFuture<Void> read(InputStream stream, Consumer<String> reader) {
        Runnable toTheEnd = () -> new BufferedReader(new InputStreamReader(stream, UTF_8)).lines().forEach(reader);
        return CompletableFuture.runAsync(toTheEnd, task -> Backend.daemon(task).start())
                .exceptionally(closed -> null);
    }
}
