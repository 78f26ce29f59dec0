package dev.halom.formats.tagged;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import java.io.IOException;
import java.lang.reflect.AnnotatedElement;
import java.util.Map;

/** A record or a sealed type. Inside another message, its content follows its length. */
abstract sealed class Message implements ValueType permits RecordMessage, OneOf {
    private static final ClassValue<Message> KNOWN = new ClassValue<>() {
        @Override
        protected Message computeValue(Class<?> type) {
            return type.isRecord() ? new RecordMessage(type) : new OneOf(type);
        }
    };

    static Message of(Class<?> type) {
        return KNOWN.get(type);
    }

    /** Files something under its tag, and returns the tag. */
    static <T> int register(Map<Integer, T> byTag, AnnotatedElement tagged, T value) {
        Tag tag = tagged.getAnnotation(Tag.class);
        if (tag == null || tag.value() < 1 || byTag.put(tag.value(), value) != null) {
            throw new IllegalArgumentException(tagged + " needs a @Tag of its own");
        }
        return tag.value();
    }

    abstract void writeContent(Output out, Object value);

    abstract Object readContent(CodedInputStream in) throws IOException;

    @Override
    public final int wireType() {
        return WireFormat.WIRETYPE_LENGTH_DELIMITED;
    }

    @Override
    public final void write(Output out, Object value) {
        int before = out.size();
        writeContent(out, value);
        out.unsigned((long) out.size() - before);
    }

    @Override
    public final Object read(CodedInputStream in) throws IOException {
        int outerLimit = in.pushLimit(in.readRawVarint32());
        Object value = readContent(in);
        in.popLimit(outerLimit);
        return value;
    }
}
