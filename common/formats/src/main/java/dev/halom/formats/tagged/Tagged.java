package dev.halom.formats.tagged;

import com.google.protobuf.CodedInputStream;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Records as protobuf messages, by their {@link Tag}s. The records are the schema, so a field is added in one place,
 * with no generated twin to copy it to. A reader skips a field that it does not know. One that is absent reads as zero,
 * empty, or null where it may be.
 */
public final class Tagged {
    private Tagged() {}

    /** The message, after {@code offset} bytes that are left for the caller. */
    public static byte[] encode(Object value, Class<?> type, int offset) {
        Output out = new Output();
        Message.of(type).writeContent(out, value);
        return out.toBytes(offset);
    }

    public static Object decode(byte[] bytes, int offset, Class<?> type) throws IOException {
        return Message.of(type).readContent(CodedInputStream.newInstance(bytes, offset, bytes.length - offset));
    }

    /**
     * About how much more of the heap one record takes than another, with all that they refer to. Null takes none. The
     * parts that the two share are not walked, so following a large record through small changes is cheap.
     */
    public static long growth(@Nullable Object before, @Nullable Object after) {
        if (before != null && after != null && before.getClass() == after.getClass()) {
            return Message.of(after.getClass()).growth(before, after);
        }
        return (after == null ? 0 : Message.of(after.getClass()).growth(null, after))
                + (before == null ? 0 : Message.of(before.getClass()).growth(before, null));
    }
}
