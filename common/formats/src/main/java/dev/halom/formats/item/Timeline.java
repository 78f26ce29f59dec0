package dev.halom.formats.item;

import dev.halom.formats.tagged.Tag;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Runs by time, in buckets that widen with age: from a second to a week. Buckets only ever merge, and by the clock
 * alone, so the same runs in any order give the same buckets at any later time. Empty buckets are not stored.
 *
 * @param latest the epoch second at which the newest bucket starts
 * @param gaps for each earlier bucket, newest first, how many seconds before its neighbour it starts
 * @param earlierRuns the runs of those buckets
 */
public record Timeline(
        @Tag(1) long latest,
        @Tag(2) long latestRuns,
        @Tag(3) List<Integer> gaps,
        @Tag(4) List<Long> earlierRuns) {
    /** From its start up to its end, in epoch milliseconds. */
    public record Bucket(long start, long end, long runs) {}

    public static final Timeline EMPTY = new Timeline(0, 0, List.of(), List.of());

    private static final long MINUTE = 60;
    private static final long HOUR = 60 * MINUTE;
    private static final long DAY = 24 * HOUR;

    /** Each width divides the next. */
    private static final long[] WIDTHS = {1, 10, MINUTE, 10 * MINUTE, HOUR, 6 * HOUR, DAY, 7 * DAY};

    /** How long buckets keep each width, at least. After the last they are dropped. */
    private static final long[] KEPT = {10, 2 * MINUTE, 15 * MINUTE, 2 * HOUR, DAY, 3 * DAY, 30 * DAY, 182 * DAY};

    /**
     * Counts runs at a time; a negative number takes them back.
     *
     * @param clock must never go back between calls
     */
    public Timeline plus(long runs, long at, long clock) {
        long second = at / 1000;
        if (second == latest && latestRuns + runs > 0) {
            return new Timeline(latest, latestRuns + runs, gaps, earlierRuns);
        }
        Merger merger = new Merger(clock);
        boolean added = false;
        long start = latest;
        for (int i = 0; i < size(); i++) {
            start -= i == 0 ? 0 : gaps.get(i - 1);
            if (!added && second >= start) {
                merger.add(second, runs);
                added = true;
            }
            merger.add(start, runsOf(i));
        }
        if (!added) {
            merger.add(second, runs);
        }
        return of(merger.finish());
    }

    public Timeline plus(Timeline other, long clock) {
        if (size() == 0) {
            return other;
        }
        Timeline sum = this;
        for (Bucket bucket : other.buckets(clock)) {
            sum = sum.plus(bucket.runs(), bucket.start(), clock);
        }
        return sum;
    }

    /** Oldest first. The time must be no earlier than the last clock that was given. */
    public List<Bucket> buckets(long now) {
        Merger merger = new Merger(now);
        long start = latest;
        for (int i = 0; i < size(); i++) {
            start -= i == 0 ? 0 : gaps.get(i - 1);
            merger.add(start, runsOf(i));
        }
        List<Bucket> buckets = merger.finish();
        Collections.reverse(buckets);
        return buckets;
    }

    private int size() {
        return latestRuns == 0 ? 0 : gaps.size() + 1;
    }

    private long runsOf(int bucket) {
        return bucket == 0 ? latestRuns : earlierRuns.get(bucket - 1);
    }

    private static Timeline of(List<Bucket> newestFirst) {
        if (newestFirst.isEmpty()) {
            return EMPTY;
        }
        List<Integer> gaps = new ArrayList<>(newestFirst.size() - 1);
        List<Long> runs = new ArrayList<>(newestFirst.size() - 1);
        for (int i = 1; i < newestFirst.size(); i++) {
            gaps.add((int) ((newestFirst.get(i - 1).start() - newestFirst.get(i).start()) / 1000));
            runs.add(newestFirst.get(i).runs());
        }
        Bucket newest = newestFirst.get(0);
        return new Timeline(
                newest.start() / 1000,
                newest.runs(),
                Collections.unmodifiableList(gaps),
                Collections.unmodifiableList(runs));
    }

    /** Takes counts from the newest to the oldest, and sums them in the buckets of one moment. */
    private static final class Merger {
        private final long now;
        private final List<Bucket> buckets = new ArrayList<>();
        private int tier = -1;
        private long tierStart = Long.MAX_VALUE;
        private long start = Long.MAX_VALUE;
        private long runs;

        Merger(long nowMillis) {
            now = nowMillis / 1000;
        }

        void add(long second, long more) {
            if (second < start) {
                close();
                while (second < tierStart && ++tier < WIDTHS.length) {
                    tierStart = floor(now - KEPT[tier], WIDTHS[Math.min(tier + 1, WIDTHS.length - 1)]);
                }
                start = tier < WIDTHS.length ? floor(second, WIDTHS[tier]) : Long.MIN_VALUE;
            }
            runs += more;
        }

        List<Bucket> finish() {
            close();
            return buckets;
        }

        private void close() {
            if (runs > 0 && tier < WIDTHS.length) {
                buckets.add(new Bucket(start * 1000, (start + WIDTHS[tier]) * 1000, runs));
            }
            runs = 0;
        }

        private static long floor(long second, long width) {
            return second - Math.floorMod(second, width);
        }
    }
}
