package dev.halom.memory.learn;

import dev.halom.formats.event.Cause;
import dev.halom.formats.event.Failure;
import dev.halom.formats.event.LookUp;
import dev.halom.formats.id.Hashes;
import dev.halom.formats.item.Disputes;
import dev.halom.formats.item.Findings;
import dev.halom.formats.item.Fix;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.KnownLookUp;
import dev.halom.formats.item.MaskedValue;
import dev.halom.formats.item.Rules;
import dev.halom.formats.item.RunState;
import dev.halom.formats.item.Witnesses;
import dev.halom.formats.util.Lists;
import java.util.List;

/** Counts the look-ups that recoveries make, across all the failures of a task type, and what each gave. */
final class LookUpCounts {
    private static final int MAX_LOOK_UPS = 256;
    private static final int MAX_RESULT_CHARS = 48_000;
    private static final int MAX_PER_ITEM = 8;
    private static final int MAX_SUBJECTS = 8;

    private LookUpCounts() {}

    static Item learn(Draft draft, Item item, Failure failure, Cause cause, CountedRun run, long at) {
        LookUp lookUp = failure.lookUp();
        if (lookUp == null || draft.rules().noLookUps()) {
            return item;
        }
        String id = KnownLookUp.idOf(draft.scopeKey(), failure.tool(), lookUp);
        int hash = Hashes.toInt(lookUp.result());
        if (run.marks().add(Marks.Of.LOOK_UP, Hashes.toLong(id), 0, hash)) {
            countResult(draft, id, lookUp, new RunState.Credit(id, MaskedValue.NONE, hash, true, at), run);
        }
        List<Findings.LookUpUse> uses = item.findings().lookUps();
        Findings.LookUpUse known = Lists.find(uses, use -> use.id().equals(id));
        boolean isNewRun = run.marks().add(Marks.Of.LOOK_UP, item.serial(), 0, id.hashCode());
        List<Integer> subjects = known == null ? List.of() : known.subjects();
        int subject = MaskedValue.hashOf(cause.subject());
        Findings.LookUpUse counted = new Findings.LookUpUse(
                id,
                (known == null ? 0 : known.runs()) + (isNewRun ? 1 : 0),
                subjects.contains(subject) ? subjects : Lists.plusLatest(subjects, subject, MAX_SUBJECTS));
        return item.withFindings(
                item.findings().withLookUps(Lists.put(uses, known, counted, MAX_PER_ITEM, use -> (double) use.runs())));
    }

    private static void countResult(Draft draft, String id, LookUp lookUp, RunState.Credit credit, CountedRun run) {
        Rules rules = draft.rules();
        KnownLookUp stored = draft.get(Key.lookUp(id));
        if (stored == null) {
            makeRoom(draft);
            stored = new KnownLookUp(draft.totals().scope(), id, "", List.of(), Disputes.NONE);
        }
        Fix known = Lists.find(stored.results(), result -> result.hash() == credit.fix());
        Witnesses witnesses = run.joiningByGoal(known == null ? Witnesses.NONE : known.witnesses());
        Fix counted = FixCounts.credit(
                new Fix(
                        credit.fix(),
                        witnesses.enough() ? lookUp.result() : "",
                        false,
                        false,
                        known == null ? 1 : known.runs() + 1,
                        known == null ? List.of() : known.support(),
                        witnesses,
                        0,
                        0,
                        false),
                credit,
                run);
        List<Fix> others = Lists.without(stored.results(), result -> result.hash() == credit.fix());
        draft.put(
                Key.lookUp(id),
                new KnownLookUp(
                        stored.scope(),
                        id,
                        witnesses.enough() ? lookUp.advice() : stored.advice(),
                        FixCounts.put(others, null, counted, MAX_RESULT_CHARS, rules),
                        stored.disputes()));
    }

    /** What the task type has learned of the look-up since then stands. */
    static void restore(Draft draft, KnownLookUp folded) {
        if (draft.get(Key.lookUp(folded.id())) == null) {
            makeRoom(draft);
            draft.put(Key.lookUp(folded.id()), folded);
        }
    }

    private static void makeRoom(Draft draft) {
        Census.makeRoom(
                draft,
                KnownLookUp.prefix(draft.scopeKey()),
                KnownLookUp.class,
                MAX_LOOK_UPS,
                each -> strength(each, draft.rules()));
    }

    private static double strength(KnownLookUp lookUp, Rules rules) {
        return lookUp.results().stream()
                .mapToDouble(result -> result.score(rules).rank(rules.scoreHalfLifeMillis()))
                .max()
                .orElse(0);
    }
}
