package dev.halom.formats.journal;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import dev.halom.formats.event.Phrase;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reaches every text of a stored record, at any depth of records, lists and maps, so that erasure and the scan for
 * personal data cover a new field without being told of it. Halom's own hashes are passed over.
 */
public final class TextWalk {

    /** A text's field and the field that encloses that one, both as JSON names them. */
    public record Field(String parent, String name) {

        static final Field ROOT = new Field("", "");

        /** Ids are stored as given, and are only refused when they hold a secret or an e-mail address. */
        public boolean isId() {
            return IDS.contains(name);
        }

        Field child(String childName) {
            return new Field(name, childName);
        }

        @Override
        public String toString() {
            return parent.isEmpty() ? name : parent + '.' + name;
        }
    }

    private record Component(String name, Method accessor) {}

    private record Shape(List<Component> components, Constructor<?> constructor) {}

    private static final Set<String> IDS = Set.of(
            "id",
            "run_id",
            "trace_id",
            "parent_id",
            "subject_hash",
            "root_run_id",
            "session_id",
            "dream_id",
            "namespace",
            "task_type",
            "evidence",
            "cited_runs",
            "runs",
            "served");

    private static final Pattern HASH =
            Pattern.compile("[0-9a-f]{14}-[0-9a-f]{12,20}|[0-9a-f]{14}/look-up/[0-9a-f]{16}|sha256:[0-9a-f]{64}");
    private static final Set<String> HASH_FIELDS =
            Set.of("subject_hashes", "receipts", "receipt", "group_hash", "scope_key");
    private static final Field SUBJECT_HASHES = new Field("run", "subjects");

    /** A failure is still worth counting without its fix. */
    private static final String OPTIONAL_FIELD = "fix";

    private static final ClassValue<Shape> SHAPES = new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
            return shapeOf(type);
        }
    };

    private TextWalk() {}

    public static void forEach(Object value, BiConsumer<Field, String> visitor) {
        var unused = anyMatch(value, (field, text) -> {
            visitor.accept(field, text);
            return false;
        });
    }

    public static boolean anyMatch(Object value, BiPredicate<Field, String> test) {
        return anyMatch(value, Field.ROOT, test);
    }

    private static boolean anyMatch(@Nullable Object value, Field field, BiPredicate<Field, String> test) {
        if (value instanceof String text) {
            return !text.isEmpty() && !isHash(field, text) && test.test(field, text);
        }
        if (value instanceof Phrase phrase) {
            // It is read as one text, and a name may span its parts.
            return anyMatch(phrase.full(), field, test);
        }
        if (value instanceof Collection<?> elements) {
            return elements.stream().anyMatch(element -> anyMatch(element, field, test));
        }
        if (value instanceof Map<?, ?> entries) {
            return entries.entrySet().stream().anyMatch(entry -> entryMatches(entry, field, test));
        }
        return value instanceof Record
                && SHAPES.get(value.getClass()).components().stream()
                        .anyMatch(part -> anyMatch(read(value, part), field.child(part.name()), test));
    }

    private static boolean entryMatches(Map.Entry<?, ?> entry, Field field, BiPredicate<Field, String> test) {
        return anyMatch(entry.getKey(), field, test)
                || anyMatch(entry.getValue(), field.child(String.valueOf(entry.getKey())), test);
    }

    /**
     * The record without its unwanted texts. A text takes with it the nearest element of a list or entry of a map
     * that encloses it, such as a decision or a failure. A text that none encloses, and a fix, is made empty.
     */
    @SuppressWarnings("unchecked")
    public static <T> T without(T record, BiPredicate<Field, String> unwanted) {
        return (T) Objects.requireNonNull(without(record, Field.ROOT, false, unwanted));
    }

    /** Returns null if the element that encloses the value has to go. */
    private static @Nullable Object without(
            Object value, Field field, boolean inElement, BiPredicate<Field, String> unwanted) {
        if (!anyMatch(value, field, unwanted)) {
            return value;
        }
        if (value instanceof String || value instanceof Phrase) {
            Object empty = value instanceof Phrase ? Phrase.EMPTY : "";
            return inElement && !field.name().equals(OPTIONAL_FIELD) ? null : empty;
        }
        if (value instanceof Collection<?> elements) {
            Stream<Object> kept = elements.stream()
                    .map(element -> without(element, field, true, unwanted))
                    .filter(Objects::nonNull);
            return value instanceof Set ? kept.collect(Collectors.toCollection(LinkedHashSet::new)) : kept.toList();
        }
        if (value instanceof Map<?, ?> entries) {
            Map<?, ?> kept = value instanceof SortedMap ? new TreeMap<>(entries) : new LinkedHashMap<>(entries);
            kept.entrySet().removeIf(entry -> entryMatches(entry, field, unwanted));
            return kept;
        }
        return rebuilt(value, (name, part) -> without(part, field.child(name), inElement, unwanted));
    }

    /** Null if the change makes any part null. */
    private static @Nullable Object rebuilt(Object record, BiFunction<String, Object, @Nullable Object> change) {
        Shape shape = SHAPES.get(record.getClass());
        List<@Nullable Object> parts = new ArrayList<>();
        for (Component component : shape.components()) {
            Object part = read(record, component);
            Object kept = part == null ? null : change.apply(component.name(), part);
            if (part != null && kept == null) {
                return null;
            }
            parts.add(kept);
        }
        try {
            return shape.constructor().newInstance(parts.toArray());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(
                    "cannot rebuild a " + record.getClass().getSimpleName(), e);
        }
    }

    /** The record with each text changed. */
    @SuppressWarnings("unchecked")
    public static <T> T mapped(T record, BiFunction<Field, String, String> change) {
        return (T) mapped(record, Field.ROOT, change);
    }

    private static Object mapped(Object value, Field field, BiFunction<Field, String, String> change) {
        if (value instanceof String text) {
            return text.isEmpty() || isHash(field, text) ? text : change.apply(field, text);
        }
        if (value instanceof List<?> elements) {
            return elements.stream()
                    .map(element -> mapped(element, field, change))
                    .toList();
        }
        return value instanceof Record
                ? Objects.requireNonNull(rebuilt(value, (name, part) -> mapped(part, field.child(name), change)))
                : value;
    }

    /** Whether every record, text and number inside a value passes a test. */
    public static boolean allParts(@Nullable Object value, Predicate<Object> test) {
        if (value instanceof List<?> elements) {
            return elements.stream().allMatch(element -> allParts(element, test));
        }
        return value == null
                || (test.test(value)
                        && (!(value instanceof Record)
                                || SHAPES.get(value.getClass()).components().stream()
                                        .allMatch(part -> allParts(read(value, part), test))));
    }

    private static boolean isHash(Field field, String text) {
        return HASH_FIELDS.contains(field.name())
                || field.equals(SUBJECT_HASHES)
                || HASH.matcher(text).matches();
    }

    private static @Nullable Object read(Object record, Component component) {
        try {
            return component.accessor().invoke(record);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot read " + component.name(), e);
        }
    }

    private static Shape shapeOf(Class<?> type) {
        List<RecordComponent> parts = List.of(type.getRecordComponents());
        var snakeCase = new PropertyNamingStrategies.SnakeCaseStrategy();
        try {
            return new Shape(
                    parts.stream()
                            .map(part -> new Component(snakeCase.translate(part.getName()), part.getAccessor()))
                            .toList(),
                    type.getDeclaredConstructor(
                            parts.stream().map(RecordComponent::getType).toArray(Class<?>[]::new)));
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException("every record has its canonical constructor", e);
        }
    }
}
