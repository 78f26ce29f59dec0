package dev.halom.benchmarks.system;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Runs one job for each of several connections, each on its own thread. */
public final class Connections {
    private Connections() {}

    public static void inParallel(int connections, IntConsumer job) {
        ExecutorService threads = Executors.newFixedThreadPool(connections);
        try {
            CompletableFuture.allOf(IntStream.range(0, connections)
                            .mapToObj(connection -> CompletableFuture.runAsync(() -> job.accept(connection), threads))
                            .toArray(CompletableFuture[]::new))
                    .join();
        } finally {
            threads.shutdownNow();
        }
    }
}
