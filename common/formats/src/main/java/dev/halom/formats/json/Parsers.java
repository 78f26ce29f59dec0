package dev.halom.formats.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;

/**
 * Factories for JSON from outside. A factory keeps the field names that its parsers met. That makes small documents much
 * quicker, but grows with what strangers send, so each serves only so many bytes.
 */
final class Parsers {
    private static final int BYTES_A_FACTORY = 1 << 20;
    private static final StreamReadConstraints LIMITS =
            StreamReadConstraints.builder().maxNestingDepth(Json.MAX_NESTING).build();

    private static JsonFactory shared = newFactory();
    private static long served;

    private Parsers() {}

    static synchronized JsonFactory factoryFor(int bytes) {
        if (bytes > BYTES_A_FACTORY) {
            return newFactory();
        }
        served += bytes;
        if (served > BYTES_A_FACTORY) {
            shared = newFactory();
            served = bytes;
        }
        return shared;
    }

    static JsonFactory newFactory() {
        return JsonFactory.builder()
                .streamReadConstraints(LIMITS)
                .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
                .build();
    }
}
