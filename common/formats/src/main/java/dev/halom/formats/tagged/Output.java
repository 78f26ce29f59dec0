package dev.halom.formats.tagged;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.CodedOutputStream;
import java.util.Arrays;

/**
 * Protobuf's wire format, written from the end to the start. A message's length is then known when it is due, so one
 * pass does what takes protobuf's own writer two. A thread uses one at a time.
 */
final class Output {
    private static final int USUAL_BYTES = 8 << 10;
    private static final ThreadLocal<byte[]> USUAL_BUFFER = ThreadLocal.withInitial(() -> new byte[USUAL_BYTES]);

    private byte[] buffer = USUAL_BUFFER.get();
    private int start = buffer.length;

    int size() {
        return buffer.length - start;
    }

    void unsigned(long value) {
        if ((value & ~0x7FL) == 0) {
            makeRoom(1);
            buffer[start] = (byte) value;
            return;
        }
        makeRoom(CodedOutputStream.computeUInt64SizeNoTag(value));
        int at = start;
        long rest = value;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            buffer[at++] = (byte) (rest | 0x80);
        }
        buffer[at] = (byte) rest;
    }

    /** Both {@code sint32} and {@code sint64}. */
    void signed(long value) {
        unsigned(CodedOutputStream.encodeZigZag64(value));
    }

    void fixed(long bits) {
        makeRoom(Long.BYTES);
        for (int i = 0; i < Long.BYTES; i++) {
            buffer[start + i] = (byte) (bits >>> (Byte.SIZE * i));
        }
    }

    void text(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        makeRoom(bytes.length);
        System.arraycopy(bytes, 0, buffer, start, bytes.length);
        unsigned(bytes.length);
    }

    /** All that was written, after {@code offset} bytes that are left for the caller. */
    byte[] toBytes(int offset) {
        makeRoom(offset);
        return Arrays.copyOfRange(buffer, start, buffer.length);
    }

    private void makeRoom(int bytes) {
        if (start < bytes) {
            grow(bytes);
        }
        start -= bytes;
    }

    private void grow(int bytes) {
        int size = size();
        byte[] larger = new byte[2 * (size + bytes)];
        System.arraycopy(buffer, start, larger, larger.length - size, size);
        buffer = larger;
        start = larger.length - size;
    }
}
