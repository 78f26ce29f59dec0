package dev.halom.consolidator.span;

import dev.halom.formats.config.Settings;
import dev.halom.formats.config.SpanSettings;
import dev.halom.formats.util.HalomException;
import dev.halom.memory.trace.TraceAssembler;
import dev.halom.platform.kafka.KafkaClients;
import dev.halom.platform.kafka.Pause;
import dev.halom.platform.kafka.SpanTopic;
import dev.halom.platform.service.ServiceContext;
import dev.halom.platform.service.Worker;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Assembles spans into runs, in the one consolidator to which Kafka assigns {@code halom.spans}. */
public final class SpanAssembly implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SpanAssembly.class);
    private static final Duration POLL = Duration.ofMillis(200);
    private static final long RETRY_MILLIS = 5_000;
    private static final long LOOK_EVERY_NANOS = Duration.ofSeconds(5).toNanos();

    private final ServiceContext context;
    private final TraceAssembler.Options options;
    private final BooleanSupplier mayRun;
    private final Supplier<String> instanceId;
    private final Worker worker;
    private volatile boolean started;
    private @Nullable SpanSession session;
    private String lastProblem = "";

    /**
     * @param mayRun false until the cluster's topics are known to exist
     * @param instanceId the same at every start, so that after a crash the group does not wait for the old member
     */
    public SpanAssembly(
            ServiceContext context, Settings settings, BooleanSupplier mayRun, Supplier<String> instanceId) {
        this.context = context;
        this.options = new TraceAssembler.Options(
                settings.whole(SpanSettings.SPAN_BUFFER_MB) << 20,
                settings.whole(SpanSettings.SPAN_WAIT_SECONDS) * 1_000,
                "");
        this.mayRun = mayRun;
        this.instanceId = instanceId;
        this.worker = new Worker("spans", context, this::run);
    }

    public void start() {
        worker.start();
    }

    /** Whether it has taken its place, or has found that it cannot. From then on a sync waits for spans too. */
    public boolean hasStarted() {
        return started;
    }

    /** Events are learned without spans, so no failure here ends the process. */
    private void run() {
        while (worker.running()) {
            if (!mayRun.getAsBoolean()) {
                Pause.forMillis(50);
                continue;
            }
            Admin admin = context.kafka().admin();
            try {
                SpanTopic.ensure(admin, context.topics());
                follow(admin);
            } catch (KafkaException | HalomException | IllegalStateException e) {
                started = true;
                String problem = HalomException.rootMessage(e);
                if (worker.running() && !problem.equals(lastProblem)) {
                    lastProblem = problem;
                    LOG.warn("OpenTelemetry spans are not being learned, though events are: {}", problem);
                }
                Pause.forMillis(RETRY_MILLIS);
            } finally {
                admin.close(Duration.ZERO);
            }
        }
    }

    /** Returns if the topic is replaced, since its offsets then mean something else. */
    private void follow(Admin admin) {
        Uuid topicId = topicId(admin);
        KafkaConsumer<String, byte[]> member = context.kafka()
                .reader(Map.of(
                        "group.id",
                        SpanTopic.GROUP,
                        "group.instance.id",
                        instanceId.get(),
                        "group.protocol",
                        "classic",
                        "partition.assignment.strategy",
                        CooperativeStickyAssignor.class.getName(),
                        "session.timeout.ms",
                        10_000,
                        "heartbeat.interval.ms",
                        3_000,
                        "fetch.max.wait.ms",
                        2_000,
                        "max.poll.records",
                        16));
        try {
            member.subscribe(List.of(SpanTopic.NAME), new Assignment(admin, member));
            long lookedAt = System.nanoTime();
            while (worker.running()) {
                ConsumerRecords<String, byte[]> records = member.poll(POLL);
                if (session != null) {
                    session.take(records);
                    lastProblem = "";
                }
                if (System.nanoTime() - lookedAt > LOOK_EVERY_NANOS) {
                    lookedAt = System.nanoTime();
                    if (!topicId.equals(topicId(admin))) {
                        return;
                    }
                }
            }
        } finally {
            boolean interrupted = Thread.interrupted();
            endSession();
            member.close(CloseOptions.timeout(Duration.ofMillis(500))
                    .withGroupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP));
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static Uuid topicId(Admin admin) {
        return KafkaClients.await(admin.describeTopics(List.of(SpanTopic.NAME)).allTopicNames())
                .values()
                .iterator()
                .next()
                .topicId();
    }

    private void endSession() {
        if (session != null) {
            session.close();
            session = null;
        }
    }

    private final class Assignment implements ConsumerRebalanceListener {
        private final Admin admin;
        private final KafkaConsumer<String, byte[]> member;

        Assignment(Admin admin, KafkaConsumer<String, byte[]> member) {
            this.admin = admin;
            this.member = member;
        }

        @Override
        public void onPartitionsAssigned(Collection<TopicPartition> added) {
            if (added.stream().anyMatch(partition -> !partition.equals(SpanTopic.PARTITION))) {
                throw new HalomException("partitions were added to " + SpanTopic.NAME);
            }
            if (!added.isEmpty()) {
                session = new SpanSession(context, options, admin, member);
            }
            started = true;
        }

        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> revoked) {
            if (!revoked.isEmpty()) {
                endSession();
            }
        }
    }

    @Override
    public void close() {
        worker.close();
    }
}
