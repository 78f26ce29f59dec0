package dev.halom.memory.learn;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FilteredStoreTest {
    private static final byte[] VALUE = {1};

    private final HeapStore disk = new HeapStore();
    private int lookUps;

    private FilteredStore filtered(int filterBytes) {
        return new FilteredStore(
                new ByteStore() {
                    @Override
                    public byte[] get(String key) {
                        lookUps++;
                        return disk.get(key);
                    }

                    @Override
                    public void put(String key, byte[] value) {
                        disk.put(key, value);
                    }

                    @Override
                    public void scan(String prefix, String from, BiPredicate<String, byte[]> visitor) {
                        disk.scan(prefix, from, visitor);
                    }
                },
                filterBytes);
    }

    private int lookUpsOfAbsentKeys(FilteredStore store) {
        lookUps = 0;
        IntStream.range(0, 10_000)
                .forEach(i -> assertThat(store.get("absent-" + i)).isNull());
        return lookUps;
    }

    @Test
    void aKeyIsFoundWhileTheFilterIsBuiltAndAfter() {
        int keys = 10 * FilteredStore.KEYS_A_STEP;
        IntStream.range(0, keys).forEach(i -> disk.put("run-" + i, VALUE));
        FilteredStore store = filtered(64 << 10);

        for (int i = keys - 1; i >= 0; i--) {
            store.put("new-" + i, VALUE);
            assertThat(store.get("run-" + i)).isEqualTo(VALUE);
        }

        IntStream.range(0, keys).forEach(i -> assertThat(store.get("new-" + i)).isEqualTo(VALUE));
        assertThat(lookUpsOfAbsentKeys(store)).isLessThan(100);
    }

    @Test
    void deletedKeysDoNotFillTheFilterForGood() {
        FilteredStore store = filtered(4 << 10);
        for (int i = 0; i < 100_000; i++) {
            assertThat(store.get("run-" + i)).isNull();
            store.put("run-" + i, VALUE);
            store.put("run-" + (i - 100), null);
            assertThat(store.get("run-" + Math.max(0, i - 99))).isEqualTo(VALUE);
        }

        assertThat(lookUpsOfAbsentKeys(store)).isLessThan(1_000);
    }
}
