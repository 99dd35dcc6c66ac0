package org.ontoenrich.protege.editor;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.ontoenrich.bridge.Messages.Row;

/** The new terms that are not in the ontology yet, by what they hang under: an IRI, a term's id, or the top. */
public final class Ghosts {
    public static final String TOP = "";

    private final Map<String, Row> byId = new HashMap<>();
    private final Map<String, List<Row>> children = new HashMap<>();

    public Ghosts(List<Row> rows) {
        for (Row row : rows) {
            if (row.ghost != null) {
                byId.put(row.id, row);
                row.ghost.under.forEach(key -> children.computeIfAbsent(key, absent -> new ArrayList<>()).add(row));
            }
        }
    }

    /** Null if it is no ghost, or no longer. */
    public Row row(String id) {
        return byId.get(id);
    }

    public List<Row> under(String key) {
        return children.getOrDefault(key, List.of());
    }

    /** The concepts that have ghosts right under them. */
    public Set<String> anchors() {
        return children.keySet().stream().filter(key -> !byId.containsKey(key)).collect(Collectors.toSet());
    }

    /** At any depth, each after its parent. */
    public List<Row> below(Collection<String> keys) {
        Set<Row> found = new LinkedHashSet<>();
        Deque<String> waiting = new ArrayDeque<>(keys);
        while (!waiting.isEmpty()) {
            under(waiting.remove()).stream().filter(found::add).forEach(row -> waiting.add(row.id));
        }
        return new ArrayList<>(found);
    }
}
