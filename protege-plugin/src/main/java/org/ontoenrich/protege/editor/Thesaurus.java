package org.ontoenrich.protege.editor;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.protege.editor.owl.model.hierarchy.AbstractOWLObjectHierarchyProvider;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAnnotationAssertionAxiom;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClassAssertionAxiom;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLObject;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyChange;
import org.semanticweb.owlapi.model.OWLOntologyManager;
import org.semanticweb.owlapi.model.OWLPropertyAssertionAxiom;

/** The skos:broader tree, which Protégé lacks. Links count whether they loaded as annotations or assertions. */
public final class Thesaurus extends AbstractOWLObjectHierarchyProvider<OWLNamedIndividual> {
    private static final String SKOS = "http://www.w3.org/2004/02/skos/core#";
    private static final IRI CONCEPT = IRI.create(SKOS + "Concept");
    private static final IRI BROADER = IRI.create(SKOS + "broader");
    private static final IRI NARROWER = IRI.create(SKOS + "narrower");
    private static final IRI XL_LABEL = IRI.create("http://www.w3.org/2008/05/skos-xl#prefLabel");
    private static final IRI XL_FORM = IRI.create("http://www.w3.org/2008/05/skos-xl#literalForm");
    private static final Set<IRI> TERMS = Set.of(CONCEPT, BROADER, NARROWER, XL_LABEL, XL_FORM);

    /** The few axioms that matter here, kept so that an edit need not walk the whole ontology. */
    private final Set<OWLAxiom> statements = new LinkedHashSet<>();
    private final Map<OWLNamedIndividual, Set<OWLNamedIndividual>> parents = new HashMap<>();
    private final Map<OWLNamedIndividual, Set<OWLNamedIndividual>> children = new HashMap<>();
    private final Map<IRI, Set<IRI>> labelNodes = new HashMap<>();
    private final Map<IRI, OWLLiteral> literalForms = new HashMap<>();
    private Set<OWLOntology> ontologies = Set.of();

    public Thesaurus(OWLOntologyManager manager) {
        super(manager);
    }

    @Override
    public void setOntologies(Set<OWLOntology> shown) {
        ontologies = Set.copyOf(shown);
        statements.clear();
        for (OWLOntology ontology : ontologies) {
            if (TERMS.stream().anyMatch(ontology::containsEntityInSignature)) {
                Stream.of(AxiomType.CLASS_ASSERTION, AxiomType.ANNOTATION_ASSERTION,
                        AxiomType.OBJECT_PROPERTY_ASSERTION, AxiomType.DATA_PROPERTY_ASSERTION)
                        .flatMap(type -> ontology.getAxioms(type).stream())
                        .filter(axiom -> Triple.of(axiom) != null).forEach(statements::add);
            }
        }
        rebuild();
    }

    /** What is added is read on top of the rest. Only a removal calls for reading all again. */
    public void follow(List<? extends OWLOntologyChange> edit) {
        boolean removed = false;
        for (OWLOntologyChange change : edit) {
            if (change.isAxiomChange() && Triple.of(change.getAxiom()) != null) {
                OWLAxiom axiom = change.getAxiom();
                if (ontologies.stream().noneMatch(ontology -> ontology.containsAxiom(axiom))) {
                    removed |= statements.remove(axiom);
                } else if (statements.add(axiom)) {
                    read(Triple.of(axiom));
                }
            }
        }
        if (removed) {
            rebuild();
        }
    }

    public Set<OWLNamedIndividual> concepts() {
        return parents.keySet();
    }

    /** A concept's SKOS-XL preferred labels, which Protégé's renderers do not read. */
    public List<OWLLiteral> extendedLabels(OWLEntity concept) {
        return labelNodes.getOrDefault(concept.getIRI(), Set.of()).stream().filter(literalForms::containsKey)
                .map(literalForms::get).sorted().collect(Collectors.toList());
    }

