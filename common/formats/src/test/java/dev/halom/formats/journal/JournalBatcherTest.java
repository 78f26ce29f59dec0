package dev.halom.formats.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halom.formats.event.Run;
import dev.halom.formats.event.RunFacts;
import dev.halom.formats.id.Scope;
import dev.halom.formats.json.Stored;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JournalBatcherTest {
    @SuppressWarnings("ArrayRecordComponent")
    private record Written(String scopeKey, long timestamp, byte[] batch) {}

    private final List<Written> written = new ArrayList<>();
    private final JournalBatcher batcher =
            new JournalBatcher(7, (scopeKey, timestamp, batch) -> written.add(new Written(scopeKey, timestamp, batch)));

    private static JournalRecord entry(String taskType, long at, int chars) {
        Run run = new Run(new Scope("default", taskType), "r".repeat(chars), List.of(), 0);
        return new JournalRecord(Source.NONE, at, new Observed(run, RunFacts.NONE, List.of(), List.of()));
    }

    @Test
    void eachTaskTypeGetsOneBatchWithItsEntriesInOrder() {
        List<JournalRecord> entries = List.of(entry("a", 30, 1), entry("b", 20, 1), entry("a", 10, 2));
        entries.forEach(entry -> batcher.add(entry, entry.receivedAt() + 1));
        assertThat(written).isEmpty();

        batcher.flush();

        assertThat(written).extracting(Written::timestamp).containsExactly(31L, 21L);
        assertThat(written.get(0).scopeKey()).isEqualTo(entries.get(0).change().scopeKey());
        assertThat(JournalCodec.records(written.get(0).batch())).containsExactly(entries.get(0), entries.get(2));
        assertThat(JournalCodec.header(written.get(0).batch())).isEqualTo(new JournalBatch.Header(7, 2, 2, 10, 30));
    }

    @Test
    void aBatchAndAllThatIsHeldStayWithinTheirBytes() {
        List<JournalRecord> entries = IntStream.range(0, 5_000)
                .mapToObj(i -> entry("t" + i % (i < 1_000 ? 1 : 500), i, i == 500 ? 200_000 : 1_000))
                .toList();
        entries.forEach(entry -> batcher.add(entry, 1));
        int beforeFlush = written.size();

        batcher.flush();

        assertThat(written.stream()
                        .skip(beforeFlush)
                        .mapToInt(each -> each.batch().length)
                        .sum())
                .isLessThan(JournalBatcher.MAX_HELD_BYTES * 11 / 10);
        assertThat(written)
                .allMatch(each -> each.batch().length < JournalBatcher.MAX_BATCH_BYTES + 100
                        || JournalCodec.header(each.batch()).records() == 1);
        Function<JournalRecord, String> scope = entry -> entry.change().scopeKey();
        assertThat(written.stream()
                        .flatMap(each -> JournalCodec.records(each.batch()).stream())
                        .collect(Collectors.groupingBy(scope)))
                .isEqualTo(entries.stream().collect(Collectors.groupingBy(scope)));
    }

    @Test
    void aRecordOfAnEarlierFormatReadsAsABatchOfOneThatNoKnownRulesCleaned() {
        JournalRecord entry = entry("a", 5, 1);
        for (byte[] bytes : List.of(JournalCodec.encode(entry), Stored.encodeAsJson(entry))) {
            assertThat(JournalCodec.records(bytes)).containsExactly(entry);
            assertThat(JournalCodec.header(bytes)).isEqualTo(new JournalBatch.Header(0, 1, 1, 5, 5));
        }
        assertThatThrownBy(() -> JournalCodec.header(new byte[] {4, 0})).hasMessageContaining("has format 4");
    }
}
