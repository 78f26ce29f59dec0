package dev.halom.memory.lesson;

import dev.halom.formats.event.CallShape;
import dev.halom.formats.event.Cause;
import dev.halom.formats.event.Failure;
import dev.halom.formats.id.FormerId;
import dev.halom.formats.id.ItemIds;
import dev.halom.formats.id.Kind;
import dev.halom.formats.item.Counts;
import dev.halom.formats.item.DreamOperation;
import dev.halom.formats.item.Findings;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.KnownLookUp;
import dev.halom.formats.item.MaskedValue;
import dev.halom.formats.item.Outcomes;
import dev.halom.formats.item.Overlay;
import dev.halom.formats.item.Rules;
import dev.halom.formats.item.Statement;
import dev.halom.formats.json.Times;
import dev.halom.formats.util.Texts;
import dev.halom.text.redaction.Redactor;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads one task type's items at one moment: their standing, their words and their figures. Not thread-safe. */
public final class LessonRenderer {
    /**
     * @param advice the hash of what it advises, which a receipt records
     * @param key see {@link #lineKey}
     */
    public record Worded(Lesson lesson, int advice, String key) {}

    private static final double PLACES = 10_000;

    private final ItemSource source;
    private final Rules rules;
    private final Redactor redactor;
    private final long now;
    private final List<String> labels;
    private final Advisor advisor;
    private @Nullable Item lastAdvised;
    private @Nullable Advice lastAdvice;

    public LessonRenderer(ItemSource source, Rules rules, Redactor redactor, long now) {
        this(source, rules, redactor, now, List.of());
    }

    private LessonRenderer(ItemSource source, Rules rules, Redactor redactor, long now, List<String> labels) {
        this.labels = labels;
        this.advisor = new Advisor(source, rules, labels);
        this.source = source;
        this.rules = rules;
        this.redactor = redactor;
        this.now = now;
    }

    /** The same memory, as a run with these labels reads it. */
    public LessonRenderer under(List<String> runLabels) {
        return new LessonRenderer(source, rules, redactor, now, runLabels);
    }

    public List<String> labels() {
        return labels;
    }

    public ItemSource source() {
        return source;
    }

    public Rules rules() {
        return rules;
    }

    public long now() {
        return now;
    }

    public Standing standing(Item item) {
        return Standing.of(item, source, rules, now);
    }

    public Comparator<Item> order(Rank.Order order) {
        Map<String, Long> keys = new HashMap<>();
        return Comparator.<Item>comparingLong(item -> keys.computeIfAbsent(item.id(), id -> rank(item, order)))
                .thenComparing(Item::id);
    }

    /** Lower comes first. */
    public long rank(Item item, Rank.Order order) {
        return Rank.adjustedKey(item, order, advice(item), labels, rules, source.totals());
    }

    /** Items with one key are served as one line: a cause in all its tools, or the failures that share a look-up. */
    public String lineKey(Item item) {
        return lineKey(item, advice(item));
    }

    private static String lineKey(Item item, Advice advice) {
        KnownLookUp lookUp = Advice.isReworded(item) ? null : advice.basis().lookUp();
        return lookUp == null ? ItemIds.family(item.id()) : lookUp.id();
    }

    /** What its line offers, which is nothing while that is disputed. */
    Advice advice(Item item) {
        return withholdsAdvice(item) ? offered(item).withheld() : offered(item);
    }

    boolean withholdsAdvice(Item item) {
        return withholds(item, offered(item));
    }

    private boolean withholds(Item item, Advice advice) {
        return !item.curation().pinned() && advisor.isDisputed(item, advice);
    }

    @SuppressWarnings("ReferenceEquality") // A read asks several things of one item in a row.
    private Advice offered(Item item) {
        if (item != lastAdvised || lastAdvice == null) {
            lastAdvice = advisor.forLine(item);
            lastAdvised = item;
        }
        return lastAdvice;
    }

    /** The item by itself, with all its fixes. */
    public Lesson lesson(Item item) {
        Advice advice = offered(item);
        return word(item, advice, List.of(), RivalFixes.of(item, advice, rules, now, redactor::redact))
                .lesson();
    }

