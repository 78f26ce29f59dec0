package dev.halom.consolidator.stream;

import dev.halom.platform.kafka.Topic;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.KafkaClientSupplier;

/**
 * Streams' usual clients, but with a main consumer that reports each jump over deleted inputs. Since the topology's
 * sources have a reset policy of their own, the consumer never jumps by itself: it throws, and Streams then seeks.
 */
record StreamsClients(ExpiredInputs expired) implements KafkaClientSupplier {
    @Override
    public Admin getAdmin(Map<String, Object> config) {
        return Admin.create(config);
    }

    @Override
    public Producer<byte[], byte[]> getProducer(Map<String, Object> config) {
        return new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
    }

    @Override
    public Consumer<byte[], byte[]> getConsumer(Map<String, Object> config) {
        return new MainConsumer(config, expired);
    }

    @Override
    public Consumer<byte[], byte[]> getRestoreConsumer(Map<String, Object> config) {
        return new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    @Override
    public Consumer<byte[], byte[]> getGlobalConsumer(Map<String, Object> config) {
        return getRestoreConsumer(config);
    }

    private static final class MainConsumer extends KafkaConsumer<byte[], byte[]> {
        /** Streams polls often so as to commit on time. After so many empty polls nothing is left to commit. */
        private static final int EMPTY_POLLS_UNTIL_IDLE = 250;

        /** A record ends the wait at once. */
        private static final Duration IDLE_POLL = Duration.ofMillis(500);

        private final ExpiredInputs expired;
        private long emptyPolls;
        private final Map<TopicPartition, Long> outOfRange = new HashMap<>();

        MainConsumer(Map<String, Object> config, ExpiredInputs expired) {
            super(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
            this.expired = expired;
        }

        @Override
        public ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
            try {
                boolean idle = emptyPolls >= EMPTY_POLLS_UNTIL_IDLE && !timeout.isZero();
                ConsumerRecords<byte[], byte[]> records = super.poll(idle ? IDLE_POLL : timeout);
                emptyPolls = records.isEmpty() ? emptyPolls + 1 : 0;
                return records;
            } catch (OffsetOutOfRangeException e) {
                outOfRange.putAll(e.offsetOutOfRangePartitions());
                throw e;
            }
        }

        /** Streams calls it for a position that is out of range, and for a partition that it has never committed. */
        @Override
        public void seekToBeginning(Collection<TopicPartition> partitions) {
            List<TopicPartition> inputs = partitions.stream()
                    .filter(partition -> Topic.INPUTS.contains(partition.topic()))
                    .toList();
            if (!inputs.isEmpty()) {
                beginningOffsets(inputs).forEach((input, start) -> {
                    long position = Objects.requireNonNullElse(outOfRange.remove(input), 0L);
                    if (start > position) {
                        expired.skipped(input, position, start);
                    }
                });
            }
            super.seekToBeginning(partitions);
        }
    }
}
