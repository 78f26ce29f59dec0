package dev.halom.consolidator.stream;

import dev.halom.formats.generation.Control;
import dev.halom.formats.generation.Generation;
import dev.halom.formats.item.Rules;
import dev.halom.formats.util.Lists;
import dev.halom.platform.kafka.ControlTopic;
import dev.halom.platform.kafka.KafkaClients;
import dev.halom.platform.kafka.LostTopics;
import dev.halom.platform.kafka.Pause;
import dev.halom.platform.kafka.Topic;
import dev.halom.platform.kafka.TopicSetup;
import dev.halom.platform.kafka.TopicSurvey;
import dev.halom.platform.service.ServiceContext;
import dev.halom.platform.service.Worker;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.streams.KafkaStreams;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a Streams app running for each generation that follows the inputs, is whole, and has this build's rules. */
public final class Generations implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Generations.class);
    private static final Duration POLL = Duration.ofMillis(500);
    private static final Duration SURVEY_EVERY = Duration.ofSeconds(2);
    private static final long RESTART_PAUSE_MILLIS = 2_000;

    private final ServiceContext context;
    private final ConsolidatorConfig config;
    private final StateFolders folders;
    private final LossAlarm alarm;
    private final Restarts restarts;
    private final Worker worker;
    private final Map<Integer, GenerationApp> apps = new ConcurrentHashMap<>();
    private volatile @Nullable TopicSurvey survey;
    private volatile String address = "";

    public Generations(ServiceContext context, ConsolidatorConfig config) {
        this.config = config;
        this.context = context;
        this.folders = new StateFolders(context.dataDir().resolve("consolidator"));
        this.alarm = new LossAlarm(context);
        this.restarts = new Restarts(context.metrics());
        this.worker = new Worker("consolidator", context, this::follow);
    }

    /** The same at every start of this data folder. */
    public String instanceId() {
        return folders.instanceId();
    }

    /** Call before start. Other copies pass requests on to this host and port. */
    public void advertise(String hostAndPort) {
        address = hostAndPort;
    }

    /** Null while this process does not run the generation. */
    public @Nullable KafkaStreams streams(Generation generation) {
        GenerationApp app = apps.get(generation.number());
        return app == null ? null : app.streams();
    }

    public void start() {
        worker.start();
    }

    /** Null until it has been read, and while the control topic is lost. */
    public @Nullable Control control() {
        TopicSurvey latest = survey;
        return latest == null ? null : latest.control();
    }

    /** Null also while dreams must not run: what they have spent is unknown, or what they would read is damaged. */
    public @Nullable Control controlForDreams() {
        TopicSurvey latest = survey;
        return latest == null || latest.lost().has(Topic.DREAMS) || latest.stopsLearning() ? null : latest.control();
    }

    /** Whether a lost topic keeps the active generation from running. */
    public boolean isStopped() {
        TopicSurvey latest = survey;
        return latest != null && latest.stopsLearning();
    }

    public boolean isRunning(Generation generation) {
        GenerationApp app = apps.get(generation.number());
        return app != null && app.isRunning();
    }

    /** Why the active generation fails again and again, if it does. */
    public Optional<String> fault() {
        Control control = control();
        return control == null || isStopped() ? Optional.empty() : restarts.loop(control.active());
    }

    private void follow() {
        String instanceId = folders.instanceId();
        try (Admin admin = context.kafka().admin();
                ControlTopic topic = ControlTopic.watching(context.kafka())) {
            TopicSetup topics = new TopicSetup(admin, context.topics());
            while (worker.running()) {
                TopicSurvey latest = TopicSurvey.takeAgain(survey, admin, topic);
                Control current = latest.control();
                boolean recreated = alarm.handle(latest, topics);
                if (current != null && control() == null) {
                    topics.ensure(whole(Topic.shared(context.topics()), latest.lost()));
                    warnOfOtherRules(current.activeGeneration());
                }
                survey = latest;
                stopOutdated(latest, admin);
                if (current == null && latest.lost().isEmpty()) {
                    begin(topics);
                } else if (current == null) {
                    Pause.forMillis(SURVEY_EVERY.toMillis());
                } else if (!recreated) {
                    startMissing(current, latest, admin, instanceId);
                    awaitChange(current, topic);
                }
            }
        }
    }

    private static List<Topic> whole(List<Topic> topics, LostTopics lost) {
        return Lists.without(topics, topic -> lost.has(topic.name()));
    }

    private void begin(TopicSetup topics) {
        if (folders.holdsState()) {
            LOG.error(
                    "{} holds the state of an earlier memory, and the Kafka at {} has none of it. Memory starts empty. If that was not meant, check the address, or run halom import with your latest backup.",
                    folders.root(),
                    context.kafka().bootstrapServers());
        }
        topics.ensure(Topic.shared(context.topics()));
        Control first =
                ControlTopic.first(config.rules(), topics, context.clock().millis());
        topics.ensure(Topic.of(first.activeGeneration(), context.topics()));
        try (KafkaProducer<String, byte[]> producer = context.kafka().producer(Map.of())) {
            KafkaClients.await(producer.send(ControlTopic.record(first)));
        }
    }

    private void warnOfOtherRules(Generation active) {
        if (!active.runsHere()) {
            LOG.warn(
                    "Generation {} has rules of version {}, and this build has {}. It is left to older copies: run halom replay to upgrade.",
                    active.number(),
                    active.rules().codeVersion(),
                    Rules.CODE_VERSION);
        } else if (!active.rules().equals(config.rules())) {
            LOG.warn(
                    "Generation {} keeps the thresholds that it began with. Run halom replay with the present settings to apply them.",
                    active.number());
        }
    }

    /** Stops each app that has failed, whose generation has changed, or one of whose topics is not what it was. */
    private void stopOutdated(TopicSurvey latest, Admin admin) {
        Control current = latest.control();
        for (GenerationApp app : List.copyOf(apps.values())) {
            Generation generation = app.generation();
            Throwable failure = app.failure();
            List<String> replaced = app.replacedTopics(latest.ids());
            boolean wanted = current != null
                    && generation.equals(current.generation(generation.number()))
                    && !latest.lost().stops(generation);
            if (wanted && replaced.isEmpty() && failure == null) {
                restarts.ranFor(generation.number(), app.runningFor());
                continue;
            }
            app.close();
            apps.remove(generation.number());
            app.leaveGroup(admin);
            if (wanted && !replaced.isEmpty()) {
                InputOffsets.rewind(generation, Lists.without(replaced, name -> !Topic.INPUTS.contains(name)), admin);
            } else if (wanted && failure != null) {
                restarts.failed(generation.number(), failure);
                Pause.forMillis(RESTART_PAUSE_MILLIS);
            }
        }
    }

    private void startMissing(Control current, TopicSurvey latest, Admin admin, String instanceId) {
        folders.deleteDropped(current);
        for (Generation generation : current.generations()) {
            if (generation.state() == Generation.State.FOLLOWING
                    && generation.runsHere()
                    && !latest.lost().stops(generation)
                    && !apps.containsKey(generation.number())) {
                new TopicSetup(admin, context.topics())
                        .check(whole(Topic.of(generation, context.topics()), latest.lost()));
                InputOffsets.recoverIfExpired(generation, admin, context.kafka());
                folders.deleteIfForeign(
                        generation, Objects.requireNonNull(latest.ids().get(generation.changelog())));
                apps.put(
                        generation.number(),
                        new GenerationApp(
                                generation, latest.ids(), context, config, folders.root(), instanceId, address));
            }
        }
    }

    /** Returns when the control record changes, an app fails, or it is time for the next survey. */
    private void awaitChange(Control current, ControlTopic topic) {
        long deadline = System.nanoTime() + SURVEY_EVERY.toNanos();
        boolean changed = false;
        while (!changed && System.nanoTime() < deadline) {
            changed =
                    !current.equals(topic.poll(POLL)) || apps.values().stream().anyMatch(app -> app.failure() != null);
        }
    }

    @Override
    public void close() {
        worker.close();
        apps.values().forEach(GenerationApp::close);
    }
}
