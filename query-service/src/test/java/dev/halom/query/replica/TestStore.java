package dev.halom.query.replica;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halom.formats.config.Settings;
import dev.halom.formats.event.Cause;
import dev.halom.formats.event.Failure;
import dev.halom.formats.event.Run;
import dev.halom.formats.event.RunFacts;
import dev.halom.formats.id.ItemIds;
import dev.halom.formats.id.Kind;
import dev.halom.formats.id.Scope;
import dev.halom.formats.item.Fix;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.MaskedValue;
import dev.halom.formats.item.Published;
import dev.halom.formats.item.Rules;
import dev.halom.formats.item.Score;
import dev.halom.formats.item.Statement;
import dev.halom.formats.item.Totals;
import dev.halom.formats.item.Witnesses;
import dev.halom.formats.journal.JournalRecord;
import dev.halom.formats.journal.Observed;
import dev.halom.formats.journal.Source;
import dev.halom.formats.json.Stored;
import dev.halom.memory.intake.Signer;
import dev.halom.memory.learn.HeapMemory;
import dev.halom.platform.storage.RocksBudget;
import dev.halom.text.redaction.Redactor;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A real store that the real learner fills, with no Kafka between them. */
public final class TestStore implements AutoCloseable {
    static final RocksBudget BUDGET = RocksBudget.shared(new Settings(Map.of()));
    private static final Instant NOW = Instant.parse("2026-01-15T12:00:00Z");

    final LessonStore store;
    private final Restrictions restrictions;
    private final HeapMemory learner = new HeapMemory(Rules.DEFAULT);
    private int runs;

    public TestStore(Path folder) {
        this(folder, Rules.DEFAULT);
    }

    public TestStore(Path folder, Rules rules) {
        store = new LessonStore(folder.resolve("store"), rules, BUDGET);
        restrictions = new Restrictions(folder.resolve("withheld.txt"));
    }

    public MemoryView view() {
        return new MemoryView(store, restrictions.current(), Redactor.standard(), Clock.fixed(NOW, ZoneOffset.UTC));
    }

    public Restrictions restrictions() {
        return restrictions;
    }

    public static Failure failure(String tool, String error, String fix) {
        return new Failure(tool, error, fix, List.of(), "", false, 0);
    }

    /** Learns that some new runs had a failure, and returns its item's id. */
    public String learn(Scope scope, int times, Failure failure) {
        return learn(scope, times, failure, Signer.causeOf(failure));
    }

    /** The same, under a cause that other rules gave it. */
    public String learn(Scope scope, int times, Failure failure, Cause cause) {
        String id = ItemIds.failure(scope.key(), failure.tool(), cause.signature());
        for (int time = 0; time < times; time++) {
            Observed observed = new Observed(
                    new Run(scope, "run-" + ++runs, List.of(), 0),
                    RunFacts.NONE,
                    List.of(),
                    List.of(new Observed.SignedFailure(id, List.of(), failure, cause)));
            assertThat(learner.learn(new JournalRecord(Source.NONE, NOW.toEpochMilli(), observed)))
                    .isEmpty();
        }
        put(List.of(learner.item(id), learner.totals(scope)));
        return id;
    }

    /** An item that the learner never saw, for memory beyond the learner's caps. */
    public static Item item(Scope scope, String tool, String cause, int runs, String fix) {
        long now = NOW.toEpochMilli();
        Statement statement = new Statement(cause, tool, cause, Cause.Tone.SPECIFIC, false, false, List.of());
        Item item = Item.born(ItemIds.failure(scope.key(), tool, cause), scope, Kind.FAILURE, 0, statement, now);
        return item.withCounts(item.counts().plusRuns(runs, 0).plusScore(runs, now, Rules.DEFAULT))
                .withFixes(List.of(new Fix(
                        1,
                        fix,
                        true,
                        false,
                        runs,
                        List.of(new Fix.Support(
                                MaskedValue.NONE, runs, Fix.Support.ALL_RUNS, new Score(runs, 0), 0, Score.ZERO)),
                        Witnesses.NONE,
                        0,
                        0,
                        false)));
    }

    /** Writes a task type's items, and totals that count them. */
    public void put(Scope scope, List<Item> items) {
        put(items);
        put(List.of(Totals.empty(scope).plusItems(items.size(), 0, 0)));
    }

    /** Writes items and totals. */
    public void put(List<? extends Published> records) {
        Map<String, byte[]> encoded = new TreeMap<>();
        for (Published record : records) {
            encoded.put(
                    record instanceof Item item
                            ? item.id()
                            : Totals.key(record.scope().key()),
                    Stored.encode(record));
        }
        store.apply(encoded, Map.of());
    }

    public void put(String key, Published record) {
        store.apply(Map.of(key, Stored.encode(record)), Map.of());
    }

    public void hide(String prefix) {
        restrictions.hide(List.of(prefix));
    }

    @Override
    public void close() {
        restrictions.close();
        store.close();
    }
}
