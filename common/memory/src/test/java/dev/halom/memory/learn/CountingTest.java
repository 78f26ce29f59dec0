package dev.halom.memory.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.halom.formats.event.Outcome;
import dev.halom.formats.event.Run;
import dev.halom.formats.event.RunFacts;
import dev.halom.formats.experiment.Receipt;
import dev.halom.formats.experiment.Shares;
import dev.halom.formats.experiment.Tally;
import dev.halom.formats.id.ItemIds;
import dev.halom.formats.id.Kind;
import dev.halom.formats.id.Scope;
import dev.halom.formats.item.Curation;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.Rules;
import dev.halom.formats.item.RunState;
import dev.halom.formats.journal.JournalRecord;
import dev.halom.formats.journal.Observed;
import dev.halom.formats.journal.Source;
import dev.halom.memory.lesson.Lesson;
import dev.halom.memory.lesson.Standing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CountingTest {
    private final World world = new World();

    @Test
    void aFailureBecomesAPatternInItsThirdRunAndKeepsItsId() {
        world.send("failure", "a", "tool", "apollo", "error", "Apollo 403 at 10.0.0.5");
        world.send("failure", "b", "tool", "apollo", "error", "apollo 403 at 192.168.1.1");
        Lesson before = world.only();
        world.send("failure", "c", "tool", "apollo", "error", "Apollo 403");

        assertThat(before.kind()).isEqualTo(Kind.FAILURE);
        assertThat(world.only())
                .extracting(Lesson::id, Lesson::kind, Lesson::origin, Lesson::runs, Lesson::evidence)
                .containsExactly(before.id(), Kind.PATTERN, Kind.FAILURE, 3L, List.of("a", "b", "c"));
    }

    @Test
    void aRunThatLoopsOrIsSentAgainChangesNothing() {
        world.send(
                "run", "a", "outcome", "failure", "cost_usd", 2, "failures", List.of("disk is full", "disk is full"));
        Item first = world.source().all().iterator().next();
        world.waitDays(30);
        world.send("run", "a", "outcome", "failure", "cost_usd", 2, "failures", List.of("disk is full"));

        assertThat(world.source().all()).containsExactly(first);
        assertThat(world.source().totals().runs()).isEqualTo(Tally.ofRun(Outcome.FAILURE, false, 2.0));
    }

    @Test
    void aRunIsForgottenAfterNinetyDays() {
        world.send("failure", "a", "error", "disk is full");
        world.waitDays(91);
        world.send("failure", "a", "error", "disk is full");

        assertThat(world.only().runs()).isEqualTo(2L);
    }

    @Test
    void theLatestOutcomeWinsWhicheverArrivesFirst() {
        world.send("run", "a", "outcome", "success", "occurred_at", World.daysAgo(1));
        world.send("run", "a", "outcome", "failure", "occurred_at", World.daysAgo(2));
        world.send("decision", "a", "content", "ask first");
        assertThat(world.only()).extracting(Lesson::successes, Lesson::failures).containsExactly(1L, 0L);

        world.send("run", "a", "outcome", "failure");
        world.send("run", "a");
        assertThat(world.only()).extracting(Lesson::successes, Lesson::failures).containsExactly(0L, 1L);
    }

    @Test
    void evidenceIsTheFirstRunAndTheLatestFew() {
        for (int day : new int[] {5, 9, 1, 7, 3, 8, 2}) {
            world.send("failure", "ago-" + day, "error", "disk is full", "occurred_at", World.daysAgo(day));
        }

        assertThat(world.only().evidence()).containsExactly("ago-9", "ago-5", "ago-3", "ago-2", "ago-1");
    }

    @Test
    void anEmptyErrorCountsItsRunAndNothingElse() {
        world.fail(4, "grep", " \n");

        assertThat(world.items()).isEmpty();
        assertThat(world.source().totals().runs().runs()).isEqualTo(4);
    }

    @Test
    void aFingerprintOverridesTheSignature() {
        world.send("failure", "a", "error", "disk is full", "fingerprint", "storage");
        world.send("failure", "b", "error", "quota used up", "fingerprint", "storage");

        assertThat(world.only()).extracting(Lesson::signature, Lesson::runs).containsExactly("storage", 2L);
    }

    @Test
    void feedbackIsLearnedAsAFailure() {
        world.repeat(3, "run", "outcome", "failure", "feedback", "The summary left out the pricing");

        assertThat(world.lines()).containsExactly("Feedback on 3 runs: \"The summary left out the pricing\"");
    }

    @Test
    void weightHalvesInSixtyDaysAndScoreInFourteen() {
        world.repeat(4, "failure", "error", "disk is full", "occurred_at", World.daysAgo(60));
        assertThat(world.only().weight()).isEqualTo(2.0);

        world.repeat(1, "failure", "error", "disk is full", "occurred_at", World.daysAgo(14));
        assertThat(world.only().score()).isCloseTo(0.5 + 4 * Math.pow(0.5, 60 / 14.0), within(1e-4));
    }

    @Test
    void aTimeInTheFutureIsTheTimeReceived() {
        world.send("failure", "a", "error", "disk is full", "occurred_at", "2099-01-01T00:00:00Z");

        assertThat(world.only().lastUsed()).isEqualTo("2026-06-01T00:00:00Z");
    }

    @Test
    void anUnusedItemIsArchivedAndRevivesWhenItRecurs() {
        world.fail(3, "db", "disk is full");
        world.waitDays(180);
        assertThat(world.only().status()).isEqualTo(Standing.Status.ACTIVE);
        world.waitDays(1);
        assertThat(world.only().status()).isEqualTo(Standing.Status.ARCHIVED);
        assertThat(world.lines()).isEmpty();
        assertThat(world.match("db", "disk is full")).isNull();

        world.fail(1, "db", "disk is full");
        assertThat(world.only())
                .extracting(Lesson::status, Lesson::weight)
                .containsExactly(Standing.Status.ACTIVE, 4.0);
    }

    @Test
    void useKeepsWeightFreshAndAddsNothingToScore() {
        world.fail(4, "db", "disk is full");
        world.fail(2, "api", "quota used up");
        String receipt = new Receipt(
                        World.SCOPE.key(),
                        Shares.NONE,
                        false,
                        List.of(new Receipt.Line(world.item("disk").id(), 0, false, false)))
                .encode();
        world.waitDays(14);
        world.send("run", "a", "receipt", List.of(receipt));
        assertThat(world.item("disk")).extracting(Lesson::weight, Lesson::score).containsExactly(4.0, 2.0);
        assertThat(world.item("quota").weight()).isLessThan(2);

        world.send(
                "run",
                "b",
                "lessons_used",
                List.of(world.item("quota").id(), ItemIds.decision(new Scope("other", "t").key(), "x")));
        assertThat(world.item("quota"))
                .extracting(Lesson::weight, Lesson::score)
                .containsExactly(2.0, 1.0);
    }

    @Test
    void theCapsPushOutTheOldestOneOffsAndTheWeakestPatternsApart() {
        World small = new World(Map.of("HALOM_MAX_ONE_RUN_ITEMS", "3", "HALOM_MAX_RECURRING_ITEMS", "2"));
        small.repeat(1, "decision", "content", "pinned");
        small.curate(small.only().id(), Curation.Action.PIN);
        small.repeat(3, "decision", "content", "weak");
        small.repeat(5, "decision", "content", "strong");
        small.waitDays(30);
        small.repeat(2, "decision", "content", "recent");
        for (int i = 0; i < 2_500; i++) {
            small.repeat(1, "decision", "content", "once " + i);
        }

        assertThat(small.items())
                .extracting(Lesson::content)
                .containsExactlyInAnyOrder("pinned", "strong", "recent", "once 2497", "once 2498", "once 2499");
        assertThat(small.source().totals().items()).isEqualTo(6);
    }

    @Test
    void aRunWithTooManyItemsIsToldSo() {
        for (int piece = 0; piece < 5; piece++) {
            world.send(
                    "run",
                    "a",
                    "decisions",
                    IntStream.range(piece * 1_000, (piece + 1) * 1_000)
                            .mapToObj(i -> "step " + i)
                            .toList());
        }

        assertThat(world.source().all()).hasSize(RunState.MAX_ENTRIES);
        assertThat(world.refusals).isNotEmpty().allMatch(reason -> reason.contains("more than 4000"));
    }

    @Test
    void forgottenRunsAreSweptFromTheStore() {
        HeapStore store = new HeapStore();
        BufferedLearner learner = new BufferedLearner(Rules.DEFAULT, store, (key, value) -> {});
        for (int i = 0; i < 200; i++) {
            Observed run =
                    new Observed(new Run(World.SCOPE, "run-" + i, List.of(), 0), RunFacts.NONE, List.of(), List.of());
            learner.learn(
                    World.SCOPE.key(), new JournalRecord(Source.NONE, i < 100 ? World.daysAgo(100) : World.START, run));
            learner.flush();
        }

        List<String> kept = new ArrayList<>();
        store.scan(Key.runPrefix(World.SCOPE.key()), Key.runPrefix(World.SCOPE.key()), (key, value) -> kept.add(key));
        assertThat(kept).hasSize(100).allMatch(key -> key.matches(".*/run-1\\d\\d"));
    }
}
