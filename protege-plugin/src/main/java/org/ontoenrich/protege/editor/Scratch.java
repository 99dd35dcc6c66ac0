package org.ontoenrich.protege.editor;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.UUID;
import java.util.stream.Stream;

/** A private temporary folder that lasts as long as the window. */
final class Scratch {
    private Path folder;

    /** A path that nothing has yet. */
    synchronized Path fresh() {
        try {
            folder = folder == null ? Files.createTempDirectory("ontoenrich") : Files.createDirectories(folder);
            return folder.resolve(UUID.randomUUID().toString());
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    synchronized void close() throws IOException {
        if (folder != null) {
            delete(folder);
        }
    }

    static void delete(Path folder) throws IOException {
        if (Files.exists(folder)) {
            try (Stream<Path> paths = Files.walk(folder)) {
                paths.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
            }
        }
    }
}
