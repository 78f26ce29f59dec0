package dev.halom.common.generation;

import dev.halom.common.config.Settings;
import dev.halom.common.kafka.Topic;
import dev.halom.common.kafka.TopicSetup;
import dev.halom.common.memory.Rules;
import dev.halom.common.text.Lists;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The one record of {@code halom.control}, so that any change to it is atomic.
 *
 * @param hidden prefixes of the item ids that no query copy shows, while an erasure is under way
 */
public record Control(int active, List<Generation> generations, List<String> hidden) {
    public static final String KEY = "control";

    /** What a cluster starts with. Topics that are there already keep their partition count. */
    public static Control first(Settings settings, TopicSetup topics, long now) {
        Generation planned =
                new Generation(1, Rules.from(settings), Topic.partitions(settings), Generation.State.FOLLOWING, now);
        int partitions =
                topics.partitionsOf(planned.journal(), topics.partitionsOf(planned.lessons(), planned.partitions()));
        return new Control(1, List.of(new Generation(1, planned.rules(), partitions, planned.state(), now)), List.of());
    }

    public @Nullable Generation generation(int number) {
        return Lists.find(generations, generation -> generation.number() == number);
    }

    public Generation activeGeneration() {
        return Objects.requireNonNull(generation(active), "the active generation is not listed");
    }
}
