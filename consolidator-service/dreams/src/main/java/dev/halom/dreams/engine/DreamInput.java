package dev.halom.dreams.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halom.formats.item.DreamOperation;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.Overlay;
import dev.halom.formats.util.Lists;
import dev.halom.formats.util.Texts;
import dev.halom.memory.lesson.LessonRenderer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All that a dream may read: one task type of one namespace.
 *
 * @param items every item, best first
 * @param transcripts the transcripts within the cap, the most informative first
 * @param backlog how many more there are that earlier dreams left out, and that this one was not asked to read
 * @param memoryChanged whether runs have added to the items since this engine last dreamed
 * @param elsewhere for each failure, by its id, the namespace's other task types that have its cause; slow to compute
 */
public record DreamInput(
        LessonRenderer renderer,
        List<Item> items,
        int maxItems,
        List<PastRun> transcripts,
        int backlog,
        boolean memoryChanged,
        Supplier<Map<String, Set<String>>> elsewhere) {
    /** Digests are full of ids and JSON, and so denser than prose. */
    public static final int BYTES_PER_TOKEN = 3;

    public static long likelyTokens(String digests) {
        return digests.getBytes(UTF_8).length / BYTES_PER_TOKEN;
    }

    public List<Item> active() {
        return items.stream().filter(item -> renderer.standing(item).isActive()).toList();
    }

    /** The items that a model is shown. Dreamed lessons get up to a third of the places, so that it can confirm them. */
    public List<Item> top() {
        List<Item> active = active();
        Set<String> ids = Stream.concat(
                        active.stream().filter(DreamInput::isDreamed).limit(maxItems / 3), active.stream())
                .map(Item::id)
                .distinct()
                .limit(maxItems)
                .collect(Collectors.toSet());
        return Lists.without(active, item -> !ids.contains(item.id()));
    }

    public static boolean isDreamed(Item item) {
        return item.overlay(DreamOperation.Type.ADD) != null;
    }

    /** Why a dream with no transcript to read makes no call. */
    public String nothingNew() {
        return backlog == 0
                ? "nothing new since the last dream"
                : "earlier dreams left " + Texts.count(backlog, "transcript")
                        + " unread, and none has come since; ask for the backlog to read on";
    }

    public String line(Item item) {
        return renderer.lesson(item).content();
    }

    /** The ids of items that others were merged into. These must stay, or merges would form chains. */
    public Set<String> mergeTargets() {
        return items.stream()
                .flatMap(item -> Stream.ofNullable(item.overlay(DreamOperation.Type.MERGE)))
                .map(Overlay::intoId)
                .collect(Collectors.toSet());
    }
}
