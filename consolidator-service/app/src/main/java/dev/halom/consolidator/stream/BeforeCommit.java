package dev.halom.consolidator.stream;

import java.util.Map;
import java.util.function.LongSupplier;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.streams.processor.StateStore;
import org.apache.kafka.streams.processor.StateStoreContext;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.internals.InternalProcessorContext;
import org.apache.kafka.streams.processor.internals.ProcessorNode;
import org.apache.kafka.streams.processor.internals.ProcessorRecordContext;
import org.apache.kafka.streams.state.StoreBuilder;
import org.apache.kafka.streams.state.internals.CacheFlushListener;
import org.apache.kafka.streams.state.internals.CachedStateStore;

/**
 * Runs an action inside each transaction, just before it commits, so that a hot item, or a task type's batch of
 * the journal, is written once per commit.
 *
 * <p>Streams has no public hook there, and its own cache holds bytes, which would cost an encoding per event. So this
 * poses as a caching store. It is the only class that uses Streams' internals; if an upgrade stopped calling it, no
 * lesson would come out, and every topology test would fail.
 */
final class BeforeCommit implements StateStore, CachedStateStore<Void, Void> {
    private final String name;
    private Runnable action = () -> {};
    private boolean open;

    private BeforeCommit(String name) {
        this.name = name;
    }

    private static String nameFor(String processor) {
        return "before-commit-" + processor;
    }

    /**
     * Call from a processor's {@code init}. The action may write to its stores, and forward.
     *
     * @param timestamp of what it writes to its stores; not this machine's clock, which the broker may refuse
     */
    static void register(ProcessorContext<?, ?> context, LongSupplier timestamp, Runnable action) {
        InternalProcessorContext<?, ?> internal = (InternalProcessorContext<?, ?>) context;
        ProcessorNode<?, ?, ?, ?> node = internal.currentNode();
        BeforeCommit hook = context.getStateStore(nameFor(node.name()));
        hook.action = () -> {
            ProcessorNode<?, ?, ?, ?> previousNode = internal.currentNode();
            ProcessorRecordContext previousRecord = internal.recordContext();
            internal.setCurrentNode(node);
            internal.setRecordContext(
                    new ProcessorRecordContext(timestamp.getAsLong(), -1, -1, null, new RecordHeaders()));
            try {
                action.run();
            } finally {
                internal.setCurrentNode(previousNode);
                internal.setRecordContext(previousRecord);
            }
        };
    }

    @Override
    public void flushCache() {
        action.run();
    }

    /** Called outside the transaction too, so the action must not run here. */
    @Override
    public void flush() {}

    @Override
    public void clearCache() {
        action = () -> {};
    }

    @Override
    public boolean setFlushListener(CacheFlushListener<Void, Void> listener, boolean sendOldValues) {
        return false;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public void init(StateStoreContext context, StateStore root) {
        context.register(root, (key, value) -> {});
        open = true;
    }

    @Override
    public void close() {
        clearCache();
        open = false;
    }

    @Override
    public boolean persistent() {
        return false;
    }

    @Override
    public boolean isOpen() {
        return open;
    }

    static StoreBuilder<BeforeCommit> builder(String processor) {
        return new Builder(nameFor(processor));
    }

    /** There is nothing in this store to cache or to log. */
    private record Builder(String name) implements StoreBuilder<BeforeCommit> {
        @Override
        public StoreBuilder<BeforeCommit> withCachingEnabled() {
            return this;
        }

        @Override
        public StoreBuilder<BeforeCommit> withCachingDisabled() {
            return this;
        }

        @Override
        public StoreBuilder<BeforeCommit> withLoggingEnabled(Map<String, String> config) {
            return this;
        }

        @Override
        public StoreBuilder<BeforeCommit> withLoggingDisabled() {
            return this;
        }

        @Override
        public BeforeCommit build() {
            return new BeforeCommit(name);
        }

        @Override
        public Map<String, String> logConfig() {
            return Map.of();
        }

        @Override
        public boolean loggingEnabled() {
            return false;
        }
    }
}
