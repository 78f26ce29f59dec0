package dev.halom.formats.tagged;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import java.io.IOException;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/** Java's plain values as protobuf's {@code string}, {@code bool}, {@code sint32}, {@code sint64} and {@code double}. */
enum Scalar implements ValueType {
    STRING(WireFormat.WIRETYPE_LENGTH_DELIMITED),
    BOOLEAN(WireFormat.WIRETYPE_VARINT),
    INT(WireFormat.WIRETYPE_VARINT),
    LONG(WireFormat.WIRETYPE_VARINT),
    DOUBLE(WireFormat.WIRETYPE_FIXED64);

    private static final int STRING_HEADER_BYTES = 40;
    private static final int BOX_BYTES = 16;

    private final int wireType;

    Scalar(int wireType) {
        this.wireType = wireType;
    }

    static Scalar of(Class<?> type) {
        for (Scalar scalar : values()) {
            if (scalar.zero().getClass() == MethodType.methodType(type).wrap().returnType()) {
                return scalar;
            }
        }
        throw new IllegalArgumentException(type + " cannot be stored");
    }

    @Override
    public int wireType() {
        return wireType;
    }

    @Override
    public Object zero() {
        return switch (this) {
            case STRING -> "";
            case BOOLEAN -> false;
            case INT -> 0;
            case LONG -> 0L;
            case DOUBLE -> 0.0;
        };
    }

    @Override
    public void write(Output out, Object value) {
        switch (this) {
            case STRING -> out.text((String) value);
            case BOOLEAN -> out.unsigned((Boolean) value ? 1 : 0);
            case INT -> out.signed((Integer) value);
            case LONG -> out.signed((Long) value);
            case DOUBLE -> out.fixed(Double.doubleToRawLongBits((Double) value));
        }
    }

    @Override
    public Object read(CodedInputStream in) throws IOException {
        return switch (this) {
            case STRING -> in.readString();
            case BOOLEAN -> in.readBool();
            case INT -> in.readSInt32();
            case LONG -> in.readSInt64();
            case DOUBLE -> in.readDouble();
        };
    }

    @Override
    public long growth(@Nullable Object before, @Nullable Object after) {
        return heapBytes(after) - heapBytes(before);
    }

    /** Empty texts are shared. */
    private static long heapBytes(@Nullable Object value) {
        if (value instanceof String text) {
            return text.isEmpty() ? 0 : STRING_HEADER_BYTES + 2L * text.length();
        }
        return value == null ? 0 : BOX_BYTES;
    }
}
