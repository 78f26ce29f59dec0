package dev.halom.formats.item;

import dev.halom.formats.tagged.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one dream laid over an item. Taking it off leaves the item as it was.
 *
 * @param runs for a lesson, the runs that this dream was the first to count for it
 * @param grounds for a lesson, what those runs added; for a fix, where it holds. Format 1 has none
 */
public record Overlay(
        @Tag(1) String dreamId,
        @Tag(2) DreamOperation.Type type,
        @Tag(3) String text,
        @Tag(4) String intoId,
        @Tag(5) long at,
        @Tag(6) List<String> runs,
        @Tag(7) @Nullable Grounds grounds) {
    public Overlay(String dreamId, DreamOperation.Type type, String text, String intoId) {
        this(dreamId, type, text, intoId, 0, List.of(), null);
    }
}