    /** What its line says before the fix. Words that someone wrote come whole, however a line would cut them. */
    public String statement(Item item) {
        String written = !Line.given(item).isEmpty() || !item.statement().verbatim()
                ? Line.given(item)
                : item.statement().text();
        return redact(
                written.isEmpty()
                        ? Line.of(
                                        item,
                                        standing(item),
                                        offered(item).withheld(),
                                        List.of(),
                                        false,
                                        rules,
                                        source.totals())
                                .content()
                        : written);
    }

    public String redact(String text) {
        return redactor.redact(text);
    }

    /** The same reader over other items. */
    public LessonRenderer over(ItemSource other) {
        return new LessonRenderer(other, rules, redactor, now, labels);
    }

    /** The line that a read serves for it, which speaks for the same cause in other tools too. */
    public Worded line(Item item) {
        List<Item> siblings = item.origin() != Kind.FAILURE
                ? List.of()
                : source.family(item.id()).stream()
                        .filter(sibling -> !sibling.id().equals(item.id())
                                && standing(sibling).isActive())
                        .sorted(order(Rank.Order.SCORE))
                        .toList();
        return word(item, offered(item), siblings, List.of());
    }

    /** What is known of a failure that has just happened. Without a tool, the best item of its cause answers. */
    public @Nullable Lesson match(String scopeKey, Failure failure, Cause cause) {
        if (cause.signature().isEmpty()) {
            return null;
        }
        String id = ItemIds.failure(scopeKey, failure.tool(), cause.signature());
        Item exact = source.item(id);
        // What an operator said of this tool alone must not be made up for by the cause's other items.
        if (exact != null && exact.curation().deprecated()) {
            return null;
        }
        Lesson own = ownMatch(id, failure, cause);
        Lesson shared = Prompt.hint(own).isEmpty() && (exact == null || !Advisor.isFixRemoved(exact))
                ? worded(BrokenRule.acrossTools(
                        id, BrokenRule.useOf(failure.tool(), source), source, this::mayAdvise, rules))
                : null;
        return shared == null ? own : shared;
    }

    private @Nullable Lesson ownMatch(String id, Failure failure, Cause cause) {
        int subject = MaskedValue.hashOf(cause.subject());
        List<Item> candidates = new ArrayList<>(source.family(id));
        candidates.removeIf(item -> !failure.tool().isEmpty()
                && !item.id().equals(id)
                && !item.statement().tool().isEmpty());
        candidates.sort(
                Comparator.comparing((Item item) -> !item.id().equals(id)).thenComparing(order(Rank.Order.SCORE)));
        for (Item candidate : candidates) {
            Overlay merged =
                    candidate.curation().deprecated() || standing(candidate).isActive()
                            ? null
                            : candidate.overlay(DreamOperation.Type.MERGE);
            Item into = merged == null ? null : source.item(merged.intoId());
            Item item = into == null ? candidate : into;
            if (standing(item).isActive()) {
                Advice own = advisor.forSubject(candidate, subject);
                Advice advice = own.hasFix() || into == null ? own : advisor.forSubject(into, subject);
                return word(item, advice, List.of(), List.of()).lesson();
            }
        }
        return null;
    }

    /**
     * The failure that a call looks like, with the rule that it breaks as the fix.
     */
    public @Nullable Lesson check(String tool, Supplier<CallShape> shape) {
        return worded(BrokenRule.by(tool, shape, source, this::mayAdvise, rules));
    }

    private boolean mayAdvise(Item item) {
        return standing(item).isActive() && !withholdsAdvice(item) && !Advisor.isFixRemoved(item);
    }

    private @Nullable Lesson worded(@Nullable BrokenRule broken) {
        return broken == null
                ? null
                : word(broken.failure(), advisor.forRule(broken.failure(), broken.rule()), List.of(), List.of())
                        .lesson();
    }

