package org.ontoenrich.protege.editor;

import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.protege.editor.core.ui.util.UIUtil;
import org.protege.editor.owl.model.OWLModelManager;
import org.semanticweb.owlapi.model.OWLOntology;

/** Knows each ontology's file, and whether that file still holds what the editor shows. */
final class OntologyFiles {
    private final OWLModelManager model;
    private final Map<Path, Long> modified = new ConcurrentHashMap<>();

    OntologyFiles(OWLModelManager model) {
        this.model = model;
    }

    URI address(OWLOntology ontology) {
        return model.getOntologyPhysicalURI(ontology);
    }

    /** Null for an ontology that has no local file. */
    Path of(OWLOntology ontology) {
        URI address = address(ontology);
        File file = UIUtil.isLocalFile(address) ? local(address) : null;
        return file != null && file.isFile() ? file.toPath() : null;
    }

    /** The file, if neither it nor the ontology has changed since it was loaded or saved. */
    Path intact(OWLOntology ontology) {
        Path file = of(ontology);
        boolean same = file != null && modified.getOrDefault(file, -1L) == file.toFile().lastModified();
        return same && !model.isDirty(ontology) ? file : null;
    }

    /** Protégé announces the loading of an ontology, but not of its imports. */
    void importsLoaded() {
        model.getOntologies().stream().map(this::of).filter(Objects::nonNull)
                .forEach(file -> modified.putIfAbsent(file, file.toFile().lastModified()));
    }

    void loadedOrSaved(URI address) {
        if (UIUtil.isLocalFile(address)) {
            modified.put(local(address).toPath(), local(address).lastModified());
        }
    }

    private static File local(URI address) {
        // Unlike File(URI), this takes the host name of a Windows share.
        return new File(address.getSchemeSpecificPart());
    }
}
