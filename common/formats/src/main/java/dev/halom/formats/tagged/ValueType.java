package dev.halom.formats.tagged;

import com.google.protobuf.CodedInputStream;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** How one Java type is a protobuf value. */
sealed interface ValueType permits Scalar, Constants, Message {
    static ValueType of(Class<?> type) {
        if (type.isEnum()) {
            return new Constants(type);
        }
        return type.isRecord() || type.isSealed() ? Message.of(type) : Scalar.of(type);
    }

    int wireType();

    /** What is written before a value of this type. */
    default int key(int tag) {
        return (tag << 3) | wireType();
    }

    /** What an absent field reads as. */
    @Nullable
    Object zero();

    void write(Output out, Object value);

    Object read(CodedInputStream in) throws IOException;

    /** About how much more of the heap one value takes than another. Null takes none, and they are not both null. */
    long growth(@Nullable Object before, @Nullable Object after);
}
