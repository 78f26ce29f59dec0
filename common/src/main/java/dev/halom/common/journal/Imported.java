package dev.halom.common.journal;

import dev.halom.common.id.FormerId;
import dev.halom.common.id.Scope;
import dev.halom.common.memory.Kind;
import dev.halom.common.signature.Cause;
import java.util.List;

/**
 * An entry of another system's memory. Admit fills in its id and, for a failure, its cause.
 *
 * @param weight a fractional count of runs at {@code createdAt}
 */
public record Imported(
        Scope scope,
        String id,
        List<FormerId> formerIds,
        Kind kind,
        String content,
        Cause cause,
        List<String> evidence,
        long createdAt,
        double weight)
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
