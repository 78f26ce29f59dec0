package dev.halom.operations.erasure;

import dev.halom.formats.journal.Change;
import dev.halom.formats.journal.Digest;
import dev.halom.formats.journal.Imported;
import dev.halom.formats.journal.Observed;
import dev.halom.formats.journal.TextWalk;
import dev.halom.formats.util.Lists;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes a target out of one record, with the smallest part that holds it. {@link Filter} then removes what dreams and
 * operators built on that part.
 */
final class RecordEraser {

    /** These say where a record belongs. They are never emptied: the record goes whole, or keeps them. */
    private static final Set<String> ADDRESS_FIELDS = Set.of("namespace", "task_type", "dream_id");

    private final Target target;

    RecordEraser(Target target) {
        this.target = target;
    }

    static boolean isContent(TextWalk.Field field) {
        return !ADDRESS_FIELDS.contains(field.name());
    }

    /** What is left of a change that runs or an import made; null for nothing. Other changes come back as they are. */
    @Nullable
    Change rest(Change change) {
        if (change instanceof Observed observed) {
            return target.coversRun(observed.run().scope(), observed.run().id())
                    ? null
                    : TextWalk.without(observed, erased(observed.namespace()));
        }
        return change instanceof Imported imported ? rest(imported) : change;
    }

    boolean takes(Digest digest) {
        return target.coversRun(digest.run().scope(), digest.run().id())
                || TextWalk.anyMatch(digest, erased(digest.run().scope().namespace()));
    }

    /** The items that a change counted towards and that its rest no longer does in the same words, each as its ids. */
    static List<List<String>> lost(Change change, @Nullable Change rest) {
        List<List<String>> items = RecordParts.itemsOf(change);
        if (change instanceof Observed observed && rest instanceof Observed left) {
            List<String> changedIds = Stream.concat(
                            Lists.without(observed.decisions(), left.decisions()::contains).stream()
                                    .map(Observed.SignedDecision::id),
                            Lists.without(observed.failures(), left.failures()::contains).stream()
                                    .map(Observed.SignedFailure::id))
                    .toList();
            return Lists.without(items, ids -> !changedIds.contains(ids.get(0)));
        }
        return items;
    }

    /** An entry that also stands on other runs keeps its text. */
    private @Nullable Imported rest(Imported old) {
        Imported rest = TextWalk.without(
                old,
                erased(old.namespace())
                        .or((field, text) -> field.name().equals("evidence") && target.coversRun(old.scope(), text)));
        boolean lostItsRuns =
                target.isRuns() && rest.evidence().isEmpty() && !old.evidence().isEmpty();
        boolean lostItsWords =
                !rest.content().equals(old.content()) || !rest.cause().equals(old.cause());
        return target.coversScope(old.scope()) || lostItsRuns || lostItsWords ? null : rest;
    }

    /** Picks the texts of a record that have to go. */
    BiPredicate<TextWalk.Field, String> erased(String namespace) {
        return (field, text) -> field.name().equals("root_run_id")
                ? target.isRunId(namespace, text)
                : isContent(field) && target.isIn(namespace, text);
    }
}
