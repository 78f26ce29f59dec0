package dev.halom.memory.alert;

import dev.halom.formats.event.Cause;
import dev.halom.formats.item.Counts;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.Mute;
import dev.halom.formats.item.Rules;
import dev.halom.formats.item.Timeline;
import dev.halom.formats.item.Totals;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out one task type's alerts at one moment, from counts alone. So an alert ends by itself, and no timer writes. */
public final class AlertRules {
    static final int QUIET_DAYS = 14;
    private static final int MIN_RUNS = 3;
    private static final long DAY = Rules.DAY_MILLIS;
    private static final long PAST_MILLIS = 30 * DAY;
    private static final double SEVERITY_HALF_LIFE_MILLIS = DAY / 4.0;

    /**
     * One run is a return only if a failure that is merely rare would hardly have been so quiet. Each of its runs could
     * have begun such a stretch, so they share this chance.
     */
    private static final double CHANCE_OF_QUIET = 0.012;

    private final long now;
    private final List<Timeline.Bucket> allRuns;

    public AlertRules(Totals totals, long now) {
        // The learner's clock may be a little ahead of the reader's.
        this.now = Math.max(now, totals.clock());
        this.allRuns = totals.timeline().buckets(this.now);
    }

    /** The time from which an item can have no alert unless it recurs, or 0. It needs no clock, so it can be indexed. */
    public static long watchedUntil(Item item) {
        Timeline timeline = item.findings().timeline();
        boolean watched = timeline.latestRuns() > 0
                && item.counts().allRuns() >= MIN_RUNS
                && item.statement().tone() != Cause.Tone.HARMLESS
                && !item.curation().deprecated();
        // A bucket under a day old is at most an hour wide, and a run's failure may come an hour after its start.
        return watched ? timeline.latest() * 1000 + DAY + DAY / 12 : 0;
    }

    public long now() {
        return now;
    }

    public Series series(Item item) {
        return new Series(item.findings().timeline().buckets(now), allRuns);
    }

    /** A failure that is new or has returned may also be spiking, against what it has done since. */
    public List<Alert> of(Item item) {
        if (watchedUntil(item) <= now) {
            return List.of();
        }
        Series series = series(item);
        Counts counts = item.counts();
        List<Alert> alerts = new ArrayList<>(0);
        int from = series.firstFailure(0);
        int today = series.firstFailure(series.indexFrom(now - DAY));
        if (counts.importedRuns() == 0 && now - counts.createdAt() < DAY) {
            alerts.add(alert(Alert.Type.NEW, item, series, from, series.between(0, from)));
        } else if (hasReturned(counts, series, today)) {
            from = today;
            alerts.add(alert(Alert.Type.RETURNED, item, series, from, series.between(0, from)));
        }
        Spike spike = today == series.size()
                ? null
                : Spike.current(series, Math.max(from, series.indexFrom(now - PAST_MILLIS)), now);
        if (spike != null) {
            alerts.add(alert(Alert.Type.SPIKING, item, series, spike.first(), spike.usual()));
        }
        return alerts;
    }

    private static boolean hasReturned(Counts counts, Series series, int today) {
        if (today == series.size()) {
            return false;
        }
        int last = series.lastFailure(today);
        long lastSeen = last < 0 ? counts.createdAt() : (series.start(last) + series.end(last)) / 2;
        long quiet = series.start(today) - lastSeen;
        if (quiet < QUIET_DAYS * DAY) {
            return false;
        }
        long recent = series.between(today, series.size()).runs();
        double active = (double) Math.max(DAY, lastSeen - counts.createdAt());
        double earlier = counts.allRuns() - (double) recent;
        return recent >= MIN_RUNS
                || (earlier >= MIN_RUNS
                        && Math.pow(active / (active + (double) quiet), earlier - 1) <= CHANCE_OF_QUIET / earlier);
    }

    private Alert alert(Alert.Type type, Item item, Series series, int first, Series.Share before) {
        double usual = type == Alert.Type.SPIKING ? before.value() : 0;
        double severity = 0;
        for (int bucket = first; bucket < series.size(); bucket++) {
            Series.Share share = series.between(bucket, bucket + 1);
            severity += ((double) share.runs() - usual * (double) share.ofRuns())
                    * Math.pow(0.5, (double) (now - series.start(bucket)) / SEVERITY_HALF_LIFE_MILLIS);
        }
        return new Alert(
                type,
                item.id(),
                type == Alert.Type.NEW ? item.counts().createdAt() : series.start(first),
                series.between(first, series.size()),
                before,
                severity,
                mute(item) != null);
    }

    /** Null unless one is in force. */
    public @Nullable Mute mute(Item item) {
        Mute mute = item.findings().mute();
        return mute != null && mute.until() > now ? mute : null;
    }
}
