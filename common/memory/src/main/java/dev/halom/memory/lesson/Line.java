package dev.halom.memory.lesson;

import dev.halom.formats.event.LookUp;
import dev.halom.formats.id.Hashes;
import dev.halom.formats.id.Kind;
import dev.halom.formats.item.DreamOperation;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.MaskedValue;
import dev.halom.formats.item.Overlay;
import dev.halom.formats.item.Rules;
import dev.halom.formats.item.Totals;
import dev.halom.formats.util.Texts;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An item in words for an agent to act on.
 *
 * @param advice a hash of what the line advises, which its counts do not change
 */
record Line(String content, String fix, int advice) {
    /** With its bullet, 400. */
    static final int MAX_CHARS = 398;

    /** A result's lines are joined by two characters, and it has quotes. */
    static final int MAX_QUOTED_RESULT_CHARS = LookUp.MAX_RESULT_CHARS * 5 / 4;

    /** Of a line or a hint that carries a look-up's result. */
    static final int MAX_CHARS_WITH_RESULT = MAX_QUOTED_RESULT_CHARS + MAX_CHARS;

    private static final int MIN_TOOLS_CHARS = 80;
    private static final int LEAD_WORDS_CHARS = 40;
    private static final int MAX_OTHER_SUBJECTS = 2;
    private static final int MIN_CAUSE_CHARS = 110;

    /**
     * @param siblings the other active items of its cause, best first
     * @param plain whether to leave out what an operator or a dream made of its words
     */
    static Line of(
            Item item,
            Standing standing,
            Advice advice,
            List<Item> siblings,
            boolean plain,
            Rules rules,
            Totals totals) {
        String given = plain ? "" : given(item);
        String content;
        if (!given.isEmpty()) {
            // Whoever wrote the line chose what it says; only a fix that was given or kept too is added.
            boolean fixGiven = !item.curation().fix().isEmpty()
                    || item.curation().edits().fixKept()
                    || item.overlay(DreamOperation.Type.FIX) != null;
            content = withFix(item, room -> Quoting.inline(given, room), "", fixGiven ? advice : null);
        } else if (item.statement().verbatim()) {
            String rate = standing.kind() == Kind.PATTERN && item.origin() == Kind.DECISION ? rate(item, totals) : "";
            content = withFix(item, room -> Quoting.inline(item.statement().text(), room), rate, advice);
        } else if (advice.basis().lookUp() != null) {
            content = lookedUp(item, advice);
        } else {
            content = failure(item, advice, siblings, rules);
        }
        String subject =
                advice.subjects().isEmpty() ? "" : advice.subjects().get(0).value();
        return new Line(content, advice.fix(), Hashes.toInt(given, subject, advice.identity()));
    }

    /** The words of an operator, or else of a dream. Empty if neither has reworded the item. */
    static String given(Item item) {
        Overlay reworded = item.overlay(DreamOperation.Type.REWORD);
        return !item.curation().content().isEmpty() || reworded == null
                ? item.curation().content()
                : reworded.text();
    }

    /** One tool's fix may be wrong for another, so on a shared line it says whose it is unless all have it. */
    static Advice acrossTools(Item item, Advice own, List<Item> siblings, Function<Item, Advice> adviceOf) {
        Advice shared = oneFixOf(item, own, siblings, adviceOf);
        // A fix that an operator gave to one tool alone follows, as far as there is room.
        Stream<String> given = siblings.stream()
                .filter(sibling -> !sibling.curation().fix().isEmpty()
                        && !sibling.curation().fix().equals(shared.fix()))
                .flatMap(sibling ->
                        Stream.of(adviceOf.apply(sibling).seenWith(sibling)).filter(Advice::hasFix))
                .map(theirs -> theirs.fixLabel() + ": " + theirs.fix());
        List<String> others = Stream.concat(given, shared.otherFixes().stream()).toList();
        return new Advice(shared.subjects(), shared.fix(), shared.fixLabel(), others, shared.basis());
    }

    private static Advice oneFixOf(Item item, Advice own, List<Item> siblings, Function<Item, Advice> adviceOf) {
        if (own.hasFix()) {
            return siblings.stream()
                            .allMatch(sibling -> adviceOf.apply(sibling).fix().equals(own.fix()))
                    ? own
                    : own.seenWith(item);
        }
        for (Item sibling : siblings) {
            Advice theirs = adviceOf.apply(sibling);
            if (theirs.hasFix() && theirs.basis().lookUp() == null) {
                String label = own.subjects().size() > 1
                        ? Advice.labelFor(own.subjects().get(0))
                        : theirs.fixLabel();
                return new Advice(own.subjects(), theirs.fix(), label, List.of(), Advice.Basis.NONE).seenWith(sibling);
            }
        }
        return own;
    }

