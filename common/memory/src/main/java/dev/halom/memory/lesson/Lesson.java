package dev.halom.memory.lesson;

import dev.halom.formats.id.Kind;
import dev.halom.formats.item.Curation;
import dev.halom.formats.item.DreamOperation;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An item as the API shows it. What does not apply is null, and is left out of the JSON. */
public record Lesson(
        String id,
        Kind kind,
        Kind origin,
        Standing.Status status,
        @Nullable String statusReason,
        String namespace,
        String taskType,
        String content,
        double weight,
        double score,
        Number runs,
        List<String> evidence,
        String createdAt,
        String lastUsed,
        boolean pinned,
        @Nullable String tool,
        @Nullable List<String> tools,
        @Nullable String signature,
        @Nullable String fix,
        @Nullable Long successes,
        @Nullable Long failures,
        @Nullable String topic,
        @Nullable List<Rival> rivals,
        @Nullable List<Action> curation,
        @Nullable List<DreamNote> dreams,
        @Nullable List<String> aliases,
        boolean disputed,
        @Nullable List<DisputeNote> disputes,
        @Nullable Map<String, Long> labels,
        @Nullable List<KnownFix> fixes,
        @Nullable Boolean reworded,
        @Nullable Boolean withheld) {
    public record DisputeNote(
            String runId, String at, @Nullable String reason) {}

    /**
     * One of an item's rival fixes.
     *
     * @param source {@code reported}, {@code mined}, or {@code tool} for the tool's own advice
     * @param support its runs, decayed as a score is, less its setbacks
     * @param setbacks the runs that followed it and failed again
     * @param labels its runs under each label
     * @param chosen whether the item's line would give it, were it not disputed
     */
    public record KnownFix(
            String fix,
            String source,
            long runs,
            double support,
            long setbacks,
            Map<String, Long> labels,
            boolean chosen) {}

    public record Rival(String id, String content, long successes, long failures) {}

    public record Action(
            Curation.Action action,
            String by,
            String at,
            @Nullable String reason,
            @Nullable Boolean thisToolOnly) {}

    public record DreamNote(
            String dreamId,
            DreamOperation.Type type,
            @Nullable String text) {}
}
