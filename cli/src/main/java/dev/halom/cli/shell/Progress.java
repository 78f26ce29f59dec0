package dev.halom.cli.shell;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;

/** A progress bar on standard error, for work that takes a while. Off a terminal it prints a line now and then. */
public final class Progress implements AutoCloseable {
    private static final int BAR_CHARS = 30;
    private static final long REDRAW_NANOS = Duration.ofMillis(150).toNanos();
    private static final long REPORT_NANOS = Duration.ofSeconds(3).toNanos();

    private final PrintWriter err;
    private final String label;
    private final boolean terminal = onTerminal();
    private long shownAt = System.nanoTime();
    private boolean drawn;

    public Progress(PrintWriter err, String label) {
        this.err = err;
        this.label = label;
    }

    /** The launcher looks, since Java 17 cannot tell for one stream alone. */
    static boolean onTerminal() {
        return Boolean.getBoolean("halom.terminal");
    }

    public void update(long done, long total) {
        if (System.nanoTime() - shownAt < (terminal ? REDRAW_NANOS : REPORT_NANOS)) {
            return;
        }
        shownAt = System.nanoTime();
        int filled = (int) (BAR_CHARS * Math.min(done, total) / Math.max(1, total));
        String bar = String.format(
                Locale.ROOT,
                "%s [%s%s] %,d of %,d",
                label,
                "#".repeat(filled),
                ".".repeat(BAR_CHARS - filled),
                done,
                total);
        err.print(terminal ? "\r" + bar : bar + "\n");
        err.flush();
        drawn = true;
    }

    @Override
    public void close() {
        if (drawn && terminal) {
            err.print("\r\033[K");
            err.flush();
        }
    }
}
