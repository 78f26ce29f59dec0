package dev.halom.formats.item;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.halom.formats.event.Outcome;
import dev.halom.formats.experiment.Receipt;
import dev.halom.formats.experiment.Tally;
import dev.halom.formats.id.ItemIds;
import dev.halom.formats.json.StoredFormat;
import dev.halom.formats.tagged.Tag;
import dev.halom.formats.util.Lists;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What has been counted for one run, so that its events may come in any order, in pieces, or twice.
 *
 * @param seenAt the learner's clock at its latest event
 * @param repeat whether it hit a failure that an earlier run had hit
 * @param exposure the lessons that its reads served and withheld
 * @param marks hashes of the subjects, fixes and uses that it has been counted for
 * @param credits kept so that a label that comes in a later event still reaches them
 * @param goal a hash, or 0
 * @param served the ids of the lessons in its receipts, without their scope's prefix
 * @param traceId empty if it has none, or {@link #OWN_ID}
 */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
@JsonInclude(JsonInclude.Include.ALWAYS)
@StoredFormat(2)
public record RunState(
        @Tag(1) long seenAt,
        @Tag(2) long startedAt,
        @Tag(3) Verdict verdict,
        @Tag(4) @Nullable Double costUsd,
        @Tag(5) boolean repeat,
        @Tag(6) @Nullable Receipt exposure,
        @Tag(7) List<Entry> entries,
        @Tag(8) List<Long> marks,
        @Tag(9) List<String> labels,
        @Tag(10) List<Credit> credits,
        @Tag(11) int goal,
        @Tag(12) List<String> served,
        @Tag(13) String traceId) {
    /** With these a run's state stays well under Kafka's 1 MiB. */
    public static final int MAX_ENTRIES = 4_000;

    public static final int MAX_MARKS = 16_000;

    public static final int MAX_CREDITS = 2_000;
    public static final int MAX_SERVED = 200;

    /** Stands for a trace id that is the run's id, which the key already holds. No id has a control character. */
    public static final String OWN_ID = "\0";

    private static final long SHORT_RUN_MILLIS = 3_600_000;

    /**
     * The run's word on one fix.
     *
     * @param id of the item or the look-up that has the fix
     */
    public record Credit(
            @Tag(1) String id,
            @Tag(2) int subject,
            @Tag(3) int fix,
            @Tag(4) boolean worked,
            @Tag(5) long at) {}

    /** An outcome and when it was given. The latest wins. */
    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    public record Verdict(@Tag(1) Outcome outcome, @Tag(2) long at) {
        public static final Verdict NONE = new Verdict(Outcome.UNKNOWN, 0);

        public Verdict or(Outcome given, long givenAt) {
            return given == Outcome.UNKNOWN || givenAt < at ? this : new Verdict(given, givenAt);
        }
    }

    /**
     * The run's part in one item.
     *
     * @param at the first time that the run had it
     * @param verdict a decision's own outcome
     */
    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    public record Entry(
            @Tag(1) String itemId,
            @Tag(2) long serial,
            @Tag(3) long at,
            @Tag(4) Verdict verdict) {}

    public Outcome outcome() {
        return verdict.outcome();
    }

    public Outcome outcomeOf(Entry entry) {
        return entry.verdict().outcome() == Outcome.UNKNOWN
                ? outcome()
                : entry.verdict().outcome();
    }

    /**
     * A failure is counted in the bucket of its run, since a share is only right if both its parts use one time. One that
     * came long after the run's start, as in a session of days, keeps its own.
     */
    public long slotOf(Entry entry) {
        return Math.abs(entry.at() - startedAt) <= SHORT_RUN_MILLIS ? startedAt : entry.at();
    }

    public boolean isForgotten(long clock, Rules rules) {
        return clock - seenAt > rules.runMemoryDays() * Rules.DAY_MILLIS;
    }

    public Tally tally() {
        return Tally.ofRun(outcome(), repeat, costUsd);
    }

    public Receipt.@Nullable Line lineFor(String itemId) {
        if (exposure == null) {
            return null;
        }
        String family = ItemIds.family(itemId);
        return Lists.find(exposure.lines(), line -> line.itemId().startsWith(family));
    }

    public RunState withEntries(List<Entry> changed) {
        return new RunState(
                seenAt, startedAt, verdict, costUsd, repeat, exposure, changed, marks, labels, credits, goal, served,
                traceId);
    }
}