    /** The result comes first, since it stands for every failure that shares the look-up. */
    private static String lookedUp(Item item, Advice advice) {
        return Quoting.inline(advice.fix(), MAX_CHARS_WITH_RESULT - MAX_CHARS / 2) + ". "
                + Texts.count(advice.basis().runs(), "run") + " failed without it, as with "
                + Quoting.quote(item.statement().text(), MIN_CAUSE_CHARS) + ".";
    }

    /** The cause in its fullest words that enough runs share. */
    static String cause(Item item, List<MaskedValue> subjects, Rules rules) {
        int subject = subjects.isEmpty() ? MaskedValue.NONE : subjects.get(0).hash();
        return item.findings().wordings().stream()
                .filter(wording -> wording.subject() == subject && wording.isShown())
                .max(Comparator.comparingDouble(
                        wording -> wording.frame().score().rank(rules.scoreHalfLifeMillis())))
                .map(wording -> wording.text(rules))
                .orElse(
                        subjects.isEmpty()
                                ? item.statement().text()
                                : subjects.get(0).named());
    }

    private static String rate(Item decision, Totals totals) {
        String others = decision.rivals().isEmpty()
                ? ", against " + decision.counts().ofRuns().othersIn(totals).rate() + " without it"
                : "";
        return " (succeeded in " + decision.counts().outcomes().rate() + others + ")";
    }

    private static String failure(Item item, Advice advice, List<Item> siblings, Rules rules) {
        List<MaskedValue> subjects = advice.subjects();
        String cause = cause(item, subjects, rules);
        String share =
                subjects.isEmpty() || subjects.get(0).runs() >= item.counts().runs() ? "" : share(subjects);
        String runs = Texts.count(Math.round(item.counts().allRuns()), "run");
        return withFix(
                item,
                room -> {
                    String tools = tools(
                            toolNames(item, siblings),
                            Math.max(
                                    MIN_TOOLS_CHARS,
                                    room - LEAD_WORDS_CHARS - Math.min(cause.length(), MIN_CAUSE_CHARS)));
                    String lead = (item.statement().feedback()
                                    ? "Feedback on "
                                    : tools.isEmpty() ? "Failed in " : tools + " failed in ")
                            + runs + ": ";
                    return lead + Quoting.quote(cause, Math.max(MIN_CAUSE_CHARS / 2, room - lead.length()));
                },
                share,
                advice);
    }

    private static String share(List<MaskedValue> subjects) {
        String others = subjects.stream()
                .skip(1)
                .limit(MAX_OTHER_SUBJECTS)
                .map(subject -> Quoting.quote(subject.value(), 30))
                .collect(Collectors.joining(", "));
        return " (" + subjects.get(0).runs() + " with this name" + (others.isEmpty() ? "" : "; also " + others) + ")";
    }

    private static String tools(List<String> names, int maxChars) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < names.size(); i++) {
            String name = Quoting.name(names.get(i));
            if (i > 0 && text.length() + name.length() > maxChars) {
                return text + " and " + (names.size() - i) + " more";
            }
            text.append(i == 0 ? "" : ", ").append(name);
        }
        return text.toString();
    }

    static List<String> toolNames(Item item, List<Item> siblings) {
        return Stream.concat(Stream.of(item), siblings.stream())
                .map(each -> each.statement().tool())
                .filter(tool -> !tool.isEmpty())
                .toList();
    }

    /** The fix is what an agent needs most, so the statement gives way to it, down to half the line. */
    private static String withFix(Item item, IntFunction<String> statement, String suffix, @Nullable Advice advice) {
        String fix = advice == null || !advice.hasFix()
                ? ""
                : " " + advice.fixLabel() + ": " + Quoting.inline(advice.fix(), MAX_CHARS);
        // A model writes in whole sentences, which need more.
        int share = item.overlay(DreamOperation.Type.FIX) == null ? MAX_CHARS / 2 : MAX_CHARS - MIN_CAUSE_CHARS;
        int room = MAX_CHARS - suffix.length() - (fix.isEmpty() ? 0 : 1 + Math.min(fix.length(), share));
        String said = statement.apply(room) + suffix;
        String line = Quoting.wholeWords(fix.isEmpty() ? said : sentence(said) + fix, MAX_CHARS);
        for (String other : advice == null ? List.<String>of() : advice.otherFixes()) {
            String longer = sentence(line) + ' ' + Quoting.inline(other, MAX_CHARS);
            line = longer.length() <= MAX_CHARS ? longer : line;
        }
        return line;
    }

    private static String sentence(String text) {
        return text.endsWith(".") ? text : text + '.';
    }
}
