package org.ontoenrich.protege.editor;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.formats.OBODocumentFormat;
import org.semanticweb.owlapi.formats.RDFXMLDocumentFormat;
import org.semanticweb.owlapi.io.XMLUtils;
import org.semanticweb.owlapi.model.AddImport;
import org.semanticweb.owlapi.model.AddOntologyAnnotation;
import org.semanticweb.owlapi.model.OWLDocumentFormat;
import org.semanticweb.owlapi.model.OWLException;
import org.semanticweb.owlapi.model.OWLImportsDeclaration;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyManager;

/** An ontology and its imports as files that Python can read, with unsaved edits. */
final class Dump {
    private final OWLOntology root;
    private final Set<OWLOntology> closure;
    private final Map<OWLOntology, Path> files = new HashMap<>();

    /** `intact` gives the file that holds an ontology just as the editor does, or null. */
    Dump(OWLOntology root, Function<OWLOntology, Path> intact) {
        this.root = root;
        closure = root.getImportsClosure();
        for (OWLOntology ontology : closure) {
            files.computeIfAbsent(ontology, intact);
        }
    }

    /** The file to read: the user's own when nothing differs from it, else one written in the folder. */
    Path write(Path folder) throws IOException, OWLException {
        if (files.size() == closure.size()) {
            return files.get(root);
        }
        files.remove(root); // Imports resolve through the catalog that lies beside the root.
        for (OWLOntology ontology : closure) {
            if (!files.containsKey(ontology)) {
                files.put(ontology, save(ontology, folder, "ontology-" + files.size()));
            }
        }
        List<String> catalog = new ArrayList<>();
        catalog.add("<catalog xmlns=\"urn:oasis:names:tc:entity:xmlns:xml:catalog\">");
        for (OWLOntology ontology : closure) {
            for (OWLImportsDeclaration link : ontology.getImportsDeclarations()) {
                Path file = files.get(root.getOWLOntologyManager().getImportedOntology(link));
                if (file != null) {
                    catalog.add(String.format("<uri name=\"%s\" uri=\"%s\"/>",
                            XMLUtils.escapeXML(link.getIRI()), XMLUtils.escapeXML(file.toUri().toString())));
                }
            }
        }
        catalog.add("</catalog>");
        Files.write(folder.resolve("catalog-v001.xml"), catalog);
        return files.get(root);
    }

    private static Path save(OWLOntology ontology, Path folder, String name) throws IOException, OWLException {
        // Writing the editor's own object would hold its lock, and so freeze the editor on the next edit.
        OWLOntologyManager manager = OWLManager.createOWLOntologyManager();
        OWLOntology copy = manager.createOntology(ontology.getOntologyID());
        manager.addAxioms(copy, ontology.getAxioms());
        ontology.getAnnotations().forEach(note -> manager.applyChange(new AddOntologyAnnotation(copy, note)));
        ontology.getImportsDeclarations().forEach(link -> manager.applyChange(new AddImport(copy, link)));

        // OBO stays OBO: its conventions differ from those of the same axioms in an OWL file.
        OWLDocumentFormat own = ontology.getOWLOntologyManager().getOntologyFormat(ontology);
        boolean obo = own instanceof OBODocumentFormat;
        OWLDocumentFormat format = obo ? new OBODocumentFormat() : new RDFXMLDocumentFormat();
        format.setParameter(OBODocumentFormat.VALIDATION, false);
        if (own != null && own.isPrefixOWLOntologyFormat()) {
            format.asPrefixOWLOntologyFormat().copyPrefixesFrom(own.asPrefixOWLOntologyFormat());
        }
        manager.setOntologyFormat(copy, format);
        Path file = folder.resolve(name + (obo ? ".obo" : ".owl"));
        try (OutputStream stream = new BufferedOutputStream(Files.newOutputStream(file))) {
            manager.saveOntology(copy, format, stream);
        }
        return file;
    }
}
