package dev.halom.formats.tagged;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A sealed type: a message with one field, whose number says which case it is. */
final class OneOf extends Message {
    private final Class<?> type;
    private final Map<Class<?>, Integer> tags = new HashMap<>();
    private final Map<Integer, Message> byTag = new HashMap<>();

    OneOf(Class<?> type) {
        this.type = type;
        for (Class<?> each : type.getPermittedSubclasses()) {
            tags.put(each, register(byTag, each, Message.of(each)));
        }
    }

    @Override
    public @Nullable Object zero() {
        return null;
    }

    @Override
    void writeContent(Output out, Object value) {
        Message.of(value.getClass()).write(out, value);
        out.unsigned(key(tagOf(value)));
    }

    private int tagOf(Object value) {
        return Objects.requireNonNull(tags.get(value.getClass()));
    }

    @Override
    Object readContent(CodedInputStream in) throws IOException {
        int key = in.readTag();
        if (WireFormat.getTagWireType(key) != wireType()) {
            throw new IOException("no case of " + type.getSimpleName());
        }
        Message message = byTag.get(WireFormat.getTagFieldNumber(key));
        if (message == null) {
            throw new UnknownCaseException(type, WireFormat.getTagFieldNumber(key));
        }
        Object value = message.read(in);
        if (!in.isAtEnd()) {
            throw new IOException("more than one case of " + type.getSimpleName());
        }
        return value;
    }

    @Override
    public long growth(@Nullable Object before, @Nullable Object after) {
        return Tagged.growth(before, after);
    }
}
