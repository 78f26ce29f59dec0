package dev.halom.formats.event;

import dev.halom.formats.tagged.Tag;
import java.util.Objects;

/**
 * Why a call failed, as read from its redacted error. Every text is one line of at most {@link #MAX_CHARS}.
 *
 * @param signature what identifies the cause; empty for a blank error, which never becomes a lesson
 * @param masked the cause in readable words, with all that varies masked: {@code No module named <name>}
 * @param subject the masked values that may be named once enough runs share them: {@code pytest}. Never an id, date or
 *     amount; empty when there is none
 * @param named {@code masked} with the subject put back: {@code No module named 'pytest'}
 * @param wording the cause as an agent should read it, with the values that may show once runs share them; empty
 *     where {@code named} says all
 * @param remedy the tool's own advice, such as a hint or a "did you mean"; empty if it gave none
 */
public record Cause(
        @Tag(1) String signature,
        @Tag(2) String masked,
        @Tag(3) String subject,
        @Tag(4) String named,
        @Tag(5) Tone tone,
        @Tag(6) Phrase wording,
        @Tag(7) Phrase remedy) {
    public static final int MAX_CHARS = 240;
    public static final Cause NONE = new Cause("", "", "", "", Tone.GENERIC);

    /** Format 1 has no phrases. */
    public Cause {
        wording = Objects.requireNonNullElse(wording, Phrase.EMPTY);
        remedy = Objects.requireNonNullElse(remedy, Phrase.EMPTY);
    }

    public Cause(String signature, String masked, String subject, String named, Tone tone) {
        this(signature, masked, subject, named, tone, Phrase.EMPTY, Phrase.EMPTY);
    }

    public Cause withoutRemedy() {
        return new Cause(signature, masked, subject, named, tone, wording, Phrase.EMPTY);
    }

    /** How much an agent gains from being told of a cause. */
    public enum Tone {
        /** Says something about this environment or tool that the agent could not know. */
        @Tag(1)
        SPECIFIC,
        /** Teaches nothing until its subject is named, as with a missing module or command. */
        @Tag(2)
        NEEDS_SUBJECT,
        /** A slip that any program can make, such as invalid syntax. */
        @Tag(3)
        GENERIC,
        /** An empty result that was reported as an error. */
        @Tag(4)
        HARMLESS
    }
}
