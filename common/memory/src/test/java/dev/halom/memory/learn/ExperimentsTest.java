package dev.halom.memory.learn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halom.formats.event.Outcome;
import dev.halom.formats.experiment.Receipt;
import dev.halom.formats.experiment.Shares;
import dev.halom.formats.experiment.Tally;
import dev.halom.formats.experiment.Trial;
import dev.halom.formats.item.Curation;
import dev.halom.memory.lesson.Lesson;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ExperimentsTest {
    private static final Shares LESSON_HOLDOUT = new Shares(0, 2_500);

    private final World world = new World();
    private String id;

    @BeforeEach
    void learnALesson() {
        world.fail(3, "db", "disk is full");
        id = world.only().id();
    }

    private String receipt(Shares shares, int advice, boolean heldOut, boolean withheld) {
        return new Receipt(World.SCOPE.key(), shares, heldOut, List.of(new Receipt.Line(id, advice, false, withheld)))
                .encode();
    }

    @Test
    void onlyTheRunsThatWentWithoutALessonAddToItsScore() {
        world.send(
                "run",
                "served",
                "receipt",
                receipt(LESSON_HOLDOUT, 1, false, false),
                "failures",
                List.of(Map.of("tool", "db", "error", "disk is full")));
        assertThat(world.only().score()).isEqualTo(3.0);

        world.send("failure", "withheld", "tool", "db", "error", "disk is full");
        world.send("run", "withheld", "receipt", receipt(LESSON_HOLDOUT, 1, false, true));
        assertThat(world.only()).extracting(Lesson::score, Lesson::runs).containsExactly(7.0, 5L);
    }

    @Test
    void aRunCountsOnceInItsArmHoweverItArrives() {
        String heldOut = receipt(new Shares(2_000, 0), 1, true, true);
        world.send("run", "a", "outcome", "success", "cost_usd", 1);
        world.send("run", "a", "receipt", heldOut);
        world.send("failure", "a", "tool", "db", "error", "disk is full");
        world.send("run", "a", "receipt", heldOut, "outcome", "failure", "cost_usd", 3);

        assertThat(world.source().totals().trials())
                .containsExactly(
                        new Trial(new Shares(2_000, 0), 0, Tally.ZERO, Tally.ofRun(Outcome.FAILURE, true, 3.0)));
    }

    @Test
    void countsRestartWhenTheShareOrTheAdviceChanges() {
        world.repeat(4, "run", "receipt", receipt(LESSON_HOLDOUT, 1, false, false));
        world.repeat(2, "run", "receipt", receipt(LESSON_HOLDOUT, 2, false, false));
        world.repeat(1, "run", "receipt", receipt(new Shares(0, 5_000), 2, false, false));

        assertThat(world.source().item(id).trials())
                .extracting(trial -> trial.with().runs())
                .containsExactly(4L, 2L, 1L);
    }

    @Test
    void adviceChangesWithTheFixAndNotWithTheCount() {
        int first = world.renderer().line(world.source().item(id)).advice();
        world.fail(5, "db", "disk is full");
        assertThat(world.renderer().line(world.source().item(id)).advice()).isEqualTo(first);

        world.repeat(1, "failure", "tool", "db", "error", "disk is full", "fix", "vacuum");
        assertThat(world.renderer().line(world.source().item(id)).advice()).isNotEqualTo(first);
    }

    @Test
    void aLessonThatHurtsIsRetiredUntilAnOperatorRestoresIt() {
        world.repeat(60, "run", "outcome", "success", "receipt", receipt(LESSON_HOLDOUT, 1, false, true));
        world.repeat(60, "run", "outcome", "failure", "receipt", receipt(LESSON_HOLDOUT, 1, false, false));
        assertThat(world.lines()).isEmpty();
        assertThat(world.only().statusReason())
                .startsWith("retired by experiment: runs succeeded in 0% of 20 runs with it");

        world.curate(id, Curation.Action.RESTORE);
        world.repeat(60, "run", "outcome", "failure", "receipt", receipt(LESSON_HOLDOUT, 1, false, false));
        assertThat(world.lines()).hasSize(1);
    }
}
