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
import org.semanticweb.owlapi.formats.RDFDocumentFormat;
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
    private static final String CATALOG = "catalog-v001.xml";

    private final OWLOntology root;
    private final Path home;
    private final Set<OWLOntology> closure;
    private final Map<OWLOntology, Path> files = new HashMap<>();

    /** `home` is the root's file, and `intact` gives one that holds an ontology as the editor does. Or null. */
    Dump(OWLOntology root, Path home, Function<OWLOntology, Path> intact) {
        this.root = root;
        this.home = home;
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
                            XMLUtils.escapeXML(link.getIRI()), address(file)));
                }
            }
        }
        if (home != null) { // Imports that the editor could not link may still resolve as on the command line.
            catalog.add("<nextCatalog catalog=\"" + address(home.resolveSibling(CATALOG)) + "\"/>");
        }
        catalog.add("</catalog>");
        Files.write(folder.resolve(CATALOG), catalog);
        return files.get(root);
    }

    private static String address(Path file) {
        return XMLUtils.escapeXML(file.toUri().toString());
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
        // Declarations that the user's file lacks would pass for its conventions.
        format.setAddMissingTypes(!(own instanceof RDFDocumentFormat));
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
