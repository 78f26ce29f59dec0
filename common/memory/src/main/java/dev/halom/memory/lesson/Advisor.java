package dev.halom.memory.lesson;

import dev.halom.formats.id.ItemIds;
import dev.halom.formats.id.Kind;
import dev.halom.formats.item.DreamOperation;
import dev.halom.formats.item.Fix;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.KnownLookUp;
import dev.halom.formats.item.MaskedValue;
import dev.halom.formats.item.Overlay;
import dev.halom.formats.item.Rules;
import dev.halom.formats.item.Score;
import dev.halom.formats.item.ToolUse;
import dev.halom.formats.util.Lists;
import dev.halom.memory.rules.CallRule;
import dev.halom.memory.rules.CallRules;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses an item's advice under a read's labels, from what operators, dreams, runs, look-ups and call rules offer. */
public final class Advisor {
    private static final int MAX_OTHER_FIXES = 2;

    private final SharedRecords shared;
    private final Rules rules;
    private final List<String> labels;

    public Advisor(SharedRecords shared, Rules rules, List<String> labels) {
        this.shared = shared;
        this.rules = rules;
        this.labels = labels;
    }

    /** For the line in a prompt, which speaks of all the item's runs. */
    public Advice forLine(Item item) {
        List<MaskedValue> shown = shown(item);
        String given = item.curation().fix();
        if (isFixRemoved(item)) {
            return Advice.of(shown, "", Advice.Basis.NONE);
        }
        Advice dreamed = given.isEmpty() ? DreamedFixes.forLine(item, shown, labels) : null;
        if (dreamed != null) {
            return dreamed;
        }
        if (!given.isEmpty() || item.origin() != Kind.FAILURE) {
            return Advice.of(shown, given, Advice.Basis.NONE);
        }
        Map<MaskedValue, FixChoice> bySubject = new LinkedHashMap<>();
        for (MaskedValue subject : item.fixes().isEmpty() ? List.<MaskedValue>of() : shown) {
            FixChoice choice = FixChoice.best(item.fixes(), subject.hash(), labels, rules);
            if (choice != null
                    && bySubject.size() <= MAX_OTHER_FIXES
                    && bySubject.values().stream()
                            .noneMatch(
                                    known -> known.fix().hash() == choice.fix().hash())) {
                bySubject.put(subject, choice);
            }
        }
        if (bySubject.isEmpty()) {
            return forNoNamedSubject(item, shown);
        }
        // The line names a subject that it can help with, before a commoner one that it cannot.
        MaskedValue lead = bySubject.keySet().iterator().next();
        FixChoice choice = Objects.requireNonNull(bySubject.remove(lead));
        List<MaskedValue> subjects =
                Stream.concat(Stream.of(lead), shown.stream()).distinct().toList();
        Advice advice = weigh(item, subjects, lead.hash(), choice, true);
        if (advice.basis().fix() == 0
                || shown.size() == 1
                || (bySubject.isEmpty() && FixChoice.isAboutTheCause(choice.fix(), rules))) {
            return advice;
        }
        List<String> others = bySubject.entrySet().stream()
                .map(other -> Advice.labelFor(other.getKey()) + ": "
                        + other.getValue().text())
                .toList();
        return new Advice(subjects, advice.fix(), Advice.labelFor(lead), others, advice.basis());
    }

    private Advice forNoNamedSubject(Item item, List<MaskedValue> shown) {
        boolean oneSubject = item.subjects().size() == 1
                && item.subjects().get(0).runs() == item.counts().runs();
        int subject = oneSubject ? item.subjects().get(0).hash() : MaskedValue.NONE;
        Advice advice = weigh(item, shown, subject, FixChoice.best(item.fixes(), subject, labels, rules), true);
        if (advice.hasFix() || !shown.isEmpty()) {
            return advice;
        }
        // No value is named, so a fix that names none either cannot be taken for another value's.
        for (Fix fix : item.fixes()) {
            int its = fix.support().isEmpty()
                    ? MaskedValue.NONE
                    : fix.support().get(0).subject();
            FixChoice once = fix.reported() && !fix.namesSubject() ? FixChoice.of(fix, its, labels, rules) : null;
            if (once != null) {
                return new Advice(shown, once.text(), "Fix in one such case", List.of(), basis(once, its));
            }
        }
        return advice;
    }

