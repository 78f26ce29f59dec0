package dev.halom.memory.learn;

import dev.halom.formats.event.Cause;
import dev.halom.formats.event.Decision;
import dev.halom.formats.event.Failure;
import dev.halom.formats.event.Outcome;
import dev.halom.formats.event.Run;
import dev.halom.formats.event.RunFacts;
import dev.halom.formats.experiment.Receipt;
import dev.halom.formats.experiment.Shares;
import dev.halom.formats.id.Hashes;
import dev.halom.formats.id.ItemIds;
import dev.halom.formats.id.Kind;
import dev.halom.formats.id.Names;
import dev.halom.formats.id.Scope;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.RunState;
import dev.halom.formats.item.Statement;
import dev.halom.formats.journal.Observed;
import dev.halom.formats.util.Lists;
import dev.halom.formats.util.Texts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Learns from what a run reported. It merges the report into the run's state, then counts only the difference. */
final class RunLearning {
    private static final int MAX_EXPOSED_LINES = 200;
    private static final int MAX_TOPICS = 4;
    private static final int MAX_TOOLS_A_CAUSE = 64;
    private static final String TOO_MANY = "the run has more than " + RunState.MAX_ENTRIES
            + " distinct failures and decisions; the rest were not counted";

    private final Draft draft;
    private final Run run;
    private final long receivedAt;
    private final Map<String, RunState.Entry> entries = new LinkedHashMap<>();
    private final CountedRun counted;
    private List<String> served = List.of();
    private boolean repeat;

    private RunLearning(Draft draft, Observed observed, long receivedAt, @Nullable RunState before) {
        this.draft = draft;
        this.run = observed.run();
        this.receivedAt = receivedAt;
        this.counted = new CountedRun(observed, before, draft.rules());
        if (before != null) {
            before.entries().forEach(entry -> entries.put(entry.itemId(), entry));
            repeat = before.repeat();
            served = before.served();
        }
    }

    static void learn(Draft draft, Observed observed, long receivedAt) {
        Key<RunState> key = Key.run(draft.scopeKey(), observed.run().id());
        RunState stored = draft.get(key);
        RunState before = stored == null || stored.isForgotten(draft.totals().clock(), draft.rules()) ? null : stored;
        RunState after = new RunLearning(draft, observed, receivedAt, before).merge(observed, before);
        Contributions.recount(draft, observed.run().id(), before, after);
        ExperimentCounts.recount(draft, before, after);
        draft.put(key, after);
    }

    private RunState merge(Observed observed, @Nullable RunState before) {
        if (before != null) {
            LabelCounts.catchUp(draft, before, counted.labels());
        }
        observed.failures().forEach(this::addFailure);
        observed.decisions().forEach(this::addDecision);
        RunFacts facts = observed.facts();
        Receipt exposure = before == null ? null : before.exposure();
        for (String text : facts.receipts()) {
            Receipt receipt = Receipt.parse(text);
            if (receipt != null && receipt.scopeKey().equals(draft.scopeKey())) {
                receipt.lines().stream().filter(line -> !line.withheld()).forEach(line -> serve(line.itemId()));
                exposure = exposedTo(exposure, receipt);
            }
        }
        long at = time(0);
        GoalSample.learn(draft, facts.goal(), at);
        RunState.Verdict verdict = (before == null ? RunState.Verdict.NONE : before.verdict()).or(facts.outcome(), at);
        facts.workedCalls().forEach(call -> ToolCounts.worked(draft, call, counted, at));
        facts.disputes().forEach(dispute -> DisputeCounts.dispute(draft, dispute, counted, at));
        facts.lessonsUsed().forEach(id -> follow(id, verdict.outcome()));
        if (verdict.outcome() == Outcome.FAILURE) {
            setBackFollowedFixes();
        }
        return new RunState(
                draft.totals().clock(),
                before == null ? at : Math.min(at, before.startedAt()),
                verdict,
                facts.costUsd() != null || before == null ? facts.costUsd() : before.costUsd(),
                repeat,
                exposure,
                List.copyOf(entries.values()),
                counted.marks().all(),
                counted.labels(),
                counted.credits(),
                counted.goal(),
                served,
                traceId(before == null ? "" : before.traceId()));
    }

    /** Of several, the last in order of text, so that the order of events does not decide. */
    private String traceId(String known) {
        String given = run.traceId().equals(run.id()) ? RunState.OWN_ID : run.traceId();
        return known.isEmpty() || (!given.isEmpty() && given.compareTo(known) > 0) ? given : known;
    }

    private void follow(String id, Outcome outcome) {
        Item item = Lineage.resolve(draft, id);
        if (item != null) {
            use(item, counted.marks().add(Marks.Of.FOLLOWED, item));
            if (outcome == Outcome.SUCCESS) {
                DisputeCounts.confirm(draft, Objects.requireNonNull(draft.item(item.id())), counted, time(0));
            }
        }
    }

    private void setBackFollowedFixes() {
        for (RunState.Entry entry : entries.values()) {
            Item item =
                    counted.marks().has(Marks.Of.FOLLOWED, entry.serial(), 0, 0) ? draft.item(entry.itemId()) : null;
            if (item != null && item.origin() == Kind.FAILURE) {
                DisputeCounts.setBack(draft, item, counted, entry.at());
            }
        }
    }

