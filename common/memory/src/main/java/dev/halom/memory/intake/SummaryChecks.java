package dev.halom.memory.intake;

import dev.halom.formats.event.Run;
import dev.halom.formats.experiment.Receipt;
import dev.halom.formats.experiment.Tally;
import dev.halom.formats.id.FormerId;
import dev.halom.formats.id.ItemIds;
import dev.halom.formats.id.Names;
import dev.halom.formats.id.Scope;
import dev.halom.formats.item.DreamOperation;
import dev.halom.formats.item.DreamOutput;
import dev.halom.formats.item.Findings;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.KnownLookUp;
import dev.halom.formats.item.Outcomes;
import dev.halom.formats.item.Overlay;
import dev.halom.formats.item.RunState;
import dev.halom.formats.item.Timeline;
import dev.halom.formats.item.ToolUse;
import dev.halom.formats.item.Wording;
import dev.halom.formats.journal.Folded;
import dev.halom.formats.journal.Summary;
import dev.halom.formats.journal.TextWalk;
import dev.halom.formats.json.InvalidFieldException;
import dev.halom.formats.json.Stored;
import dev.halom.formats.util.HalomException;
import java.util.List;
import java.util.function.Predicate;

/** Checks a summary from an export. It goes into state as it is, so it must hold all that the learner and readers assume. */
final class SummaryChecks {
    private static final double MAX_RUNS = 1e9;

    private SummaryChecks() {}

    /** The same summary, with defaults for the parts that its JSON left out. */
    static Folded checked(Folded given) {
        try {
            Folded folded = Stored.decode(Stored.encode(given), Folded.class);
            if (isSound(folded.summary(), folded.scope())
                    && TextWalk.allParts(folded, part -> isSoundPart(part, folded.scopeKey()))) {
                return folded;
            }
        } catch (NullPointerException | HalomException expected) {
            // A list holds a null, or a part that has no default is missing.
        }
        throw new InvalidFieldException("summary", "is not as a fold writes it");
    }

    private static boolean isSound(Summary summary, Scope scope) {
        String scopeKey = scope.key();
        if (summary instanceof Summary.OfTaskType of) {
            return !(of.record() instanceof Item) && of.record().scope().equals(scope);
        }
        if (summary instanceof Summary.OfItem of) {
            return of.item().scope().equals(scope)
                    && areIds(List.of(of.item().id()), scopeKey)
                    && areIds(of.item().rivals(), scopeKey);
        }
        if (summary instanceof Summary.OfCuration of) {
            return areIds(List.of(of.itemId()), scopeKey);
        }
        if (summary instanceof Summary.OfRivals of) {
            return areIds(of.ids(), scopeKey) && of.groupHash().length() <= Names.MAX_CHARS;
        }
        Run run = ((Summary.OfOpenRun) summary).run();
        return run.scope().equals(scope) && run.id().length() <= 2 * Names.MAX_CHARS;
    }

    private static boolean isSoundPart(Object part, String scopeKey) {
        if (part instanceof Double number) {
            return Double.isFinite(number);
        }
        if (part instanceof Outcomes outcomes) {
            return Math.min(outcomes.successes(), outcomes.failures()) >= 0
                    && (double) outcomes.successes() + (double) outcomes.failures() <= MAX_RUNS;
        }
        if (part instanceof Tally tally) {
            return isSoundPart(new Outcomes(tally.successes(), tally.failures()), scopeKey);
        }
        if (part instanceof Timeline timeline) {
            return timeline.gaps().size() == timeline.earlierRuns().size();
        }
        if (part instanceof Wording wording) {
            return wording.phrase().values().size() <= wording.places().size();
        }
        if (part instanceof Findings.LabelCount count) {
            return count.label().contains(":");
        }
        if (part instanceof DreamOutput dream) {
            return areIds(dream.touched(), scopeKey)
                    && dream.effects().size() == dream.operations().size();
        }
        return refersSoundly(part, scopeKey);
    }

    /** A name that led to a value of another type would stop the learner. */
    private static boolean refersSoundly(Object part, String scopeKey) {
        Predicate<String> isLookUp = id -> id.startsWith(KnownLookUp.prefix(scopeKey));
        if (part instanceof FormerId former) {
            return areIds(List.of(former.id()), scopeKey);
        }
        if (part instanceof Overlay overlay) {
            return overlay.type() != DreamOperation.Type.MERGE || areIds(List.of(overlay.intoId()), scopeKey);
        }
        if (part instanceof DreamOperation operation) {
            return operation.type() != DreamOperation.Type.ADD || areIds(List.of(operation.itemId()), scopeKey);
        }
        if (part instanceof ToolUse use) {
            return areIds(use.failures(), scopeKey);
        }
        if (part instanceof KnownLookUp lookUp) {
            return isLookUp.test(lookUp.id());
        }
        if (part instanceof Findings.LookUpUse use) {
            return isLookUp.test(use.id());
        }
        if (part instanceof Receipt.Line line) {
            return ItemIds.isWellFormed(line.itemId());
        }
        return !(part instanceof RunState run)
                || (run.labels().stream().allMatch(label -> label.contains(":"))
                        && areIds(
                                run.entries().stream()
                                        .map(RunState.Entry::itemId)
                                        .toList(),
                                scopeKey));
    }

    private static boolean areIds(List<String> ids, String scopeKey) {
        return ids.stream().allMatch(id -> ItemIds.isWellFormed(id) && id.startsWith(scopeKey));
    }
}
