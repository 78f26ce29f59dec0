package dev.halom.common.memory;

import dev.halom.common.id.Scope;
import dev.halom.common.journal.DreamOperation;
import dev.halom.common.journal.Dreamed;
import java.util.List;

/**
 * A dream's text and what became of it. It is rebuilt from the journal, where erasure reaches it.
 *
 * @param step the latest one taken
 * @param touched the ids of the items that carry its overlay
 */
public record DreamOutput(
        Scope scope,
        String dreamId,
        long recordedAt,
        Dreamed.Step step,
        List<DreamOperation> operations,
        int generation,
        double costUsd,
        List<String> touched)
        implements Published {
    public static String prefix(String scopeKey) {
        return scopeKey + "/dream/";
    }

    public static String key(String scopeKey, String dreamId) {
        return prefix(scopeKey) + dreamId;
    }
}
