package dev.halom.memory.learn;

import dev.halom.formats.event.Cause;
import dev.halom.formats.event.Failure;
import dev.halom.formats.event.Labels;
import dev.halom.formats.event.Phrase;
import dev.halom.formats.id.Hashes;
import dev.halom.formats.id.Names;
import dev.halom.formats.item.Fix;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.MaskedValue;
import dev.halom.formats.item.Rules;
import dev.halom.formats.item.RunState;
import dev.halom.formats.item.Witnesses;
import dev.halom.formats.util.Lists;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Counts which fixes worked for a failure, for which of its subjects, and under which labels. */
final class FixCounts {
    private enum Origin {
        REPORTED,
        MINED,
        TOOL
    }

    /** A fix as one run gave it. See {@link Fix} for its parts. */
    private record Variant(String text, int general, int values) {
        int hash() {
            return Hashes.toInt(Names.sentence(text));
        }
    }

    private static final int MAX_FIXES = 32;
    private static final int MAX_FIX_CHARS = 16_000;
    private static final int MAX_SUPPORTS = 64;
    private static final int SUPPORT_CHARS = 30;
    private static final int MAX_VALUES_ALONE = 3;
    private static final int MIN_NAME_CHARS = 3;

    /** In doublings. A fix that can be served outlasts one that no other run has repeated, but not for ever. */
    private static final double SHOWN_LEAD = 4;

    private static final Pattern BETWEEN_NAMES = Pattern.compile("[^\\p{L}\\p{N}_]+");

    private static final Pattern CODE = Pattern.compile("`[^`]*`");
    private static final Pattern MASK = Pattern.compile("<[a-z]+>");

    private FixCounts() {}

    static Item learn(Item item, Failure failure, Cause cause, CountedRun run, long at) {
        Item learned = item;
        if (!failure.fix().isBlank()) {
            learned = count(learned, new Variant(failure.fix(), 0, 0), Origin.REPORTED, cause, run, at);
        }
        for (Phrase mined : failure.minedFixes()) {
            for (Variant variant : variants(mined)) {
                learned = count(learned, variant, Origin.MINED, cause, run, at);
            }
        }
        for (Variant variant : variants(cause.remedy())) {
            learned = count(learned, variant, Origin.TOOL, cause, run, at);
        }
        for (Phrase tried : failure.failedFixes()) {
            // Only the fullest counts against: another value may well have worked.
            learned = setBack(
                    learned, new Variant(tried.full(), 0, 0).hash(), MaskedValue.hashOf(cause.subject()), run, at);
        }
        return learned;
    }

    /** The phrase with no value, with all, and with each alone. Runs then show which values they share. */
    private static List<Variant> variants(Phrase phrase) {
        if (phrase.isEmpty()) {
            return List.of();
        }
        Variant general = new Variant(phrase.masked(), 0, 0);
        Map<String, Variant> variants = new LinkedHashMap<>(Map.of(general.text(), general));
        int values = phrase.values().size();
        for (int place = 0; place < Math.min(values, MAX_VALUES_ALONE); place++) {
            int shown = place;
            variants.computeIfAbsent(
                    phrase.showing(each -> each == shown), text -> new Variant(text, general.hash(), 1));
        }
        variants.computeIfAbsent(phrase.full(), text -> new Variant(text, general.hash(), values));
        return List.copyOf(variants.values());
    }

    private static Item count(Item item, Variant variant, Origin origin, Cause cause, CountedRun run, long at) {
        int hash = variant.hash();
        int subject = MaskedValue.hashOf(cause.subject());
        Fix known = Lists.find(item.fixes(), fix -> fix.hash() == hash);
        Fix fix = known != null
                ? known
                : new Fix(
                        hash,
                        "",
                        false,
                        false,
                        0,
                        List.of(),
                        Witnesses.NONE,
                        variant.general(),
                        variant.values(),
                        true);
        boolean isNewRun = run.marks().add(Marks.Of.FIX, item.serial(), 0, hash);
        if (known == null && !isNewRun) {
            return item;
        }
        Witnesses witnesses = isNewRun ? run.joining(fix.witnesses()) : fix.witnesses();
        boolean reported = fix.reported() || origin == Origin.REPORTED;
        Fix counted = new Fix(
                hash,
                // A mined fix that few runs share may hold one run's data, so its text is not kept until enough do.
                !fix.isShown() && (reported || witnesses.enough()) ? variant.text() : fix.text(),
                reported,
                fix.namesSubject() || names(variant.text(), origin, cause.subject()),
                fix.runs() + (isNewRun ? 1 : 0),
                fix.support(),
                witnesses,
                reported ? 0 : fix.general(),
                fix.values(),
                fix.fromTool() && origin == Origin.TOOL);
        RunState.Credit credit = new RunState.Credit(item.id(), subject, hash, true, at);
        counted = run.marks().add(Marks.Of.FIX_FOR_SUBJECT, item.serial(), subject, hash)
                ? credit(counted, credit, run)
                : backdate(counted, credit, run);
        return item.withFixes(put(item.fixes(), known, counted, MAX_FIX_CHARS, run.rules()));
    }

