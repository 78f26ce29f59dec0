package dev.halom.formats.journal;

import dev.halom.formats.event.Cause;
import dev.halom.formats.id.FormerId;
import dev.halom.formats.id.Kind;
import dev.halom.formats.id.Scope;
import dev.halom.formats.tagged.Tag;
import java.util.List;

/**
 * An entry of another system's memory. Admit fills in its id and, for a failure, its cause.
 *
 * @param weight a fractional count of runs at {@code createdAt}
 */
@Tag(4)
public record Imported(
        @Tag(1) Scope scope,
        @Tag(2) String id,
        @Tag(3) List<FormerId> formerIds,
        @Tag(4) Kind kind,
        @Tag(5) String content,
        @Tag(6) Cause cause,
        @Tag(7) List<String> evidence,
        @Tag(8) long createdAt,
        @Tag(9) double weight)
        implements Change {
    public static final double MAX_WEIGHT = 1e9;

    @Override
    public String scopeKey() {
        return scope.key();
    }

    @Override
    public String namespace() {
        return scope.namespace();
    }
}
