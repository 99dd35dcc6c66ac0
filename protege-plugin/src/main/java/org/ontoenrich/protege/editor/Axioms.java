package org.ontoenrich.protege.editor;

import java.util.Set;
import java.util.stream.Collectors;
import org.ontoenrich.bridge.Messages;
import org.ontoenrich.bridge.Messages.Change;
import org.ontoenrich.bridge.Messages.Value;
import org.semanticweb.owlapi.model.EntityType;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAnnotation;
import org.semanticweb.owlapi.model.OWLAnnotationValue;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLLiteral;

/** Turns the changes that Python decided into OWL API axioms, one for one. */
final class Axioms {
    private final OWLDataFactory owl;

    Axioms(OWLDataFactory owl) {
        this.owl = owl;
    }

    OWLAxiom of(Change change) {
        Set<OWLAnnotation> notes = change.notes.stream()
                .map(note -> annotation(note.get(0).getAsString(), Messages.GSON.fromJson(note.get(1), Value.class)))
                .collect(Collectors.toSet());
        return bare(change).getAnnotatedAxiom(notes);
    }

    private OWLAxiom bare(Change change) {
        IRI subject = IRI.create(change.subject);
        if ("annotation".equals(change.axiom)) {
            return owl.getOWLAnnotationAssertionAxiom(subject, annotation(change.predicate, change.value));
        }
        if (!change.value.isIri && "assertion".equals(change.axiom)) {
            return owl.getOWLDataPropertyAssertionAxiom(owl.getOWLDataProperty(IRI.create(change.predicate)),
                    owl.getOWLNamedIndividual(subject), literal(change.value));
        }
        IRI object = IRI.create(change.value.text);
        switch (change.axiom) {
            case "declare":
                EntityType<?> type = EntityType.values().stream()
                        .filter(known -> known.getIRI().equals(object)).findFirst().orElseThrow();
                return owl.getOWLDeclarationAxiom(owl.getOWLEntity(type, subject));
            case "assertion":
                return owl.getOWLObjectPropertyAssertionAxiom(owl.getOWLObjectProperty(IRI.create(change.predicate)),
                        owl.getOWLNamedIndividual(subject), owl.getOWLNamedIndividual(object));
            case "subclass":
                return owl.getOWLSubClassOfAxiom(owl.getOWLClass(subject), owl.getOWLClass(object));
            case "restriction":
                return owl.getOWLSubClassOfAxiom(owl.getOWLClass(subject), owl.getOWLObjectSomeValuesFrom(
                        owl.getOWLObjectProperty(IRI.create(change.predicate)), owl.getOWLClass(object)));
            case "type":
                return owl.getOWLClassAssertionAxiom(owl.getOWLClass(object), owl.getOWLNamedIndividual(subject));
            case "object_subproperty":
                return owl.getOWLSubObjectPropertyOfAxiom(
                        owl.getOWLObjectProperty(subject), owl.getOWLObjectProperty(object));
            case "annotation_subproperty":
                return owl.getOWLSubAnnotationPropertyOfAxiom(
                        owl.getOWLAnnotationProperty(subject), owl.getOWLAnnotationProperty(object));
            default:
                throw new IllegalArgumentException("This plugin cannot carry out a change of kind " + change.axiom);
        }
    }

    private OWLAnnotation annotation(String property, Value value) {
        OWLAnnotationValue object = value.isIri ? IRI.create(value.text) : literal(value);
        return owl.getOWLAnnotation(owl.getOWLAnnotationProperty(IRI.create(property)), object);
    }

    private OWLLiteral literal(Value value) {
        return value.datatype.isEmpty()
                ? owl.getOWLLiteral(value.text, value.language)
                : owl.getOWLLiteral(value.text, owl.getOWLDatatype(IRI.create(value.datatype)));
    }
}
