package dev.halom.operations.erasure;

import dev.halom.formats.event.Run;
import dev.halom.formats.id.Hashes;
import dev.halom.formats.id.ItemIds;
import dev.halom.formats.id.Scope;
import dev.halom.formats.item.DreamOperation;
import dev.halom.formats.journal.Authored;
import dev.halom.formats.journal.Change;
import dev.halom.formats.journal.Curated;
import dev.halom.formats.journal.Digest;
import dev.halom.formats.journal.Dreamed;
import dev.halom.formats.journal.TextWalk;
import dev.halom.formats.util.BloomFilter;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts what a filter takes out, and notes the items whose text it reaches. Its size does not grow with the runs. */
final class Removals {
    /** Past this many, items are only counted, and their whole task types are hidden. */
    static final int MAX_ITEMS = 100_000;

    private static final int FILTER_BYTES = 8 << 20;

    private final BloomFilter counted = new BloomFilter(FILTER_BYTES);
    private final BloomFilter keptItems = new BloomFilter(FILTER_BYTES);
    private final Set<String> namespaces = new TreeSet<>();
    private final Set<String> items = new TreeSet<>();
    private final Map<String, Long> moreItemsByScope = new TreeMap<>();
    private final Set<String> keptScopes = new HashSet<>();
    private final Target target;
    private long runs;
    private long keptInsideWords;
    private long records;
    private long digests;
    private long curations;
    private long dreamOperations;

    Removals(Target target) {
        this.target = target;
    }

    /** @param rest what is left of the change, or null */
    void note(Change change, @Nullable Change rest) {
        if (!change.equals(rest)) {
            record(change);
            RecordEraser.lost(change, rest).forEach(ids -> item(ids.get(0)));
        }
        if (rest == null) {
            return;
        }
        if (target.isText()
                && TextWalk.anyMatch(rest, (field, text) -> target.isInsideWordOf(rest.namespace(), text))) {
            keptInsideWords++;
        }
        if (!(rest instanceof Curated || rest instanceof Dreamed)) {
            keptScopes.add(rest.scopeKey());
        }
        RecordParts.itemsOf(rest).forEach(ids -> ids.forEach(id -> keptItems.add(Hashes.toLong(id))));
    }

    void record(Change change) {
        records++;
        namespaces.add(change.namespace());
        Run run = RecordParts.runOf(change);
        if (run != null && counted.add(Hashes.toLong(change.scopeKey(), run.id()))) {
            runs++;
        } else if (change instanceof Curated || change instanceof Authored) {
            curations++;
        }
    }

    void digest(Digest digest) {
        digests++;
        namespaces.add(digest.run().scope().namespace());
    }

    void dreamOperation(DreamOperation operation) {
        dreamOperations++;
        item(operation.itemId());
    }

    void item(String id) {
        if (!ItemIds.isWellFormed(id) || items.contains(id)) {
            return;
        }
        if (items.size() < MAX_ITEMS) {
            items.add(id);
        } else {
            moreItemsByScope.merge(ItemIds.scopeKey(id), counted.add(Hashes.toLong(id)) ? 1L : 0L, Long::sum);
        }
    }

    /** Whether a record that stays seems to count towards an item. It is for the report, and decides nothing. */
    boolean seemsKept(String id) {
        return keptItems.mayHave(Hashes.toLong(id));
    }

    /** The families of the items that lose something, since one served line speaks for a whole family. */
    List<String> prefixes() {
        return Stream.concat(items.stream().map(ItemIds::family), moreItemsByScope.keySet().stream())
                .distinct()
                .toList();
    }

    Removed total(Predicate<String> isGone, Collection<Scope> allScopes) {
        long all = items.size();
        long gone = items.stream().filter(isGone).count();
        for (Map.Entry<String, Long> more : moreItemsByScope.entrySet()) {
            all += more.getValue();
            gone += keptScopes.contains(more.getKey()) ? 0 : more.getValue();
        }
        Map<Boolean, List<Scope>> byKept = allScopes.stream()
                .sorted(Comparator.comparing(Scope::namespace).thenComparing(Scope::taskType))
                .collect(Collectors.partitioningBy(scope -> keptScopes.contains(scope.key())));
        List<Scope> goneScopes = byKept.getOrDefault(false, List.of());
        Set<String> goneNamespaces = new TreeSet<>();
        goneScopes.forEach(scope -> goneNamespaces.add(scope.namespace()));
        byKept.getOrDefault(true, List.of()).forEach(scope -> goneNamespaces.remove(scope.namespace()));
        return new Removed(
                runs,
                records,
                digests,
                gone,
                all - gone,
                curations,
                dreamOperations,
                List.copyOf(namespaces),
                List.copyOf(goneNamespaces),
                goneScopes,
                keptInsideWords);
    }
}
