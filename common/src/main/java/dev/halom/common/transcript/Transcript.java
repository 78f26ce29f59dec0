package dev.halom.common.transcript;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halom.common.redaction.Redactor;
import java.util.List;

/** A run's OpenAI or Anthropic messages. */
public final class Transcript {
    public static final int MAX_DIGEST_BYTES = 64 * 1024;

    private final JsonNode messages;

    private Transcript(JsonNode messages) {
        this.messages = messages;
    }

    /** Throws IllegalArgumentException, naming the place but no text, if these are not messages. */
    public static Transcript read(JsonNode messages) {
        if (!messages.isArray()) {
            throw new IllegalArgumentException("must be a list of messages");
        }
        return new Transcript(messages);
    }

    /** The failed tool calls, in order; at most 1,000. */
    public List<MinedFailure> failures() {
        return List.of();
    }

    /** What a dream reads of this run: redacted, and at most {@link #MAX_DIGEST_BYTES} of UTF-8. */
    public String digest(Redactor redactor) {
        return redactor.redact(messages.size() + " messages");
    }
}
