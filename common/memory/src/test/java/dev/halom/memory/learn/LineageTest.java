package dev.halom.memory.learn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halom.formats.event.Cause;
import dev.halom.formats.event.Failure;
import dev.halom.formats.event.Run;
import dev.halom.formats.event.RunFacts;
import dev.halom.formats.id.FormerId;
import dev.halom.formats.id.ItemIds;
import dev.halom.formats.id.Scope;
import dev.halom.formats.item.Curation;
import dev.halom.formats.item.DreamOperation;
import dev.halom.formats.item.DreamOutput;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.Overlay;
import dev.halom.formats.item.Rules;
import dev.halom.formats.journal.Change;
import dev.halom.formats.journal.Curated;
import dev.halom.formats.journal.Dreamed;
import dev.halom.formats.journal.JournalCodec;
import dev.halom.formats.journal.JournalRecord;
import dev.halom.formats.journal.Observed;
import dev.halom.formats.journal.Source;
import dev.halom.memory.intake.Signer;
import dev.halom.text.redaction.Redactor;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Curation across a change of rules. The journals are written as another build would have signed them. */
class LineageTest {
    private static final Scope SCOPE = new Scope("default", "t");
    private static final String OLD_A = ItemIds.failure(SCOPE.key(), "api", "old a");
    private static final String OLD_B = ItemIds.failure(SCOPE.key(), "api", "old b");

    private final Signer signer = new Signer(Redactor.standard());
    private List<Change> journal = new ArrayList<>();

    private void failed(String storedId, String error) {
        Failure failure = new Failure("api", error, "", List.of(), "", false, 0);
        journal.add(new Observed(
                new Run(SCOPE, "r" + journal.size(), List.of(), 0),
                RunFacts.NONE,
                List.of(),
                List.of(new Observed.SignedFailure(storedId, List.of(), failure, Cause.NONE))));
    }

    private void curate(String id, Curation.Action action, String content, int generation) {
        journal.add(new Curated("default", id, action, content, "", "ops", "", generation));
    }

    private void replayFrom(int generation) {
        journal = new ArrayList<>(journal.stream()
                .map(change -> signer.resign(change, generation))
                .toList());
    }

    private static String idOf(String error) {
        return Signer.sign(SCOPE.key(), new Failure("api", error, "", List.of(), "", false, 0))
                .id();
    }

    private Item item(String error) {
        HeapMemory memory = new HeapMemory(Rules.DEFAULT);
        for (int i = 0; i < journal.size(); i++) {
            JournalRecord record = new JournalRecord(Source.NONE, 1_000 + i, journal.get(i));
            assertThat(memory.learn(JournalCodec.decode(JournalCodec.encode(record))))
                    .isEmpty();
        }
        return (Item) memory.published().get(idOf(error));
    }

    @Test
    void aDeprecationReachesEveryHeirOfASplitAlsoThoseThatComeLater() {
        failed(OLD_A, "HTTP 403");
        failed(OLD_A, "HTTP 429");
        curate(OLD_A, Curation.Action.DEPRECATE, "", 1);
        failed(OLD_A, "HTTP 500");
        failed(OLD_B, "HTTP 404");
        replayFrom(1);

        assertThat(Stream.of("HTTP 403", "HTTP 429", "HTTP 500").map(this::item))
                .allSatisfy(heir -> {
                    assertThat(heir.curation().deprecated()).isTrue();
                    assertThat(heir.aliases()).containsExactly(new FormerId(OLD_A, 1));
                });
        assertThat(item("HTTP 404").curation().deprecated()).isFalse();
    }

    @Test
    void aRestoreLiftsTheDeprecationFromEveryHeir() {
        failed(OLD_A, "HTTP 403");
        curate(OLD_A, Curation.Action.DEPRECATE, "", 1);
        failed(OLD_A, "HTTP 429");
        curate(OLD_A, Curation.Action.RESTORE, "", 1);
        failed(OLD_A, "HTTP 500");
        replayFrom(1);

        assertThat(Stream.of("HTTP 403", "HTTP 429", "HTTP 500").map(this::item))
                .noneMatch(heir -> heir.curation().deprecated());
    }

