package dev.halom.memory.learn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halom.formats.experiment.Receipt;
import dev.halom.formats.experiment.Shares;
import dev.halom.formats.item.Curation;
import dev.halom.formats.item.DreamOperation;
import dev.halom.formats.item.DreamOutput;
import dev.halom.formats.item.Grounds;
import dev.halom.formats.item.MaskedValue;
import dev.halom.formats.journal.Dreamed;
import dev.halom.formats.json.Times;
import dev.halom.memory.lesson.Lesson;
import dev.halom.memory.lesson.Read;
import dev.halom.memory.lesson.Selection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DreamedLessonsTest {
    private final World world = new World();

    private void fillTheLines() {
        Stream.of("mailbox is full", "account is locked", "card was declined", "cart is empty", "seat is taken")
                .forEach(error -> world.fail(20, "crm", "the " + error));
    }

    private static DreamOperation lesson(String text, String... failedRuns) {
        return new DreamOperation(
                DreamOperation.Type.ADD,
                "",
                List.of(),
                text,
                "",
                List.of(),
                List.of(failedRuns),
                Grounds.of(failedRuns.length, failedRuns.length));
    }

    private List<DreamOutput.Effect> step(String dreamId, DreamOutput.Step step, DreamOperation... operations) {
        world.submit(new Dreamed(World.SCOPE, dreamId, step, List.of(operations), 0, 1));
        return ((DreamOutput) world.memory.published().get(DreamOutput.key(World.SCOPE.key(), dreamId))).effects();
    }

    private List<DreamOutput.Effect> dream(String dreamId, DreamOperation... operations) {
        return step(dreamId, DreamOutput.Step.APPLY, operations);
    }

    @Test
    void aLessonBorrowsNothingFromAnItemThatItCites() {
        fillTheLines();
        DreamOutput.Effect effect = dream(
                        "d1",
                        new DreamOperation(
                                DreamOperation.Type.ADD,
                                "",
                                List.of(),
                                "Smile",
                                "",
                                List.of(world.item("mailbox").id()),
                                List.of("a"),
                                Grounds.of(1, 1)))
                .get(0);

        assertThat(world.item("Smile").runs().intValue()).isEqualTo(1);
        assertThat(world.item("Smile").evidence()).containsExactly("a");
        assertThat(world.lines()).doesNotContain("Smile");
        assertThat(effect.line()).isZero();
        assertThat(effect.unserved()).contains("1 of the 3 failed runs");
    }

    @Test
    void theTwoBestBackedLessonsGetLinesButNotAPinsLine() {
        fillTheLines();
        List<DreamOutput.Effect> held = step(
                "d1",
                DreamOutput.Step.RECORD,
                lesson("Three", "a", "b", "c"),
                lesson("Five", "a", "b", "c", "d", "e"),
                lesson("Four", "a", "b", "c", "d"));
        assertThat(held).extracting(DreamOutput.Effect::line).containsExactly(0, 4, 5);

        dream("d1");
        assertThat(world.lines()).hasSize(5).endsWith("Five", "Four");
        assertThat(world.served(Read.top(3)))
                .extracting(Lesson::content)
                .endsWith("Five")
                .doesNotContain("Four");

        Stream.of("mailbox", "account", "card", "cart")
                .forEach(words -> world.curate(world.item(words).id(), Curation.Action.PIN));
        assertThat(world.lines()).hasSize(5).endsWith("Five");
    }

    @Test
    void aConfirmationCountsOnlyNewRunsAndRenewsTheLesson() {
        fillTheLines();
        dream("d1", lesson("Ask first", "a", "b"));
        world.waitDays(20);
        fillTheLines();
        Lesson before = world.item("Ask first");

        dream("d2", lesson("Ask first", "b", "c"));
        assertThat(world.item("Ask first").runs().intValue()).isEqualTo(3);
        assertThat(world.item("Ask first").lastUsed()).isEqualTo(Times.format(world.now));
        assertThat(world.lines()).contains("Ask first");

        step("d2", DreamOutput.Step.REVERT);
        assertThat(world.item("Ask first"))
                .usingRecursiveComparison()
                .comparingOnlyFields("runs", "score", "evidence")
                .isEqualTo(before);
        assertThat(world.lines()).doesNotContain("Ask first");
    }

    @Test
    void anOperationOfFormat1StandsOnHowItsRunsEnded() {
        fillTheLines();
        List<String> runs = List.of("a", "b", "c");
        runs.forEach(run -> world.send("run", run, "outcome", "failure"));
        dream("d1", new DreamOperation(DreamOperation.Type.ADD, "", List.of(), "Ask first", "", List.of(), runs));

        assertThat(world.lines()).endsWith("Ask first");
    }

    @Test
    void disputesTakeAReservedLineAwayAndNoConfirmationGivesItBack() {
        fillTheLines();
        dream("d1", lesson("Ask first", "a", "b", "c"));
        world.repeat(
                3,
                "run",
                "disputes",
                List.of(Map.of("lesson", world.item("Ask first").id())));

        assertThat(dream("d2", lesson("Ask first", "d")).get(0).unserved()).contains("dispute");
        assertThat(world.lines()).hasSize(5).doesNotContain("Ask first");
    }

    @Test
    void aHoldoutRetiresADreamedLessonThatHurts() {
        fillTheLines();
        dream("d1", lesson("Ask first", "a", "b", "c"));
        String id = world.item("Ask first").id();
        for (boolean withheld : List.of(true, false)) {
            String receipt = new Receipt(
                            World.SCOPE.key(),
                            new Shares(0, 2_500),
                            false,
                            List.of(new Receipt.Line(id, 1, false, withheld)))
                    .encode();
            world.repeat(60, "run", "outcome", withheld ? "success" : "failure", "receipt", receipt);
        }

        assertThat(world.lines()).hasSize(5).doesNotContain("Ask first");
        assertThat(world.item("Ask first").statusReason()).startsWith("retired by experiment");
    }

    @Test
    void aFixHoldsForItsSubjectAndLabelsAndIsCutBetweenWords() {
        world.fail(6, "bash", "ModuleNotFoundError: No module named 'yaml'");
        world.fail(3, "bash", "ModuleNotFoundError: No module named 'cv2'");
        String fix =
                "Install opencv-python-headless. " + "Nevertheless ".repeat(28).strip();
        dream(
                "d1",
                new DreamOperation(
                        DreamOperation.Type.FIX,
                        world.only().id(),
                        List.of(),
                        fix,
                        "",
                        List.of(),
                        List.of("a"),
                        new Grounds(1, 1, MaskedValue.hashOf("cv2"), List.of("repo:shop"))));

        assertThat(world.lines().get(0))
                .contains("Fix for \"cv2\": Install opencv")
                .endsWith(" Nevertheless…");
        assertThat(world.match("bash", "ModuleNotFoundError: No module named 'cv2'")
                        .fix())
                .startsWith("Install")
                .endsWith("(seen with repo:shop)");
        assertThat(world.match("bash", "ModuleNotFoundError: No module named 'yaml'")
                        .fix())
                .isNull();
        Function<String, Lesson> under =
                label -> Selection.of(Read.DEFAULT, world.renderer().under(List.of(label)))
                        .lessons()
                        .get(0);
        assertThat(under.apply("repo:shop").fix()).isEqualTo(fix);
        assertThat(under.apply("repo:blog").fix()).isNull();
    }
}
