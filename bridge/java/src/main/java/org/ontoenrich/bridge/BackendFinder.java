package org.ontoenrich.bridge;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the Python side. A program started from a desktop icon has a bare PATH, so it looks further. */
public final class BackendFinder {
    /** Where `ontoenrich protege install` notes its own interpreter, under the home folder. */
    static final String NOTE = ".Protege/ontoenrich-backend.txt";

    private final Path home;
    private final Map<String, String> environment;
    private final boolean windows;

    public BackendFinder() {
        this(Path.of(System.getProperty("user.home")), System.getenv(), System.getProperty("os.name"));
    }

    BackendFinder(Path home, Map<String, String> environment, String system) {
        this.home = home;
        this.environment = environment;
        this.windows = system.startsWith("Windows");
    }

    /** The command that starts the backend. The preference is `ontoenrich`, a Python, an environment or blank. */
    public List<String> command(String preference) throws BridgeException {
        String program = find(preference).toString();
        boolean python = Path.of(program).getFileName().toString().toLowerCase(Locale.ROOT).startsWith("python");
        // -P keeps the working folder off the module path.
        return python
                ? List.of(program, "-P", "-m", "ontoenrich", "protege", "serve")
                : List.of(program, "protege", "serve");
    }

    public Path find(String preference) throws BridgeException {
        if (preference.isBlank()) {
            return firstProgram(Stream.concat(noted().stream(), folders().stream().map(this::launcher)))
                    .orElseThrow(() -> new BridgeException(advice()));
        }
        File chosen = new File(preference.strip());
        return firstProgram(Stream.of(chosen, launcher(new File(chosen, windows ? "Scripts" : "bin"))))
                .orElseThrow(() -> new BridgeException(chosen + " is not a program or an environment that holds "
                        + "ontoenrich. Change or clear it in Preferences > Ontoenrich."));
    }

    private static Optional<Path> firstProgram(Stream<File> files) {
        return files.filter(file -> file.isAbsolute() && file.isFile() && file.canExecute())
                .map(File::toPath).findFirst();
    }

    private File launcher(File folder) {
        return new File(folder, windows ? "ontoenrich.exe" : "ontoenrich");
    }

    private Optional<File> noted() {
        try {
            return Optional.of(new File(Files.readString(home.resolve(NOTE)).strip()));
        } catch (IOException absent) {
            return Optional.empty();
        }
    }

    private List<File> folders() {
        List<File> folders = new ArrayList<>();
        String path = environment.getOrDefault("PATH", environment.getOrDefault("Path", ""));
        Stream.of(path.split(windows ? ";" : ":")).map(File::new).forEach(folders::add);
        Stream.of("UV_TOOL_BIN_DIR", "PIPX_BIN_DIR").filter(environment::containsKey)
                .forEach(name -> folders.add(new File(environment.get(name))));
        folders.add(home.resolve(".local/bin").toFile());
        String scripts = windows ? "Scripts" : "bin";
        for (String conda : List.of("miniforge3", "miniconda3", "anaconda3")) {
            folders.add(home.resolve(conda).resolve(scripts).toFile());
        }
        for (String pythons : List.of("Library/Python", "AppData/Roaming/Python", "AppData/Local/Programs/Python")) {
            File[] versions = home.resolve(pythons).toFile().listFiles();
            Stream.of(versions == null ? new File[0] : versions).sorted()
                    .forEach(version -> folders.add(new File(version, scripts)));
        }
        folders.addAll(List.of(new File("/opt/homebrew/bin"), new File("/usr/local/bin")));
        return folders;
    }

    private String advice() {
        return "The ontoenrich backend was not found. Install ontoenrich as its README says, then type in a terminal:"
                + "\n\n    ontoenrich protege install\n\nOr choose the program in Preferences > Ontoenrich.";
    }
}
