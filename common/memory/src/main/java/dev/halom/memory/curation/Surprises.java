package dev.halom.memory.curation;

import static dev.halom.memory.curation.OrderReader.quoted;

import dev.halom.formats.id.ItemIds;
import dev.halom.formats.item.Curation;
import dev.halom.formats.item.Item;
import dev.halom.formats.journal.Curated;
import dev.halom.memory.lesson.Lesson;
import dev.halom.memory.lesson.LessonRenderer;
import dev.halom.memory.lesson.Quoting;
import dev.halom.memory.lesson.Read;
import dev.halom.memory.lesson.Standing;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts into words what a change does besides what its name says. */
final class Surprises {
    private final Item item;
    private final Curation.Action action;
    private final Preview.Side before;
    private final Preview.Side after;
    private final @Nullable Lesson was;
    private final Lesson is;
    private final List<String> found;

    private Surprises(Order order, Item item, Preview.Side before, Preview.Side after) {
        Item old = before.renderer().source().item(item.id());
        this.item = item;
        this.action = order.change() instanceof Curated curated ? curated.action() : Curation.Action.ADD;
        this.before = before;
        this.after = after;
        this.was = old == null ? null : before.renderer().lesson(old);
        this.is = after.renderer().lesson(item);
        this.found = new ArrayList<>(order.notices());
    }

    /** @param item as the change leaves it */
    static List<String> of(
            Order order, Item item, List<Preview.Reached> reach, Preview.Side before, Preview.Side after) {
        Surprises surprises = new Surprises(order, item, before, after);
        surprises.ofReach(reach);
        surprises.ofStanding();
        surprises.ofWords();
        surprises.ofOtherLines();
        return surprises.found;
    }

    private void ofReach(List<Preview.Reached> reach) {
        if (reach.size() > 1) {
            found.add("This reaches " + reach.size() + " items, which have the same cause: "
                    + reach.stream()
                            .map(each -> Objects.requireNonNullElse(each.tool(), "no tool"))
                            .collect(Collectors.joining(", "))
                    + ".");
        }
        if (item.scope().equals(item.scope().anyTaskType())) {
            found.add("This reaches every task type of the namespace, and a pin takes one of each one's lines.");
        }
    }

    private void ofStanding() {
        boolean pins = action == Curation.Action.PIN || action == Curation.Action.ADD;
        if (item.curation().withheld() && action != Curation.Action.DEPRECATE) {
            found.add("This query copy withholds it, so agents will not get it here until it is released.");
        } else if (pins && was != null && was.status() == Standing.Status.DEPRECATED) {
            found.add(
                    "This brings back an item that is not served: " + quoted(String.valueOf(was.statusReason())) + ".");
        }
        if (pins
                && is.status() == Standing.Status.ACTIVE
                && Serving.of(item, after.selection(), after.renderer()).position() == 0) {
            found.add("Other pins rank higher and fill all " + Read.DEFAULT_LIMIT
                    + " lines of a read. Unpin one to make room.");
        }
        if (was != null && was.disputed() && !is.disputed() && action != Curation.Action.DEPRECATE) {
            found.add("Runs dispute it. This overrules them.");
        }
    }

    private void ofWords() {
        if (action != Curation.Action.ADD && action != Curation.Action.EDIT && action != Curation.Action.UNDO) {
            return;
        }
        if (action == Curation.Action.ADD && was != null && !was.content().equals(is.content())) {
            found.add("This lesson was added before. This replaces what it says now: " + quoted(was.content()) + ".");
        }
        boolean isWritten =
                !item.curation().content().isEmpty() || item.statement().verbatim();
        if (isWritten && !holds(is, after.renderer().statement(item))) {
            found.add(cut("lesson"));
        }
        String fix = is.fix();
        if (fix == null || holds(is, fix)) {
            return;
        }
        if (!item.curation().fix().isEmpty() || item.curation().edits().fixKept()) {
            found.add(cut("fix"));
        } else if (was != null && holds(was, fix)) {
            found.add("The line loses the fix that runs taught, unless you keep it: " + quoted(fix) + ".");
        }
    }

    private static boolean holds(Lesson lesson, String text) {
        return lesson.content().contains(Quoting.inline(text, Integer.MAX_VALUE));
    }

    private static String cut(String part) {
        return "A line holds 400 characters with its fix, so agents get the " + part
                + " cut short. Its whole text is kept.";
    }

    private void ofOtherLines() {
        String family = ItemIds.family(item.id());
        for (LessonRenderer.Worded line : before.selection().lines()) {
            Lesson lead = line.lesson();
            Lesson heir = after.selection().lines().stream()
                    .filter(each -> each.key().equals(line.key()))
                    .map(LessonRenderer.Worded::lesson)
                    .findFirst()
                    .orElse(null);
            if (heir == null && !lead.id().startsWith(family)) {
                found.add("A read has " + Read.DEFAULT_LIMIT + " lines, so this pushes out "
                        + (lead.pinned() ? "another pinned line: " : "another line: ") + quoted(lead.content()) + ".");
            } else if (heir != null
                    && action == Curation.Action.DEPRECATE
                    && lead.id().equals(item.id())
                    && !heir.id().startsWith(family)) {
                found.add("Other failures share its look-up, so agents still get " + quoted(heir.content()) + ".");
            }
        }
    }
}
