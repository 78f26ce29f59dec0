package dev.halom.client;

import java.time.Duration;

/** Logs one kind of trouble, but not once for each of thousands of events while it lasts. */
final class Complaints {
    static final System.Logger LOG = System.getLogger("dev.halom.client");

    private static final long QUIET_NANOS = Duration.ofSeconds(10).toNanos();

    private final System.Logger.Level level;
    private String last = "";
    private long loggedAtNanos;
    private long repeats;

    Complaints(System.Logger.Level level) {
        this.level = level;
    }

    synchronized void log(String message) {
        if (message.equals(last) && System.nanoTime() - loggedAtNanos < QUIET_NANOS) {
            repeats++;
            return;
        }
        LOG.log(level, repeats == 0 ? message : message + " (the last such message recurred " + repeats + " times)");
        last = message;
        loggedAtNanos = System.nanoTime();
        repeats = 0;
    }
}
