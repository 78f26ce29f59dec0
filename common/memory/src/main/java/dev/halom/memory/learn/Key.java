package dev.halom.memory.learn;

import dev.halom.formats.id.Hashes;
import dev.halom.formats.id.ItemIds;
import dev.halom.formats.id.Scope;
import dev.halom.formats.item.Curation;
import dev.halom.formats.item.Day;
import dev.halom.formats.item.DreamOutput;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.KnownLookUp;
import dev.halom.formats.item.RunState;
import dev.halom.formats.item.ToolUse;
import dev.halom.formats.item.Totals;

/** Where a value of the learner's state lives. Every name starts with its scope's key. */
record Key<T>(String name, Class<T> type) {
    static Key<Item> item(String id) {
        return new Key<>(id, Item.class);
    }

    static Key<Totals> totals(String scopeKey) {
        return new Key<>(Totals.key(scopeKey), Totals.class);
    }

    static Key<Day> day(String scopeKey, int epochDay) {
        return new Key<>(Day.key(scopeKey, epochDay), Day.class);
    }

    static Key<DreamOutput> dream(String scopeKey, String dreamId) {
        return new Key<>(DreamOutput.key(scopeKey, dreamId), DreamOutput.class);
    }

    static String runPrefix(String scopeKey) {
        return scopeKey + "/run/";
    }

    static Key<RunState> run(String scopeKey, String runId) {
        return new Key<>(runPrefix(scopeKey) + runId, RunState.class);
    }

    /** The operators' word on a family, which an item that joins it later inherits. */
    static Key<Curation> curation(String itemId) {
        return new Key<>(curationPrefix(ItemIds.scopeKey(itemId)) + ItemIds.identity(itemId), Curation.class);
    }

    static String curationPrefix(String scopeKey) {
        return scopeKey + "/curation/";
    }

    static Key<Lineage.Heirs> heirs(String formerId) {
        return new Key<>(ofFamily(formerId, "/heirs/"), Lineage.Heirs.class);
    }

    static Key<Rivalry.Members> rivals(String scopeKey, String group) {
        return rivalsByHash(scopeKey, Hashes.hex(16, group));
    }

    static Key<Rivalry.Members> rivalsByHash(String scopeKey, String groupHash) {
        return new Key<>(rivalsPrefix(scopeKey) + groupHash, Rivalry.Members.class);
    }

    static String rivalsPrefix(String scopeKey) {
        return scopeKey + "/rivals/";
    }

    static Key<ToolUse> tool(String scopeKey, String tool) {
        return new Key<>(ToolUse.key(scopeKey, tool), ToolUse.class);
    }

    static Key<KnownLookUp> lookUp(String id) {
        return new Key<>(id, KnownLookUp.class);
    }

    /** The one name that starts with no scope's key, but with a hash of the same length. */
    static Key<Census> taskTypes(String namespace) {
        return new Key<>(Hashes.hex(Scope.KEY_CHARS, namespace) + "/task-types", Census.class);
    }

    static Key<Census> toolsOfCause(String itemId) {
        return new Key<>(ofFamily(itemId, "/tools-of/"), Census.class);
    }

    static Key<Census> census(String scopeKey, String prefix) {
        return new Key<>(scopeKey + "/census" + prefix.substring(Scope.KEY_CHARS), Census.class);
    }

    private static String ofFamily(String itemId, String kind) {
        return ItemIds.scopeKey(itemId) + kind + ItemIds.identity(itemId);
    }
}
