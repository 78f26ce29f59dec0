package dev.halom.operations.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halom.formats.event.Outcome;
import dev.halom.formats.event.Run;
import dev.halom.formats.event.RunFacts;
import dev.halom.formats.experiment.Tally;
import dev.halom.formats.id.Scope;
import dev.halom.formats.item.Totals;
import dev.halom.formats.journal.JournalBatch;
import dev.halom.formats.journal.JournalRecord;
import dev.halom.formats.journal.Observed;
import dev.halom.formats.journal.Source;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class InventoryTest {

    private static final Scope SCOPE = new Scope("default", "t");
    private static final long NOW = 1_000;

    private static Inventory journalOf(long... receivedAt) {
        Inventory inventory = new Inventory();
        for (long at : receivedAt) {
            inventory.add(
                    SCOPE.key(),
                    JournalBatch.Header.of(
                            new JournalRecord(
                                    Source.NONE,
                                    at,
                                    new Observed(
                                            new Run(SCOPE, "r" + at, List.of(), 0),
                                            RunFacts.NONE,
                                            List.of(),
                                            List.of())),
                            0));
        }
        return inventory;
    }

    @Test
    void aJournalThatLostRecordsDoesNotExplainWhatWasLearned() {
        Tally run = Tally.ofRun(Outcome.SUCCESS, false, null);
        List<Totals> learned = List.of(Totals.empty(SCOPE).at(10).withRuns(run.plus(run), List.of()));

        assertThat(journalOf(10, 20).unexplained(learned, NOW)).isZero();
        assertThat(journalOf().unexplained(learned, NOW)).isEqualTo(1);
        assertThat(journalOf(10).unexplained(learned, NOW)).isEqualTo(1);
        assertThat(journalOf(30, 40, 50).unexplained(learned, NOW))
                .as("refilled since")
                .isEqualTo(1);
    }

    @Test
    void aCopyMayLackOnlyWhatWasRemovedOnPurpose() {
        Inventory journal = journalOf(10, 20, 30);

        assertThat(journal.shortIn(journalOf(10, 20), Map.of(SCOPE.key(), 1L))).isZero();
        assertThat(journal.shortIn(journalOf(10), Map.of(SCOPE.key(), 1L))).isEqualTo(1);
    }
}
