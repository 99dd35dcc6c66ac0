package org.ontoenrich.protege.editor;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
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
import org.semanticweb.owlapi.model.OWLOntologyManager;
import org.semanticweb.owlapi.model.OWLPropertyAssertionAxiom;

/** The skos:broader tree, which Protégé lacks. Links count whether they loaded as annotations or assertions. */
public final class Thesaurus extends AbstractOWLObjectHierarchyProvider<OWLNamedIndividual> {
    private static final String SKOS = "http://www.w3.org/2004/02/skos/core#";
    private static final String XL = "http://www.w3.org/2008/05/skos-xl#";
    private static final IRI CONCEPT = IRI.create(SKOS + "Concept");

    private final Map<OWLNamedIndividual, Set<OWLNamedIndividual>> parents = new HashMap<>();
    private final Map<OWLNamedIndividual, Set<OWLNamedIndividual>> children = new HashMap<>();
    private final Map<IRI, Set<IRI>> labelNodes = new HashMap<>();
    private final Map<IRI, OWLLiteral> literalForms = new HashMap<>();
    private Set<OWLNamedIndividual> roots = Set.of();
    private Set<OWLOntology> ontologies = Set.of();

    public Thesaurus(OWLOntologyManager manager) {
        super(manager);
    }

    @Override
    public void setOntologies(Set<OWLOntology> shown) {
        ontologies = shown;
        rebuild();
        fireHierarchyChanged();
    }

    /** Tells the tree of just the concepts that moved, so that it stays unfolded. */
    public void update() {
        Map<OWLNamedIndividual, Set<OWLNamedIndividual>> before = new HashMap<>(parents);
        rebuild();
        Set<OWLNamedIndividual> concepts = new HashSet<>(before.keySet());
        concepts.addAll(parents.keySet());
        for (OWLNamedIndividual concept : concepts) {
            if (!Objects.equals(before.get(concept), parents.get(concept))) {
                before.getOrDefault(concept, Set.of()).forEach(this::fireNodeChanged);
                getParents(concept).forEach(this::fireNodeChanged);
                fireNodeChanged(concept);
            }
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
        return roots;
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
        return new HashSet<>(); // The tree changes it.
    }

    @Override
    public boolean containsReference(OWLNamedIndividual concept) {
        return parents.containsKey(concept);
    }

    private void rebuild() {
        List.of(parents, children, labelNodes, literalForms).forEach(Map::clear);
        for (OWLOntology ontology : ontologies) {
            for (AxiomType<?> type : List.of(AxiomType.CLASS_ASSERTION, AxiomType.ANNOTATION_ASSERTION,
                    AxiomType.OBJECT_PROPERTY_ASSERTION, AxiomType.DATA_PROPERTY_ASSERTION)) {
                ontology.getAxioms(type).forEach(this::read);
            }
        }
        roots = concepts().stream().filter(concept -> getParents(concept).isEmpty()).collect(Collectors.toSet());
    }

    private void read(OWLAxiom axiom) {
        if (axiom instanceof OWLClassAssertionAxiom) {
            OWLClassAssertionAxiom typing = (OWLClassAssertionAxiom) axiom;
            if (CONCEPT.equals(iri(typing.getClassExpression())) && typing.getIndividual().isNamed()) {
                concept(iri(typing.getIndividual()));
            }
        } else if (axiom instanceof OWLAnnotationAssertionAxiom) {
            OWLAnnotationAssertionAxiom triple = (OWLAnnotationAssertionAxiom) axiom;
            read(iri(triple.getSubject()), iri(triple.getProperty()), triple.getValue());
        } else {
            OWLPropertyAssertionAxiom<?, ?> triple = (OWLPropertyAssertionAxiom<?, ?>) axiom;
            read(iri(triple.getSubject()), iri(triple.getProperty()), triple.getObject());
        }
    }

    private void read(IRI subject, IRI property, OWLObject value) {
        if (subject == null || property == null) {
            return;
        }
        String name = property.getRemainder().or("");
        IRI object = iri(value);
        if (object != null && SKOS.equals(property.getNamespace())) {
            if ("broader".equals(name)) {
                link(concept(subject), concept(object));
            } else if ("narrower".equals(name)) {
                link(concept(object), concept(subject));
            }
        } else if (XL.equals(property.getNamespace())) {
            if ("prefLabel".equals(name) && object != null) {
                labelNodes.computeIfAbsent(subject, key -> new HashSet<>()).add(object);
            } else if ("literalForm".equals(name) && value instanceof OWLLiteral) {
                literalForms.put(subject, (OWLLiteral) value);
            }
        }
    }

    private OWLNamedIndividual concept(IRI iri) {
        OWLNamedIndividual concept = getManager().getOWLDataFactory().getOWLNamedIndividual(iri);
        parents.computeIfAbsent(concept, key -> new HashSet<>());
        return concept;
    }

    private void link(OWLNamedIndividual child, OWLNamedIndividual parent) {
        // A link that closes a cycle is left out: its concepts would have no root, and vanish from the tree.
        if (!child.equals(parent) && !getAncestors(parent).contains(child)) {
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
}
