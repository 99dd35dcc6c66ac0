package org.ontoenrich.protege.editor;

import java.util.Locale;
import org.ontoenrich.bridge.Messages.Row;

/** Where a suggestion stands. */
public enum Status {
    OPEN("Not decided yet"),
    PENDING("Accepted outside Protégé, and not yet in the ontology"),
    MISSING("It was applied, and the ontology has lost it. Accept brings it back"),
    ACCEPTED("In the ontology, but not saved yet"),
    APPLIED("In the ontology's file"),
    REJECTED("Later runs leave it out");

    public final String meaning;

    Status(String meaning) {
        this.meaning = meaning;
    }

    /** Null for a row that cannot be decided. */
    public static Status of(Row row) {
        return row.status == null ? null : valueOf(row.status.toUpperCase(Locale.ROOT));
    }

    public boolean isInOntology() {
        return this == ACCEPTED || this == APPLIED;
    }

    @Override
    public String toString() {
        return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
    }
}
