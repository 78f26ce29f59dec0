package dev.halom.consolidator.stream;

import dev.halom.formats.generation.Control;
import dev.halom.formats.generation.Generation;
import dev.halom.formats.generation.ReceivedTime;
import dev.halom.formats.util.HalomException;
import dev.halom.platform.kafka.DiskRoom;
import dev.halom.platform.kafka.Offsets;
import dev.halom.platform.kafka.OverdueRecords;
import dev.halom.platform.kafka.Pause;
import dev.halom.platform.kafka.Topic;
import dev.halom.platform.service.ServiceContext;
import dev.halom.platform.service.Worker;
import io.micrometer.core.instrument.Gauge;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Checks now and then that the brokers have room for a replay, and what a clock that ran ahead has left behind. */
public final class Inspection implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Inspection.class);
    private static final long POLL_MILLIS = 1_000;
    private static final long MEASURE_EVERY_NANOS = Duration.ofSeconds(30).toNanos();
    private static final long ACT_EVERY_NANOS = Duration.ofHours(1).toNanos();

    private final ServiceContext context;
    private final Generations generations;
    private final Worker worker;
    private volatile Optional<DiskRoom> room = Optional.empty();
    private volatile long aheadMillis;

    public Inspection(ServiceContext context, Generations generations) {
        this.context = context;
        this.generations = generations;
        this.worker = new Worker("inspection", context, this::inspect);
        Gauge.builder(
                        "halom.replay.room",
                        () -> room.map(each -> (double) each.neededBytes()).orElse(Double.NaN))
                .description("Disk that a replay or an erasure needs on the broker with the least to spare")
                .baseUnit("bytes")
                .register(context.metrics());
        Gauge.builder(
                        "halom.broker.free",
                        () -> room.map(each -> (double) each.freeBytes()).orElse(Double.NaN))
                .description("Free disk on the broker with the least to spare for a replay")
                .baseUnit("bytes")
                .register(context.metrics());
        Gauge.builder("halom.journal.ahead", () -> aheadMillis / 1000.0)
                .description("How far the latest time in the active journal lies ahead of this clock, or 0")
                .baseUnit("seconds")
                .register(context.metrics());
    }

    public void start() {
        worker.start();
    }

    private void inspect() {
        long measuredAt = System.nanoTime() - MEASURE_EVERY_NANOS;
        long actedAt = System.nanoTime() - ACT_EVERY_NANOS;
        try (Admin admin = context.kafka().admin()) {
            while (worker.running()) {
                Control control = generations.control();
                if (control != null
                        && !generations.isStopped()
                        && System.nanoTime() - measuredAt >= MEASURE_EVERY_NANOS) {
                    measuredAt = System.nanoTime();
                    boolean acts = measuredAt - actedAt >= ACT_EVERY_NANOS;
                    try {
                        measure(admin, control.activeGeneration());
                        if (acts) {
                            actedAt = measuredAt;
                            act(admin, control.activeGeneration());
                        }
                    } catch (ApiException e) {
                        // Learning does not depend on it, so this ends nothing.
                        LOG.debug("The inspection failed, and will be repeated: {}", HalomException.rootMessage(e));
                    }
                }
                Pause.forMillis(POLL_MILLIS);
            }
        }
    }

    private void measure(Admin admin, Generation active) {
        room = DiskRoom.tightest(admin, active);
        long now = context.clock().millis();
        long latest = Offsets.latestTimes(admin, Offsets.partitions(admin, List.of(active.journal()))).values().stream()
                .reduce(now, Math::max);
        aheadMillis = ReceivedTime.isAhead(latest, now) ? latest - now : 0;
    }

    private void act(Admin admin, Generation active) {
        room.filter(each -> each.freeBytes() < each.neededBytes())
                .ifPresent(each -> LOG.warn(
                        "Broker {} has {} MB free, and a replay or an erasure needs {} MB there. Drop old generations, or add disk.",
                        each.broker(),
                        each.freeBytes() >> 20,
                        each.neededBytes() >> 20));
        if (aheadMillis > 0) {
            LOG.error(
                    "The journal of generation {} holds a time in the future, {}, which distorts ranking and counts. Put the clocks right, and run halom replay.",
                    active.number(),
                    Instant.ofEpochMilli(context.clock().millis() + aheadMillis));
        }
        List<String> expiring = Stream.concat(Topic.INPUTS.stream(), Stream.of(Topic.REJECTED, active.digests()))
                .toList();
        try {
            OverdueRecords.delete(
                    context.kafka(), admin, expiring, context.clock().millis());
        } catch (AuthorizationException | PolicyViolationException e) {
            LOG.warn(
                    "A record stamped in the future keeps older records from expiring, and they could not be deleted: {}",
                    HalomException.rootMessage(e));
        }
    }

    @Override
    public void close() {
        worker.close();
    }
}