    /** The first read under an experiment fixes the run's arm; later reads add the lessons that are new. */
    private static @Nullable Receipt exposedTo(@Nullable Receipt earlier, Receipt receipt) {
        if (earlier == null) {
            return receipt.shares().equals(Shares.NONE) ? null : receipt;
        }
        List<Receipt.Line> lines = earlier.lines();
        for (Receipt.Line line : receipt.lines()) {
            String family = ItemIds.family(line.itemId());
            if (receipt.shares().equals(earlier.shares())
                    && lines.stream().noneMatch(known -> known.itemId().startsWith(family))) {
                lines = Lists.plusIfNew(lines, line, MAX_EXPOSED_LINES);
            }
        }
        return new Receipt(earlier.scopeKey(), earlier.shares(), earlier.heldOut(), lines);
    }

    private void addFailure(Observed.SignedFailure signed) {
        Failure failure = signed.failure();
        if (signed.id().isEmpty()) {
            return;
        }
        Cause cause = signed.cause();
        boolean hasOwnItem = hasRoomForTool(signed);
        String id = hasOwnItem ? signed.id() : ItemIds.failure(draft.scopeKey(), "", cause.signature());
        boolean isNew = !entries.containsKey(id);
        Statement statement = Statement.ofFailure(failure, cause);
        Item item = enter(
                id,
                Kind.FAILURE,
                hasOwnItem ? statement : statement.withoutTool(),
                failure.occurredAt(),
                Outcome.UNKNOWN);
        if (item != null) {
            repeat |= isNew && item.counts().allRuns() > 0;
            long at = time(failure.occurredAt());
            item = ValueCounts.learn(item, cause, counted, at);
            item = FixCounts.learn(item, failure, cause, counted, at);
            item = LookUpCounts.learn(draft, item, failure, cause, counted, at);
            draft.put(ToolCounts.failed(draft, item, failure.call(), counted, at));
            Lineage.inherit(draft, id, signed.formerIds());
        }
    }

    /** Past the limit, a cause's further tools are counted together, in its item of no tool. */
    private boolean hasRoomForTool(Observed.SignedFailure signed) {
        return signed.failure().tool().isEmpty()
                || entries.containsKey(signed.id())
                || entries.size() >= RunState.MAX_ENTRIES
                || draft.item(signed.id()) != null
                || Census.admit(draft, Key.toolsOfCause(signed.id()), MAX_TOOLS_A_CAUSE);
    }

    private void addDecision(Observed.SignedDecision signed) {
        Decision decision = signed.decision();
        Item item = enter(
                signed.id(),
                Kind.DECISION,
                Statement.ofWords(decision.content(), ""),
                decision.occurredAt(),
                decision.outcome());
        if (item != null) {
            List<String> known = item.statement().topics();
            List<String> topics =
                    decision.topic().isBlank() ? known : Lists.plusIfNew(known, topic(decision), MAX_TOPICS);
            draft.put(item.withStatement(item.statement().withTopics(topics)));
            if (item.counts().runs() == 0 || topics.size() > known.size()) {
                Rivalry.join(draft, item.id());
            }
            Lineage.inherit(draft, item.id(), signed.formerIds());
        }
    }

    /** Normalising can make a text 18 times longer, so a long one is cut, and told from others by its hash. */
    private static String topic(Decision decision) {
        String topic = Names.sentence(decision.topic().replace('_', ' ').replace('-', ' '));
        return topic.length() <= Names.MAX_CHARS ? topic : Texts.shorten(topic, Names.MAX_CHARS) + Hashes.hex(8, topic);
    }

    /** Notes the run's part in an item, and returns the item unless there is nothing to learn. */
    private @Nullable Item enter(String id, Kind origin, Statement statement, long occurredAt, Outcome outcome) {
        long at = time(occurredAt);
        RunState.Entry entry = entries.get(id);
        if (entry == null && entries.size() >= RunState.MAX_ENTRIES) {
            draft.refuse(TOO_MANY);
            return null;
        }
        Item item = entry == null ? draft.itemOrBorn(id, origin, statement, at) : draft.item(id);
        // What a run was counted for once is not counted again, even if a cap has since pushed the item out.
        if (item == null || (entry != null && entry.serial() != item.serial())) {
            return null;
        }
        RunState.Verdict verdict = (entry == null ? RunState.Verdict.NONE : entry.verdict()).or(outcome, at);
        entries.put(id, new RunState.Entry(id, item.serial(), entry == null ? at : Math.min(at, entry.at()), verdict));
        if (entry == null) {
            item = LabelCounts.count(item, counted.labels(), at, draft.rules());
        } else if (at < entry.at()) {
            item = LabelCounts.backdate(item, counted.labels(), entry.at(), at, draft.rules());
        }
        // An event that is sent again with no time of its own says nothing new about when it happened.
        return entry == null || isDated(occurredAt)
                ? item.withCounts(item.counts().seenAt(at))
                : item;
    }

    private void serve(String id) {
        int known = served.size();
        served = Lists.plusIfNew(served, id.substring(Scope.KEY_CHARS + 1), RunState.MAX_SERVED);
        Item item = Lineage.resolve(draft, id);
        if (item != null) {
            use(item, served.size() > known);
        }
    }

    private void use(Item item, boolean isNew) {
        if (isNew || isDated(0)) {
            draft.put(item.withCounts(item.counts().usedAt(time(0))));
        }
    }

    private long time(long occurredAt) {
        return isDated(occurredAt) ? given(occurredAt) : receivedAt;
    }

    private boolean isDated(long occurredAt) {
        return given(occurredAt) != 0 && given(occurredAt) <= receivedAt;
    }

    private long given(long occurredAt) {
        return occurredAt != 0 ? occurredAt : run.occurredAt();
    }
}
