package dev.halom.consolidator.stream;

import java.time.Duration;
import org.apache.kafka.streams.processor.Cancellable;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ProcessingContext;
import org.jspecify.annotations.Nullable;

/**
 * Commits at the commit interval while the app keeps up, and every three seconds while it works off a backlog. A longer
 * transaction writes each hot item once for many more events, and new events must wait for the backlog anyway.
 *
 * <p>Streams is set to the longer time, and each task asks for the earlier commits. Pace changes no result.
 */
final class CommitPace {
    private static final long BACKLOG_MILLIS = 1_000;

    /** Well within Streams' limit of 10 s on a transaction. */
    private static final long BACKLOG_COMMIT_MILLIS = 3_000;

    private final long intervalMillis;
    private volatile long lastBehindAt;

    CommitPace(long intervalMillis) {
        this.intervalMillis = intervalMillis;
    }

    long longestMillis() {
        return Math.max(intervalMillis, BACKLOG_COMMIT_MILLIS);
    }

    OfTask of(ProcessingContext context) {
        return new OfTask(context);
    }

    final class OfTask {
        private final ProcessingContext context;
        private @Nullable Cancellable timer;

        private OfTask(ProcessingContext context) {
            this.context = context;
        }

        /** Call for each record. An idle task has no timer, and so commits nothing. */
        void took(long receivedAt) {
            long now = context.currentSystemTimeMs();
            if (now - receivedAt > BACKLOG_MILLIS && lastBehindAt != now) {
                lastBehindAt = now;
            }
            if (timer == null) {
                startTimer(now);
            }
        }

        /** All tasks' timers end at the same moments, so that one commit serves them all. */
        private void startTimer(long now) {
            timer = context.schedule(
                    Duration.ofMillis(intervalMillis - now % intervalMillis),
                    PunctuationType.WALL_CLOCK_TIME,
                    this::commitUnlessBehind);
        }

        private void commitUnlessBehind(long now) {
            if (timer != null) {
                timer.cancel();
                timer = null;
            }
            if (now - lastBehindAt < intervalMillis) {
                startTimer(now);
            } else {
                context.commit();
            }
        }
    }
}
