package dev.halom.operations.replay;

import dev.halom.formats.generation.Generation;
import dev.halom.formats.journal.Source;
import dev.halom.platform.kafka.Offsets;
import dev.halom.platform.kafka.Topic;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.TopicPartition;

/**
 * A point in a running generation: the journal holds, before the cut, exactly the inputs below these offsets.
 *
 * @param settled journal offsets below which every transaction had ended before the inputs were noted
 * @param inputs the input offsets that the generation had committed
 * @param ends journal offsets below which lies all that came of those inputs, and perhaps more
 */
record Cut(Map<TopicPartition, Long> settled, Map<TopicPartition, Long> inputs, Map<TopicPartition, Long> ends) {
    static final Cut START = new Cut(Map.of(), Map.of(), Map.of());

    /** The three are read in this order, which is what makes them agree. */
    static Cut of(Cluster cluster, Generation generation) {
        Admin admin = cluster.admin();
        List<TopicPartition> journal = cluster.partitions(List.of(generation.journal()));

        Map<TopicPartition, Long> settled = Offsets.stableEnds(admin, journal);
        Map<TopicPartition, Long> inputs = Offsets.stableCommitted(admin, generation.applicationId());
        inputs.keySet().removeIf(partition -> !Topic.INPUTS.contains(partition.topic()));
        // An erasure leaves markers below the start that were never committed, and every sync would wait on them.
        Offsets.starts(admin, Offsets.partitions(admin, Topic.INPUTS))
                .forEach((partition, start) -> inputs.merge(partition, start, Math::max));
        return new Cut(settled, inputs, Offsets.ends(admin, journal));
    }

    /** The point before every input that Kafka still has, for a journal that may have lost what came of them. */
    static Cut beforeRetainedInputs(Cluster cluster, Generation generation) {
        Map<TopicPartition, Long> starts = Offsets.starts(cluster.admin(), cluster.partitions(Topic.INPUTS));
        return new Cut(Map.of(), starts, cluster.ends(List.of(generation.journal())));
    }

    /** Whether it covers every entry at an offset that an earlier cut cannot have covered any of. */
    boolean coversAllSince(Cut earlier, TopicPartition partition, long offset) {
        return offset >= earlier.ends.getOrDefault(partition, 0L) && offset < settled.getOrDefault(partition, 0L);
    }

    boolean covers(TopicPartition partition, long offset, Source source) {
        // A summary came from no input.
        boolean isOfEarlierInput = source.equals(Source.NONE)
                || source.offset() < inputs.getOrDefault(new TopicPartition(source.topic(), source.partition()), 0L);
        return offset < settled.getOrDefault(partition, 0L)
                || (offset < ends.getOrDefault(partition, 0L) && isOfEarlierInput);
    }
}
