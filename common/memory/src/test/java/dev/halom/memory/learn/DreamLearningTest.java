package dev.halom.memory.learn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halom.formats.item.Curation;
import dev.halom.formats.item.DreamOperation;
import dev.halom.formats.item.DreamOutput;
import dev.halom.formats.journal.Dreamed;
import dev.halom.memory.lesson.Lesson;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DreamLearningTest {
    private final World world = new World();
    private String full;
    private String room;

    @BeforeEach
    void remember() {
        world.fail(3, "crm", "the mailbox is full");
        world.fail(2, "crm", "no room for more mail");
        full = world.item("is full").id();
        room = world.item("no room").id();
    }

    private DreamOperation operation(DreamOperation.Type type, String id, String text, String into) {
        return new DreamOperation(type, id, List.of(), text, into, List.of(full), List.of("auto-0"));
    }

    private DreamOutput step(String dreamId, DreamOutput.Step step, DreamOperation... operations) {
        world.submit(new Dreamed(World.SCOPE, dreamId, step, List.of(operations), 0.5, 1));
        return (DreamOutput) world.memory.published().get(DreamOutput.key(World.SCOPE.key(), dreamId));
    }

    private DreamOperation[] everyKind() {
        return new DreamOperation[] {
            operation(DreamOperation.Type.ADD, "", "Empty the mailbox first", ""),
            operation(DreamOperation.Type.FIX, full, "archive old mail", ""),
            operation(DreamOperation.Type.MERGE, room, "the same", full)
        };
    }

    @Test
    void revertingLeavesMemoryAsItWasAndKeepsTheDifference() {
        List<Lesson> before = world.items();

        step("d1", DreamOutput.Step.APPLY, everyKind());
        assertThat(world.lines()).hasSize(2).contains("Empty the mailbox first");
        assertThat(world.item("Fix: archive old mail").runs().intValue()).isEqualTo(3);

        DreamOutput reverted = step("d1", DreamOutput.Step.REVERT);
        step("d1", DreamOutput.Step.APPLY, everyKind());
        assertThat(world.items()).isEqualTo(before);
        assertThat(reverted.effects().get(1).before()).contains("is full").doesNotContain("archive");
        assertThat(reverted.effects().get(1).after()).contains("archive old mail");
        assertThat(world.source().totals().dreamCostUsd()).isEqualTo(0.5);
    }

    @Test
    void aHeldDreamShowsItsEffectAndYieldsToALaterPin() {
        List<Lesson> before = world.items();
        DreamOutput held = step("d1", DreamOutput.Step.RECORD, everyKind());
        assertThat(world.items()).isEqualTo(before);
        assertThat(world.source().totals().items()).isEqualTo(2);
        assertThat(held.effects().get(0).after()).isEqualTo("Empty the mailbox first");

        world.curate(room, Curation.Action.PIN);
        assertThat(step("d1", DreamOutput.Step.APPLY).effects().get(2).skipped())
                .contains("operator");
        assertThat(world.lines()).hasSize(3);
    }

    @Test
    void twoHeldDreamsCannotMergeItemsIntoEachOther() {
        step("d1", DreamOutput.Step.RECORD, operation(DreamOperation.Type.MERGE, room, "", full));
        step("d2", DreamOutput.Step.RECORD, operation(DreamOperation.Type.MERGE, full, "", room));
        step("d1", DreamOutput.Step.APPLY);
        step("d2", DreamOutput.Step.APPLY);

        assertThat(world.lines()).singleElement().asString().contains("is full");
    }

    @Test
    void aMergeLapsesWhenOnlyTheMergedItemRecurs() {
        step("d1", DreamOutput.Step.APPLY, operation(DreamOperation.Type.MERGE, room, "", full));

        world.waitDays(29);
        world.fail(1, "crm", "no room for more mail");
        assertThat(world.lines()).hasSize(1);

        world.waitDays(2);
        world.fail(1, "crm", "no room for more mail");
        assertThat(world.lines()).hasSize(2);
    }

    @Test
    void manyLaterDreamsDoNotPushAMergeOff() {
        step("d0", DreamOutput.Step.APPLY, operation(DreamOperation.Type.MERGE, room, "", full));
        for (int i = 1; i <= 20; i++) {
            step("d" + i, DreamOutput.Step.APPLY, operation(DreamOperation.Type.NOTE, room, "note " + i, ""));
        }

        assertThat(world.lines()).hasSize(1);
    }

    @Test
    void aPatternThatTwoDreamsFoundStaysUntilBothAreReverted() {
        step("d1", DreamOutput.Step.APPLY, everyKind()[0]);
        step("d2", DreamOutput.Step.APPLY, everyKind()[0]);

        step("d1", DreamOutput.Step.REVERT);
        assertThat(world.items()).hasSize(3);
        step("d2", DreamOutput.Step.REVERT);
        assertThat(world.items()).hasSize(2);
    }
}
