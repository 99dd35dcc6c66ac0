package org.ontoenrich.protege.editor;

import com.google.gson.JsonObject;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.ontoenrich.bridge.Messages;
import org.protege.editor.core.prefs.Preferences;
import org.protege.editor.core.prefs.PreferencesManager;

/** What is remembered for one ontology, by its file: a thesaurus often has no IRI. */
public final class Settings {
    public List<String> documents = List.of();
    public String method = "enrich";
    public Map<String, JsonObject> options = new HashMap<>();
    /** The name of the kept run that is on show. */
    String run = "enrich";

    static Settings load(String file) {
        Settings settings = Messages.GSON.fromJson(preferences().getString(key(file), "{}"), Settings.class);
        settings.documents = preferences().getStringList(key(file) + ".documents", List.of());
        return settings;
    }

    void save(String file) {
        // Java limits the length of one preference, and the documents may be many.
        JsonObject fields = Messages.GSON.toJsonTree(this).getAsJsonObject();
        fields.remove("documents");
        preferences().putString(key(file), fields.toString());
        preferences().putStringList(key(file) + ".documents", documents);
    }

    public static String backend() {
        return preferences().getString("backend", "");
    }

    public static void setBackend(String program) {
        preferences().putString("backend", program);
    }

    public static boolean provenance() {
        return preferences().getBoolean("provenance", true);
    }

    public static void setProvenance(boolean written) {
        preferences().putBoolean("provenance", written);
    }

    /** The language model that judges a run. Its key is never a preference. */
    public static final class Judge {
        public String llm = "";
        public String url = "";
        public String maxTokens = "";
    }

    public static Judge judge() {
        return Messages.GSON.fromJson(preferences().getString("judge", "{}"), Judge.class);
    }

    public static void setJudge(Judge judge) {
        preferences().putString("judge", Messages.GSON.toJson(judge));
    }

    static String key(String file) {
        return UUID.nameUUIDFromBytes(file.getBytes(StandardCharsets.UTF_8)).toString();
    }

    private static Preferences preferences() {
        return PreferencesManager.getInstance().getApplicationPreferences("org.ontoenrich");
    }
}
