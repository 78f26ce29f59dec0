package dev.halom.operations.replay;

import dev.halom.formats.generation.Generation;
import dev.halom.formats.id.ItemIds;
import dev.halom.formats.item.Published;
import dev.halom.formats.item.Totals;
import dev.halom.formats.journal.JournalCodec;
import dev.halom.formats.json.Stored;
import dev.halom.formats.util.HalomException;
import dev.halom.formats.util.Texts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Checks that a generation's journal holds all of memory, before a command relies on it to. */
public final class JournalAudit {

    private static final String STAGE = "Checking the journal";
    private static final String TOTALS_SUFFIX = Totals.key("");

    private final Cluster cluster;
    private final Generation generation;
    private final Map<String, Totals> learned;
    private final Map<Integer, Map<String, Totals>> learnedByOthers = new TreeMap<>();
    private final Inventory inventory = new Inventory();

    /** What was learned is read first, so that the journal can only have grown since. */
    private JournalAudit(Cluster cluster, Generation generation, List<Generation> others) {
        this.cluster = cluster;
        this.generation = generation;
        requireTopic();
        others.forEach(other -> learnedByOthers.put(other.number(), totals(cluster, other)));
        if (!others.isEmpty()) {
            cluster.tryCatchUp(STAGE, generation);
        }
        this.learned = totals(cluster, generation);
    }

    /** For a caller that reads the journal anyway, and {@link #add adds} all of it. */
    public static JournalAudit begin(Cluster cluster, Generation generation, List<Generation> others) {
        return new JournalAudit(cluster, generation, others);
    }

    public void add(ConsumerRecord<String, byte[]> batch) {
        inventory.add(batch.key(), JournalCodec.header(batch.value()));
    }

    /** Of all the generations. */
    public Set<String> namespaces() {
        return Stream.concat(Stream.of(learned), learnedByOthers.values().stream())
                .flatMap(byScope -> byScope.values().stream())
                .map(totals -> totals.scope().namespace())
                .collect(Collectors.toSet());
    }

    /** Throws, with the way to recover, unless the generation can be rebuilt from its journal. */
    public static void requireWhole(Cluster cluster, Generation generation) {
        require(cluster, generation, List.of());
    }

    private static void require(Cluster cluster, Generation generation, List<Generation> others) {
        JournalAudit audit = begin(cluster, generation, others);
        cluster.scan(STAGE, generation.journal(), audit::add);
        audit.requireRedundant(others.stream().map(Generation::number).toList());
    }

    private void requireTopic() {
        cluster.lostTopics().requireWhole(generation.journal());
        Recovery.requireNoOrphans(cluster);
    }

    /** What {@link #requireWhole} would throw, or empty if the journal is whole. */
    public static String fault(Cluster cluster, Generation generation) {
        try {
            requireWhole(cluster, generation);
            return "";
        } catch (HalomException e) {
            return String.valueOf(e.getMessage());
        }
    }

    /** Throws unless the active generation's journal is whole, and holds all that these others have learned. */
    public static void requireRedundant(Cluster cluster, List<Generation> others) {
        require(cluster, cluster.control().activeGeneration(), others);
    }

    /** The same, for some of the others that this audit began with. */
    public void requireRedundant(List<Integer> others) {
        requireTopic();
        long lost = unexplained(learned);
        if (lost > 0) {
            throw new HalomException(("The topic %s has lost records: it does not account for what was learned in %s."
                            + " Run halom rollback if an older generation is whole. Otherwise run halom replay"
                            + " --accept-loss, and then halom import with your latest backup.")
                    .formatted(generation.journal(), Texts.count(lost, "task type")));
        }
        others.forEach(number -> {
            long unexplained = unexplained(learnedByOthers.getOrDefault(number, Map.of()));
            if (unexplained > 0) {
                throw new HalomException(
                        ("Generation %1$d holds memory of %2$s that the active generation lacks. Import a"
                                        + " backup that has it, or rebuild from that generation with halom recover %1$d if its journal"
                                        + " is whole. To give it up, run halom generations drop %1$d --accept-loss.")
                                .formatted(number, Texts.count(unexplained, "task type")));
            }
        });
    }

    /**
     * Throws unless a copy is the audited generation less what was removed on purpose.
     *
     * @param written what Kafka acknowledged of the copy
     * @param removedByScope how many records a filter took out, for each task type in which it changed anything
     */
    void requireCopied(Generation copy, Inventory written, Map<String, Long> removedByScope) {
        cluster.findLostTopics();
        cluster.requireLearning(copy);
        Map<String, Totals> learnedAgain = totals(cluster, copy);
        long lacking = Math.max(
                inventory.shortIn(written, removedByScope),
                learned.entrySet().stream()
                        .filter(scope -> !removedByScope.containsKey(scope.getKey()))
                        .filter(scope -> {
                            Totals relearned = learnedAgain.get(scope.getKey());
                            return relearned == null
                                    || relearned.runs().runs()
                                            < scope.getValue().runs().runs();
                        })
                        .count());
        if (lacking > 0) {
            throw new HalomException(("The new generation lacks more than was asked for, in %s, so generation %d stays"
                            + " active and nothing was dropped. See the difference with halom replay --accept-loss"
                            + " --dry-run. Once you have switched to such a replay, erase again.")
                    .formatted(Texts.count(lacking, "task type"), generation.number()));
        }
    }

    private long unexplained(Map<String, Totals> totals) {
        return inventory.unexplained(totals.values(), System.currentTimeMillis());
    }

    private static Map<String, Totals> totals(Cluster cluster, Generation generation) {
        Map<String, Totals> byScope = new HashMap<>();
        cluster.scan(STAGE, generation.lessons(), record -> {
            if (record.key().endsWith(TOTALS_SUFFIX)) {
                byScope.compute(
                        ItemIds.scopeKey(record.key()),
                        (scope, earlier) -> record.value() == null
                                ? null
                                : (Totals) Stored.decode(record.value(), Published.class));
            }
        });
        return byScope;
    }
}
