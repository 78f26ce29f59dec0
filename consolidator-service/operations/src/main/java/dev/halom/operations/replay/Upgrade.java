package dev.halom.operations.replay;

import dev.halom.formats.generation.Control;
import dev.halom.formats.generation.Generation;
import dev.halom.formats.item.Rules;
import dev.halom.formats.util.HalomException;
import dev.halom.formats.util.Texts;
import dev.halom.platform.kafka.Topic;
import java.util.function.Consumer;

/** Replays a memory that an older build left under this build's rules, when dev mode starts. */
public final class Upgrade {
    /** A little over a century. */
    private static final String KEEP_INPUTS_MILLIS = "3333333333333";

    private Upgrade() {}

    /** Needs this build's consolidator to be running. Returns whether it switched to a new generation. */
    public static boolean ifNeeded(Cluster cluster, Consumer<String> say) {
        if (cluster.lostTopics().has(Topic.CONTROL)) {
            // The consolidator says how to recover, and the commands for that need this broker to stay up.
            return false;
        }
        Control control = cluster.control();
        Generation old = control.activeGeneration();
        int version = old.rules().codeVersion();
        if (version > Rules.CODE_VERSION) {
            throw new HalomException(
                    "this data was written by a newer Halom (rules of version %d, and this build has %d); use that one"
                            .formatted(version, Rules.CODE_VERSION));
        }
        UnfinishedErasure.in(control).forEach(erasure -> say.accept(erasure.message()));

        if (old.runsHere()) {
            return false;
        }
        String fault = JournalAudit.fault(cluster, old);
        if (!fault.isEmpty()) {
            say.accept("Memory was not upgraded. It is served as it is, and learns nothing new. " + fault);
            return false;
        }
        say.accept("Upgrading memory from rules of version " + version + " to " + Rules.CODE_VERSION);

        try (ControlLock lock = new ControlLock(cluster);
                Replay replay = buildKeepingInputs(lock)) {
            replay.activate();
            say.accept("Upgraded %s. To free the older generation's space: halom generations drop %d"
                    .formatted(Texts.count(replay.records(), "journal record"), old.number()));
        }
        return true;
    }

    /** Inputs that the older build never admitted may be past their retention by now. */
    @SuppressWarnings("try") // The override works by being open.
    private static Replay buildKeepingInputs(ControlLock lock) {
        try (InputOverride keeping = new InputOverride(lock.cluster(), "retention.ms", KEEP_INPUTS_MILLIS)) {
            return Replay.build(lock, 0, 0);
        }
    }
}
