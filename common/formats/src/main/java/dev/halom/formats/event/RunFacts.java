package dev.halom.formats.event;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.halom.formats.tagged.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a {@code run} event says of the run as a whole. An empty text is an absent one. */
public record RunFacts(
        @Tag(1) Outcome outcome,

        @Tag(2) @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
        Double costUsd,

        @Tag(3) long tokens,
        @Tag(4) String model,
        @Tag(5) String rootRunId,
        @Tag(6) String sessionId,
        @Tag(7) List<String> receipts,
        @Tag(8) List<String> lessonsUsed,
        @Tag(9) String goal,
        @Tag(10) List<Dispute> disputes,
        @Tag(11) List<CallShape> workedCalls) {
    public static final int MAX_GOAL_CHARS = 500;
    public static final RunFacts NONE = new RunFacts(Outcome.UNKNOWN, null, 0, "", "", "", List.of(), List.of());

    public RunFacts(
            Outcome outcome,
            @Nullable Double costUsd,
            long tokens,
            String model,
            String rootRunId,
            String sessionId,
            List<String> receipts,
            List<String> lessonsUsed) {
        this(outcome, costUsd, tokens, model, rootRunId, sessionId, receipts, lessonsUsed, "", List.of(), List.of());
    }

    /** With other texts in each place that may hold a user's words. */
    public RunFacts withTexts(String newModel, String newGoal, List<Dispute> newDisputes, List<CallShape> newCalls) {
        return new RunFacts(
                outcome,
                costUsd,
                tokens,
                newModel,
                rootRunId,
                sessionId,
                receipts,
                lessonsUsed,
                newGoal,
                newDisputes,
                newCalls);
    }

    /** The most bytes that its lists of free length can take as JSON. */
    long worstBytes() {
        if (disputes.isEmpty() && workedCalls.isEmpty()) {
            return 0;
        }
        return 6L
                        * disputes.stream()
                                .mapToInt(dispute -> dispute.reason().length())
                                .sum()
                + workedCalls.stream().mapToLong(CallShape::worstBytes).sum();
    }
}
