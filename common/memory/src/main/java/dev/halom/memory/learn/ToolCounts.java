package dev.halom.memory.learn;

import dev.halom.formats.event.CallShape;
import dev.halom.formats.id.Hashes;
import dev.halom.formats.id.ItemIds;
import dev.halom.formats.item.CallCounts;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.ToolUse;
import dev.halom.formats.util.Lists;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts what calls look like, those that worked and those that failed, for the rules that warn of a call. */
final class ToolCounts {
    private static final int MAX_TOOLS = 256;
    private static final int MAX_FAILURES = 32;

    private ToolCounts() {}

    static void worked(Draft draft, CallShape call, CountedRun run, long at) {
        if (run.marks().add(Marks.Of.WORKED_CALL, hash(call), 0, 0)) {
            ToolUse use = useOf(draft, call.tool());
            draft.put(
                    Key.tool(draft.scopeKey(), call.tool()),
                    new ToolUse(
                            use.scope(),
                            use.tool(),
                            Math.max(use.lastUsed(), at),
                            use.worked().plus(call),
                            use.failures()));
        }
    }

    static Item failed(Draft draft, Item item, @Nullable CallShape call, CountedRun run, long at) {
        if (call == null
                || !call.tool().equals(item.statement().tool())
                || !run.marks().add(Marks.Of.FAILED_CALL, item)) {
            return item;
        }
        CallCounts counts = item.findings().failedCalls().plus(call);
        if (counts.calls() >= draft.rules().promotionRuns()) {
            list(draft, call.tool(), item, at);
        }
        if (Census.countOf(draft, Key.toolsOfCause(item.id())) > 1) {
            list(draft, ToolUse.ANY_TOOL, item, at);
        }
        if (call.hasState()) {
            list(draft, ToolUse.ANY_STATE, item, at);
        }
        return item.withFindings(item.findings().withFailedCalls(counts));
    }

    /** What the task type has learned of the tool since then stands. */
    static void restore(Draft draft, ToolUse folded) {
        Key<ToolUse> key = Key.tool(draft.scopeKey(), folded.tool());
        if (draft.get(key) == null) {
            makeRoom(draft);
            draft.put(key, folded);
        }
    }

    private static void makeRoom(Draft draft) {
        Census.makeRoom(
                draft, ToolUse.prefix(draft.scopeKey()), ToolUse.class, MAX_TOOLS, use -> (double) use.lastUsed());
    }

    private static void list(Draft draft, String tool, Item failure, long at) {
        ToolUse use = useOf(draft, tool);
        List<String> others = Lists.without(use.failures(), id -> id.startsWith(ItemIds.family(failure.id())));
        draft.put(
                Key.tool(draft.scopeKey(), tool),
                new ToolUse(
                        use.scope(),
                        tool,
                        Math.max(use.lastUsed(), at),
                        use.worked(),
                        Lists.plusLatest(others, failure.id(), MAX_FAILURES)));
    }

    private static ToolUse useOf(Draft draft, String tool) {
        ToolUse known = draft.get(Key.tool(draft.scopeKey(), tool));
        if (known != null) {
            return known;
        }
        makeRoom(draft);
        return new ToolUse(draft.totals().scope(), tool, 0, CallCounts.NONE, List.of());
    }

    private static long hash(CallShape call) {
        StringBuilder traits = new StringBuilder();
        for (CallShape.Trait trait : call.traits()) {
            CallShape.Facet facet = trait.facet();
            traits.append(String.join("\t", facet.aspect().name(), facet.argument(), facet.detail(), trait.value()))
                    .append('\n');
        }
        return Hashes.toLong(call.tool(), traits.toString());
    }
}
