package dev.halom.memory.curation;

import dev.halom.formats.id.ItemIds;
import dev.halom.formats.id.Scope;
import dev.halom.formats.item.Curation;
import dev.halom.formats.item.Terms;
import dev.halom.formats.journal.Authored;
import dev.halom.formats.journal.Curated;
import dev.halom.formats.json.Fields;
import dev.halom.formats.util.Texts;
import dev.halom.memory.intake.Cleaner;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Reads the body of one curation request, alike for making the change and for previewing it. */
public final class OrderReader {
    /** The largest whole number that every JSON reader holds exactly. */
    public static final long MAX_NUMBER = (1L << 53) - 1;

    private static final int QUOTED_CHARS = 400;
    private static final int MAX_MUTE_HOURS = 8_760;
    private static final double USUAL_MUTE_HOURS = 24;
    private static final long HOUR_MILLIS = 3_600_000;

    private final Cleaner cleaner;
    private final Fields body;
    private final String namespace;
    private final long ticket;
    private final String by;
    private final List<String> notices = new ArrayList<>();

    /**
     * @param keyId of the caller's key, or empty where keys are off
     * @param keyLabel stands in for a name that the body does not give
     */
    public OrderReader(Cleaner cleaner, Fields body, String namespace, String keyId, String keyLabel, long ticket) {
        this.cleaner = cleaner;
        this.body = body;
        this.namespace = namespace;
        this.ticket = ticket;
        String name = body.name("by").isEmpty() ? Texts.oneLine(keyLabel) : body.name("by");
        // The name is the caller's own claim, so the key that they used is recorded beside it.
        String who = keyId.isEmpty()
                ? (name.isEmpty() ? "an operator" : name)
                : (name.isEmpty() ? "operator" : name) + " #" + keyId;
        this.by = cleaner.name(who);
        if (!cleaner.redactor().redact(name).equals(name)) {
            notices.add(redacted("name", by));
        }
    }

    public Order add() {
        Scope scope = cleaner.scope(body, new Scope(namespace, ""));
        String content = text("content", "lesson");
        if (content.isBlank()) {
            throw body.invalid("content", "is required");
        }
        String id = ItemIds.pattern(scope.key(), content);
        Authored authored = new Authored(
                scope,
                id,
                List.of(),
                content,
                cleaner.name(body.name("tool")),
                text("fix", "fix"),
                by,
                text("reason", "reason"),
                new Terms(ticket, false, false, false, true, 0));
        return new Order(id, authored, notices);
    }

    /** @param generation the one whose id this is, or 0 for admit to fill in */
    public Order curate(String id, Curation.Action action, int generation) {
        boolean edits = action == Curation.Action.EDIT;
        String content = edits ? text("content", "lesson") : "";
        String fix = edits ? text("fix", "fix") : "";
        Terms terms = new Terms(
                ticket,
                flag("this_tool_only"),
                edits && flag("remove_fix"),
                edits && flag("keep_fix"),
                edits && flag("reset"),
                Objects.requireNonNullElse(body.amount("revision", (double) MAX_NUMBER), 0.0)
                        .longValue());
        if (edits && content.isBlank() && fix.isBlank() && !terms.removesFix() && !terms.resets()) {
            throw body.invalid("content", "or fix is required, unless remove_fix or reset is true");
        }
        if (terms.removesFix() && (!fix.isEmpty() || terms.keepsFix())) {
            throw body.invalid("remove_fix", "cannot go with fix or keep_fix");
        }
        Curated curated = new Curated(
                cleaner.scopeName("namespace", namespace),
                id,
                action,
                content,
                fix,
                by,
                text("reason", "reason"),
                generation,
                terms);
        return new Order(id, curated, notices);
    }

    /** Silences a failure's alerts, or ends that. */
    public Order mute(String id, boolean mutes) {
        double hours = mutes ? Objects.requireNonNullElse(body.amount("hours", MAX_MUTE_HOURS), USUAL_MUTE_HOURS) : 0.0;
        if (mutes && hours < 1) {
            throw body.invalid("hours", "must be a number from 1 to " + MAX_MUTE_HOURS);
        }
        Order order = curate(id, Curation.Action.MUTE, 0);
        Terms terms = new Terms(ticket, false, false, false, false, 0, Math.round(hours * HOUR_MILLIS));
        return new Order(id, ((Curated) order.change()).withTerms(terms), notices);
    }

    private boolean flag(String field) {
        if (body.has(field) && !body.raw(field).isBoolean()) {
            throw body.invalid(field, "must be true or false");
        }
        return body.raw(field).booleanValue();
    }

    private String text(String field, String noun) {
        String written = body.text(field).strip();
        String stored = cleaner.text(written);
        if (stored.equals(written)) {
            return stored;
        }
        boolean isRedacted = !cleaner.redactor().redact(written).equals(written);
        boolean isCut = written.length() > Cleaner.MAX_TEXT_CHARS && stored.endsWith("…");
        if (isRedacted) {
            notices.add(redacted(noun, stored));
        }
        if (isCut) {
            notices.add("Only the first " + Cleaner.MAX_TEXT_CHARS + " characters of the " + noun + " are stored.");
        }
        if (!isRedacted && !isCut) {
            notices.add(
                    "Halom's own block was taken out of the " + noun + ", which is stored as " + quoted(stored) + ".");
        }
        return stored;
    }

    private static String redacted(String noun, String stored) {
        return "Part of the " + noun + " looks like a secret or personal data, so it is stored as " + quoted(stored)
                + ".";
    }

    static String quoted(String text) {
        return "“" + Texts.shorten(Texts.oneLine(text), QUOTED_CHARS) + "”";
    }
}
