package org.ontoenrich.bridge;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackendFinderTest {
    @TempDir
    private Path home;

    @ParameterizedTest
    @CsvSource({
        "Linux, .local/bin/ontoenrich",
        "Linux, miniforge3/bin/ontoenrich",
        "Mac OS X, Library/Python/3.12/bin/ontoenrich",
        "Windows 11, .local/bin/ontoenrich.exe",
        "Windows 11, anaconda3/Scripts/ontoenrich.exe",
        "Windows 10, AppData/Local/Programs/Python/Python312/Scripts/ontoenrich.exe",
        "Windows 10, AppData/Roaming/Python/Python312/Scripts/ontoenrich.exe",
    })
    void findsTheUsualInstallsWithNoPath(String system, String place) throws Exception {
        String program = program(place).toString();
        assertEquals(List.of(program, "protege", "serve"), new BackendFinder(home, Map.of(), system).command(""));
    }

    @Test
    void prefersThePythonThatInstalledThePlugin() throws Exception {
        program(".local/bin/ontoenrich");
        Path python = program("my env/bin/python3");
        note(python);
        assertEquals(List.of(python.toString(), "-P", "-m", "ontoenrich", "protege", "serve"), finder().command(""));
    }

    @Test
    void looksFurtherWhenThatPythonIsGone() throws Exception {
        note(home.resolve("removed/bin/python"));
        Path program = program("tools/ontoenrich.exe");
        Map<String, String> environment = Map.of("Path", "relative;" + program.getParent());
        assertEquals(program, new BackendFinder(home, environment, "Windows 11").find(""));
    }

    @Test
    void thePreferenceWinsAndMayNameAnEnvironment() throws Exception {
        program(".local/bin/ontoenrich");
        assertEquals(program("venv/bin/ontoenrich"), finder().find(home.resolve("venv").toString()));
    }

    @Test
    void aWrongPreferenceIsNamedRatherThanPassedOver() throws Exception {
        program(".local/bin/ontoenrich");
        String message = assertThrows(BridgeException.class, () -> finder().find("nowhere")).getMessage();
        assertTrue(message.startsWith("nowhere is not a program"), message);
    }

    @Test
    void saysWhatToTypeWhenThereIsNone() {
        assumeFalse(Stream.of("/usr/local/bin", "/opt/homebrew/bin")
                .anyMatch(folder -> Files.exists(Path.of(folder, "ontoenrich"))));
        String message = assertThrows(BridgeException.class, () -> finder().find(" ")).getMessage();
        assertTrue(message.contains("ontoenrich protege install"), message);
    }

    private BackendFinder finder() {
        return new BackendFinder(home, Map.of(), "Linux");
    }

    private void note(Path python) throws IOException {
        Files.createDirectories(home.resolve(BackendFinder.NOTE).getParent());
        Files.writeString(home.resolve(BackendFinder.NOTE), python + "\n");
    }

    private Path program(String place) throws IOException {
        Path file = home.resolve(place);
        Files.createDirectories(file.getParent());
        assertTrue(Files.createFile(file).toFile().setExecutable(true));
        return file;
    }
}
