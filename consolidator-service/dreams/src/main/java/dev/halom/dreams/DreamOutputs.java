package dev.halom.dreams;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.halom.dreams.engine.MemoryTopics;
import dev.halom.dreams.leader.DreamConfig;
import dev.halom.dreams.ledger.Dream;
import dev.halom.formats.generation.Control;
import dev.halom.formats.item.DreamOutput;
import dev.halom.formats.util.Lists;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Caches what each dream proposed, from the lessons topic of the active generation. The ledger holds no text. */
final class DreamOutputs {
    private static final Duration PATIENCE = Duration.ofSeconds(3);
    private static final int MAX_CACHED_OPERATIONS = 20_000;

    private final DreamConfig config;
    /** Is empty for a dream whose output was erased. */
    private final Cache<String, Optional<DreamOutput>> cache = Caffeine.newBuilder()
            .maximumWeight(MAX_CACHED_OPERATIONS)
            .weigher((String key, Optional<DreamOutput> output) ->
                    1 + output.map(each -> each.operations().size()).orElse(0))
            .build();

    DreamOutputs(DreamConfig config) {
        this.config = config;
    }

    /** Drops the text of a generation that is no longer active, and all text during an erasure. */
    void sweep() {
        Control control = config.control();
        String prefix = control == null || !control.hidden().isEmpty() ? "none" : control.active() + "/";
        cache.asMap().keySet().removeIf(key -> !key.startsWith(prefix));
    }

    /** Keyed by dream id. A dream is absent until the consolidator has learned its output. */
    Map<String, Optional<DreamOutput>> of(List<Dream> dreams, Control control) {
        Map<String, Optional<DreamOutput>> found = new HashMap<>();
        List<Dream> missing = new ArrayList<>();
        Map<String, Optional<DreamOutput>> cached = cache.getAllPresent(
                dreams.stream().map(dream -> key(dream, control)).toList());
        for (Dream dream : dreams) {
            if (dream.result().changes() == 0 || !control.hidden().isEmpty()) {
                found.put(dream.id(), Optional.empty());
            } else if (cached.containsKey(key(dream, control))) {
                found.put(dream.id(), cached.get(key(dream, control)));
            } else {
                missing.add(dream);
            }
        }
        if (!missing.isEmpty()) {
            load(missing, control, found);
        }
        return found;
    }

    private void load(List<Dream> dreams, Control control, Map<String, Optional<DreamOutput>> found) {
        MemoryTopics topics = new MemoryTopics(config.context().kafka(), control.activeGeneration());
        boolean drained = topics.drain(PATIENCE, () -> {});
        List<DreamOutput> outputs = topics.outputs(
                dreams.stream().map(Dream::scope).toList(),
                dreams.stream()
                        .map(dream -> DreamOutput.key(dream.scope().key(), dream.id()))
                        .collect(Collectors.toSet()));
        for (Dream dream : dreams) {
            DreamOutput output = Lists.find(outputs, each -> each.dreamId().equals(dream.id()));
            boolean current = output != null
                    && (output.step() != DreamOutput.Step.RECORD
                            || !dream.result().applied());
            if (drained || current) {
                cache.put(key(dream, control), Optional.ofNullable(output));
            }
            if (drained || output != null) {
                found.put(dream.id(), Optional.ofNullable(output));
            }
        }
    }

    /** An approval works out the changes again, against the items as they are by then. */
    private static String key(Dream dream, Control control) {
        return control.active() + "/" + dream.id() + '/' + dream.result().applied();
    }
}
