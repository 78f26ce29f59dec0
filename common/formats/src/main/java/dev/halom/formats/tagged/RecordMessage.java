package dev.halom.formats.tagged;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A record: a field for each component, and a repeated field for a list. */
final class RecordMessage extends Message {
    private static final int OBJECT_BYTES = 16;

    private final Constructor<?> constructor;
    private final Component[] components;
    private final @Nullable Component[] byTag;
    private final int ownBytes;

    RecordMessage(Class<?> type) {
        RecordComponent[] declared = type.getRecordComponents();
        components = new Component[declared.length];
        Map<Integer, RecordComponent> taken = new HashMap<>();
        try {
            for (int place = 0; place < declared.length; place++) {
                components[place] =
                        Component.of(declared[place], place, register(taken, declared[place], declared[place]));
            }
            constructor = type.getDeclaredConstructor(
                    Arrays.stream(declared).map(RecordComponent::getType).toArray(Class<?>[]::new));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(type.getName(), e);
        }
        constructor.setAccessible(true);
        byTag = new Component[1 + taken.keySet().stream().reduce(0, Math::max)];
        for (Component component : components) {
            byTag[WireFormat.getTagFieldNumber(component.key())] = component;
        }
        ownBytes = OBJECT_BYTES
                + Arrays.stream(declared)
                        .mapToInt(each -> each.getType().isPrimitive() ? Long.BYTES : Component.REFERENCE_BYTES)
                        .sum();
    }

    @Override
    public Object zero() {
        try {
            return readContent(CodedInputStream.newInstance(new byte[0]));
        } catch (IOException e) {
            return Component.Required.VALUE;
        }
    }

    @Override
    void writeContent(Output out, Object record) {
        try {
            for (int i = components.length - 1; i >= 0; i--) {
                components[i].write(out, record);
            }
        } catch (IllegalAccessException e) {
            throw new LinkageError(constructor.getName(), e);
        }
    }

    @Override
    @SuppressWarnings("unchecked") // A repeated component holds only the list that is made here.
    Object readContent(CodedInputStream in) throws IOException {
        @Nullable Object[] values = new Object[components.length];
        for (int key = in.readTag(); key != 0; key = in.readTag()) {
            int tag = WireFormat.getTagFieldNumber(key);
            Component component = tag < byTag.length ? byTag[tag] : null;
            if (component == null) {
                in.skipField(key);
            } else if (key != component.key()) {
                throw new IOException("another type in field " + tag);
            } else if (component.form() == Component.Form.LIST) {
                ArrayList<Object> list = (ArrayList<Object>) values[component.place()];
                if (list == null) {
                    list = new ArrayList<>(6);
                    values[component.place()] = list;
                }
                list.add(component.type().read(in));
            } else {
                values[component.place()] = component.type().read(in);
            }
        }
        for (Component component : components) {
            Object value = values[component.place()];
            if (value == null) {
                values[component.place()] = component.absent();
            } else if (value instanceof ArrayList<?> list) {
                values[component.place()] = List.copyOf(list);
            }
        }
        try {
            return constructor.newInstance(values);
        } catch (InvocationTargetException | IllegalArgumentException e) {
            throw new IOException("not a valid " + constructor.getName(), e);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(constructor.toString(), e);
        }
    }

    @Override
    public long growth(@Nullable Object before, @Nullable Object after) {
        long bytes = (after == null ? 0 : ownBytes) - (before == null ? 0L : ownBytes);
        try {
            for (Component component : components) {
                bytes += component.growth(before, after);
            }
        } catch (IllegalAccessException e) {
            throw new LinkageError(constructor.getName(), e);
        }
        return bytes;
    }
}
