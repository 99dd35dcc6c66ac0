package org.ontoenrich.protege.editor;

import java.util.Locale;

/** Where a suggestion stands. */
public enum Status {
    OPEN("Not decided yet"),
    PENDING("Accepted outside Protégé, and not yet in the ontology"),
    ACCEPTED("In the ontology, but not saved yet"),
    APPLIED("In the ontology's file"),
    REJECTED("Later runs leave it out");

    public final String meaning;

    Status(String meaning) {
        this.meaning = meaning;
    }

    static Status of(String word) {
        return word == null ? OPEN : valueOf(word.toUpperCase(Locale.ROOT));
    }

    public boolean isInOntology() {
        return this == ACCEPTED || this == APPLIED;
    }

    @Override
    public String toString() {
        return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
    }
}