    /** For one failure as it happens: only what holds for its own subject. */
    Advice forSubject(Item item, int subject) {
        List<MaskedValue> shown = shown(item);
        List<MaskedValue> own = Lists.without(shown, each -> each.hash() != subject);
        if (isFixRemoved(item)) {
            return Advice.of(own, "", Advice.Basis.NONE);
        }
        // An operator saw the line, which names the commonest subject.
        String given = item.curation().fix().isEmpty()
                ? DreamedFixes.forSubject(item, shown, subject, labels)
                : shown.isEmpty() || shown.get(0).hash() == subject
                        ? item.curation().fix()
                        : "";
        return given.isEmpty()
                ? weigh(item, own, subject, FixChoice.best(item.fixes(), subject, labels, rules), false)
                : Advice.of(own, given, Advice.Basis.NONE);
    }

    /** For a call that is about to break a rule. */
    Advice forRule(Item item, CallRule rule) {
        Advice line = forLine(item);
        boolean addsFix = line.hasFix()
                && line.fixLabel().equals(Advice.FOR_ALL)
                && (rule.isOfState() || !givenFix(item).isEmpty());
        String fix = !addsFix
                ? rule.advice()
                : line.fix().startsWith(rule.advice()) ? line.fix() : rule.advice() + ". " + line.fix();
        return Advice.of(List.of(), fix, line.basis());
    }

    List<CallRule> callRules(Item item) {
        if (item.findings().failedCalls().calls() < rules.promotionRuns()) {
            return List.of();
        }
        ToolUse use = shared.record(
                ToolUse.key(ItemIds.scopeKey(item.id()), item.statement().tool()), ToolUse.class);
        return use == null ? List.of() : CallRules.of(item, use, rules);
    }

    /** Sets one of the item's own fixes against its look-up and its call rule. */
    private Advice weigh(Item item, List<MaskedValue> subjects, int subject, @Nullable FixChoice own, boolean forLine) {
        boolean ranByRuns = own != null && !own.fix().fromTool();
        LookUpChoice lookUp = LookUpChoice.best(item, subject, shared, labels, rules);
        // One failure is best served by the name that stood in for its own; a line, by what serves them all.
        boolean exact = own != null
                && (own.fix().reported() || (!forLine && ranByRuns && own.fix().namesSubject()));
        if (lookUp != null
                && !exact
                && (own == null || !ranByRuns || lookUp.use().runs() >= own.runs())) {
            FixChoice result = lookUp.result();
            return Advice.of(
                    subjects,
                    lookUp.text(),
                    new Advice.Basis(0, subject, lookUp.lookUp(), result.runs(), result.support()));
        }
        CallRule rule = own != null && own.fix().reported()
                ? null
                : callRules(item).stream().findFirst().orElse(null);
        if (rule != null && !ranByRuns) {
            return Advice.of(subjects, rule.advice(), Advice.Basis.NONE);
        }
        if (own == null) {
            return Advice.of(subjects, "", Advice.Basis.NONE);
        }
        // A fix says what to do after the mistake, and a rule of state how not to make it.
        return Advice.of(
                subjects,
                rule != null && rule.isOfState() ? rule.advice() + ". " + own.text() : own.text(),
                basis(own, subject));
    }

    private static Advice.Basis basis(FixChoice choice, int subject) {
        return new Advice.Basis(choice.fix().hash(), subject, null, choice.runs(), choice.support());
    }

    /** Whether more recent runs dispute the advice than bear it out. */
    boolean isDisputed(Item item, Advice advice) {
        KnownLookUp lookUp = advice.basis().lookUp();
        Score support = item.origin() == Kind.DECISION
                ? item.counts().score()
                : advice.basis().support();
        return item.findings().disputes().outweigh(support, rules)
                || (lookUp != null && lookUp.disputes().outweigh(support, rules));
    }

    static List<MaskedValue> shown(Item item) {
        return item.subjects().isEmpty()
                ? List.of()
                : item.subjects().stream()
                        .filter(MaskedValue::isShown)
                        .sorted(Comparator.comparingLong(MaskedValue::runs)
                                .reversed()
                                .thenComparing(MaskedValue::value))
                        .toList();
    }

    static String givenFix(Item item) {
        Overlay dreamed = item.overlay(DreamOperation.Type.FIX);
        return !item.curation().fix().isEmpty() || isFixRemoved(item) || dreamed == null
                ? item.curation().fix()
                : dreamed.text();
    }

    /** Whether an operator has said that the item is to offer no fix. */
    static boolean isFixRemoved(Item item) {
        return item.curation().edits().fixRemoved();
    }
}
