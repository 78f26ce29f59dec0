package dev.halom.benchmarks.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halom.benchmarks.report.Stopwatch;
import dev.halom.benchmarks.workload.Workload;
import dev.halom.cli.shell.Api;
import dev.halom.formats.config.Settings;
import dev.halom.formats.util.HalomException;
import dev.halom.platform.storage.ListFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code halom dev} as a user runs it: its own process, with the launcher's own JVM options. */
public final class DevMode implements AutoCloseable {
    private static final int BATCH = 100;

    private final Process process;
    private final Api api;
    private final String firstAnswer;
    private final String url;
    private final double secondsUntilReads;

    public DevMode(Path folder, Map<String, String> settings) {
        Path log = folder.resolve("dev.log");
        Map<String, String> environment = new HashMap<>(settings);
        // A large machine could reach the limit on one namespace's requests.
        environment.put("HALOM_REQUESTS_PER_SECOND", "0");
        process = Programs.start(
                log,
                environment,
                List.of(System.getProperty("halom.launcher"), "dev", "--port", "0", "--kafka-port", "0"));
        Stopwatch start = Stopwatch.ofThisProcess();
        url = Programs.awaitLog(process, log, "(?:ready|served) at (http://[\\w.:]+)\\s");
        firstAnswer = get("/v1/lessons?task_type=" + Workload.taskType(0));
        secondsUntilReads = start.seconds();
        Programs.awaitLog(process, log, "(ready) at");
        api = new Api(new Settings(Map.of("HALOM_URL", url)));
    }

    public String url() {
        return url;
    }

    /** From its start to its first answer, which must have had lessons. */
    public double secondsUntilReads() {
        if (!firstAnswer.contains("\"content\"")) {
            throw new HalomException("the first read had no lessons: " + firstAnswer);
        }
        return secondsUntilReads;
    }

    public Stopwatch stopwatch() {
        return new Stopwatch(process.toHandle(), false);
    }

    /** Sends events in batches of 100 over several connections, until there are no more. */
    public void send(int connections, Iterator<Workload.Event> events) {
        send(
                connections,
                BATCH,
                Stream.iterate(events, Iterator::hasNext, same -> same)
                        .map(each -> each.next().json())
                        .iterator());
    }

    public void send(int connections, int eventsARequest, Iterator<String> events) {
        Connections.inParallel(connections, connection -> {
            while (true) {
                StringJoiner batch = new StringJoiner("\n");
                synchronized (events) {
                    for (int i = 0; i < eventsARequest && events.hasNext(); i++) {
                        batch.add(events.next());
                    }
                }
                if (batch.length() == 0) {
                    return;
                }
                post("/v1/events", batch.toString());
            }
        });
    }

    /** The JDK's older client, because the newer one takes several times the processor for each request. */
    public String post(String path, String body) {
        return call(path, body.getBytes(UTF_8));
    }

    public String get(String path) {
        return call(path, null);
    }

    private String call(String path, byte @Nullable [] body) {
        try {
            for (int attempt = 0; attempt < 100; attempt++) {
                HttpURLConnection http =
                        (HttpURLConnection) URI.create(url + path).toURL().openConnection();
                if (body != null) {
                    http.setDoOutput(true);
                    http.getOutputStream().write(body);
                }
                int status = http.getResponseCode();
                try (InputStream answer = status < 400 ? http.getInputStream() : http.getErrorStream()) {
                    String text = new String(answer.readAllBytes(), UTF_8);
                    if (status < 300) {
                        return text;
                    }
                    if (status != 503 && status != 504) {
                        throw new HalomException(path + " answered " + text);
                    }
                }
            }
            throw new HalomException(path + " stayed unavailable");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void sync() {
        post("/v1/sync", "");
    }

    public void check(Workload workload) {
        Api ofNamespace = new Api(new Settings(Map.of("HALOM_URL", url, "HALOM_NAMESPACE", workload.namespace())));
        Map<String, List<Long>> runs = new HashMap<>();
        String cursor = "";
        do {
            JsonNode page = ofNamespace.get(Api.Role.QUERY, "/v1/items", Map.of("limit", "1000", "cursor", cursor));
            page.path("items")
                    .forEach(item -> runs.computeIfAbsent(item.path("task_type").asText(), name -> new ArrayList<>())
                            .add(item.path("runs").asLong()));
            cursor = page.path("next_cursor").asText("");
        } while (!cursor.isEmpty());
        workload.check("Halom", runs);
    }

    /** In the default namespace. */
    public long items() {
        return api.get(Api.Role.QUERY, "/v1/task-types", Map.of())
                .path("task_types")
                .valueStream()
                .mapToLong(each -> each.path("items").asLong())
                .sum();
    }

    /** The most that it has held in memory. Linux only. */
    public double peakResidentMegabytes() {
        return Programs.number(
                        ListFile.text(Path.of("/proc", Long.toString(process.pid()), "status")), "VmHWM:\\s+(\\d+) kB")
                * 1024
                / 1e6;
    }

    /** {@code kill -9}. */
    @Override
    public void close() {
        Programs.awaitExit(process.destroyForcibly());
    }
}
