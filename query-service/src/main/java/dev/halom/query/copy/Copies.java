package dev.halom.query.copy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halom.common.HalomException;
import dev.halom.common.config.ListFile;
import dev.halom.common.generation.Control;
import dev.halom.common.generation.ControlTopic;
import dev.halom.common.generation.Generation;
import dev.halom.common.http.Problem;
import dev.halom.common.json.Stored;
import dev.halom.common.kafka.KafkaClients;
import dev.halom.common.kafka.Topic;
import dev.halom.common.kafka.TopicSetup;
import dev.halom.common.service.ServiceContext;
import dev.halom.common.service.Worker;
import dev.halom.common.storage.Folders;
import dev.halom.common.text.Lists;
import io.micrometer.core.instrument.Gauge;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves the active generation's copy. Another generation's is built beside it, and swapped in once it has caught up. */
public final class Copies implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Copies.class);
    private static final Duration IDLE_POLL = Duration.ofMillis(500);
    private static final Duration BUILDING_POLL = Duration.ofMillis(20);

    /** How long a restarted copy waits to catch up before it calls itself ready with what it has on disk. */
    private static final long OFFLINE_AFTER_NANOS = Duration.ofSeconds(3).toNanos();

    /** What is being served, kept on disk so that a restart needs no Kafka. */
    record Serving(String folder, Copy.Origin origin, List<String> hidden) {}

    private final ServiceContext context;
    private final Path folder;
    private final Worker worker;
    private final Restrictions restrictions;
    private final long startedAt = System.nanoTime();
    private volatile @Nullable Copy serving;
    private volatile boolean reachedKafka;
    private volatile boolean ready;
    private @Nullable Copy following;

    public Copies(ServiceContext context) {
        this.context = context;
        this.folder = Folders.create(context.dataDir().resolve("query"));
        this.worker = new Worker("query", context, this::follow);
        this.restrictions = new Restrictions(Objects.requireNonNullElse(
                context.settings().path("HALOM_WITHHELD_FILE"),
                context.dataDir().resolve("withheld.txt")));
        reopen();
        Gauge.builder("halom.query.lag", () -> serving == null ? 0 : serving.lag())
                .register(context.metrics());
        Gauge.builder(
                        "halom.query.generation",
                        () -> serving == null ? 0 : serving.origin().generation())
                .register(context.metrics());
    }

    private void reopen() {
        try {
            if (Files.exists(servingFile())) {
                Serving saved = Stored.decode(ListFile.text(servingFile()).getBytes(UTF_8), Serving.class);
                restrictions.hide(saved.hidden());
                if (Files.isDirectory(folder.resolve(saved.folder()))) {
                    serving = new Copy(saved.origin(), folder.resolve(saved.folder()), context);
                }
            }
        } catch (HalomException e) {
            LOG.warn("The local copy cannot be opened, and will be built again from Kafka: {}", e.getMessage());
        }
    }

    public void start() {
        worker.start();
    }

    /** Stays true once it is, so that an outage of Kafka does not take healthy readers out of service. */
    public boolean ready() {
        Copy copy = serving;
        if (!ready
                && copy != null
                && (copy.isCaughtUp() || (!reachedKafka && System.nanoTime() - startedAt > OFFLINE_AFTER_NANOS))) {
            ready = true;
        }
        return ready;
    }

    public Memory memory() {
        Copy copy = serving;
        if (copy == null) {
            throw new Problem(503, "This copy is still loading memory from Kafka.");
        }
        return new Memory(copy, restrictions.current(), context.redactor(), context.clock());
    }

    public Restrictions restrictions() {
        return restrictions;
    }

    boolean shows(Control control, Map<TopicPartition, Long> offsets) {
        Copy copy = serving;
        return copy != null
                && copy.origin().generation() == control.active()
                && copy.isCaughtUp()
                && copy.hasReached(offsets)
                && restrictions.current().hidden().equals(control.hidden());
    }

    private void follow() {
        try (Admin admin = context.kafka().admin();
                ControlTopic topic = new ControlTopic(context.kafka())) {
            TopicSetup topics = new TopicSetup(admin, context.settings());
            topics.ensure(Topic.shared(context.settings()));
            reachedKafka = true;
            // Until a consolidator has started there is no control record, and nothing in memory either.
            Control control =
                    Objects.requireNonNullElseGet(topic.current(), () -> Control.first(context.settings(), topics, 0));
            Control handled = null;
            while (worker.running()) {
                if (!control.equals(handled)) {
                    restrictions.hide(control.hidden());
                    save();
                    followActive(control.activeGeneration(), admin, topics);
                    handled = control;
                }
                swapIfCaughtUp();
                control = Objects.requireNonNullElse(
                        topic.poll(Objects.equals(following, serving) ? IDLE_POLL : BUILDING_POLL), control);
            }
        }
    }

    private void followActive(Generation active, Admin admin, TopicSetup topics) {
        if (following != null
                && following.origin().generation() == active.number()
                && following.origin().rules().equals(active.rules())) {
            return;
        }
        topics.ensure(Lists.without(
                Topic.of(active, context.settings()), topic -> !topic.name().equals(active.lessons())));
        TopicDescription lessons = Objects.requireNonNull(KafkaClients.await(
                        admin.describeTopics(List.of(active.lessons())).allTopicNames())
                .get(active.lessons()));
        Copy.Origin origin = new Copy.Origin(
                active.number(),
                active.rules(),
                active.partitions(),
                active.lessons(),
                lessons.topicId().toString());
        Copy served = serving;
        if (following != null && !following.equals(served)) {
            following.close();
        }
        boolean reusable = served != null && served.origin().equals(origin) && !served.mayHaveMissedDeletions();
        following = reusable
                ? served
                : new Copy(origin, folder.resolve("g" + active.number() + "-" + UUID.randomUUID()), context);
        Objects.requireNonNull(following).startFollowing();
        deleteUnused();
    }

    private void swapIfCaughtUp() {
        Copy old = serving;
        if (following != null && !following.equals(old) && following.isCaughtUp()) {
            serving = following;
            save();
            if (old != null) {
                old.close();
            }
            deleteUnused();
            LOG.info("Serving generation {}", following.origin().generation());
        }
    }

    private void save() {
        Copy copy = serving;
        if (copy != null) {
            Serving saved = new Serving(
                    copy.folder().getFileName().toString(),
                    copy.origin(),
                    restrictions.current().hidden());
            ListFile.write(servingFile(), List.of(new String(Stored.encode(saved), UTF_8)));
        }
    }

    private void deleteUnused() {
        List<Path> used = Stream.concat(Stream.ofNullable(serving), Stream.ofNullable(following))
                .map(Copy::folder)
                .toList();
        Folders.list(folder).stream()
                .filter(path -> Files.isDirectory(path) && !used.contains(path))
                .forEach(Folders::delete);
    }

    private Path servingFile() {
        return folder.resolve("serving.json");
    }

    @Override
    public void close() {
        worker.close();
        restrictions.close();
        Stream.concat(Stream.ofNullable(serving), Stream.ofNullable(following))
                .distinct()
                .forEach(Copy::close);
    }
}