    @Override
    public Set<OWLNamedIndividual> getRoots() {
        return concepts().stream().filter(concept -> getParents(concept).isEmpty()).collect(Collectors.toSet());
    }

    @Override
    public Set<OWLNamedIndividual> getParents(OWLNamedIndividual concept) {
        return parents.getOrDefault(concept, Set.of());
    }

    @Override
    protected Collection<OWLNamedIndividual> getUnfilteredChildren(OWLNamedIndividual concept) {
        return children.getOrDefault(concept, Set.of());
    }

    @Override
    public Set<OWLNamedIndividual> getEquivalents(OWLNamedIndividual concept) {
        return Set.of();
    }

    @Override
    public boolean containsReference(OWLNamedIndividual concept) {
        return parents.containsKey(concept);
    }

    private void rebuild() {
        List.of(parents, children, labelNodes, literalForms).forEach(Map::clear);
        statements.stream().map(Triple::of).forEach(this::read);
    }

    private void read(Triple triple) {
        IRI object = iri(triple.value);
        if (CONCEPT.equals(triple.term)) {
            concept(triple.subject);
        } else if (XL_FORM.equals(triple.term) && triple.value instanceof OWLLiteral) {
            literalForms.put(triple.subject, (OWLLiteral) triple.value);
        } else if (XL_LABEL.equals(triple.term) && object != null) {
            labelNodes.computeIfAbsent(triple.subject, key -> new HashSet<>()).add(object);
        } else if (BROADER.equals(triple.term) && object != null) {
            link(concept(triple.subject), concept(object));
        } else if (NARROWER.equals(triple.term) && object != null) {
            link(concept(object), concept(triple.subject));
        }
    }

    private OWLNamedIndividual concept(IRI iri) {
        OWLNamedIndividual concept = getManager().getOWLDataFactory().getOWLNamedIndividual(iri);
        parents.computeIfAbsent(concept, key -> new HashSet<>());
        return concept;
    }

    private void link(OWLNamedIndividual child, OWLNamedIndividual parent) {
        if (child.equals(parent) || parents.get(child).contains(parent)) {
            return;
        }
        // A link that closes a cycle is left out: its concepts would have no root, and vanish from the tree.
        if (!children.containsKey(child) || !getAncestors(parent).contains(child)) {
            parents.get(child).add(parent);
            children.computeIfAbsent(parent, key -> new HashSet<>()).add(child);
        }
    }

    private static IRI iri(OWLObject object) {
        if (object instanceof OWLEntity) {
            return ((OWLEntity) object).getIRI();
        }
        return object instanceof IRI ? (IRI) object : null;
    }

    /** A statement whose `term`, a property or a type, is one of {@link #TERMS}. */
    private static final class Triple {
        private final IRI subject;
        private final IRI term;
        private final OWLObject value;

        private Triple(OWLObject subject, OWLObject term, OWLObject value) {
            this.subject = iri(subject);
            this.term = iri(term);
            this.value = value;
        }

        /** Null for any other axiom. */
        static Triple of(OWLAxiom axiom) {
            Triple triple = new Triple(null, null, null);
            if (axiom instanceof OWLAnnotationAssertionAxiom) {
                OWLAnnotationAssertionAxiom note = (OWLAnnotationAssertionAxiom) axiom;
                triple = new Triple(note.getSubject(), note.getProperty(), note.getValue());
            } else if (axiom instanceof OWLPropertyAssertionAxiom) {
                OWLPropertyAssertionAxiom<?, ?> fact = (OWLPropertyAssertionAxiom<?, ?>) axiom;
                triple = new Triple(fact.getSubject(), fact.getProperty(), fact.getObject());
            } else if (axiom instanceof OWLClassAssertionAxiom) {
                OWLClassAssertionAxiom typing = (OWLClassAssertionAxiom) axiom;
                triple = new Triple(typing.getIndividual(), typing.getClassExpression(), null);
            }
            return triple.subject != null && triple.term != null && TERMS.contains(triple.term) ? triple : null;
        }
    }
}
