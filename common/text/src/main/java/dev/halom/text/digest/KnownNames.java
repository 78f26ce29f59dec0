package dev.halom.text.digest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.halom.text.redaction.Redactor;
import dev.halom.text.transcript.Step.Call;
import dev.halom.text.transcript.ToolOutput;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The names that a run's own fields give away. The redactor finds {@code "first_name": "Dana"} by its field, but
 * cannot know "Thanks, Dana" or {@code dana_levi_77}. With the whole run in view, those can go too.
 */
final class KnownNames {
    private static final int MAX_FIELDS = 500;
    private static final int MAX_DEPTH = 6;
    private static final int MAX_SEARCHED_NAMES = 16;
    private static final int MAX_KEY_CHARS = 40;
    private static final Pattern NAME = Pattern.compile("\\p{L}{2,30}(?:[ '-]\\p{L}{2,30}){0,2}");
    private static final Pattern WORD = Pattern.compile("<[A-Z_]{1,40}>|\\p{L}{3,}+");
    private static final Pattern PLACEHOLDER = Pattern.compile("<[A-Z_]{1,40}>");

    private final Redactor redactor;
    private final Set<String> tried = new HashSet<>();
    private final Map<String, String> placeholders = new HashMap<>();

    KnownNames(List<Call> calls, Redactor redactor) {
        this.redactor = redactor;
        calls.forEach(call -> learn("", call.arguments(), 0));
        calls.stream()
                .limit(MAX_FIELDS)
                .forEach(call -> learn("", ToolOutput.jsonOrText(call.result().text()), 0));
    }

    /** The text redacted, and then without these names. */
    String redact(String text) {
        String redacted = redactor.redact(text);
        return !mayHoldName(redacted)
                ? redacted
                : WORD.matcher(redacted)
                        .replaceAll(word -> placeholders.getOrDefault(lowerCase(word.group()), word.group()));
    }

    /** Far quicker than looking up each word, and few steps have a name. */
    private boolean mayHoldName(String text) {
        if (placeholders.isEmpty() || placeholders.size() > MAX_SEARCHED_NAMES) {
            return !placeholders.isEmpty();
        }
        String lower = lowerCase(text);
        // Outside ASCII a word's lower case can depend on the text around it.
        return placeholders.keySet().stream()
                .anyMatch(name -> lower.contains(name) || name.chars().anyMatch(c -> c > 127));
    }

    private void learn(String key, JsonNode value, int depth) {
        if (depth > MAX_DEPTH || tried.size() >= MAX_FIELDS) {
            return;
        }
        if (value.isObject()) {
            value.properties().forEach(field -> learn(field.getKey(), field.getValue(), depth + 1));
        } else if (value.isArray()) {
            value.forEach(entry -> learn(key, entry, depth + 1));
        } else if (value.isTextual()
                && isTelling(key)
                && NAME.matcher(value.asText()).matches()) {
            String field = JsonNodeFactory.instance.objectNode().set(key, value).toString();
            if (tried.add(field)) {
                remember(
                        value.asText(),
                        ToolOutput.jsonOrText(redactor.redact(field)).path(key).asText(""));
            }
        }
    }

    /** A bare {@code name} is as often a product's, and a wrong guess would take its words out of the whole run. */
    private static boolean isTelling(String key) {
        return key.length() <= MAX_KEY_CHARS && !key.equalsIgnoreCase("name");
    }

    private void remember(String name, String redacted) {
        if (PLACEHOLDER.matcher(redacted).matches()) {
            Matcher word = WORD.matcher(name);
            while (word.find()) {
                placeholders.putIfAbsent(lowerCase(word.group()), redacted);
            }
        }
    }

    private static String lowerCase(String word) {
        return word.toLowerCase(Locale.ROOT);
    }
}
