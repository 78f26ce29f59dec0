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
import java.util.TreeMap;

/** Checks that a generation's journal holds all of memory, before a command relies on it to. */
public final class JournalAudit {

    private static final String STAGE = "Checking the journal";
    private static final String TOTALS_SUFFIX = Totals.key("");

    private final Cluster cluster;
    private final Generation generation;
    private final Map<String, Totals> learned;
    private final Inventory inventory;

    /** What was learned is read first, so that the journal can only have grown since. */
    private JournalAudit(Cluster cluster, Generation generation) {
        this.cluster = cluster;
        this.generation = generation;
        this.learned = totals(cluster, generation);
        this.inventory = inventory(cluster, generation);
    }

    /** Throws, with the way to recover, unless the generation can be rebuilt from its journal. */
    public static JournalAudit requireWhole(Cluster cluster, Generation generation) {
        cluster.lostTopics().requireWhole(generation.journal());
        Recovery.requireNoOrphans(cluster);
        JournalAudit audit = new JournalAudit(cluster, generation);
        long unexplained = audit.unexplained(audit.learned);
        if (unexplained > 0) {
            throw new HalomException(("The topic %s has lost records: it does not account for what was learned in %s."
                            + " Run halom rollback if an older generation is whole. Otherwise run halom replay"
                            + " --accept-loss, and then halom import with your latest backup.")
                    .formatted(generation.journal(), Texts.count(unexplained, "task type")));
        }
        return audit;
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
    public static JournalAudit requireRedundant(Cluster cluster, List<Generation> others) {
        Map<Integer, Map<String, Totals>> learnedByOthers = new TreeMap<>();
        others.forEach(other -> learnedByOthers.put(other.number(), totals(cluster, other)));
        Generation active = cluster.control().activeGeneration();
        cluster.tryCatchUp(STAGE, active);
        JournalAudit audit = requireWhole(cluster, active);
        learnedByOthers.forEach((number, learned) -> {
            long unexplained = audit.unexplained(learned);
            if (unexplained > 0) {
                throw new HalomException(
                        ("Generation %1$d holds memory of %2$s that the active generation lacks. Import a"
                                        + " backup that has it, or rebuild from that generation with halom recover %1$d if its journal"
                                        + " is whole. To give it up, run halom generations drop %1$d --accept-loss.")
                                .formatted(number, Texts.count(unexplained, "task type")));
            }
        });
        return audit;
    }

    /**
     * Reads a copy back from Kafka, and throws unless it is the audited generation less what was removed on purpose.
     *
     * @param removedByScope how many records a filter took out, for each task type in which it changed anything
     */
    void requireCopied(Generation copy, Map<String, Long> removedByScope) {
        JournalAudit copied = new JournalAudit(cluster, copy);
        long lacking = Math.max(
                inventory.shortIn(copied.inventory, removedByScope),
                learned.entrySet().stream()
                        .filter(scope -> !removedByScope.containsKey(scope.getKey()))
                        .filter(scope -> {
                            Totals relearned = copied.learned.get(scope.getKey());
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

    private static Inventory inventory(Cluster cluster, Generation generation) {
        Inventory inventory = new Inventory();
        cluster.scan(
                STAGE,
                generation.journal(),
                record -> inventory.add(record.key(), JournalCodec.header(record.value())));
        return inventory;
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
