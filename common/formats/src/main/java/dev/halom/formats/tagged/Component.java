package dev.halom.formats.tagged;

import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One component of a record, as a protobuf field.
 *
 * @param key the field's number and wire type, as they are written
 * @param absent what the component is when the message lacks it. A scalar or null that equals it is left out
 */
record Component(
        int place,
        int key,
        Field field,
        ValueType type,
        Form form,
        @Nullable Object absent) {
    /** Primitives have forms of their own, so that they are not boxed. */
    enum Form {
        WHOLE_NUMBER,
        FRACTION,
        FLAG,
        OBJECT,
        LIST
    }

    /** Stands for a component that has no default. No constructor takes it, so a message that lacks one is refused. */
    enum Required {
        VALUE
    }

    static final int REFERENCE_BYTES = 4;
    private static final int LIST_BYTES = 40;

    static Component of(RecordComponent declared, int place, int tag) throws NoSuchFieldException {
        Field field = declared.getDeclaringRecord().getDeclaredField(declared.getName());
        field.setAccessible(true);
        if (declared.getType() == List.class) {
            ValueType element = ValueType.of(
                    (Class<?>) ((ParameterizedType) declared.getGenericType()).getActualTypeArguments()[0]);
            return new Component(place, element.key(tag), field, element, Form.LIST, List.of());
        }
        ValueType type = ValueType.of(declared.getType());
        boolean nullable = declared.getAnnotatedType().isAnnotationPresent(Nullable.class);
        Object absent = nullable ? null : type instanceof OneOf ? Required.VALUE : type.zero();
        return new Component(place, type.key(tag), field, type, formOf(declared.getType()), absent);
    }

    private static Form formOf(Class<?> type) {
        if (type == int.class || type == long.class) {
            return Form.WHOLE_NUMBER;
        }
        return type == double.class ? Form.FRACTION : type == boolean.class ? Form.FLAG : Form.OBJECT;
    }

    void write(Output out, Object record) throws IllegalAccessException {
        switch (form) {
            case WHOLE_NUMBER -> {
                long number = field.getLong(record);
                if (number != 0) {
                    out.signed(number);
                    out.unsigned(key);
                }
            }
            case FRACTION -> {
                long bits = Double.doubleToRawLongBits(field.getDouble(record));
                if (bits != 0) {
                    out.fixed(bits);
                    out.unsigned(key);
                }
            }
            case FLAG -> {
                if (field.getBoolean(record)) {
                    out.unsigned(1);
                    out.unsigned(key);
                }
            }
            case OBJECT -> {
                Object value = field.get(record);
                if (value != null && !(value instanceof String text && text.isEmpty() && absent != null)) {
                    type.write(out, value);
                    out.unsigned(key);
                }
            }
            case LIST -> {
                List<?> values = listOf(field.get(record));
                for (int i = values.size() - 1; i >= 0; i--) {
                    type.write(out, values.get(i));
                    out.unsigned(key);
                }
            }
        }
    }

    /** See {@link ValueType#growth}. */
    @SuppressWarnings("ReferenceEquality") // What is shared need not be walked.
    long growth(@Nullable Object before, @Nullable Object after) throws IllegalAccessException {
        if (form != Form.OBJECT && form != Form.LIST) {
            return 0;
        }
        Object old = before == null ? null : field.get(before);
        Object now = after == null ? null : field.get(after);
        if (old == now) {
            return 0;
        }
        return form == Form.OBJECT ? type.growth(old, now) : listGrowth(listOf(old), listOf(now));
    }

    @SuppressWarnings("ReferenceEquality")
    private long listGrowth(List<?> old, List<?> now) {
        int oldSize = old.size();
        int size = now.size();
        long bytes = LIST_BYTES * (long) (Integer.signum(size) - Integer.signum(oldSize))
                + REFERENCE_BYTES * (long) (size - oldSize);
        for (int i = 0; i < Math.max(oldSize, size); i++) {
            Object before = i < oldSize ? old.get(i) : null;
            Object after = i < size ? now.get(i) : null;
            bytes += before == after ? 0 : type.growth(before, after);
        }
        return bytes;
    }

    private static List<?> listOf(@Nullable Object value) {
        return value == null ? List.of() : (List<?>) value;
    }
}
