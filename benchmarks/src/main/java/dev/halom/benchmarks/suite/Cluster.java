package dev.halom.benchmarks.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halom.benchmarks.report.Stopwatch;
import dev.halom.benchmarks.workload.Workload;
import dev.halom.cli.Halom;
import dev.halom.cli.server.EmbeddedBroker;
import dev.halom.cli.server.Node;
import dev.halom.cli.shell.Api;
import dev.halom.formats.config.ConsolidatorSettings;
import dev.halom.formats.config.Settings;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.Published;
import dev.halom.formats.json.Stored;
import dev.halom.formats.util.HalomException;
import dev.halom.formats.util.Lists;
import dev.halom.platform.kafka.KafkaClients;
import dev.halom.platform.kafka.Offsets;
import dev.halom.platform.kafka.Pause;
import dev.halom.platform.kafka.Topic;
import dev.halom.platform.kafka.TopicConfig;
import dev.halom.platform.kafka.TopicScan;
import dev.halom.platform.kafka.TopicSetup;
import dev.halom.platform.storage.Folders;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.jspecify.annotations.Nullable;

/** A fresh broker in this JVM with a workload in its input topics, so that all that runs on it is already compiled. */
final class Cluster implements AutoCloseable {
    /** From the first record read to the last commit, so that starting up counts for neither side. */
    record Pass(double eventsPerSecond, double cpuSeconds, double wholeSeconds) {}

    private static final String COPY = "copy";

    private final Path folder;
    private final EmbeddedBroker broker;
    private final Settings settings;
    private final KafkaClients kafka;
    private final Admin admin;
    private final Workload workload;
    private final int events;
    private @Nullable Node consolidator;

    Cluster(Path folder, Workload workload, int events) {
        this.folder = folder;
        this.workload = workload;
        this.events = events;
        broker = new EmbeddedBroker(folder.resolve("kafka"), 0, Map.of());
        broker.start();
        settings = new Settings(Map.of("HALOM_BOOTSTRAP_SERVERS", broker.bootstrapServers()));
        kafka = new KafkaClients(settings);
        admin = kafka.admin();
        new TopicSetup(admin, TopicConfig.from(settings))
                .ensure(Lists.plus(
                        Topic.shared(TopicConfig.from(settings)),
                        new Topic(COPY, TopicConfig.from(settings).partitions(), true, Map.of(), Map.of())));
        // A first batch sent before its partition has a leader can be overtaken by the second, and never land.
        Offsets.ends(admin, Offsets.partitions(admin, Topic.INPUTS));
        try (KafkaProducer<String, byte[]> producer = kafka.producer(Map.of("linger.ms", 50))) {
            for (int i = 0; i < events; i++) {
                Workload.Event event = workload.next();
                var unused = producer.send(new ProducerRecord<>(
                        event.topic(), event.rows().get(0).runId(), event.json().getBytes(UTF_8)));
            }
        }
    }

    /** The limit: exactly-once, with the same commit interval, threads and compression, and no work. */
    Pass copy(int threads) {
        StreamsBuilder topology = new StreamsBuilder();
        topology.stream(Topic.INPUTS, Consumed.with(Serdes.ByteArray(), Serdes.ByteArray()))
                .to(COPY);
        Properties properties = new Properties();
        properties.putAll(kafka.properties(
                Map.of(),
                Map.of(
                        "application.id",
                        COPY,
                        "processing.guarantee",
                        "exactly_once_v2",
                        "commit.interval.ms",
                        100,
                        "num.stream.threads",
                        threads,
                        "state.dir",
                        folder.resolve(COPY).toString(),
                        "max.task.idle.ms",
                        -1,
                        "poll.ms",
                        20,
                        "producer.compression.type",
                        "lz4",
                        "producer.batch.size",
                        256 * 1024)));
        try (KafkaStreams streams = new KafkaStreams(topology.build(), properties)) {
            return timed(COPY, streams::start, () -> {
                while (consumed(COPY) < events) {
                    Pause.forMillis(15);
                }
            });
        }
    }

    Pass consolidate(int threads) {
        Node node = new Node(
                List.of(Api.Role.CONSOLIDATOR),
                settings.with(ConsolidatorSettings.STREAM_THREADS, Integer.toString(threads)),
                folder,
                0);
        consolidator = node;
        Pass pass = timed("halom.g1", node::start, node::awaitReady);
        check("halom.g1");
        return pass;
    }

    /** The whole command, from its start to the switch. */
    Pass replay() {
        Stopwatch watch = Stopwatch.ofThisProcess();
        StringWriter output = new StringWriter();
        if (Halom.run(
                        new PrintWriter(output),
                        new PrintWriter(output),
                        "replay",
                        "--yes",
                        "--bootstrap-servers",
                        broker.bootstrapServers())
                != 0) {
            throw new HalomException("the replay failed: " + output);
        }
        Pass pass = new Pass(events / watch.seconds(), watch.cpuSeconds(), watch.seconds());
        check("halom.g2");
        return pass;
    }

    private Pass timed(String group, Runnable start, Runnable finish) {
        Stopwatch whole = Stopwatch.ofThisProcess();
        start.run();
        while (!hasRead(group)) {
            Pause.forMillis(15);
        }
        Stopwatch watch = Stopwatch.ofThisProcess();
        finish.run();
        return new Pass(events / watch.seconds(), watch.cpuSeconds(), whole.seconds());
    }

    /** Committed offsets would not do: under a backlog, the first commit can hold every event. */
    private static boolean hasRead(String group) {
        MBeanServer beans = ManagementFactory.getPlatformMBeanServer();
        try {
            ObjectName consumers =
                    new ObjectName("kafka.consumer:type=consumer-fetch-manager-metrics,client-id=" + group + "-*");
            for (ObjectName consumer : beans.queryNames(consumers, null)) {
                if (beans.getAttributes(consumer, new String[] {"records-consumed-total"}).asList().stream()
                        .anyMatch(total -> (double) total.getValue() > 0)) {
                    return true;
                }
            }
            return false;
        } catch (InstanceNotFoundException stillRegistering) {
            return false;
        } catch (JMException e) {
            throw new HalomException("the consumers' metrics could not be read", e);
        }
    }

    private long consumed(String group) {
        return Offsets.committed(admin, group).entrySet().stream()
                .filter(offset -> Topic.INPUTS.contains(offset.getKey().topic()))
                .mapToLong(Map.Entry::getValue)
                .sum();
    }

    private void check(String generation) {
        Map<String, byte[]> latest = new HashMap<>();
        TopicScan.whole(kafka, generation + ".lessons", record -> latest.put(record.key(), record.value()));
        Map<String, List<Long>> runs = new HashMap<>();
        for (byte[] value : latest.values()) {
            if (Stored.decode(value, Published.class) instanceof Item item) {
                runs.computeIfAbsent(item.scope().taskType(), name -> new ArrayList<>())
                        .add(item.counts().runs());
            }
        }
        workload.check(generation, runs);
    }

    /** In the broker's log files, as they are before any compaction. */
    double bytesPerRun(String topic) {
        long bytes = Folders.list(folder.resolve("kafka")).stream()
                .filter(partition -> partition.getFileName().toString().startsWith(topic))
                .flatMap(partition -> Folders.list(partition).stream())
                .filter(file -> file.toString().endsWith(".log"))
                .mapToLong(file -> file.toFile().length())
                .sum();
        return bytes / (double) workload.runs();
    }

    @Override
    public void close() {
        if (consolidator != null) {
            consolidator.close();
        }
        admin.close();
        broker.close();
        Folders.delete(folder);
    }
}
