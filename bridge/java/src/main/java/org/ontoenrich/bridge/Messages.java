package org.ontoenrich.bridge;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The JSON that crosses the bridge. docs/internals/bridge.md describes it; messages.py is the other end. */
public final class Messages {
    public static final Gson GSON =
            new GsonBuilder().setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES).create();

    private Messages() {
    }

    static final class Greeting {
        int protocol;
        String release;
        int port;
    }

    static final class Reply {
        JsonElement result;
        String error;
        boolean cancelled;
        boolean keyRefused;
    }

    public static final class Progress {
        public String step;
        public long done;
        public long total;
    }

    /** The ontology as the editor holds it: `source` to read, and the user's own file, `path`. */
    public static final class Editor {
        public String source;
        public String path;
        public String decisions;
        public String unsaved;
        public int revision;
        public int version;
        public String curator;
        public String orcid;
        public boolean provenance;
    }

    /** How the editor differs from the decisions file. Only Python looks inside a decision. */
    public static final class Unsaved {
        public List<JsonObject> accepted;
        public List<String> undone;
    }

    public static final class Page {
        public String edition;
        public String version;
        public String summary;
        public Table suggestions;
        public List<String> order;
        public List<Span> overview;

        /** A page comes with only the rows that differ from those of the one before. */
        public void complete(Page before) {
            Map<String, Row> rows = new HashMap<>();
            if (before != null) {
                before.suggestions.rows.forEach(row -> rows.put(row.topic, row));
            }
            suggestions.rows.forEach(row -> rows.put(row.topic, row));
            suggestions.rows = order.stream().map(rows::get).collect(Collectors.toList());
        }
    }

    public static final class Table {
        public String run;
        public String about;
        public String empty = "";
        public List<Column> columns = List.of();
        public List<Row> rows = List.of();
    }

    public static final class Column {
        public String title;
        public String type = "text";
        public int width;
        public String help = "";
    }

    /** `id` is the suggestion that accepting the row accepts, under `parent` if there is one. */
    public static final class Row {
        public List<Cell> cells;
        public String topic;
        public String id;
        public String parent;
        public String kind;
        public String status;
        public JsonObject place;
        public boolean partial;
        public boolean term;
        public Ghost ghost;
    }

    /** A new term in the tree. It hangs `under` IRIs, or the ids of other new terms, or "" for the top. */
    public static final class Ghost {
        public String label;
        public String confidence;
        public List<String> under;
    }

    public static final class Cell {
        public String text = "";
        public Double value;
        public String iri;
    }

    public static final class Text {
        public List<Span> spans;
        public String title;
        public String address;
    }

    /** A run of text in one style. It may link to an entity, or to the passage that `document` names. */
    public static final class Span {
        public String text;
        public String style = "plain";
        public String iri;
        public JsonObject document;
    }

    public static final class Methods {
        public List<Form> methods;
    }

    public static final class Form {
        public String name;
        public String title;
        public List<Field> fields;
    }

    public static final class Field {
        public String name;
        public String label;
        public String type;
        public JsonElement value;
        public String help = "";
        public String ifSet;
        public String ifEmpty;
        public List<Choice> choices = List.of();
    }

    public static final class Choice {
        public String value;
        public String label;

        @Override
        public String toString() {
            return label;
        }
    }

    /** A row to decide, with what its form held, if it was shown. */
    public static final class Pick {
        public String id;
        public String parent;
        public JsonObject place;
        public JsonObject form;
        public boolean seen;
        public boolean again;
        public boolean ifNeeded;

        public Pick(String id) {
            this.id = id;
        }

        public Pick(Row row) {
            id = row.id;
            parent = row.parent;
            place = row.place;
        }
    }

    public static final class Plan {
        public List<Change> changes = List.of();
        /** By suggestion id. */
        public Map<String, JsonObject> decisions = Map.of();
        public String replaces;
        public List<Span> preview = List.of();
        public List<Form> forms = List.of();
        public List<String> refused = List.of();
        public String confirm;
        public String question;
        public List<String> owners = List.of();
        public boolean stale;

        /** The part that later plans build on. */
        public Plan carriedOut() {
            Plan plan = new Plan();
            plan.changes = changes;
            plan.decisions = decisions;
            return plan;
        }
    }

    public static final class Change {
        public String axiom;
        public String role;
        public String subject;
        public String predicate;
        public Value value;
        /** Pairs of a property's IRI and a value. */
        public List<JsonArray> notes = List.of();
        public String suggestion;
    }

    public static final class Value {
        public String text;
        public boolean isIri;
        public String language = "";
        public String datatype = "";
    }
}
