package org.ontoenrich.bridge;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Backends that go wrong. The real one is tested from tests/protege. */
class BackendTest {
    @TempDir
    private Path folder;

    /** Notes its token, then either claims another protocol or dies. */
    public static final class Impostor {
        public static void main(String[] arguments) throws Exception {
            Scanner input = new Scanner(System.in);
            Files.writeString(Path.of(arguments[1]), input.nextLine());
            if ("dies".equals(arguments[0])) {
                System.err.println("Traceback\nModuleNotFoundError: No module named 'numpy'");
                System.exit(3);
            }
            System.out.println("{\"protocol\": 99, \"release\": \"7.0\", \"port\": 0}");
            input.hasNextLine();
        }
    }

    @Test
    void aMismatchNamesBothVersions() throws Exception {
        String message = failure(impostor("greets"));
        assertTrue(message.contains("(" + Backend.RELEASE + ") speaks protocol " + Backend.PROTOCOL), message);
        assertTrue(message.contains("(7.0) speaks protocol 99"), message);
    }

    @Test
    void aFailedStartGivesItsLastWordsAndIsTriedAgainWithAFreshToken() throws Exception {
        Backend backend = impostor("dies");
        assertEquals("The backend did not start (exit code 3): ModuleNotFoundError: No module named 'numpy'. "
                + "See Preferences > Ontoenrich.", failure(backend));
        String first = Files.readString(folder.resolve("token"));
        assertFalse(failure(backend).contains(first));
        assertNotEquals(first, Files.readString(folder.resolve("token")));
        assertTrue(first.length() >= 32);
    }

    @Test
    void aMissingProgramIsNamed() {
        Backend backend = backend(List.of(folder.resolve("absent").toString()));
        assertTrue(failure(backend).contains("absent"));
    }

    private Backend impostor(String behaviour) throws Exception {
        Path classes = Path.of(Impostor.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        return backend(List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-cp",
                classes.toString(), Impostor.class.getName(), behaviour, folder.resolve("token").toString()));
    }

    private static Backend backend(List<String> command) {
        return new Backend(() -> command, progress -> { }, line -> { });
    }

    private static String failure(Backend backend) {
        return assertThrows(BridgeException.class, () -> backend.call("methods", Map.of(), Object.class)).getMessage();
    }
}