    /** A run counts at the first time that it had a fix, whichever of its events came first. */
    private static Fix backdate(Fix fix, RunState.Credit credit, CountedRun run) {
        RunState.Credit later = run.backdate(credit);
        if (later == null) {
            return fix;
        }
        Set<String> contexts = new HashSet<>(List.of(Fix.Support.ALL_RUNS));
        run.labels().forEach(label -> contexts.addAll(List.of(label, Labels.name(label))));
        return fix.withSupport(fix.support().stream()
                .map(row -> row.subject() == credit.subject() && contexts.contains(row.context())
                        ? row.backdated(later.at(), credit.at(), run.rules())
                        : row)
                .toList());
    }

    /** Counts a run that followed a known fix, and failed all the same. */
    static Item setBack(Item item, int hash, int subject, CountedRun run, long at) {
        Fix known = Lists.find(item.fixes(), fix -> fix.hash() == hash);
        if (known == null
                || run.marks().has(Marks.Of.FIX, item.serial(), 0, hash)
                || !run.marks().add(Marks.Of.SETBACK, item.serial(), subject, hash)) {
            return item;
        }
        Fix counted = credit(known, new RunState.Credit(item.id(), subject, hash, false, at), run);
        return item.withFixes(put(item.fixes(), known, counted, MAX_FIX_CHARS, run.rules()));
    }

    /** Adds a run to a fix's support, among all runs and under each of the run's labels. */
    static Fix credit(Fix fix, RunState.Credit credit, CountedRun run) {
        run.note(credit);
        return underLabels(support(fix, Fix.Support.ALL_RUNS, credit, run.rules()), run.labels(), credit, run.rules());
    }

    /** Gives an earlier credit to labels that came after it. */
    static List<Fix> relabel(List<Fix> fixes, RunState.Credit credit, List<String> labels, Rules rules) {
        Fix known = Lists.find(fixes, fix -> fix.hash() == credit.fix());
        return known == null
                ? fixes
                : put(
                        fixes,
                        known,
                        underLabels(known, labels, credit, rules),
                        Math.max(
                                MAX_FIX_CHARS,
                                fixes.stream().mapToInt(FixCounts::chars).sum()),
                        rules);
    }

    private static Fix underLabels(Fix fix, List<String> labels, RunState.Credit credit, Rules rules) {
        Fix counted = fix;
        for (String label : labels) {
            counted = support(support(counted, Labels.name(label), credit, rules), label, credit, rules);
        }
        return counted;
    }

    private static Fix support(Fix fix, String context, RunState.Credit credit, Rules rules) {
        Fix.Support known = Lists.find(
                fix.support(),
                each -> each.subject() == credit.subject() && each.context().equals(context));
        Fix.Support counted = (known == null ? Fix.Support.none(credit.subject(), context) : known)
                .plus(credit.worked(), credit.at(), rules);
        // A label's value goes before its name does, or its runs would seem to have had no such label.
        return fix.withSupport(Lists.put(
                fix.support(),
                known,
                counted,
                MAX_SUPPORTS,
                each -> (double) each.runs()
                        + (each.context().contains(":") ? 0 : each.context().isEmpty() ? 0.25 : 0.5)));
    }

    /** With those of {@code more} that are new, as far as there is room. */
    static List<Fix> pooled(List<Fix> fixes, List<Fix> more, Rules rules) {
        List<Fix> pooled = fixes;
        for (Fix fix : more) {
            if (Lists.find(pooled, known -> known.hash() == fix.hash()) == null) {
                pooled = put(pooled, null, fix, MAX_FIX_CHARS, rules);
            }
        }
        return pooled;
    }

    static List<Fix> put(List<Fix> fixes, @Nullable Fix known, Fix counted, int maxChars, Rules rules) {
        ToDoubleFunction<Fix> strength =
                fix -> fix.score(rules).rank(rules.scoreHalfLifeMillis()) + (fix.isShown() ? SHOWN_LEAD : 0);
        return Lists.within(
                Lists.put(fixes, known, counted, MAX_FIXES, strength), counted, maxChars, FixCounts::chars, strength);
    }

    private static int chars(Fix fix) {
        int chars = fix.text().length();
        for (Fix.Support support : fix.support()) {
            chars += SUPPORT_CHARS + support.context().length();
        }
        return chars;
    }

    /** Whether a fix mentions a subject. A mined one has its names in backticks, and the words around them are ours. */
    private static boolean names(String fix, Origin origin, String subject) {
        if (subject.isEmpty()) {
            return false;
        }
        String said = origin == Origin.MINED
                ? CODE.matcher(fix).results().map(MatchResult::group).collect(Collectors.joining(" "))
                : fix;
        String words = MASK.matcher(said).replaceAll(" ").toLowerCase(Locale.ROOT);
        List<String> parts = List.of(BETWEEN_NAMES.split(subject.toLowerCase(Locale.ROOT)));
        List<String> fixWords = List.of(BETWEEN_NAMES.split(words));
        // A person may write a name in another form, as PyYAML for yaml.
        return parts.stream()
                .anyMatch(part -> part.length() < MIN_NAME_CHARS
                        ? parts.size() == 1 && fixWords.contains(part)
                        : origin == Origin.REPORTED ? words.contains(part) : fixWords.contains(part));
    }
}
