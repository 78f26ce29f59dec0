package dev.halom.formats.item;

import dev.halom.formats.id.FormerId;
import dev.halom.formats.id.ItemIds;
import dev.halom.formats.tagged.Tag;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a dream does to memory. None changes a count that runs made.
 *
 * @param itemId the item acted on; for {@link Type#ADD}, admit derives it from the text
 * @param text the new pattern, wording, fix or note, or the reason for a merge or a deprecation
 * @param intoId for {@link Type#MERGE}, the item that is served in this one's place
 * @param grounds null if no model proposed it, or if it was stored in format 1
 */
public record DreamOperation(
        @Tag(1) Type type,
        @Tag(2) String itemId,
        @Tag(3) List<FormerId> formerIds,
        @Tag(4) String text,
        @Tag(5) String intoId,
        @Tag(6) List<String> citedItems,
        @Tag(7) List<String> citedRuns,
        @Tag(8) @Nullable Grounds grounds) {
    public enum Type {
        @Tag(1)
        ADD,
        @Tag(2)
        REWORD,
        @Tag(3)
        FIX,
        @Tag(4)
        MERGE,
        @Tag(5)
        DEPRECATE,
        @Tag(6)
        NOTE
    }

    public DreamOperation(
            Type type,
            String itemId,
            List<FormerId> formerIds,
            String text,
            String intoId,
            List<String> citedItems,
            List<String> citedRuns) {
        this(type, itemId, formerIds, text, intoId, citedItems, citedRuns, null);
    }

    /** The same operation, as another build redacts and signs it. */
    public DreamOperation resigned(
            String newId, List<FormerId> newFormerIds, String newText, UnaryOperator<List<String>> cleanLabels) {
        return new DreamOperation(
                type,
                newId,
                newFormerIds,
                newText,
                intoId,
                citedItems,
                citedRuns,
                grounds == null
                        ? null
                        : new Grounds(
                                grounds.runs(),
                                grounds.failed(),
                                grounds.subject(),
                                cleanLabels.apply(grounds.labels())));
    }

    /** The ids of the items that it writes, acts on or cites. */
    public List<String> itemIds() {
        return Stream.concat(Stream.of(itemId, intoId), citedItems.stream())
                .filter(ItemIds::isWellFormed)
                .toList();
    }
}
