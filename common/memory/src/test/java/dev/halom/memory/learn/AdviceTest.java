package dev.halom.memory.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halom.formats.event.Phrase;
import dev.halom.formats.item.Curation;
import dev.halom.formats.journal.Authored;
import dev.halom.formats.json.Json;
import dev.halom.memory.lesson.Lesson;
import dev.halom.memory.lesson.LessonRenderer;
import dev.halom.memory.lesson.Prompt;
import dev.halom.memory.lesson.Read;
import dev.halom.memory.lesson.Selection;
import dev.halom.text.redaction.Redactor;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a line says, and for whom. */
class AdviceTest {
    private static final String NO_RUNNER = "tox: command not found";

    private final World world = new World();

    private void fixed(int runs, String fix, Map<String, String> labels) {
        world.repeat(runs, "failure", "tool", "sh", "error", NO_RUNNER, "fix", fix, "labels", labels);
    }

    private String lines(String... labels) {
        return Prompt.of(Selection.of(Read.DEFAULT, world.renderer().under(List.of(labels)))
                .lessons());
    }

    private void mined(String runId, Phrase fix, Object... more) {
        ObjectNode event =
                World.event("failure", runId, more).put("tool", "deploy").put("error", "Error: the zone is missing");
        event.putPOJO("mined_phrases", List.of(fix));
        world.send(event);
    }

    private static Phrase zone(String value) {
        return Phrase.of("Pass `zone=").value(value, "<value>").words("`");
    }

    @Test
    void aValueThatThreeRunsShareShowsAndOneOfARunsOwnDoesNot() {
        IntStream.range(0, 3).forEach(i -> mined("own-" + i, zone("mine-" + i)));
        assertThat(lines()).contains("Pass `zone=<value>`").doesNotContain("mine");

        IntStream.range(0, 5).forEach(i -> mined("shared-" + i, zone("west")));
        assertThat(lines()).contains("Pass `zone=west`");
    }

    @Test
    void oneSubjectsRunsAreOneWitness() {
        IntStream.range(0, 6).forEach(i -> mined("r" + i, zone("west"), "subject_id", "customer-" + i % 2));
        assertThat(Json.text(world.memory.published())).doesNotContain("west");

        mined("r6", zone("west"), "subject_id", "customer-2");
        assertThat(lines()).contains("zone=west");
    }

    @Test
    void aLimitShowsBesideTheRunsOwnNumber() {
        for (int given : new int[] {81, 95, 130}) {
            world.fail(1, "batch", "Error: batch_size must be at most 64, got " + given);
        }

        assertThat(lines()).contains("at most 64").doesNotContain("81", "95", "130");
    }

    @Test
    void theFixOfRecentRunsBeatsADeadOne() {
        world.repeat(60, "failure", "error", NO_RUNNER, "fix", "use the old runner", "occurred_at", World.daysAgo(120));
        world.repeat(4, "failure", "error", NO_RUNNER, "fix", "use nox");

        assertThat(lines()).contains("use nox").doesNotContain("old runner");
        assertThat(world.only().fixes())
                .extracting(Lesson.KnownFix::fix, Lesson.KnownFix::runs, Lesson.KnownFix::chosen)
                .containsExactly(tuple("use nox", 4L, true), tuple("use the old runner", 60L, false));
    }

    @Test
    void aFixThatIsFollowedAndFailsAgainStopsBeingServed() {
        fixed(3, "use nox", Map.of());
        Object[] inVain = {
            "outcome",
            "failure",
            "lessons_used",
            List.of(world.only().id()),
            "failures",
            List.of(Map.of("tool", "sh", "error", NO_RUNNER))
        };

        world.repeat(2, "run", inVain);
        assertThat(lines()).contains("use nox");
        world.repeat(2, "run", inVain);
        assertThat(lines()).doesNotContain("use nox");
    }

