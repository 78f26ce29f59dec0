package dev.halom.cli.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halom.formats.util.HalomException;
import dev.halom.platform.service.WebServer;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.jspecify.annotations.Nullable;

/** A real Kafka broker and KRaft controller in this process, on loopback, with its log on disk. */
public final class EmbeddedBroker implements AutoCloseable {
    private static final String HOST = "127.0.0.1";

    private final Properties properties = new Properties();
    private final Path folder;
    private final int port;
    private @Nullable KafkaRaftServer server;

    /**
     * @param port 0 for any free one
     * @param overrides broker properties; {@code cluster.id} names the cluster that a new folder joins
     */
    public EmbeddedBroker(Path folder, int port, Map<String, String> overrides) {
        this.folder = folder.toAbsolutePath();
        int controllerPort;
        try (ServerSocket forClients = bind(port == 0 ? FreePorts.next() : port)) {
            this.port = forClients.getLocalPort();
            controllerPort = FreePorts.next();
        } catch (IOException e) {
            throw WebServer.portTaken(HOST, port, "--kafka-port", e);
        }
        properties.putAll(defaults(controllerPort));
        properties.putAll(overrides);
    }

    private static ServerSocket bind(int port) throws IOException {
        return new ServerSocket(port, 1, InetAddress.getAllByName(HOST)[0]);
    }

    private Map<String, String> defaults(int controllerPort) {
        return Map.ofEntries(
                Map.entry("process.roles", "broker,controller"),
                Map.entry("node.id", "1"),
                Map.entry(
                        "listeners",
                        "PLAINTEXT://" + bootstrapServers() + ",CONTROLLER://" + HOST + ":" + controllerPort),
                Map.entry("controller.listener.names", "CONTROLLER"),
                Map.entry("controller.quorum.voters", "1@" + HOST + ":" + controllerPort),
                Map.entry("log.dirs", folder.toString()),
                Map.entry("auto.create.topics.enable", "false"),
                Map.entry("offsets.topic.replication.factor", "1"),
                Map.entry("transaction.state.log.replication.factor", "1"),
                Map.entry("transaction.state.log.min.isr", "1"),
                Map.entry("share.coordinator.state.topic.replication.factor", "1"),
                Map.entry("share.coordinator.state.topic.min.isr", "1"),
                // A memory that sits unused for a week must not lose its place in the journal, and learn it again.
                Map.entry(
                        "offsets.retention.minutes",
                        Long.toString(Duration.ofDays(36_500).toMinutes())),
                // An erasure waits until the files of what it deleted are gone, which would take six minutes.
                Map.entry("log.retention.check.interval.ms", "1000"),
                Map.entry("log.segment.delete.delay.ms", "1000"),
                // Or an idle controller would write to its log, and sync it, twice a second.
                Map.entry("metadata.max.idle.interval.ms", "0"),
                // The rest make it start in seconds, and keep it small.
                Map.entry("offsets.topic.num.partitions", "1"),
                Map.entry("transaction.state.log.num.partitions", "1"),
                Map.entry("offsets.topic.segment.bytes", Integer.toString(8 << 20)),
                Map.entry("transaction.state.log.segment.bytes", Integer.toString(8 << 20)),
                Map.entry("group.initial.rebalance.delay.ms", "0"),
                Map.entry("broker.session.timeout.ms", "2000"),
                Map.entry("broker.heartbeat.interval.ms", "500"),
                Map.entry("log.cleaner.dedupe.buffer.size", Integer.toString(16 << 20)),
                Map.entry("log.segment.bytes", Integer.toString(128 << 20)),
                Map.entry("num.network.threads", "2"),
                Map.entry("num.io.threads", "4"));
    }

    public String bootstrapServers() {
        return HOST + ":" + port;
    }

    public void start() {
        try {
            String clusterId =
                    String.valueOf(Objects.requireNonNullElseGet(properties.remove("cluster.id"), Uuid::randomUuid));
            if (!Files.exists(folder.resolve("meta.properties"))) {
                format(clusterId);
            }
            KafkaRaftServer started = new KafkaRaftServer(KafkaConfig.fromProps(properties, false), Time.SYSTEM);
            server = started;
            started.startup();
        } catch (Exception e) {
            throw new HalomException("the broker did not start: " + HalomException.rootMessage(e), e);
        }
    }

    private void format(String clusterId) throws Exception {
        new Formatter()
                .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
                .setNodeId(Integer.parseInt(properties.getProperty("node.id")))
                .setClusterId(clusterId)
                .setControllerListenerName("CONTROLLER")
                .setMetadataLogDirectory(folder.toString())
                .addDirectory(folder.toString())
                .run();
    }

    @Override
    public void close() {
        if (server != null) {
            server.shutdown();
            server.awaitShutdown();
        }
    }
}
