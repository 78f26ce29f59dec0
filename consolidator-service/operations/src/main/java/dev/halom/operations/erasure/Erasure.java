package dev.halom.operations.erasure;

import dev.halom.formats.generation.Control;
import dev.halom.formats.generation.Generation;
import dev.halom.formats.util.HalomException;
import dev.halom.formats.util.Lists;
import dev.halom.operations.replay.Cluster;
import dev.halom.operations.replay.ControlLock;
import dev.halom.operations.replay.Replay;
import dev.halom.operations.replay.UnfinishedErasure;
import dev.halom.platform.kafka.Topic;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;

/**
 * Hides a target's items, empties the inputs, replays without it, and drops the other generations. If the active
 * generation has nothing of it, only the places that do are cleared. Each step can be repeated, so an erasure that was
 * killed is finished by running it again.
 */
public final class Erasure {

    /**
     * What an erasure has to clear.
     *
     * @param removed from the active generation
     * @param generations the other generations that have to be dropped
     * @param inputs whether the input topics have to be emptied
     * @param openTraces how many traces whose spans still wait have to be dropped
     */
    public record Findings(Removed removed, List<Integer> generations, boolean inputs, int openTraces) {

        public boolean isEmpty() {
            return removed.isEmpty() && generations.isEmpty() && !inputs;
        }
    }

    /** @param unreached where the data may still be, each as a sentence */
    public record Result(
            Removed removed,
            int generation,
            List<Integer> droppedGenerations,
            boolean emptiedInputs,
            int openTraces,
            List<String> unreached) {}

    private static final int MAX_PASSES = 3;

    private final Cluster cluster;
    private final Target target;
    private final UnfinishedErasure mark;
    private final NavigableSet<String> affectedIds;
    private final Set<String> unreached = new LinkedHashSet<>();
    private final Set<Integer> dropped = new TreeSet<>();
    private final boolean mayMissFoldedRuns;
    private Search search;

    /** Finds out what would be removed, and changes nothing. It refuses a memory that it could not rebuild whole. */
    public Erasure(Cluster cluster, Target target) {
        this.cluster = cluster;
        this.target = target;
        this.mark = target.mark(System.currentTimeMillis() / 1_000 * 1_000);
        Generation active = cluster.control().activeGeneration();
        cluster.requireLearning(active);
        if (!active.runsHere()) {
            throw new HalomException(
                    "generation " + active.number() + " has another build's rules; run halom replay first");
        }
        cluster.tryCatchUp("Searching", active);
        this.search = Search.of(cluster, target, "Searching", true);
        this.affectedIds = search.affectedIds();
        this.mayMissFoldedRuns = target.isRuns() && search.index().sawSummary();
        search.requireSafeToClear();
    }

    public Findings found() {
        return search.findings();
    }

    /** The ids that turned up under several tenants, who most likely mean different things by them, with those. */
    public Map<String, Collection<String>> ambiguousIds() {
        Map<String, Collection<String>> found = new TreeMap<>();
        if (target.isRuns() && target.looksEverywhere()) {
            found.putAll(
                    target.values().size() == 1
                            ? Map.of(target.values().get(0), found().removed().namespaces())
                            : target.namespacesById());
        }
        found.values().removeIf(namespaces -> namespaces.size() < 2);
        return found;
    }

    /** Whether it goes by ids, which the folded part of the history no longer has. */
    public boolean mayMissFoldedRuns() {
        return mayMissFoldedRuns;
    }

    /** The ids that no run in the journal has. */
    public List<String> unknownIds() {
        return target.isRuns() ? Lists.without(target.values(), target.namespacesById()::containsKey) : List.of();
    }

    /** The unfinished erasures that this one does not carry out. Their items stay hidden. */
    public List<UnfinishedErasure> others() {
        return Lists.without(UnfinishedErasure.in(cluster.control()), this::completes);
    }

