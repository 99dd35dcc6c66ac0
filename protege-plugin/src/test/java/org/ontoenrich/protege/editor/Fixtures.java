package org.ontoenrich.protege.editor;

import org.ontoenrich.bridge.Messages;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.io.StringDocumentSource;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyCreationException;
import org.semanticweb.owlapi.model.OWLOntologyManager;

final class Fixtures {
    private Fixtures() {
    }

    /** Axioms in functional syntax, with x: for the default prefix. */
    static OWLOntology ontology(String axioms) throws OWLOntologyCreationException {
        return ontology(OWLManager.createOWLOntologyManager(), "x:ontology", axioms);
    }

    static OWLOntology ontology(OWLOntologyManager manager, String iri, String axioms)
            throws OWLOntologyCreationException {
        return manager.loadOntologyFromOntologyDocument(new StringDocumentSource("Prefix(:=<x:>) "
                + "Prefix(skos:=<http://www.w3.org/2004/02/skos/core#>) "
                + "Prefix(xl:=<http://www.w3.org/2008/05/skos-xl#>) Ontology(<" + iri + "> " + axioms + ")"));
    }

    static <T> T json(String text, Class<T> type) {
        return Messages.GSON.fromJson(text, type);
    }
}
