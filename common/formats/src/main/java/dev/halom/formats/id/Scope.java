package dev.halom.formats.id;

import dev.halom.formats.tagged.Tag;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** One task type of one namespace: the unit of memory. Nothing is learned across scopes. */
public record Scope(@Tag(1) String namespace, @Tag(2) String taskType) {
    public static final String DEFAULT_NAMESPACE = "default";

    /** The task type whose operators' lessons reach every task type of its namespace. */
    public static final String ANY_TASK_TYPE = "*";

    public static final int KEY_CHARS = 14;

    private record Keyed(String namespace, String taskType, String key) {}

    /** Each event needs its key several times. A race costs only a hash. */
    private static final @Nullable Keyed[] RECENT = new Keyed[1 << 10];

    public static Scope of(String namespace, String spelledTaskType) {
        return new Scope(namespace, Names.taskType(spelledTaskType));
    }

    public Scope anyTaskType() {
        return new Scope(namespace, ANY_TASK_TYPE);
    }

    /** Starts every id and stored key of this scope, and picks its partition. */
    public String key() {
        int slot = (31 * namespace.hashCode() + taskType.hashCode()) & (RECENT.length - 1);
        Keyed recent = RECENT[slot];
        if (recent != null && recent.namespace.equals(namespace) && recent.taskType.equals(taskType)) {
            return recent.key;
        }
        String key = Hashes.hex(KEY_CHARS, namespace, taskType);
        if (namespace.length() + taskType.length() <= 2 * Names.MAX_CHARS) {
            RECENT[slot] = new Keyed(namespace, taskType, key);
        }
        return key;
    }

    /** The partition of any key that starts with a scope's key. */
    public static int partitionOf(String key, int partitions) {
        return HexFormat.fromHexDigits(key, 0, 7) % partitions;
    }
}
