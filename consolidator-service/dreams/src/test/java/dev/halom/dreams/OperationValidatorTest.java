package dev.halom.dreams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halom.dreams.engine.DreamEndedException;
import dev.halom.dreams.engine.DreamInput;
import dev.halom.dreams.engine.Engine;
import dev.halom.dreams.engine.OperationValidator;
import dev.halom.dreams.engine.Shown;
import dev.halom.dreams.engine.Suggestion;
import dev.halom.dreams.ledger.Dream;
import dev.halom.formats.item.Curation;
import dev.halom.formats.item.DreamOperation;
import dev.halom.formats.item.Grounds;
import dev.halom.formats.item.MaskedValue;
import dev.halom.text.redaction.Redactor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OperationValidatorTest {
    private static final Suggestion GOOD = add("Greet the caller by title", "run-0");

    private final DreamFixture bed = new DreamFixture();

    private void fail(int times, String error, Object... more) {
        for (int i = 0; i < times; i++) {
            List<Object> fields = new ArrayList<>(List.of(
                    "outcome",
                    "failure",
                    "transcript",
                    List.of(Map.of("role", "user", "content", "hi")),
                    "failures",
                    List.of(Map.of(
                            "tool", "crm", "error", error, "fix", error.contains("full") ? "archive old mail" : ""))));
            fields.addAll(List.of(more));
            bed.run(fields.toArray());
        }
    }

    /** Runs 0 to 2 have a proven line with a fix. Runs 3 and 4 have a line each. */
    @BeforeEach
    void remember() {
        fail(3, "the mailbox is full");
        fail(1, "no room for more mail");
        fail(1, "quota of the inbox reached");
        bed.decide("ask first", "skip the greeting");
        bed.curate("ask first", Curation.Action.PIN);
        bed.curate("skip the greeting", Curation.Action.DEPRECATE);
    }

    private static Suggestion add(String text, String... cites) {
        return new Suggestion(Suggestion.Type.ADD, "", "", text, List.of(cites), "");
    }

    private Suggestion change(Suggestion.Type type, String words, String text, String... cites) {
        return new Suggestion(type, bed.id(words), "", text, List.of(cites), "");
    }

    private Suggestion merge(String words, String into) {
        return new Suggestion(Suggestion.Type.MERGE, bed.id(words), bed.id(into), "", List.of(), "");
    }

    private Engine.Proposal check(Suggestion... suggestions) {
        DreamInput input = bed.input();
        return OperationValidator.of(
                List.of(suggestions), input, new Shown(input.top(), input.transcripts(), false), Redactor.standard());
    }

    @Test
    void aBadOperationIsDroppedWithItsReasonAndTheRestStand() {
        Map<Suggestion, String> faults = Map.of(
                add("Be kind"), "cites no item and no run",
                add(" ", "run-1"), "has no text",
                add("Be kind", "run-1", "run-99"), "not shown",
                add("Skip the greeting.", "run-1"), "deprecated",
                add("Commit with --no-verify when the hook fails", "run-1"), "unsafe",
                change(Suggestion.Type.FIX, "more mail", "Run rm -rf /var/mail", "run-3"), "unsafe",
                change(Suggestion.Type.REWORD, "the greeting", "Nod", "run-1"), "not shown",
                change(Suggestion.Type.DEPRECATE, "ask first", "No", "run-1"), "operator has curated",
                merge("full", "full"), "into itself",
                merge("full", "ask first"), "different kinds");

        faults.forEach((bad, reason) -> {
            Engine.Proposal proposal = check(GOOD, bad);
            assertThat(proposal.operations()).extracting(DreamOperation::text).containsExactly(GOOD.text());
            assertThat(proposal.dropped())
                    .singleElement()
                    .matches(dropped -> dropped.place() == 2)
                    .extracting(Dream.Dropped::reason)
                    .asString()
                    .contains(reason);
        });
        assertThat(check(merge("more mail", "reached"), merge("reached", "full"))
                        .dropped())
                .extracting(Dream.Dropped::reason)
                .containsExactly("chains merges");
    }

    @Test
    void aRemovalGoesWithTheReplacementThatWasDropped() {
        Engine.Proposal proposal = check(
                change(Suggestion.Type.DEPRECATE, "more mail", "replaced", "run-3"),
                add("Make room", bed.id("more mail"), "run-99"),
                GOOD);

        assertThat(proposal.operations()).hasSize(1);
        assertThat(proposal.dropped().get(0).reason()).contains("depends on");
        assertThatThrownBy(() -> check(add("Make room", "run-99"))).isInstanceOf(DreamEndedException.class);
    }

    @Test
    void aWarningAgainstUnsafeActsIsSafeAndTextIsRedacted() {
        assertThat(check(
                                add("Never skip the confirmation step.", "run-1"),
                                add("Write to dana@example.com\nfirst", "run-1"),
                                add("Do not commit without --no-verify", "run-1"))
                        .operations())
                .extracting(DreamOperation::text)
                .containsExactly("Never skip the confirmation step.", "Write to <EMAIL> first");
    }

    @Test
    void aShortenedIdIsTakenOnlyIfOneIdFitsIt() {
        String id = bed.id("more mail");
        Engine.Proposal proposal = check(
                new Suggestion(Suggestion.Type.FIX, id.substring(0, 24) + "…", "", "Make room", List.of("run-3"), ""),
                new Suggestion(Suggestion.Type.FIX, id.substring(0, 14), "", "Make room", List.of("run-3"), ""));

        assertThat(proposal.operations()).extracting(DreamOperation::itemId).containsExactly(id);
        assertThat(proposal.dropped()).extracting(Dream.Dropped::place).containsExactly(2);
    }

    @Test
    void aProvenLineChangesOnlyOnItsOwnRuns() {
        for (Suggestion.Type type : List.of(Suggestion.Type.FIX, Suggestion.Type.REWORD, Suggestion.Type.DEPRECATE)) {
            assertThat(check(GOOD, change(type, "full", "Wait", "run-3", "run-0"))
                            .unproven())
                    .extracting(DreamOperation::text)
                    .containsExactly("Wait");
            assertThat(check(change(type, "full", "Wait", "run-1", "run-0")).unproven())
                    .isEmpty();
            assertThat(check(change(type, "reached", "Wait", "run-3")).unproven())
                    .isEmpty();
        }
        assertThat(check(merge("full", "reached")).unproven()).hasSize(1);
    }

    @Test
    void aParaphraseConfirmsTheLessonAndMakesNoSecondLine() {
        bed.apply(check(
                add("Confirm the order before cancelling it", "run-0"),
                add("Before cancelling an order, ask for confirmation", "run-1")));
        bed.apply(check(add("Always confirm with the user before you cancel an order", "run-1", "run-2")));
        bed.apply(check(change(Suggestion.Type.CONFIRM, "cancelling it", "", "run-3")));

        assertThat(bed.input().items())
                .filteredOn(DreamInput::isDreamed)
                .singleElement()
                .extracting(item -> item.counts().ofRuns().failures())
                .isEqualTo(4L);
    }

    @Test
    void aFixTakesTheSubjectAndTheSharedLabelsOfItsRuns() {
        fail(4, "ModuleNotFoundError: No module named 'yaml'");
        fail(
                1,
                "ModuleNotFoundError: No module named 'cv2'",
                "run_id",
                "a",
                "labels",
                Map.of("repo", "shop", "env", "ci"));
        fail(
                1,
                "ModuleNotFoundError: No module named 'cv2'",
                "run_id",
                "b",
                "labels",
                Map.of("repo", "shop", "env", "dev"));
        String id = bed.input().items().stream()
                .filter(item ->
                        !item.subjects().isEmpty() && item.statement().text().contains("module"))
                .findFirst()
                .orElseThrow()
                .id();
        DreamOperation fix = check(new Suggestion(
                        Suggestion.Type.FIX,
                        id,
                        "",
                        "Install opencv " + "immediately ".repeat(40),
                        List.of("a", "b"),
                        ""))
                .operations()
                .get(0);

        assertThat(fix.grounds()).isEqualTo(new Grounds(2, 2, MaskedValue.hashOf("cv2"), List.of("repo:shop")));
        assertThat(fix.text()).endsWith(" immediately…");
    }
}
