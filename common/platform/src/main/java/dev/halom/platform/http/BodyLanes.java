package dev.halom.platform.http;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/**
 * Limits how many bodies are worked on at once, by their unpacked size. Parsed, a body can take forty times its bytes,
 * so the limits follow the heap and not the number of cores. Each size has a lane of its own, so that a small body
 * never waits behind a large one.
 */
final class BodyLanes implements AutoCloseable {
    static final int SMALL_BYTES = 32 * 1024;
    static final int MEDIUM_BYTES = 512 * 1024;

    private static final long HEAP_PER_MEDIUM_BODY = 128 << 20;
    private static final long HEAP_PER_LARGE_BODY = 512 << 20;
    private static final int MAX_THREADS = 32;
    private static final Duration LARGE_MAX_WAIT = Duration.ofSeconds(20);

    private final WorkPool medium;
    private final WorkPool large;
    private final AtomicLong outages = new AtomicLong();

    BodyLanes(long heapBytes) {
        medium = new WorkPool("medium-body", threads(heapBytes / HEAP_PER_MEDIUM_BODY));
        large = new WorkPool("large-body", threads(heapBytes / HEAP_PER_LARGE_BODY), LARGE_MAX_WAIT);
    }

    private static int threads(long affordable) {
        return (int) Math.max(1, Math.min(MAX_THREADS, affordable));
    }

    /** Calls the handler once the body's lane has room. A lane's thread waits for the answer, which keeps its place. */
    CompletableFuture<Response> run(
            String tenant, BodyBuffer.Slot slot, int maxBytes, Function<Body, CompletableFuture<Response>> handler) {
        Body sent = slot.body();
        if (!sent.isGzip()) {
            return run(tenant, slot, handler, sent.length());
        }
        return medium.start(tenant, () -> run(tenant, slot, handler, slot.body().plainLength(maxBytes)));
    }

    private CompletableFuture<Response> run(
            String tenant, BodyBuffer.Slot slot, Function<Body, CompletableFuture<Response>> handler, int plainLength) {
        if (plainLength <= SMALL_BYTES) {
            return handler.apply(slot.pin());
        }
        long earlierOutages = outages.get();
        return (plainLength <= MEDIUM_BYTES ? medium : large).submit(tenant, () -> {
            // Otherwise each body that waited would sit out the same time-out, one after another.
            if (outages.get() != earlierOutages) {
                throw Problem.busy();
            }
            return await(handler.apply(slot.pin()));
        });
    }

    private Response await(CompletableFuture<Response> answer) {
        try {
            return answer.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Problem problem && problem.isOutage()) {
                outages.incrementAndGet();
            }
            throw e;
        }
    }

    @Override
    public void close() {
        medium.close();
        large.close();
    }
}
