package dev.halom.memory.learn;

import dev.halom.formats.id.FormerId;
import dev.halom.formats.id.ItemIds;
import dev.halom.formats.item.Item;
import dev.halom.formats.json.StoredFormat;
import dev.halom.formats.tagged.Tag;
import dev.halom.formats.util.Lists;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows ids from earlier rules to the items that their occurrences went to. */
final class Lineage {
    /** The items that took over from one former family, each with the last generation in which it had that id. */
    @StoredFormat(2)
    record Heirs(@Tag(1) List<FormerId> items) {}

    static final int MAX_ALIASES = 64;
    private static final int MAX_HEIRS = 1_000;

    private Lineage() {}

    static void inherit(Draft draft, String id, List<FormerId> formerIds) {
        for (FormerId former : formerIds) {
            Item item = Objects.requireNonNull(draft.item(id));
            if (item.aliases().contains(former)) {
                continue;
            }
            draft.put(item.withAliases(Lists.plusIfNew(item.aliases(), former, MAX_ALIASES)));
            if (addHeir(draft, former, id)) {
                Curating.inheritDeprecation(draft, former, id);
            }
        }
    }

    /** Whether it is a new one. */
    static boolean addHeir(Draft draft, FormerId former, String id) {
        List<FormerId> heirs = heirs(draft, former.id());
        FormerId heir = new FormerId(id, former.lastGeneration());
        boolean isNew = !heirs.contains(heir);
        if (isNew) {
            draft.put(Key.heirs(former.id()), new Heirs(Lists.plusIfNew(heirs, heir, MAX_HEIRS)));
        }
        return isNew;
    }

    /** The item with this id, or else its earliest heir. */
    static @Nullable Item resolve(Draft draft, String id) {
        Item item = draft.item(id);
        if (item != null || !ItemIds.isWellFormed(id) || !id.startsWith(draft.scopeKey())) {
            return item;
        }
        List<Item> heirs = meant(draft, id, 0);
        return heirs.isEmpty() ? null : heirs.get(0);
    }

    /** The items that an id stood for in a generation, earliest occurrence first. */
    static List<Item> meant(Draft draft, String id, int generation) {
        Item same = draft.item(id);
        List<FormerId> heirs = heirs(draft, id);
        // An id that is still in use means its own item from then on; one that is not keeps meaning its heirs.
        Stream<String> ids = heirs.stream()
                .filter(heir -> same == null || heir.lastGeneration() >= generation)
                .map(FormerId::id);
        return Stream.concat(Stream.of(id), ids)
                .distinct()
                .flatMap(each -> Stream.ofNullable(draft.item(each)))
                .sorted(Comparator.comparingLong((Item item) -> item.counts().createdAt())
                        .thenComparingLong(Item::serial))
                .toList();
    }

    private static List<FormerId> heirs(Draft draft, String formerId) {
        Heirs heirs = draft.get(Key.heirs(formerId));
        return heirs == null ? List.of() : heirs.items();
    }
}
