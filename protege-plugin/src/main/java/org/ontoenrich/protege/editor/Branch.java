package org.ontoenrich.protege.editor;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.ontoenrich.bridge.Messages.Row;
import org.semanticweb.owlapi.model.OWLEntity;

/** A concept and all below it, as a filter of suggestions. */
public final class Branch {
    public final String label;
    private final Set<String> iris;

    public Branch(String label, Set<OWLEntity> concepts) {
        this.label = label;
        iris = concepts.stream().map(concept -> concept.getIRI().toString()).collect(Collectors.toSet());
    }

    /** Tells the rows that name one of its concepts, and the new terms that hang below one. */
    public Predicate<Row> filter(List<Row> rows) {
        Set<Row> below = new HashSet<>(new Ghosts(rows).below(iris));
        return row -> below.contains(row)
                || row.cells.stream().anyMatch(cell -> cell.iri != null && iris.contains(cell.iri));
    }
}
