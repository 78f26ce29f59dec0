package dev.halom.benchmarks.report;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Wall time, and the processor time of some processes with their children. */
public final class Stopwatch {
    private final List<ProcessHandle> processes;
    private final long startedAt = System.nanoTime();
    private final double cpuAtStart;

    public Stopwatch(ProcessHandle process, boolean withChildren) {
        processes = Stream.concat(Stream.of(process), withChildren ? process.descendants() : Stream.empty())
                .toList();
        cpuAtStart = cpu();
    }

    public static Stopwatch ofThisProcess() {
        return new Stopwatch(ProcessHandle.current(), false);
    }

    public double seconds() {
        return (System.nanoTime() - startedAt) / 1e9;
    }

    public double cpuSeconds() {
        return cpu() - cpuAtStart;
    }

    private double cpu() {
        return processes.stream()
                .mapToDouble(process ->
                        process.info().totalCpuDuration().orElse(Duration.ZERO).toMillis() / 1e3)
                .sum();
    }
}
