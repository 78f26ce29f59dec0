package dev.halom.operations.erasure;

import dev.halom.formats.event.Run;
import dev.halom.formats.id.ItemIds;
import dev.halom.formats.id.Scope;
import dev.halom.formats.item.DreamOperation;
import dev.halom.formats.item.Rules;
import dev.halom.formats.journal.Authored;
import dev.halom.formats.journal.Change;
import dev.halom.formats.journal.Curated;
import dev.halom.formats.journal.Dreamed;
import dev.halom.formats.journal.Folded;
import dev.halom.formats.journal.Imported;
import dev.halom.formats.journal.JournalRecord;
import dev.halom.formats.journal.Summary;
import dev.halom.formats.journal.TextWalk;
import dev.halom.formats.util.Lists;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What has to be known of the whole history before any one record can be judged. The first reading finds its task types,
 * the target's runs, and what dreams and operators wrote. The second judges what runs reported.
 */
final class ErasureIndex {
    private final Target target;
    private final Rules rules;
    private final RecordEraser eraser;
    private final Quotes quotes = new Quotes();
    private final Removals removals;
    private final Outline outline = new Outline();
    private final Map<String, Scope> scopes = new HashMap<>();
    private final Set<String> dreams = new HashSet<>();

    /** The families that dreams and operators name. Only for these does the order of events matter. */
    private final Set<String> addressed = new HashSet<>();

    private final Set<String> touchedIds = new HashSet<>();
    private final Set<String> lostSummaries = new HashSet<>();
    private final Set<String> summarisedFamilies = new HashSet<>();
    private final Set<String> scopesWithErasedRuns = new HashSet<>();

    private boolean sawSummary;

    ErasureIndex(Target target, History history, Rules rules) {
        this.target = target;
        this.rules = rules;
        this.eraser = new RecordEraser(target);
        this.removals = new Removals(target);
        target.begin(history.namespaces());
        history.journal(record -> survey(record.change()));
        SummaryEraser ofTexts = summaryEraser();
        history.journal(record -> judge(record, ofTexts));
        history.digests(digest ->
                quotes.reported(digest.run().scope().key(), () -> Stream.of(digest.text()), eraser.takes(digest)));
        scopesWithErasedRuns.forEach(scopeKey -> quotes.reported(scopeKey, target.values()::stream, true));
    }

    private void survey(Change change) {
        Run run = RecordParts.runOf(change);
        if (run != null) {
            target.note(run);
            scopes.put(change.scopeKey(), run.scope());
        } else if (change instanceof Imported imported) {
            scopes.put(change.scopeKey(), imported.scope());
        } else if (change instanceof Folded folded) {
            scopes.put(change.scopeKey(), folded.scope());
            sawSummary |= target.looksIn(folded.namespace());
        } else if (change instanceof Authored authored) {
            scopes.put(change.scopeKey(), authored.scope());
            written(change, RecordParts.texts(change));
        } else if (change instanceof Curated) {
            written(change, RecordParts.texts(change));
        } else if (change instanceof Dreamed dreamed && !dreamed.operations().isEmpty()) {
            dreams.add(dreamed.dreamId());
            written(change, dreamed.operations().stream().map(DreamOperation::text));
        }
        if (RecordParts.isWritten(change)) {
            TextWalk.allParts(change, part -> {
                if (part instanceof String id && ItemIds.isWellFormed(id)) {
                    addressed.add(ItemIds.family(id));
                }
                return true;
            });
        }
    }

    private void written(Change change, Stream<String> texts) {
        if (target.isRuns()) {
            texts.forEach(text -> quotes.written(change.scopeKey(), text));
        }
    }

    private void judge(JournalRecord record, SummaryEraser ofTexts) {
        Change change = record.change();
        boolean isWritten = RecordParts.isWritten(change);
        if (isWritten) {
            outline.written(record);
            if (!(change instanceof Folded folded && folded.summary() instanceof Summary.OfItem)) {
                return;
            }
        }
        Change rest = change instanceof Folded folded ? ofTexts.rest(folded, operation -> {}) : eraser.rest(change);
        if (!change.equals(rest)) {
            RecordEraser.lost(change, rest).forEach(ids -> ids.forEach(this::touch));
        }
        if (change instanceof Folded folded && folded.summary() instanceof Summary.OfItem of) {
            for (String id : Lists.without(RecordParts.idsOf(of), each -> !isAddressed(each))) {
                if (rest == null) {
                    lostSummaries.add(id);
                } else {
                    summarisedFamilies.add(ItemIds.family(id));
                }
            }
        }
        if (!isWritten) {
            noteReport(change, rest);
        }
    }

    private void touch(String id) {
        if (touchedIds.size() < Removals.MAX_ITEMS || isAddressed(id)) {
            touchedIds.add(id);
        }
    }

    private void noteReport(Change change, @Nullable Change rest) {
        removals.note(change, rest);
        quotes.reported(change.scopeKey(), () -> RecordParts.texts(rest == null ? change : rest), rest == null);
        if (rest == null) {
            scopesWithErasedRuns.add(change.scopeKey());
        } else {
            RecordParts.itemsOf(rest).stream()
                    .flatMap(List::stream)
                    .filter(this::isAddressed)
                    .forEach(outline::occurs);
        }
    }

    Target target() {
        return target;
    }

    RecordEraser eraser() {
        return eraser;
    }

    /** A new one, for one pass. */
    SummaryEraser summaryEraser() {
        Set<String> lostFamilies = lostSummaries.stream()
                .map(ItemIds::family)
                .filter(family -> !summarisedFamilies.contains(family))
                .collect(Collectors.toSet());
        return new SummaryEraser(target, rules, lostSummaries, lostFamilies);
    }

    /** What runs' reports lose. A {@link Filter#dryRun dry run} adds the rest. */
    Removals removals() {
        return removals;
    }

    /** Whether some of the history that the target looks in is folded. */
    boolean sawSummary() {
        return sawSummary;
    }

    Outline outline() {
        return outline;
    }

    boolean isAddressed(String id) {
        return addressed.contains(ItemIds.family(id));
    }

    Quotes quotes() {
        return quotes;
    }

    /** Null for a task type that began after this index was built. */
    @Nullable
    Scope scope(String scopeKey) {
        return scopes.get(scopeKey);
    }

    Collection<Scope> scopes() {
        return scopes.values();
    }

    boolean sawDream(String dreamId) {
        return dreams.contains(dreamId);
    }

    /** The ids, former ones too, of the items that erased data counted towards: all the addressed ones, and many others. */
    Set<String> touchedIds() {
        return touchedIds;
    }
}
