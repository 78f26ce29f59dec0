package dev.halom.formats.tagged;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import java.io.IOException;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An enum, by its constants' tags, so that their order and names are free to change. */
final class Constants implements ValueType {
    private final Class<?> type;
    private final Map<Object, Integer> tags = new HashMap<>();
    private final Map<Integer, Object> byTag = new HashMap<>();

    Constants(Class<?> type) {
        this.type = type;
        for (Object constant : type.getEnumConstants()) {
            try {
                Field field = type.getField(((Enum<?>) constant).name());
                tags.put(constant, Message.register(byTag, field, constant));
            } catch (NoSuchFieldException e) {
                throw new LinkageError(type.getName(), e);
            }
        }
    }

    @Override
    public int wireType() {
        return WireFormat.WIRETYPE_VARINT;
    }

    @Override
    public @Nullable Object zero() {
        return byTag.get(1);
    }

    @Override
    public void write(Output out, Object value) {
        out.unsigned(Objects.requireNonNull(tags.get(value)));
    }

    @Override
    public Object read(CodedInputStream in) throws IOException {
        int tag = in.readEnum();
        Object constant = byTag.get(tag);
        if (constant == null) {
            throw new UnknownCaseException(type, tag);
        }
        return constant;
    }

    @Override
    public long growth(@Nullable Object before, @Nullable Object after) {
        return 0;
    }
}