    @Test
    void aFixIsServedWhereItWasEarnedAndElsewhereOnceItHasTravelled() {
        fixed(3, "run ./ci.sh", Map.of("repo", "atlas"));

        assertThat(lines("repo:atlas")).contains("run ./ci.sh").doesNotContain("seen with");
        assertThat(lines("repo:borealis")).doesNotContain("ci.sh");
        assertThat(lines()).contains("run ./ci.sh (seen with repo:atlas)");

        fixed(3, "run ./ci.sh", Map.of("repo", "cirrus"));
        assertThat(lines("repo:borealis")).contains("run ./ci.sh");
    }

    @Test
    void aLabelsOwnFixWinsOverACommonerOne() {
        fixed(20, "use nox", Map.of());
        fixed(2, "run make check", Map.of("repo", "atlas"));

        assertThat(lines("repo:atlas")).contains("make check");
        assertThat(lines("repo:borealis")).contains("use nox");
    }

    @Test
    void aLabelThatComesInALaterEventReachesWhatItsRunWasCountedFor() {
        world.send("failure", "r", "error", NO_RUNNER, "fix", "run ./ci.sh");
        world.send("run", "r", "labels", Map.of("repo", "atlas"));
        world.send("run", "r", "labels", Map.of("repo", "atlas"));

        assertThat(world.only().labels()).isEqualTo(Map.of("repo:atlas", 1L));
        assertThat(lines("repo:borealis")).doesNotContain("ci.sh");
    }

    @Test
    void aLabelledReadRanksByItsOwnRunsAndFallsBackOnAll() {
        world.repeat(40, "failure", "error", "the card was declined", "labels", Map.of("shop", "north"));
        world.repeat(10, "failure", "error", "the coupon has expired", "labels", Map.of("shop", "south"));

        assertThat(lines("shop:south")).containsSubsequence("coupon", "card");
        assertThat(lines("shop:new")).containsSubsequence("card", "coupon");
    }

    @Test
    void disputedAdviceIsWithheldUntilAnOperatorDecidesOrEvidenceOutweighsIt() {
        fixed(2, "use nox", Map.of());
        String id = world.only().id();
        Object[] disputing = {"disputes", List.of(Map.of("lesson", id, "reason", "nox is gone too"))};

        world.send("run", "twice", disputing);
        world.send("run", "twice", disputing);
        world.repeat(1, "run", disputing);
        assertThat(world.only().disputed()).isFalse();

        world.repeat(1, "run", disputing);
        assertThat(world.only().disputed()).isTrue();
        assertThat(lines()).doesNotContain("use nox");
        assertThat(Prompt.hint(world.match("sh", NO_RUNNER))).isEmpty();

        fixed(2, "use nox", Map.of());
        assertThat(lines()).contains("use nox");

        world.repeat(3, "run", disputing);
        world.curate(id, Curation.Action.RESTORE);
        assertThat(world.only().disputed()).isFalse();
    }

    @Test
    void aDisputedPinIsFlaggedAndStillServed() {
        fixed(1, "use nox", Map.of());
        world.curate(world.only().id(), Curation.Action.PIN);
        world.repeat(3, "run", "disputes", List.of(world.only().id()));

        assertThat(world.only().disputed()).isTrue();
        assertThat(lines()).contains("use nox");
    }

    @Test
    void anUnsafeFixIsNeverMined() {
        IntStream.range(0, 4).forEach(i -> mined("r" + i, Phrase.of("Set `GIT_SSL_NO_VERIFY=1`")));

        assertThat(world.only().fix()).isNull();
    }

    @Test
    void anOperatorsLessonForAnyTaskTypeReachesThisOne() {
        world.fail(1, "api", "the quota is used up");
        world.submit(new Authored(
                World.SCOPE.anyTaskType(), "", List.of(), "Never write to the live ledger", "", "", "ops", ""));

        LessonRenderer renderer =
                new LessonRenderer(world.memory.taskType(World.SCOPE), world.rules, Redactor.standard(), world.now);
        assertThat(Prompt.of(Selection.of(Read.DEFAULT, renderer).lessons()))
                .containsSubsequence("live ledger", "quota");
    }
}
