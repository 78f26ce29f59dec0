package dev.halom.platform.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.vertx.core.buffer.Buffer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class BodyLanesTest {
    private static final int MAX_BYTES = 1 << 20;
    private static final CompletableFuture<Response> DONE = CompletableFuture.completedFuture(Response.ok("done"));

    private final BodyLanes lanes = new BodyLanes(640 << 20);
    private final BodyBuffer buffer = new BodyBuffer(64 << 20, System::nanoTime);
    private final Semaphore started = new Semaphore(0);

    private CompletableFuture<Response> run(byte[] body, CompletableFuture<Response> answer) {
        BodyBuffer.Slot slot = buffer.open("tenant", body.length, () -> {});
        slot.append(Buffer.buffer(body));
        return lanes.run("tenant", slot, MAX_BYTES, arrived -> {
            started.release();
            return answer;
        });
    }

    private static byte[] gzip(int zeros) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(new byte[zeros]);
        }
        return packed.toByteArray();
    }

    @AfterEach
    void close() {
        lanes.close();
    }

    @Test
    void largeBodiesGoOneAtATimeAndSmallerOnesPassThem() throws Exception {
        CompletableFuture<Response> held = new CompletableFuture<>();
        CompletableFuture<Response> first = run(new byte[MAX_BYTES], held);
        started.acquire();
        CompletableFuture<Response> packed = run(gzip(MAX_BYTES), DONE);

        run(new byte[BodyLanes.MEDIUM_BYTES], DONE).join();
        run(gzip(10), DONE).join();
        run(new byte[10], DONE).join();
        assertThat(started.availablePermits()).isEqualTo(3);

        held.complete(Response.ok("at last"));
        assertThat(first.join().status()).isEqualTo(200);
        assertThat(packed.join().status()).isEqualTo(200);
    }

    @Test
    void bodiesThatWaitedThroughAnOutageAreRefusedAndLaterOnesAreTried() throws Exception {
        CompletableFuture<Response> held = new CompletableFuture<>();
        CompletableFuture<Response> first = run(new byte[MAX_BYTES], held);
        started.acquire();
        CompletableFuture<Response> waiting = run(new byte[MAX_BYTES], DONE);

        held.completeExceptionally(Problem.outage("Kafka is away."));

        assertThatThrownBy(first::join).hasMessageContaining("Kafka is away.");
        assertThatThrownBy(waiting::join).hasMessageContaining("did nothing with this request");
        assertThat(started.availablePermits()).isZero();
        assertThat(run(new byte[MAX_BYTES], DONE).join().status()).isEqualTo(200);
    }

    @Test
    void oneBodysRefusalLeavesThoseThatWait() throws Exception {
        CompletableFuture<Response> held = new CompletableFuture<>();
        var unused = run(new byte[MAX_BYTES], held);
        started.acquire();
        CompletableFuture<Response> waiting = run(new byte[MAX_BYTES], DONE);

        held.completeExceptionally(Problem.busy());

        assertThat(waiting.join().status()).isEqualTo(200);
    }

    @Test
    void gzipThatUnpacksPastTheLimitNeverStarts() throws IOException {
        assertThatThrownBy(run(gzip(MAX_BYTES + 1), DONE)::join).hasMessageContaining("larger than 1 MiB");
        assertThat(started.availablePermits()).isZero();
    }
}
