package dev.halom.operations.replay;

import dev.halom.formats.config.RuleSettings;
import dev.halom.formats.config.Settings;
import dev.halom.formats.generation.Control;
import dev.halom.formats.generation.Generation;
import dev.halom.formats.item.Rules;
import dev.halom.formats.util.HalomException;
import dev.halom.memory.learn.Folding;
import dev.halom.platform.kafka.KafkaClients;
import dev.halom.platform.kafka.Topic;
import dev.halom.platform.kafka.TopicConfig;
import dev.halom.platform.kafka.TopicSetup;
import dev.halom.platform.service.Redactors;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** A new generation, built beside the active one and up to date. Closing it before {@link #activate} drops it. */
public final class Replay implements AutoCloseable {
    private static final int MAX_GENERATIONS = 32;

    private final ControlLock lock;
    private final Cluster cluster;
    private final Generation from;
    private final Generation to;
    private final JournalFilter filter;
    private Map<String, Long> removedByScope = Map.of();
    private Set<String> resignedScopes = Set.of();
    private Inventory written = new Inventory();
    private Map<TopicPartition, Long> copyEnds = Map.of();
    private long foldBefore;
    private Folding.@Nullable Result folded;
    private long records;
    private long correctedTimes;
    private boolean active;

    private Replay(ControlLock lock, Generation from, Generation to, JournalFilter filter) {
        this.lock = lock;
        this.cluster = lock.cluster();
        this.from = from;
        this.to = to;
        this.filter = filter;
    }

    /**
     * Refuses a journal that has lost records.
     *
     * @param partitions 0 to keep the count
     * @param foldDays the age from which history is folded, or 0 to fold none
     */
    public static Replay build(ControlLock lock, int partitions, int foldDays) {
        Generation from = lock.cluster().control().activeGeneration();
        int runMemoryDays =
                Thresholds.over(from.rules(), lock.cluster().settings()).runMemoryDays();
        if (foldDays > 0 && foldDays < runMemoryDays) {
            throw new HalomException(
                    "--fold-before must be at least %dd, since a run that is sent again within %s must not count twice"
                            .formatted(runMemoryDays, RuleSettings.RUN_MEMORY_DAYS.name()));
        }
        JournalAudit.requireWhole(lock.cluster(), from);
        dropUnfinished(lock);
        Replay replay = begin(lock, from, partitions, JournalFilter.KEEP_ALL);
        replay.foldBefore = foldDays == 0 ? 0 : replay.to.createdAt() - foldDays * Rules.DAY_MILLIS;
        return replay.fill(Cut::of);
    }

    /** From what is left of the journal, and from every input that Kafka still has. It drops nothing. */
    public static Replay acceptingLoss(ControlLock lock, int partitions) {
        Recovery.requireNoOrphans(lock.cluster());
        Generation from = lock.cluster().control().activeGeneration();
        boolean whole = JournalAudit.fault(lock.cluster(), from).isEmpty();
        return begin(lock, from, partitions, JournalFilter.KEEP_ALL).fill(whole ? Cut::of : Cut::beforeRetainedInputs);
    }

    /** Of any generation, active or not. It drops nothing. */
    static Replay of(ControlLock lock, Generation from) {
        JournalAudit.requireWhole(lock.cluster(), from);
        return begin(lock, from, 0, JournalFilter.KEEP_ALL).fill(Cut::of);
    }

    /**
     * Replays without what the filter takes out, and switches to the result once it is verified to be the audited
     * generation less that. The same step takes every other generation off the control record.
     *
     * @return where the copied part of the new journal ends
     */
    public static Map<TopicPartition, Long> erase(ControlLock lock, JournalFilter filter, JournalAudit audit) {
        dropUnfinished(lock);
        try (Replay replay = begin(lock, lock.cluster().control().activeGeneration(), 0, filter)
                .fill(Cut::of)) {
            audit.requireCopied(replay.to, replay.written, replay.removedByScope);
            replay.activate();
            return replay.copyEnds;
        }
    }

    static void dropUnfinished(ControlLock lock) {
        int candidate = lock.cluster().control().candidate();
        lock.drop(generation -> generation.number() == candidate);
    }

    /** Creates the new generation's topics. An erasure keeps the thresholds, whatever the settings say. */
    private static Replay begin(ControlLock lock, Generation from, int partitions, JournalFilter filter) {
        Cluster cluster = lock.cluster();
        Control control = cluster.control();
        boolean erases = !filter.equals(JournalFilter.KEEP_ALL);
        if (!erases && control.generations().size() >= MAX_GENERATIONS) {
            throw new HalomException(
                    "there are " + MAX_GENERATIONS + " generations; drop some with halom generations drop");
        }
        Rules rules = Thresholds.over(from.rules(), erases ? new Settings(Map.of()) : cluster.settings());
        TopicSetup topics = new TopicSetup(cluster.admin(), TopicConfig.from(cluster.settings()));
        int count = partitions == 0 ? from.partitions() : partitions;
        int number = control.lastNumber();
        Generation to;
        do {
            // Topics may be there already: made by hand, or by a replay that was killed at once.
            number++;
            to = new Generation(
                    number,
                    rules,
                    count,
                    Generation.State.COPYING,
                    System.currentTimeMillis(),
                    from.number(),
                    erases ? number : from.erasedBefore());
        } while (topics.partitionsOf(to.journal(), count) != count);
        topics.ensure(Topic.of(to, topics.config()));
        return new Replay(lock, from, to, filter);
    }

    /** Copies the journal, and waits until the copy is learned. If that fails, the new generation is dropped. */
    private Replay fill(BiFunction<Cluster, Generation, Cut> cuts) {
        try {
            lock.change(control -> control.withCandidate(to));
            KafkaClients.await(cluster.admin()
                    .alterConsumerGroupOffsets(to.applicationId(), copy(cuts))
                    .all());
            lock.change(control -> control.with(to.in(Generation.State.FOLLOWING)));
            cluster.catchUp("Learning generation " + to.number(), to);
            return this;
        } catch (RuntimeException e) {
            try {
                close();
            } catch (RuntimeException leftForTheNextReplay) {
                e.addSuppressed(leftForTheNextReplay);
            }
            throw e;
        }
    }

    /** Returns the input offsets at which the new generation goes on. */
    private Map<TopicPartition, OffsetAndMetadata> copy(BiFunction<Cluster, Generation, Cut> cuts) {
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        try (JournalCopy copy = new JournalCopy(cluster, from, to, filter, Redactors.from(cluster.settings()))) {
            folded = foldBefore == 0 ? null : copy.fold(foldBefore);
            copy.run(() -> cuts.apply(cluster, from))
                    .forEach((partition, offset) -> offsets.put(partition, new OffsetAndMetadata(offset)));
            records = copy.copied();
            correctedTimes = copy.correctedTimes();
            removedByScope = copy.removedByScope();
            resignedScopes = copy.resignedScopes();
            written = copy.written();
            copyEnds = cluster.ends(List.of(to.journal()));
        }
        return offsets;
    }

    public Generation from() {
        return from;
    }

    public Generation to() {
        return to;
    }

    /** How many journal records were copied. */
    public long records() {
        return records;
    }

    /** How many of them had a time that lay ahead; see {@link BelievableTimes}. */
    public long correctedTimes() {
        return correctedTimes;
    }

    /** Null unless it was asked to fold. */
    public Folding.@Nullable Result folded() {
        return folded;
    }

    /** The time before which history was folded. */
    public long foldBefore() {
        return foldBefore;
    }

    public Difference difference() {
        return Comparison.of(cluster, from, to, folded != null);
    }

    /** Switches reads to the new generation. What unfinished erasures have hidden stays hidden. */
    public void activate() {
        boolean erases = to.erasedBefore() == to.number();
        lock.change(control -> UnfinishedErasure.store(
                control.switchedTo(to.number()).without(older -> erases),
                UnfinishedErasure.in(control).stream()
                        .map(erasure -> erasure.afterRenaming(resignedScopes))
                        .toList()));
        active = true;
    }

    @Override
    public void close() {
        if (!active) {
            lock.drop(generation -> generation.number() == to.number());
        }
    }
}
