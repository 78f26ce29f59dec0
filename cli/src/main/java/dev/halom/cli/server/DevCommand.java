package dev.halom.cli.server;

import dev.halom.cli.replay.Stages;
import dev.halom.cli.shell.Api;
import dev.halom.cli.shell.Subcommand;
import dev.halom.formats.config.ClientSettings;
import dev.halom.formats.config.HttpSettings;
import dev.halom.formats.config.KafkaSettings;
import dev.halom.formats.config.Settings;
import dev.halom.operations.replay.Cluster;
import dev.halom.operations.replay.Upgrade;
import dev.halom.platform.kafka.ControlTopic;
import dev.halom.platform.kafka.KafkaClients;
import dev.halom.platform.kafka.Pause;
import dev.halom.platform.kafka.TopicSurvey;
import dev.halom.platform.storage.Folders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.clients.admin.Admin;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Run a Kafka broker and all three services in one process, on loopback. Ctrl-C stops it.")
public final class DevCommand extends Subcommand {
    private static final Duration SWITCH_PATIENCE = Duration.ofMinutes(2);

    @Option(names = "--demo", description = "Load a small made-up sample, and show its lessons.")
    private boolean demo;

    @Mixin
    DataOptions data = new DataOptions();

    @Mixin
    ListenOptions listen = new ListenOptions();

    @Mixin
    BrokerOptions kafka = new BrokerOptions();

    @Override
    public Integer call() {
        Settings given = settings();
        Path dataDir = DataOptions.dataDir(given);
        try (Lifetime lifetime = new Lifetime(out())) {
            EmbeddedBroker broker = BrokerOptions.broker(given);
            Settings settings = given.with(KafkaSettings.BOOTSTRAP_SERVERS, broker.bootstrapServers());
            List.of("kafka", "consolidator", "query").forEach(part -> lifetime.lock(dataDir, part));
            Logging.toFile(settings, BrokerOptions.logFile(settings));
            BrokerExit.explainTo(err(), dataDir, BrokerOptions.logFile(settings));
            lifetime.hold(broker);
            Node node = lifetime.hold(
                    new Node(List.of(Api.Role.values()), settings, dataDir, settings.integer(HttpSettings.PORT)));
            out().println("Starting Kafka and Halom in " + dataDir);
            if (node.hasStoredLessons()) {
                out().println("Stored lessons are served at " + node.url() + " meanwhile");
            }
            broker.start();
            node.start();
            node.awaitReady();
            // After a loss it stays up, without learning, since the commands that recover need its broker.
            boolean learning = !isStoppedByLoss(settings);
            if (learning) {
                upgrade(settings, dataDir);
            }
            if (demo && learning) {
                Demo.show(
                        new Api(settings.with(ClientSettings.INGEST_URL, node.url())
                                .with(ClientSettings.QUERY_URL, node.url())),
                        out());
            }
            out().println("Halom is ready at " + node.url() + " (Kafka at " + broker.bootstrapServers()
                    + ", its log in " + BrokerOptions.logFile(settings) + ")");
            Demo.suggest(node.url(), out());
            throw node.awaitFailure();
        }
    }

    private static boolean isStoppedByLoss(Settings settings) {
        KafkaClients kafka = new KafkaClients(settings);
        try (Admin admin = kafka.admin();
                ControlTopic control = new ControlTopic(kafka)) {
            return TopicSurvey.take(admin, control).stopsLearning();
        }
    }

    private void upgrade(Settings settings, Path dataDir) {
        try (Stages stages = new Stages(err());
                Cluster cluster = new Cluster(settings, stages)) {
            if (Upgrade.ifNeeded(cluster, out()::println)) {
                awaitSwitch(dataDir.resolve("query"), cluster.control().active());
            }
        }
    }

    /** The query copy deletes the older generation's folder once it serves the new one. */
    private static void awaitSwitch(Path queryFolder, int active) {
        long deadline = System.nanoTime() + SWITCH_PATIENCE.toNanos();
        while (System.nanoTime() < deadline
                && Folders.list(queryFolder).stream()
                        .anyMatch(copy -> Files.isDirectory(copy)
                                && !copy.getFileName().toString().startsWith("g" + active + "-"))) {
            Pause.forMillis(50);
        }
    }
}
