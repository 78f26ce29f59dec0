package dev.halom.e2e.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halom.e2e.support.Client;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Large requests at once to an ingest service whose Kafka is down. Each must get a 503 that says when to retry. */
final class Flood {
    record Result(int requests, long sentMb, double slowestSeconds) {}

    private static final int SENDERS = 48;
    private static final int EVENTS = 1_000;
    private static final List<String> WORDS =
            List.of("the upstream service closed its socket while we were still reading rows".split(" "));

    private Flood() {}

    static Result of(Member ingest, long bytes) {
        Client client = ingest.client();
        byte[] body = body(EVENTS);
        int requests = (int) (bytes / body.length);
        ExecutorService senders = Executors.newFixedThreadPool(SENDERS);
        try {
            List<CompletableFuture<Double>> answers = IntStream.range(0, requests)
                    .mapToObj(i -> CompletableFuture.supplyAsync(() -> secondsToRefusal(client, body), senders))
                    .toList();
            double slowest =
                    answers.stream().mapToDouble(CompletableFuture::join).max().orElseThrow();
            return new Result(requests, ((long) requests * body.length) >> 20, slowest);
        } finally {
            senders.shutdownNow();
        }
    }

    static double secondsToRefuseOneEvent(Member ingest) {
        return secondsToRefusal(ingest.client(), body(1));
    }

    /** In a namespace of its own, which the model does not read. */
    private static byte[] body(int events) {
        Random random = new Random(Trial.SEED);
        return IntStream.range(0, events)
                .mapToObj(i ->
                        "{\"kind\":\"failure\",\"namespace\":\"flood\",\"task_type\":\"t\",\"run_id\":\"%d\",\"error\":\"%s\"}"
                                .formatted(
                                        i,
                                        random.ints(350, 0, WORDS.size())
                                                .mapToObj(WORDS::get)
                                                .collect(Collectors.joining(" "))))
                .collect(Collectors.joining("\n"))
                .getBytes(UTF_8);
    }

    private static double secondsToRefusal(Client client, byte[] body) {
        long sentAt = System.nanoTime();
        Client.Answer answer = client.post("/v1/events", body);
        answer.expect(503);
        assertThat(answer.headers().firstValue("Retry-After")).isPresent();
        return Trial.secondsSince(sentAt);
    }

    static long residentMb(Member member) {
        try {
            Process ps = new ProcessBuilder(
                            "ps", "-o", "rss=", "-p", "" + member.process().pid())
                    .start();
            return Long.parseLong(new String(ps.getInputStream().readAllBytes(), UTF_8).strip()) >> 10;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
