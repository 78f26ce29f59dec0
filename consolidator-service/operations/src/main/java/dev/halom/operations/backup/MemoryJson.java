package dev.halom.operations.backup;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halom.formats.event.Cause;
import dev.halom.formats.id.Kind;
import dev.halom.formats.id.Scope;
import dev.halom.formats.journal.Imported;
import dev.halom.formats.json.Fields;
import dev.halom.formats.json.InvalidFieldException;
import dev.halom.formats.json.Json;
import dev.halom.memory.intake.Cleaner;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The single-file memory that many harnesses keep: entries in a list, or in an object under any keys. */
final class MemoryJson {
    private static final int MAX_EVIDENCE = 100;

    /** For an entry that has decayed to nothing, which is still worth keeping in the archive. */
    private static final double LEAST_WEIGHT = 1e-6;

    private static final List<String> ENTRY_FIELDS = List.of("content", "kind", "task_type");

    private final Cleaner cleaner;
    private final Scope fallback;
    private final Map<String, Set<String>> spellings = new TreeMap<>();
    private long entries;

    MemoryJson(Cleaner cleaner, String namespace) {
        this.cleaner = cleaner;
        this.fallback = new Scope(namespace, "");
    }

    void read(JsonNode value, Consumer<Imported> visitor) {
        read(value, true, visitor);
    }

    private void read(JsonNode value, boolean mustBeObject, Consumer<Imported> visitor) {
        if (ENTRY_FIELDS.stream().anyMatch(field -> value.path(field).isValueNode())) {
            entries++;
            try {
                visitor.accept(entry(Fields.of(value)));
            } catch (InvalidFieldException e) {
                throw new InvalidFieldException("", "entry " + entries + ": " + e.getMessage());
            }
        } else if (value.isContainerNode()) {
            // Beside its entries a file may keep a version, or a list of names. Among them it may not.
            boolean listsObjects = value.isArray() && value.valueStream().anyMatch(JsonNode::isObject);
            value.forEach(child -> read(child, listsObjects, visitor));
        } else if (mustBeObject) {
            throw new InvalidFieldException("", "entry " + (entries + 1) + ": expected a JSON object");
        }
    }

    private Imported entry(Fields fields) {
        Kind kind = fields.choice("kind", List.of(Kind.values()));
        if (kind == null) {
            throw fields.invalid("kind", "is required: decision, failure or pattern");
        }
        Scope scope = cleaner.scope(fields, fallback);
        String content = cleaner.text(fields.requiredText("content"));
        if (content.isBlank()) {
            throw fields.invalid("content", "holds only Halom's own lessons, which are not learned again");
        }
        double weight = Objects.requireNonNullElse(fields.amount("weight", Imported.MAX_WEIGHT), 1.0);
        spellings.computeIfAbsent(scope.taskType(), first -> new TreeSet<>()).add(fields.name("task_type"));
        return new Imported(
                scope,
                "",
                List.of(),
                kind,
                content,
                Cause.NONE,
                evidence(fields),
                fields.time("created_at"),
                Math.max(weight, LEAST_WEIGHT));
    }

    /** Memory shows the first and the latest few, so of a long list the middle goes. */
    private static List<String> evidence(Fields fields) {
        JsonNode given = fields.raw("evidence");
        List<String> all = (given.isArray() ? given.valueStream() : Stream.of(given))
                .filter(each -> !each.isNull() && !each.isMissingNode())
                .map(each -> each.isContainerNode()
                        ? each.toString()
                        : Fields.of(Json.object().set("evidence", each)).text("evidence"))
                .filter(text -> !text.isBlank())
                .collect(Collectors.toCollection(ArrayList::new));
        if (all.size() > MAX_EVIDENCE) {
            all.subList(1, all.size() - MAX_EVIDENCE + 1).clear();
        }
        return all;
    }

    long entries() {
        return entries;
    }

    Map<String, Set<String>> merged() {
        Map<String, Set<String>> merged = new TreeMap<>(spellings);
        merged.values().removeIf(spelled -> spelled.size() < 2);
        return merged;
    }
}
