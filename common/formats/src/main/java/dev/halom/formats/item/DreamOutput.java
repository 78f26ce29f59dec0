package dev.halom.formats.item;

import dev.halom.formats.id.Scope;
import dev.halom.formats.json.StoredFormat;
import dev.halom.formats.tagged.Tag;
import java.util.List;

/**
 * A dream's text and what became of it. It is rebuilt from the journal, where erasure reaches it.
 *
 * @param step the latest one taken
 * @param effects one for each operation
 * @param touched the ids of the items that carry its overlay
 */
@StoredFormat(2)
@Tag(4)
public record DreamOutput(
        @Tag(1) Scope scope,
        @Tag(2) String dreamId,
        @Tag(3) long recordedAt,
        @Tag(4) Step step,
        @Tag(5) List<DreamOperation> operations,
        @Tag(6) List<Effect> effects,
        @Tag(7) int generation,
        @Tag(8) double costUsd,
        @Tag(9) List<String> touched)
        implements Published {
    public enum Step {
        /** Kept but not applied: a dry run, one held for approval, or one that failed after spending. */
        @Tag(1)
        RECORD,
        @Tag(2)
        APPLY,
        @Tag(3)
        REVERT
    }

    /**
     * What an operation does to a line. The learner works it out, so a replay or an erasure leaves no stale copy.
     *
     * @param skipped why it does nothing, or empty
     * @param line for a lesson, its place in a read with no options, from 1; otherwise 0
     * @param unserved why such a read does not get the lesson, or empty
     */
    public record Effect(
            @Tag(1) String before,
            @Tag(2) String after,
            @Tag(3) String skipped,
            @Tag(4) int line,
            @Tag(5) String unserved) {
        public Effect(String before, String after, String skipped) {
            this(before, after, skipped, 0, "");
        }

        public Effect with(int newLine, String newUnserved) {
            return new Effect(before, after, skipped, newLine, newUnserved);
        }
    }

    public static final int MAX_PER_SCOPE = 200;

    public static String prefix(String scopeKey) {
        return scopeKey + "/dream/";
    }

    public static String key(String scopeKey, String dreamId) {
        return prefix(scopeKey) + dreamId;
    }
}
