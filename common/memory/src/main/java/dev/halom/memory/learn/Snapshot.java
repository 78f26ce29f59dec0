package dev.halom.memory.learn;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halom.formats.event.Failure;
import dev.halom.formats.event.Run;
import dev.halom.formats.id.ItemIds;
import dev.halom.formats.item.Curation;
import dev.halom.formats.item.Day;
import dev.halom.formats.item.DreamOutput;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.KnownLookUp;
import dev.halom.formats.item.PastGoal;
import dev.halom.formats.item.Published;
import dev.halom.formats.item.RunState;
import dev.halom.formats.item.ToolUse;
import dev.halom.formats.item.Totals;
import dev.halom.formats.journal.Change;
import dev.halom.formats.journal.Folded;
import dev.halom.formats.journal.Observed;
import dev.halom.formats.journal.Summary;
import dev.halom.formats.json.Stored;
import dev.halom.formats.tagged.Tagged;
import dev.halom.formats.util.Lists;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Task types' state as it was when their old history ended. It lives beside the learner's own, in the same store. */
final class Snapshot {
    private static final String FROZEN = "frozen/";
    private static final String EXAMPLE = "example/";
    private static final String SUBJECTS = "subjects/";
    private static final int MAX_SUBJECTS = 10_000;

    private final ByteStore store;

    Snapshot(ByteStore store) {
        this.store = store;
    }

    /** Keeps what a summary needs of an old record, and the learner's state lacks. */
    void note(Change change) {
        if (change instanceof Observed observed) {
            observed.failures().forEach(signed -> noteExample(signed.id(), signed.failure()));
            noteSubjects(observed.run());
        } else if (change instanceof Folded folded && folded.summary() instanceof Summary.OfItem of) {
            noteExample(of.item().id(), of.example());
        } else if (change instanceof Folded folded && folded.summary() instanceof Summary.OfOpenRun of) {
            noteSubjects(of.run());
        }
    }

    /** The shortest is kept, which says the least of its run. */
    private void noteExample(String id, @Nullable Failure failure) {
        if (failure != null && !id.isEmpty()) {
            byte[] example = Tagged.encode(
                    new Failure(
                            failure.tool(),
                            failure.error(),
                            "",
                            List.of(),
                            failure.fingerprint(),
                            failure.feedback(),
                            0),
                    Failure.class,
                    0);
            byte[] known = store.get(EXAMPLE + id);
            if (known == null || example.length < known.length) {
                store.put(EXAMPLE + id, example);
            }
        }
    }

    /** An open run must still be found by a subject that only its old events named. */
    private void noteSubjects(Run run) {
        if (!run.subjects().isEmpty()) {
            String name = Key.run(run.scope().key(), run.id()).name();
            store.put(
                    SUBJECTS + name,
                    Stream.concat(subjects(name).stream(), run.subjects().stream())
                            .distinct()
                            .limit(MAX_SUBJECTS)
                            .collect(Collectors.joining("\n"))
                            .getBytes(UTF_8));
        }
    }

    private List<String> subjects(String runName) {
        byte[] hashes = store.get(SUBJECTS + runName);
        return hashes == null ? List.of() : new String(hashes, UTF_8).lines().toList();
    }

    /** The learner must have been flushed. Runs are left out, but for those that are {@link #keepRun kept}. */
    void take(String scopeKey) {
        List<String> prefixes = new ArrayList<>(sharedPrefixes(scopeKey));
        prefixes.addAll(List.of(
                ItemIds.prefix(scopeKey),
                DreamOutput.prefix(scopeKey),
                Key.curationPrefix(scopeKey),
                Key.rivalsPrefix(scopeKey)));
        for (String prefix : prefixes) {
            List<String> names = new ArrayList<>();
            store.scan(prefix, prefix, (name, value) -> names.add(name));
            names.forEach(name -> store.put(FROZEN + name, store.get(name)));
        }
    }

    private static List<String> sharedPrefixes(String scopeKey) {
        return List.of(
                Day.prefix(scopeKey),
                ToolUse.prefix(scopeKey),
                KnownLookUp.prefix(scopeKey),
                PastGoal.prefix(scopeKey));
    }

    void keepRun(String scopeKey, String runId, RunState run) {
        store.put(FROZEN + Key.run(scopeKey, runId).name(), Stored.encode(run));
    }

    /** Visits the values under a prefix, each with the rest of its name. */
    <T> void forEach(String prefix, Class<T> type, BiConsumer<String, T> visitor) {
        store.scan(FROZEN + prefix, FROZEN + prefix, (name, value) -> {
            visitor.accept(name.substring(FROZEN.length() + prefix.length()), Stored.decode(value, type));
            return true;
        });
    }

    @Nullable
    Item item(String id) {
        byte[] value = store.get(FROZEN + id);
        return value == null ? null : Stored.decode(value, Item.class);
    }

    /** In the order that restoring and erasing need: what items draw on, then items, then what refers to them. */
    void summarise(Totals totals, Set<String> staying, Consumer<Summary> sink) {
        String scopeKey = totals.scope().key();
        BiConsumer<String, Published> shared = (name, record) -> sink.accept(new Summary.OfTaskType(record));
        shared.accept("", totals);
        forEach(DreamOutput.prefix(scopeKey), Published.class, shared);
        forEach(
                Key.curationPrefix(scopeKey),
                Curation.class,
                (identity, word) -> sink.accept(new Summary.OfCuration(ItemIds.ofNoTool(scopeKey, identity), word)));
        forEach(ItemIds.prefix(scopeKey), Item.class, (name, item) -> {
            if (staying.contains(item.id())) {
                Item kept = item.withRivals(Lists.without(item.rivals(), id -> !staying.contains(id)));
                sink.accept(new Summary.OfItem(withoutRuns(kept), List.of(), example(item.id())));
            }
        });
        forEach(Key.rivalsPrefix(scopeKey), Rivalry.Members.class, (group, members) -> {
            List<String> ids = Lists.without(members.ids(), id -> !staying.contains(id));
            if (!ids.isEmpty()) {
                sink.accept(new Summary.OfRivals(group, ids));
            }
        });
        sharedPrefixes(scopeKey)
                .forEach(prefix ->
                        forEach(prefix, Published.class, (name, record) -> shared.accept(name, withoutRuns(record))));
        forEach(
                Key.runPrefix(scopeKey),
                RunState.class,
                (id, run) -> sink.accept(new Summary.OfOpenRun(
                        new Run(
                                totals.scope(),
                                id,
                                subjects(Key.run(scopeKey, id).name()),
                                0),
                        run)));
    }

    private static Item withoutRuns(Item item) {
        return item.withCounts(item.counts().withoutRunIds())
                .withFindings(
                        item.findings().withDisputes(item.findings().disputes().withoutNotes()));
    }

    private static Published withoutRuns(Published record) {
        return record instanceof KnownLookUp lookUp
                ? lookUp.withDisputes(lookUp.disputes().withoutNotes())
                : record;
    }

    private @Nullable Failure example(String id) {
        byte[] example = store.get(EXAMPLE + id);
        try {
            return example == null ? null : (Failure) Tagged.decode(example, 0, Failure.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
