package dev.halom.cli.server;

import dev.halom.cli.forward.Forwarding;
import dev.halom.cli.shell.Api;
import dev.halom.consolidator.ConsolidatorService;
import dev.halom.formats.config.HttpSettings;
import dev.halom.formats.config.Settings;
import dev.halom.formats.generation.ReceivedTime;
import dev.halom.formats.json.Json;
import dev.halom.formats.util.HalomException;
import dev.halom.ingest.IngestService;
import dev.halom.platform.http.Route;
import dev.halom.platform.kafka.KafkaClients;
import dev.halom.platform.kafka.Pause;
import dev.halom.platform.kafka.TopicConfig;
import dev.halom.platform.service.Redactors;
import dev.halom.platform.service.Service;
import dev.halom.platform.service.ServiceContext;
import dev.halom.platform.service.WebServer;
import dev.halom.platform.storage.Folders;
import dev.halom.platform.storage.RocksBudget;
import dev.halom.query.QueryConfig;
import dev.halom.query.QueryService;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.rocksdb.NativeLibraryLoader;

/** One or more services behind one port. */
public final class Node implements AutoCloseable {
    private static final long POLL_MILLIS = 25;
    private static final long WATCH_MILLIS = 500;

    private final ServiceContext context;
    private final List<Service> services = new ArrayList<>();
    private final WebServer server;

    /** Listens at once, so that a port in use is the first thing found. The services wait for {@link #start}. */
    public Node(List<Api.Role> roles, Settings settings, Path dataDir, int port) {
        PrometheusMeterRegistry metrics = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        new JvmMemoryMetrics().bindTo(metrics);
        new ProcessorMetrics().bindTo(metrics);
        context = new ServiceContext(
                new KafkaClients(settings),
                TopicConfig.from(settings),
                Redactors.from(settings),
                metrics,
                Clock.systemUTC(),
                dataDir,
                new CompletableFuture<>());
        if (!roles.equals(List.of(Api.Role.INGEST))) {
            loadRocksDb(dataDir.resolve("native").resolve(Json.name(roles.get(roles.size() - 1))));
            RocksBudget budget = RocksBudget.shared(settings);
            Gauge.builder("halom.rocksdb.memory", budget::usedBytes)
                    .description("The part of the RocksDB memory budget that is in use")
                    .baseUnit("bytes")
                    .register(metrics);
        }
        try {
            for (Api.Role role : roles) {
                services.add(
                        switch (role) {
                            case INGEST -> new IngestService(context);
                            case CONSOLIDATOR -> new ConsolidatorService(context, settings);
                            case QUERY -> new QueryService(context, QueryConfig.from(settings));
                        });
            }
            for (Api.Role role : Api.Role.values()) {
                if (roles.contains(Api.Role.QUERY) && !roles.contains(role)) {
                    services.add(new Forwarding(role, settings));
                }
            }
            server = new WebServer(services, settings, metrics, settings.text(HttpSettings.HOST), port);
        } catch (RuntimeException e) {
            services.forEach(Service::close);
            throw e;
        }
    }

    /** Unpacked to one place, since each killed process would leave its own 15 MB in the temporary folder. */
    private static void loadRocksDb(Path folder) {
        try {
            NativeLibraryLoader.getInstance()
                    .loadLibrary(Folders.create(folder).toAbsolutePath().toString());
        } catch (IOException | UnsatisfiedLinkError e) {
            throw new HalomException("cannot load RocksDB from " + folder + ": " + HalomException.rootMessage(e), e);
        }
    }

    public List<Route> routes() {
        return services.stream().flatMap(service -> service.routes().stream()).toList();
    }

    public void start() {
        services.forEach(Service::start);
    }

    /** Whether it answers reads from its own disk, which it does before it is started and with no Kafka. */
    boolean hasStoredLessons() {
        return services.stream().anyMatch(service -> service instanceof QueryService query && query.hasReplica());
    }

    public String url() {
        return server.url();
    }

    /** Throws if a service fails first. */
    public void awaitReady() {
        while (!services.stream().allMatch(Service::ready)) {
            if (context.fatal().isDone()) {
                throw awaitFailure();
            }
            Pause.forMillis(POLL_MILLIS);
        }
    }

    /** A clock that is set far back is a failure too: Kafka's timers would stand still until it had caught up. */
    HalomException awaitFailure() {
        long before = context.clock().millis();
        while (!context.fatal().isDone()) {
            Pause.forMillis(WATCH_MILLIS);
            long now = context.clock().millis();
            if (ReceivedTime.isAhead(before, now)) {
                return new HalomException(
                        "the clock was set back from %s to %s, which stalls Kafka's clients; start again"
                                .formatted(Instant.ofEpochMilli(before), Instant.ofEpochMilli(now)));
            }
            before = now;
        }
        return context.fatal().join();
    }

    @Override
    public void close() {
        server.close();
        services.forEach(Service::close);
    }
}
