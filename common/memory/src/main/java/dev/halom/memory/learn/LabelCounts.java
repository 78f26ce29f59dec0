package dev.halom.memory.learn;

import dev.halom.formats.item.Findings;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.KnownLookUp;
import dev.halom.formats.item.Rules;
import dev.halom.formats.item.RunState;
import dev.halom.formats.item.Score;
import dev.halom.formats.util.Lists;
import java.util.List;

/** Counts an item's runs under each label. */
final class LabelCounts {
    private static final int MAX_LABELS = 48;

    private LabelCounts() {}

    static Item count(Item item, List<String> labels, long at, Rules rules) {
        if (labels.isEmpty()) {
            return item;
        }
        long halfLife = rules.scoreHalfLifeMillis();
        List<Findings.LabelCount> counts = item.findings().labels();
        for (String label : labels) {
            Findings.LabelCount known = Lists.find(counts, each -> each.label().equals(label));
            Findings.LabelCount counted = new Findings.LabelCount(
                    label,
                    known == null ? 1 : known.runs() + 1,
                    (known == null ? Score.ZERO : known.score()).plus(1, at, halfLife));
            counts = Lists.put(
                    counts, known, counted, MAX_LABELS, each -> each.score().rank(halfLife));
        }
        return item.withFindings(item.findings().withLabels(counts));
    }

    /** A run counts at the first time that it had an item, whichever of its events came first. */
    static Item backdate(Item item, List<String> labels, long from, long to, Rules rules) {
        return item.withFindings(item.findings()
                .withLabels(item.findings().labels().stream()
                        .map(count -> labels.contains(count.label())
                                ? new Findings.LabelCount(
                                        count.label(),
                                        count.runs(),
                                        count.score().moved(from, to, rules.scoreHalfLifeMillis()))
                                : count)
                        .toList()));
    }

    /** Gives the labels that an event brings to all that its run was counted for before. */
    static void catchUp(Draft draft, RunState before, List<String> labels) {
        List<String> added = Lists.without(labels, before.labels()::contains);
        if (added.isEmpty()) {
            return;
        }
        Rules rules = draft.rules();
        for (RunState.Entry entry : before.entries()) {
            Item item = draft.item(entry.itemId());
            if (item != null && item.serial() == entry.serial()) {
                draft.put(count(item, added, entry.at(), rules));
            }
        }
        for (RunState.Credit credit : before.credits()) {
            if (credit.id().startsWith(KnownLookUp.prefix(draft.scopeKey()))) {
                KnownLookUp lookUp = draft.get(Key.lookUp(credit.id()));
                if (lookUp != null) {
                    draft.put(
                            Key.lookUp(credit.id()),
                            lookUp.withResults(FixCounts.relabel(lookUp.results(), credit, added, rules)));
                }
            } else {
                Item item = draft.item(credit.id());
                if (item != null) {
                    draft.put(item.withFixes(FixCounts.relabel(item.fixes(), credit, added, rules)));
                }
            }
        }
    }
}
