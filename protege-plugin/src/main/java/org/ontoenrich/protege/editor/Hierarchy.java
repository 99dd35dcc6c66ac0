package org.ontoenrich.protege.editor;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.protege.editor.owl.model.OWLModelManager;
import org.protege.editor.owl.model.event.OWLModelManagerListener;
import org.protege.editor.owl.model.hierarchy.ClassHierarchyPreferences;
import org.protege.editor.owl.model.hierarchy.OWLObjectHierarchyProvider;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLOntologyChangeListener;
import org.semanticweb.owlapi.model.parameters.Imports;

/** The active ontology's classes or, for a thesaurus, its SKOS concepts, as Protégé would list them. */
public final class Hierarchy {
    public final boolean skos;
    private final Workbench bench;
    private final OWLModelManager model;
    private final Thesaurus thesaurus;
    private final OWLObjectHierarchyProvider<OWLEntity> provider;
    private final OWLOntologyChangeListener editListener;
    private final OWLModelManagerListener modelListener;

    /** `changed` runs after whatever may move or rename a concept. */
    @SuppressWarnings("unchecked")
    public Hierarchy(Workbench bench, Runnable changed) {
        this.bench = bench;
        model = bench.model();
        thesaurus = new Thesaurus(model.getOWLOntologyManager());
        thesaurus.setOntologies(model.getActiveOntologies());
        skos = thesaurus.concepts().size() > classes().size() / 2;
        OWLObjectHierarchyProvider<? extends OWLEntity> chosen =
                skos ? thesaurus : model.getOWLHierarchyManager().getOWLClassHierarchyProvider();
        provider = (OWLObjectHierarchyProvider<OWLEntity>) chosen;
        editListener = edit -> {
            thesaurus.follow(edit);
            changed.run();
        };
        modelListener = event -> changed.run();
        model.addOntologyChangeListener(editListener);
        model.addListener(modelListener);
    }

    public void dispose() {
        model.removeOntologyChangeListener(editListener);
        model.removeListener(modelListener);
    }

    /** Protégé's own class views set the same filter on the provider that all share. */
    public void showDeprecated(boolean show) {
        provider.setFilter(concept -> show || !model.isDeprecated(concept));
    }

    public Set<? extends OWLEntity> concepts() {
        return skos ? thesaurus.concepts() : classes();
    }

    public OWLEntity concept(String iri) {
        return skos ? model.getOWLDataFactory().getOWLNamedIndividual(IRI.create(iri))
                : model.getOWLDataFactory().getOWLClass(IRI.create(iri));
    }

    public boolean has(OWLEntity entity) {
        return skos ? thesaurus.concepts().contains(entity) : entity.isOWLClass();
    }

    /** In the order of their labels. The children of null are the roots. */
    public List<OWLEntity> children(OWLEntity parent) {
        return shownChildren(parent).map(child -> Map.entry(label(child), child))
                .sorted(Map.Entry.<String, OWLEntity>comparingByKey(String.CASE_INSENSITIVE_ORDER)
                        .thenComparing(Map.Entry::getValue))
                .map(Map.Entry::getValue).collect(Collectors.toList());
    }

    public boolean hasChildren(OWLEntity parent) {
        return shownChildren(parent).findAny().isPresent();
    }

    /** The concept and all above it. */
    public Set<OWLEntity> ancestors(OWLEntity concept) {
        Set<OWLEntity> ancestors = new HashSet<>(provider.getAncestors(concept));
        ancestors.add(concept);
        return ancestors;
    }

    /** The concept and all below it. */
    public Set<OWLEntity> descendants(OWLEntity concept) {
        Set<OWLEntity> descendants = new HashSet<>(provider.getDescendants(concept));
        descendants.add(concept);
        return descendants;
    }

    /** The shortest way from a root down to the concept. */
    public List<OWLEntity> path(OWLEntity concept) {
        return provider.getPathsToRoot(concept).stream().min(Comparator.comparing(List::size)).orElse(List.of());
    }

    public String label(OWLEntity entity) {
        String language = Locale.getDefault().getLanguage();
        return thesaurus.extendedLabels(entity).stream()
                .min(Comparator.comparing(label -> !label.getLang().startsWith(language)))
                .map(label -> label.getLiteral()).orElseGet(() -> bench.label(entity));
    }

    private Stream<OWLEntity> shownChildren(OWLEntity parent) {
        boolean all = ClassHierarchyPreferences.get().isDisplayDeprecatedEntities();
        return (parent == null ? provider.getRoots() : provider.getChildren(parent)).stream()
                .filter(child -> all || !model.isDeprecated(child));
    }

    private Set<? extends OWLEntity> classes() {
        return model.getActiveOntology().getClassesInSignature(Imports.INCLUDED);
    }
}
