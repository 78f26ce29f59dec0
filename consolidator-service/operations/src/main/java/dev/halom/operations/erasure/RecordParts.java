package dev.halom.operations.erasure;

import dev.halom.formats.event.Run;
import dev.halom.formats.id.FormerId;
import dev.halom.formats.item.DreamOutput;
import dev.halom.formats.journal.Authored;
import dev.halom.formats.journal.Change;
import dev.halom.formats.journal.Folded;
import dev.halom.formats.journal.Imported;
import dev.halom.formats.journal.Observed;
import dev.halom.formats.journal.Summary;
import dev.halom.formats.journal.TextWalk;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an erasure asks of any change, whatever its kind. */
final class RecordParts {
    private RecordParts() {}

    /** Whether it is, or carries, the word of a dream or an operator. */
    static boolean isWritten(Change change) {
        if (!(change instanceof Folded folded)) {
            return !(change instanceof Observed || change instanceof Imported);
        }
        Summary summary = folded.summary();
        return summary instanceof Summary.OfCuration
                || (summary instanceof Summary.OfTaskType of && of.record() instanceof DreamOutput)
                || (summary instanceof Summary.OfItem item
                        && !item.item().overlays().isEmpty());
    }

    /** The run that a change is of, if any. */
    static @Nullable Run runOf(Change change) {
        if (change instanceof Folded folded && folded.summary() instanceof Summary.OfOpenRun open) {
            return open.run();
        }
        return change instanceof Observed observed ? observed.run() : null;
    }

    static Stream<String> texts(Change change) {
        Stream.Builder<String> texts = Stream.builder();
        TextWalk.forEach(change, (field, text) -> {
            if (RecordEraser.isContent(field)) {
                texts.add(text);
            }
        });
        return texts.build();
    }

    /** Each item that a change counts towards, as its id followed by its former ids. */
    static List<List<String>> itemsOf(Change change) {
        List<List<String>> items = new ArrayList<>();
        if (change instanceof Observed observed) {
            observed.decisions().forEach(each -> items.add(ids(each.id(), each.formerIds())));
            observed.failures().stream()
                    .filter(each -> !each.id().isEmpty())
                    .forEach(each -> items.add(ids(each.id(), each.formerIds())));
        } else if (change instanceof Imported imported) {
            items.add(ids(imported.id(), imported.formerIds()));
        } else if (change instanceof Authored authored) {
            items.add(ids(authored.id(), authored.formerIds()));
        } else if (change instanceof Folded folded && folded.summary() instanceof Summary.OfItem of) {
            items.add(idsOf(of));
        }
        return items;
    }

    static List<String> idsOf(Summary.OfItem of) {
        return ids(
                of.item().id(),
                Stream.concat(of.item().aliases().stream(), of.formerIds().stream())
                        .toList());
    }

    static List<String> ids(String id, List<FormerId> formerIds) {
        return Stream.concat(Stream.of(id), formerIds.stream().map(FormerId::id))
                .toList();
    }
}
