package dev.halom.memory.learn;

import dev.halom.formats.id.ItemIds;
import dev.halom.formats.item.Curation;
import dev.halom.formats.item.DreamOperation;
import dev.halom.formats.item.DreamOutput;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.Overlay;
import dev.halom.formats.json.Stored;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Which old items a fold keeps. One line speaks for a cause in all its tools, so a family stays or goes whole. */
final class StayingItems {
    static final int MIN_RUNS = 3;

    private StayingItems() {}

    /** @param present the learner's state after the whole history */
    static Set<String> of(String scopeKey, Snapshot old, ByteStore present) {
        Set<String> wantedFamilies = new HashSet<>();
        BiConsumer<String, DreamOutput> noteCited = (name, dream) -> dream.operations().stream()
                .flatMap(operation -> operation.itemIds().stream())
                .forEach(id -> wantedFamilies.add(ItemIds.family(id)));
        old.forEach(DreamOutput.prefix(scopeKey), DreamOutput.class, noteCited);
        forEach(present, DreamOutput.prefix(scopeKey), DreamOutput.class, noteCited);

        Map<String, Double> runsByFamily = new HashMap<>();
        Map<String, List<String>> rivalsOfOldItems = new HashMap<>();
        forEach(present, ItemIds.prefix(scopeKey), Item.class, (id, item) -> {
            Item before = old.item(id);
            double runs = runsByFamily.merge(ItemIds.family(id), item.counts().allRuns(), Double::sum);
            if (runs >= MIN_RUNS || !item.equals(before) || isSpokenFor(item)) {
                wantedFamilies.add(ItemIds.family(id));
            }
            Overlay merged = item.overlay(DreamOperation.Type.MERGE);
            if (merged != null) {
                wantedFamilies.add(ItemIds.family(merged.intoId()));
            }
            // One that a cap has pushed out since then must not come back.
            if (before != null && before.serial() == item.serial()) {
                rivalsOfOldItems.put(id, before.rivals());
            }
        });

        Set<String> staying = new HashSet<>();
        rivalsOfOldItems.forEach((id, rivals) -> {
            // Whether a decision has rivals decides what it must do to become a lesson.
            if (Stream.concat(Stream.of(id), rivals.stream())
                    .map(ItemIds::family)
                    .anyMatch(wantedFamilies::contains)) {
                staying.add(id);
            }
        });
        // A later revert must find the lesson that its dream wrote.
        old.forEach(ItemIds.prefix(scopeKey), Item.class, (name, item) -> {
            if (isSpokenFor(item)) {
                staying.add(item.id());
            }
        });
        return staying;
    }

    private static boolean isSpokenFor(Item item) {
        return !item.curation().equals(Curation.NONE)
                || !item.overlays().isEmpty()
                || item.findings().mute() != null;
    }

    private static <T> void forEach(ByteStore store, String prefix, Class<T> type, BiConsumer<String, T> visitor) {
        store.scan(prefix, prefix, (name, value) -> {
            visitor.accept(name, Stored.decode(value, type));
            return true;
        });
    }
}
