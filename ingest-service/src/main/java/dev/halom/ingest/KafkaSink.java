package dev.halom.ingest;

import dev.halom.formats.util.HalomException;
import dev.halom.platform.http.Problem;
import dev.halom.platform.kafka.Topic;
import dev.halom.platform.kafka.TopicSetup;
import dev.halom.platform.service.ServiceContext;
import dev.halom.platform.service.Worker;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes a request's records, and says within seconds whether Kafka has them all. */
final class KafkaSink implements RecordSink, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(KafkaSink.class);

    /** Together with the wait for a thread, these time-outs keep the answer within 10 s while Kafka is down. */
    private static final int BLOCK_MILLIS = 1_500;

    private static final int REQUEST_MILLIS = 3_000;
    private static final int DELIVERY_MILLIS = 4_000;

    /** For the whole request: the producer's own limits are per record, and do not run while it waits for its id. */
    private static final int ANSWER_MILLIS = 4_500;

    private static final long WARN_EVERY_NANOS = Duration.ofSeconds(10).toNanos();

    private final ServiceContext context;
    private final Worker connecting;
    private final AtomicLong warnedAt = new AtomicLong(System.nanoTime() - WARN_EVERY_NANOS);
    private volatile @Nullable KafkaProducer<String, byte[]> producer;

    KafkaSink(ServiceContext context) {
        this.context = context;
        this.connecting = new Worker("ingest", context, this::connect);
    }

    void start() {
        connecting.start();
    }

    private void connect() {
        try (Admin admin = context.kafka().admin()) {
            new TopicSetup(admin, context.topics()).ensureShared();
        }
        KafkaProducer<String, byte[]> connected = context.kafka()
                .producer(Map.of(
                        "max.block.ms",
                        BLOCK_MILLIS,
                        "request.timeout.ms",
                        REQUEST_MILLIS,
                        "delivery.timeout.ms",
                        DELIVERY_MILLIS,
                        "linger.ms",
                        1));
        try {
            Topic.INPUTS.forEach(connected::partitionsFor);
        } catch (KafkaException e) {
            connected.close(Duration.ZERO);
            throw e;
        }
        producer = connected;
    }

    boolean isConnected() {
        return producer != null;
    }

    @Override
    public CompletableFuture<Boolean> send(List<ProducerRecord<String, byte[]>> records) {
        KafkaProducer<String, byte[]> connected = producer;
        if (connected == null) {
            return CompletableFuture.failedFuture(
                    new Problem(503, "Not connected to Kafka yet. Send the request again."));
        }
        if (records.isEmpty()) {
            return CompletableFuture.completedFuture(true);
        }
        CompletableFuture<Boolean> written =
                new CompletableFuture<Boolean>().orTimeout(ANSWER_MILLIS, TimeUnit.MILLISECONDS);
        AtomicInteger waiting = new AtomicInteger(records.size());
        for (int i = 0; i < records.size() && !written.isDone(); i++) {
            try {
                var unused = connected.send(records.get(i), (metadata, failure) -> {
                    if (failure != null) {
                        written.completeExceptionally(failure);
                    } else if (waiting.decrementAndGet() == 0) {
                        written.complete(true);
                    }
                });
            } catch (KafkaException | IllegalStateException e) {
                written.completeExceptionally(e);
            }
        }
        return written.exceptionally(failure -> {
            throw unconfirmed(failure);
        });
    }

    private Problem unconfirmed(Throwable failure) {
        long last = warnedAt.get();
        if (System.nanoTime() - last >= WARN_EVERY_NANOS && warnedAt.compareAndSet(last, System.nanoTime())) {
            LOG.warn("Answering 503, since Kafka did not confirm a write: {}", HalomException.rootMessage(failure));
        }
        if (failure instanceof TopicAuthorizationException refused) {
            return new Problem(
                    503, "Ingest's Kafka user needs the right to write to " + refused.unauthorizedTopics() + ".");
        }
        String detail = "Kafka did not confirm every event ("
                + failure.getClass().getSimpleName() + "). Send the request again; nothing counts twice.";
        boolean timedOut = failure instanceof TimeoutException || failure instanceof RetriableException;
        return timedOut ? Problem.outage(detail) : new Problem(503, detail);
    }

    @Override
    public void close() {
        connecting.close();
        KafkaProducer<String, byte[]> connected = producer;
        if (connected != null) {
            connected.close(Duration.ofMillis(DELIVERY_MILLIS));
        }
    }
}