    public Result run(ControlLock lock) {
        InputPurge purge = new InputPurge(lock, unreached);
        Map<TopicPartition, Long> truncated = new HashMap<>();
        if (!cluster.control().generations().equals(search.generations())) {
            search = Search.of(cluster, target, "Searching", true);
        }
        Removed removed = found().removed();
        boolean hadInputs = found().inputs();
        int openTraces = 0;
        // A run that is still going may report while its events are being erased.
        for (int pass = 0; pass < MAX_PASSES && !found().isEmpty(); pass++) {
            removed = pass == 0 ? removed : removed.plus(found().removed());
            hadInputs |= found().inputs();
            openTraces += found().openTraces();
            searchAgain(clear(lock, purge, truncated), purge.isAllowed());
        }
        noteUnreached();
        if (UnfinishedErasure.in(cluster.control()).stream().anyMatch(this::completes)) {
            // An earlier try may have been killed between unlisting generations and deleting their topics.
            lock.drop(none -> false);
            store(lock, List.of(mark));
            unreached.addAll(new LeftoverFiles(cluster, truncated).await());
            store(lock, List.of());
        }
        return new Result(
                removed,
                cluster.control().active(),
                List.copyOf(dropped),
                hadInputs && purge.isAllowed(),
                openTraces,
                List.copyOf(unreached));
    }

    /** Whether the last search found nothing of the target in any generation. */
    public boolean isComplete() {
        return found().removed().isEmpty() && found().generations().isEmpty();
    }

    /** Gives up every unfinished erasure, so that their items are shown again. */
    public static void abandon(ControlLock lock) {
        lock.change(control -> UnfinishedErasure.store(control, List.of()));
    }

    /** Only what has arrived since is read, unless that holds some of the target. */
    private void searchAgain(Map<TopicPartition, Long> cleanUpTo, boolean withInputs) {
        String stage = "Searching again";
        cluster.catchUp(stage, cluster.control().activeGeneration());
        search = Search.since(cleanUpTo, cluster, target, stage, withInputs);
        if (!found().isEmpty() && !cleanUpTo.isEmpty()) {
            search = Search.of(cluster, target, stage, withInputs);
        }
    }

    /**
     * Clears what the last search found. Returns the offsets up to which the active journal is then known to be clean.
     *
     * @param truncated gets the offsets below which the inputs were deleted
     */
    private Map<TopicPartition, Long> clear(ControlLock lock, InputPurge purge, Map<TopicPartition, Long> truncated) {
        boolean replays = !found().removed().isEmpty();
        cluster.findLostTopics();
        search.requireSafeToClear();
        hide(lock);
        if (found().inputs()) {
            // Spans become inputs, so they go first.
            truncated.putAll(purge.truncateSpans(search.openTraces()));
            truncated.putAll(purge.truncate(replays));
        }
        Control before = cluster.control();
        Map<TopicPartition, Long> cleanUpTo = search.journalEnds();
        if (replays) {
            Filter filter = new Filter(search.index());
            Map<TopicPartition, Long> copied = Replay.erase(lock, filter, search.audit());
            cleanUpTo = filter.missedSome() ? Map.of() : copied;
        }
        cluster.reporter().begin("Dropping the generations that hold it");
        lock.drop(this::hasToGo);
        Control after = cluster.control();
        before.generations().stream()
                .map(Generation::number)
                .filter(number -> after.generation(number) == null)
                .forEach(dropped::add);
        return cleanUpTo;
    }

    private boolean hasToGo(Generation other) {
        return !found().removed().isEmpty() || found().generations().contains(other.number());
    }

    /** What an earlier try or pass of this erasure hid stays hidden. */
    private void hide(ControlLock lock) {
        UnfinishedErasure hiding = mark.alsoHiding(search.dryRun().affectedPrefixes());
        for (UnfinishedErasure earlier : UnfinishedErasure.in(cluster.control())) {
            hiding = completes(earlier) ? hiding.alsoHiding(earlier.prefixes()) : hiding;
        }
        store(lock, List.of(hiding));
    }

    /** Replaces this erasure's own entries in the control record, and leaves the others'. */
    private void store(ControlLock lock, List<UnfinishedErasure> own) {
        lock.change(control -> UnfinishedErasure.store(
                control, Stream.concat(others().stream(), own.stream()).toList()));
    }

    private boolean completes(UnfinishedErasure earlier) {
        return mark.completes(earlier, affectedIds);
    }

    private void noteUnreached() {
        if (!found().isEmpty()) {
            unreached.add("Events that arrived during the erasure. Stop what sends them, and erase again.");
        }
        if (DreamNames.forget(cluster, target)) {
            unreached.add("The names of namespaces and task types in " + Topic.DREAMS
                    + ", beside what their dreams cost. It holds no text.");
        }
        for (Generation generation : cluster.control().generations()) {
            if (cluster.lostTopics().has(generation.journal())) {
                unreached.add("Generation " + generation.number()
                        + ", which could not be searched because its journal is lost. Drop it to be sure.");
            }
        }
    }
}
