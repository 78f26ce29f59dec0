package dev.halom.dreams.engine;

import dev.halom.dreams.ledger.Bookmark;
import dev.halom.dreams.ledger.EngineName;
import dev.halom.dreams.ledger.Plan;
import dev.halom.formats.event.Cause;
import dev.halom.formats.id.Hashes;
import dev.halom.formats.id.Kind;
import dev.halom.formats.id.Scope;
import dev.halom.formats.item.DreamOperation;
import dev.halom.formats.item.DreamOutput;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.Published;
import dev.halom.formats.item.Rules;
import dev.halom.formats.item.Totals;
import dev.halom.formats.journal.Digest;
import dev.halom.formats.util.Lists;
import dev.halom.memory.lesson.ItemSet;
import dev.halom.memory.lesson.LessonRenderer;
import dev.halom.memory.lesson.Rank;
import dev.halom.text.redaction.Redactor;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One task type's items and digests, as they are when a dream begins. */
public final class Snapshot {
    /**
     * What one engine is given.
     *
     * @param unread the transcripts that it could read if it had no limits
     * @param older how many more of those there are, which were not loaded
     */
    public record Offer(DreamInput input, List<PastRun> unread, int older) {
        public int leftOut(List<PastRun> read) {
            return Lists.without(unread, read::contains).size() + older;
        }
    }

    private final MemoryTopics topics;
    private final Scope scope;
    private final Collection<Published> published;
    private final LessonRenderer renderer;
    private final List<Item> items;
    private MemoryTopics.@Nullable Digests digests;

    public Snapshot(MemoryTopics topics, Scope scope, Redactor redactor, long now) {
        this.topics = topics;
        this.scope = scope;
        this.published = Lists.without(
                List.copyOf(topics.published(scope)), each -> !each.scope().equals(scope));
        Rules rules = topics.generation().rules();
        ItemSet set = ItemSet.byScope(rules, published).stream()
                .findFirst()
                .orElseGet(() -> new ItemSet(rules, Totals.empty(scope), List.of()));
        this.renderer = new LessonRenderer(set, rules, redactor, now);
        this.items = set.all().stream().sorted(renderer.order(Rank.Order.SCORE)).toList();
    }

    /** Oldest first. */
    public List<Digest> digests() {
        return held().latest();
    }

    private MemoryTopics.Digests held() {
        if (digests == null) {
            digests = topics.digests(scope);
        }
        return digests;
    }

    public Offer offer(Engine engine, Bookmark bookmark, Plan plan, int maxItems) {
        List<Digest> readable = bookmark.engine() == EngineName.RULES
                ? List.of()
                : digests().stream().filter(engine::reads).toList();
        List<PastRun> open = topics.runs(scope, Lists.without(readable, bookmark::hasRead));
        List<PastRun> unread = Lists.without(open, run -> !plan.backlog() && bookmark.hasPassed(run.digest()));
        List<PastRun> backlog = Lists.without(open, unread::contains);
        // If the oldest digest that was loaded is unread, then so are the older ones that were not loaded.
        int older = !unread.isEmpty() && unread.size() == readable.size() ? held().older() : 0;
        return new Offer(
                new DreamInput(
                        renderer,
                        items,
                        maxItems,
                        RunChoice.of(unread, backlog, plan.maxTranscripts()),
                        backlog.size(),
                        memoryMark() != bookmark.memoryMark(),
                        () -> topics.elsewhere(
                                scope,
                                items.stream()
                                        .filter(Snapshot::isInformativeFailure)
                                        .toList())),
                unread,
                older);
    }

    private static boolean isInformativeFailure(Item item) {
        return item.origin() == Kind.FAILURE && item.statement().tone() != Cause.Tone.HARMLESS;
    }

    public Bookmark advanced(Bookmark bookmark, String dreamId, List<PastRun> read) {
        return bookmark.after(
                dreamId, digests(), read.stream().map(PastRun::digest).toList(), memoryMark());
    }

    /** Hashes the run counts. Patterns are left out, so that a dream's own output does not cause another dream. */
    private long memoryMark() {
        return items.stream()
                .filter(item -> item.origin() != Kind.PATTERN)
                .mapToLong(item ->
                        Hashes.toLong(item.id(), Long.toString(item.counts().runs())))
                .sum();
    }

    /** Whether an earlier dream did this, and an operator took it back. */
    public boolean wasReverted(DreamOperation operation) {
        return published.stream()
                .anyMatch(each -> each instanceof DreamOutput output
                        && output.step() == DreamOutput.Step.REVERT
                        && output.operations().stream()
                                .anyMatch(old -> old.type() == operation.type()
                                        && (old.itemId().equals(operation.itemId())
                                                || (old.type() == DreamOperation.Type.ADD
                                                        && Paraphrase.isOf(old.text(), operation.text())))
                                        && old.intoId().equals(operation.intoId())));
    }
}
