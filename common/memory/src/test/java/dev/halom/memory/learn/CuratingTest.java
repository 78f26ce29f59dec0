package dev.halom.memory.learn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halom.formats.id.ItemIds;
import dev.halom.formats.id.Kind;
import dev.halom.formats.id.Scope;
import dev.halom.formats.item.Curation;
import dev.halom.formats.journal.Authored;
import dev.halom.formats.journal.Curated;
import dev.halom.memory.lesson.Lesson;
import dev.halom.memory.lesson.Prompt;
import dev.halom.memory.lesson.Read;
import dev.halom.memory.lesson.Standing;
import java.util.List;
import org.junit.jupiter.api.Test;

class CuratingTest {
    private final World world = new World();

    @Test
    void aDeprecationReachesEveryToolAndOutlastsRecurrence() {
        world.fail(4, "by_email", "user is suspended");
        world.fail(3, "by_name", "user is suspended");
        world.curate(world.item("by_email").id(), Curation.Action.DEPRECATE);
        world.fail(9, "by_email", "user is suspended");
        world.fail(9, "by_phone", "user is suspended");

        assertThat(world.lines()).isEmpty();
        assertThat(world.match("by_name", "user is suspended")).isNull();
        assertThat(world.items()).hasSize(3).allMatch(item -> "deprecated by ops: because".equals(item.statusReason()));

        world.curate(world.item("by_name").id(), Curation.Action.RESTORE);
        assertThat(world.items()).allMatch(item -> item.status() == Standing.Status.ACTIVE);
        assertThat(world.item("by_phone").curation())
                .extracting(Lesson.Action::action, Lesson.Action::by, Lesson.Action::at)
                .last()
                .hasToString("(RESTORE, \"ops\", \"2026-06-01T00:00:00Z\")");
    }

    @Test
    void aPinComesFirstAndNeverArchives() {
        world.fail(1, "db", "disk is full");
        world.curate(world.only().id(), Curation.Action.PIN);
        world.waitDays(900);
        world.fail(50, "api", "quota used up");
        assertThat(world.lines().get(0)).contains("disk");

        world.curate(world.item("disk").id(), Curation.Action.UNPIN);
        assertThat(world.item("disk").status()).isEqualTo(Standing.Status.ARCHIVED);
    }

    @Test
    void anOperatorsWordBeatsEvidence() {
        world.decide("call first", "channel", 6, 1);
        world.decide("write first", "channel", 2, 3);
        world.curate(world.item("write").id(), Curation.Action.PIN);

        assertThat(world.lines()).containsExactly("write first", "call first (succeeded in 86% of 7 runs)");
    }

    @Test
    void anEditSurvivesNewRunsAndIsRedacted() {
        world.fail(3, "db", "disk is full");
        world.submit(new Curated(
                "default",
                world.only().id(),
                Curation.Action.EDIT,
                "Tell ops" + "@" + "example.com",
                "",
                "ops",
                "",
                0));
        world.fail(1, "db", "disk is full");

        assertThat(world.only()).extracting(Lesson::content, Lesson::runs).containsExactly("Tell <EMAIL>", 4L);
        assertThat(Prompt.hint(world.match("db", "disk is full"))).contains("Tell <EMAIL>");
    }

    @Test
    void anOperatorsOwnLessonIsAPinnedPattern() {
        world.fail(9, "db", "disk is full");
        Authored lesson = new Authored(World.SCOPE, "", List.of(), "Never deploy on Friday", "", "", "ops", "");
        world.submit(lesson);
        world.submit(lesson);

        assertThat(world.served(Read.DEFAULT))
                .hasSize(2)
                .first()
                .extracting(Lesson::content, Lesson::kind, Lesson::pinned)
                .containsExactly("Never deploy on Friday", Kind.PATTERN, true);
    }

    @Test
    void curationOfAMissingItemOrFromAnotherNamespaceIsRefused() {
        world.fail(3, "db", "disk is full");
        world.submit(new Curated("intruder", world.only().id(), Curation.Action.DEPRECATE, "", "", "", "", 0));
        world.curate(ItemIds.decision(World.SCOPE.key(), "never seen"), Curation.Action.PIN);
        world.curate(ItemIds.decision(new Scope("default", "unknown").key(), "x"), Curation.Action.PIN);

        assertThat(world.refusals).hasSize(3).containsOnly(Learner.NO_SUCH_ITEM);
        assertThat(world.only().curation()).isNull();
    }
}
