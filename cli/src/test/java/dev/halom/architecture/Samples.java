package dev.halom.architecture;

import java.lang.reflect.Constructor;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Values of stored records with every field set, and no two fields alike. It knows nothing of Halom's types. */
final class Samples {
    private final int variant;
    private int next = 2;

    private Samples(int variant) {
        this.variant = variant;
    }

    /** One for each case of a sealed type that it holds. */
    static List<Object> of(Class<?> type) {
        int cases = Arrays.stream(type.getRecordComponents())
                .filter(part -> part.getType().isSealed())
                .mapToInt(part -> part.getType().getPermittedSubclasses().length)
                .max()
                .orElse(1);
        return IntStream.range(0, cases)
                .mapToObj(variant -> new Samples(variant).value(type))
                .toList();
    }

    private Object value(Type generic) {
        if (generic instanceof ParameterizedType collection) {
            Type[] parts = collection.getActualTypeArguments();
            return parts.length == 1 ? List.of(value(parts[0])) : Map.of(value(parts[0]), value(parts[1]));
        }
        Class<?> type = (Class<?>) generic;
        if (type.isEnum()) {
            return type.getEnumConstants()[type.getEnumConstants().length - 1];
        }
        if (type.isSealed()) {
            return value(type.getPermittedSubclasses()[variant % type.getPermittedSubclasses().length]);
        }
        if (type.isRecord()) {
            return record(type);
        }
        int number = next++;
        return switch (type.getSimpleName().toLowerCase(Locale.ROOT)) {
            case "string" -> "é" + number;
            case "boolean" -> true;
            case "int", "integer" -> Integer.valueOf(number);
            case "long" -> Long.valueOf((1L << 40) + number);
            case "double" -> Double.valueOf(number + 0.5);
            case "bigdecimal" -> BigDecimal.valueOf(number + 0.5);
            default -> throw new IllegalArgumentException("no sample of " + type);
        };
    }

    private Object record(Class<?> type) {
        RecordComponent[] parts = type.getRecordComponents();
        try {
            Constructor<?> constructor = type.getDeclaredConstructor(
                    Arrays.stream(parts).map(RecordComponent::getType).toArray(Class<?>[]::new));
            constructor.setAccessible(true);
            return constructor.newInstance(Arrays.stream(parts)
                    .map(part -> value(part.getGenericType()))
                    .toArray());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(type.getName(), e);
        }
    }

    /** Each plain value inside a record, by its path. */
    static Map<String, String> flatten(Object value) {
        Map<String, String> values = new TreeMap<>();
        flatten("", value, values);
        return values;
    }

    private static void flatten(String path, Object value, Map<String, String> values) {
        if (value instanceof List<?> list) {
            list.forEach(element -> flatten(path, element, values));
        } else if (value instanceof Record) {
            for (RecordComponent part : value.getClass().getRecordComponents()) {
                try {
                    part.getAccessor().setAccessible(true);
                    flatten(path + '/' + part.getName(), part.getAccessor().invoke(value), values);
                } catch (ReflectiveOperationException e) {
                    throw new LinkageError(part.toString(), e);
                }
            }
        } else {
            values.put(path, String.valueOf(value));
        }
    }
}