    private Worded word(Item item, Advice offered, List<Item> siblings, List<Lesson.KnownFix> fixes) {
        Standing standing = standing(item);
        boolean withheld = withholds(item, offered);
        Advice advice = withheld
                ? offered.withheld()
                : siblings.isEmpty()
                        ? offered
                        : Line.acrossTools(item, offered, siblings, sibling -> {
                            Advice theirs = advisor.forSubject(sibling, offered.subject());
                            return withholds(sibling, theirs) ? theirs.withheld() : theirs;
                        });
        Line line = Line.of(
                item, standing, advice, siblings, withheld && !item.statement().verbatim(), rules, source.totals());
        Counts counts = item.counts();
        Statement statement = item.statement();
        boolean hasOutcomes = item.origin() != Kind.PATTERN;
        double runs = counts.allRuns();
        Lesson lesson = new Lesson(
                item.id(),
                standing.kind(),
                item.origin(),
                standing.status(),
                shown(standing.reason()),
                item.scope().namespace(),
                item.scope().taskType(),
                Texts.shorten(
                        redactor.redact(line.content()),
                        Math.max(Line.MAX_CHARS, line.content().length())),
                rounded(counts.weight().valueAt(now, rules.weightHalfLifeMillis())),
                rounded(counts.score().valueAt(now, rules.scoreHalfLifeMillis())),
                runs == Math.rint(runs) ? (Number) Math.round(runs) : (Number) rounded(runs),
                counts.runIds(),
                Times.format(counts.createdAt()),
                Times.format(counts.lastUsed()),
                item.curation().pinned(),
                shown(statement.tool()),
                siblings.isEmpty() ? null : listed(Line.toolNames(item, siblings), redactor::redact),
                shown(statement.signature()),
                shown(line.fix()),
                hasOutcomes ? counts.outcomes().successes() : null,
                hasOutcomes ? counts.outcomes().failures() : null,
                statement.topics().isEmpty() ? null : shown(statement.topics().get(0)),
                listed(Standing.rivals(item, source), this::rival),
                listed(
                        item.curation().history(),
                        note -> new Lesson.Action(
                                note.action(),
                                redactor.redact(note.by()),
                                Times.format(note.at()),
                                shown(note.reason()),
                                flag(note.thisToolOnly()))),
                listed(
                        item.overlays(),
                        overlay -> new Lesson.DreamNote(overlay.dreamId(), overlay.type(), shown(overlay.text()))),
                listed(item.aliases(), FormerId::id),
                advisor.isDisputed(item, offered),
                listed(
                        item.findings().disputes().latest(),
                        note -> new Lesson.DisputeNote(note.runId(), Times.format(note.at()), shown(note.reason()))),
                item.findings().labels().isEmpty()
                        ? null
                        : item.findings().labels().stream()
                                .collect(Collectors.toMap(
                                        count -> redactor.redact(count.label()),
                                        Findings.LabelCount::runs,
                                        Long::sum,
                                        TreeMap::new)),
                fixes.isEmpty() ? null : fixes,
                flag(!item.curation().content().isEmpty()),
                flag(item.curation().withheld()));
        return new Worded(lesson, line.advice(), lineKey(item, advice));
    }

    private Lesson.Rival rival(Item rival) {
        Outcomes outcomes = rival.counts().outcomes();
        return new Lesson.Rival(
                rival.id(),
                redactor.redact(Quoting.inline(rival.statement().text(), Line.MAX_CHARS)),
                outcomes.successes(),
                outcomes.failures());
    }

    /** Redacted once more, since a pattern may have been added after the text was stored. */
    private @Nullable String shown(String text) {
        return text.isEmpty() ? null : redactor.redact(text);
    }

    private static @Nullable Boolean flag(boolean isSet) {
        return isSet ? true : null;
    }

    private static <T, R> @Nullable List<R> listed(List<T> list, Function<T, R> view) {
        return list.isEmpty() ? null : list.stream().map(view).toList();
    }

    /** Four decimals, and more for a figure that has decayed, so that it does not read as zero. */
    static double rounded(double value) {
        return value >= 0.01
                ? Math.round(value * PLACES) / PLACES
                : BigDecimal.valueOf(value).round(new MathContext(3)).doubleValue();
    }
}
