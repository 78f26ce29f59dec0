package dev.halom.dreams.engine;

import dev.halom.formats.item.DreamOperation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One operation as a model wrote it, not yet checked.
 *
 * @param type null if it has none that is known
 * @param cites ids of runs and items, which may be shortened
 * @param fault why it could not be read, in Halom's own words; or empty
 */
public record Suggestion(@Nullable Type type, String item, String into, String text, List<String> cites, String fault) {
    public enum Type {
        ADD(DreamOperation.Type.ADD),
        /** Adds a lesson once more, with new runs. */
        CONFIRM(DreamOperation.Type.ADD),
        REWORD(DreamOperation.Type.REWORD),
        FIX(DreamOperation.Type.FIX),
        MERGE(DreamOperation.Type.MERGE),
        DEPRECATE(DreamOperation.Type.DEPRECATE);

        final DreamOperation.Type stored;

        Type(DreamOperation.Type stored) {
            this.stored = stored;
        }
    }

    boolean removes() {
        return type == Type.MERGE || type == Type.DEPRECATE;
    }
}