    @Test
    void aPinAndAnEditFollowTheEarliestOccurrence() {
        failed(OLD_A, "HTTP 403");
        failed(OLD_A, "HTTP 429");
        failed(OLD_A, "HTTP 429");
        curate(OLD_A, Curation.Action.PIN, "", 1);
        curate(OLD_A, Curation.Action.EDIT, "Send the header", 1);
        replayFrom(1);

        assertThat(item("HTTP 403").curation().pinned()).isTrue();
        assertThat(item("HTTP 403").curation().content()).isEqualTo("Send the header");
        assertThat(item("HTTP 429").curation()).isEqualTo(Curation.NONE);
    }

    @Test
    void anHeirThatKeepsTheIdIsCuratedAloneAfterTheSplit() {
        String kept = idOf("HTTP 403");
        failed(kept, "HTTP 403");
        failed(kept, "HTTP 429");
        replayFrom(1);
        curate(kept, Curation.Action.DEPRECATE, "", 2);
        replayFrom(2);

        assertThat(item("HTTP 403").curation().deprecated()).isTrue();
        assertThat(item("HTTP 429").curation().deprecated()).isFalse();
    }

    @Test
    void aDeprecationFromBeforeTheSplitReachesPastTheHeirThatKeepsTheId() {
        String kept = idOf("HTTP 403");
        failed(kept, "HTTP 403");
        curate(kept, Curation.Action.DEPRECATE, "", 1);
        failed(kept, "HTTP 429");
        replayFrom(1);

        assertThat(item("HTTP 429").curation().deprecated()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void inAMergeADeprecationBeatsAPinUntilAnOperatorRestoresTheWhole(boolean pinnedLast) {
        failed(OLD_A, "API returned 403");
        failed(OLD_B, "Got 403 from API");
        curate(pinnedLast ? OLD_A : OLD_B, pinnedLast ? Curation.Action.DEPRECATE : Curation.Action.PIN, "", 1);
        curate(pinnedLast ? OLD_B : OLD_A, pinnedLast ? Curation.Action.PIN : Curation.Action.DEPRECATE, "", 1);
        replayFrom(1);
        assertThat(item("403").counts().runs()).isEqualTo(2);
        assertThat(item("403").curation().deprecated()).isTrue();

        curate(idOf("403"), Curation.Action.RESTORE, "", 2);
        assertThat(item("403").curation().deprecated()).isFalse();
    }

    @Test
    void inAMergeTheLatestEditWins() {
        failed(OLD_A, "API returned 403");
        failed(OLD_B, "Got 403 from API");
        curate(OLD_B, Curation.Action.EDIT, "first", 1);
        curate(OLD_A, Curation.Action.EDIT, "second", 1);
        replayFrom(1);

        assertThat(item("403").curation().content()).isEqualTo("second");
    }

    @Test
    void anEditMadeBeforeAMergeStaysWhenTheOtherHalfIsBornLater() {
        failed(OLD_A, "API returned 403");
        curate(OLD_A, Curation.Action.EDIT, "mine", 1);
        failed(OLD_B, "Got 403 from API");
        replayFrom(1);
        replayFrom(2);

        assertThat(item("403").curation().content()).isEqualTo("mine");
        assertThat(item("403").aliases()).extracting(FormerId::id).containsExactly(OLD_A, OLD_B);
    }

    @Test
    void aDreamFollowsItsItem() {
        failed(OLD_A, "HTTP 403");
        DreamOperation reword = new DreamOperation(
                DreamOperation.Type.REWORD, OLD_A, List.of(), "Sign in first", "", List.of(OLD_A), List.of());
        journal.add(new Dreamed(SCOPE, "d1", DreamOutput.Step.APPLY, List.of(reword), 0, 1));
        replayFrom(1);

        assertThat(item("HTTP 403").overlays()).extracting(Overlay::text).containsExactly("Sign in first");
    }
}
