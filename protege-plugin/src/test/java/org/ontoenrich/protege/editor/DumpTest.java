package org.ontoenrich.protege.editor;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.io.StringDocumentSource;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyManager;

class DumpTest {
    @TempDir
    private Path folder;
    private final OWLOntologyManager manager = OWLManager.createOWLOntologyManager();
    private OWLOntology imported;
    private OWLOntology root;

    @BeforeEach
    void open() throws Exception {
        imported = Fixtures.ontology(manager, "x:upper?a&b", "SubClassOf(:theirs :top)");
        root = Fixtures.ontology(manager, "x:root", "Import(<x:upper?a&b>) SubClassOf(:ours :theirs)");
    }

    @Test
    void anUneditedOntologyIsReadFromItsOwnFile() throws Exception {
        Path own = folder.resolve("own.owl");
        assertEquals(own, new Dump(root, ontology -> own).write(folder));
        assertEquals(0, folder.toFile().list().length);
    }

    @Test
    void anEditedOneIsWrittenAloneAndItsImportsStayImports() throws Exception {
        Path upper = folder.resolve("my upper.owl");
        String written = Files.readString(new Dump(root, each -> each == imported ? upper : null).write(folder));
        assertTrue(written.contains("x:ours") && written.contains("owl:imports"), written);
        assertFalse(written.contains("x:top"));
        String catalog = Files.readString(folder.resolve("catalog-v001.xml"));
        assertTrue(catalog.contains("<uri name=\"x:upper?a&amp;b\" uri=\"" + upper.toUri() + "\"/>"), catalog);
    }

    @Test
    void anEditedImportIsWrittenToo() throws Exception {
        new Dump(root, each -> each == root ? folder.resolve("own.owl") : null).write(folder);
        assertEquals(3, folder.toFile().list().length);
    }

    @Test
    void oboStaysObo() throws Exception {
        OWLOntology obo = manager.loadOntologyFromOntologyDocument(new StringDocumentSource(
                "format-version: 1.2\nontology: ex\n\n[Term]\nid: EX:1\nname: pond\nname: pool\n"));
        assertTrue(Files.readString(new Dump(obo, ontology -> null).write(folder)).contains("[Term]\nid: EX:1\n"));
    }
}
