package dev.halom.formats.journal;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.halom.formats.event.Failure;
import dev.halom.formats.event.Run;
import dev.halom.formats.id.FormerId;
import dev.halom.formats.item.Curation;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.Published;
import dev.halom.formats.item.RunState;
import dev.halom.formats.tagged.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A part of the learner's state, as it was when the folded history ended. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "of")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Summary.OfItem.class, name = "item"),
    @JsonSubTypes.Type(value = Summary.OfTaskType.class, name = "task-type"),
    @JsonSubTypes.Type(value = Summary.OfCuration.class, name = "curation"),
    @JsonSubTypes.Type(value = Summary.OfRivals.class, name = "rivals"),
    @JsonSubTypes.Type(value = Summary.OfOpenRun.class, name = "open-run")
})
public sealed interface Summary {
    /**
     * @param item its evidence has times, and no run ids
     * @param formerIds the ids that it had before later rules signed it again
     * @param example of a failure, for later rules to sign
     */
    @Tag(1)
    record OfItem(
            @Tag(1) Item item,
            @Tag(2) List<FormerId> formerIds,
            @Tag(3) @Nullable Failure example) implements Summary {}

    /** Any record of the lessons topic that is not an item. */
    @Tag(2)
    record OfTaskType(@Tag(1) Published record) implements Summary {}

    /** The operators' word on an item's family, which a tool that joins it later inherits. */
    @Tag(3)
    record OfCuration(@Tag(1) String itemId, @Tag(2) Curation curation) implements Summary {}

    /** The decisions that compete in one group. */
    @Tag(4)
    record OfRivals(@Tag(1) String groupHash, @Tag(2) List<String> ids) implements Summary {}

    /** What had been counted for a run that went on afterwards, so that none of it counts twice. */
    @Tag(5)
    record OfOpenRun(@Tag(1) Run run, @Tag(2) RunState state) implements Summary {}
}
