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
        assertEquals(own, new Dump(root, null, ontology -> own).write(folder));
        assertEquals(0, folder.toFile().list().length);
    }

    @Test
    void anEditedOneIsWrittenAloneAndItsImportsStayImports() throws Exception {
        Path upper = folder.resolve("my upper.owl");
        String written = Files.readString(
                new Dump(root, upper.resolve("own.owl"), each -> each == imported ? upper : null).write(folder));
        assertTrue(written.contains("x:ours") && written.contains("owl:imports"), written);
        assertFalse(written.contains("x:top"));
        String catalog = Files.readString(folder.resolve("catalog-v001.xml"));
        assertTrue(catalog.contains("<uri name=\"x:upper?a&amp;b\" uri=\"" + upper.toUri() + "\"/>"), catalog);
        assertTrue(catalog.contains("<nextCatalog catalog=\"" + upper.resolve("catalog-v001.xml").toUri()), catalog);
    }

    @Test
    void anEditedImportIsWrittenToo() throws Exception {
        new Dump(root, null, each -> each == root ? folder.resolve("own.owl") : null).write(folder);
        assertEquals(3, folder.toFile().list().length);
    }

    @Test
    void aThesaurusGainsNoDeclarations() throws Exception {
        OWLOntology skos = manager.loadOntologyFromOntologyDocument(new StringDocumentSource(
                "@prefix skos: <http://www.w3.org/2004/02/skos/core#> . <x:a> a skos:Concept ; skos:broader <x:b> ."));
        String written = Files.readString(new Dump(skos, null, ontology -> null).write(folder));
        assertTrue(written.contains("x:b"), written);
        assertFalse(written.contains("<owl:NamedIndividual") || written.contains("<owl:AnnotationProperty"), written);
    }

    @Test
    void oboStaysObo() throws Exception {
        OWLOntology obo = manager.loadOntologyFromOntologyDocument(new StringDocumentSource(
                "format-version: 1.2\nontology: ex\n\n[Term]\nid: EX:1\nname: pond\nname: pool\n"));
        String written = Files.readString(new Dump(obo, null, ontology -> null).write(folder));
        assertTrue(written.contains("[Term]\nid: EX:1\n"));
    }
}
