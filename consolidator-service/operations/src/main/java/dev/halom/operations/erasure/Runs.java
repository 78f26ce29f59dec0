package dev.halom.operations.erasure;

import dev.halom.formats.event.Run;
import dev.halom.formats.id.Scope;
import dev.halom.formats.util.HalomException;
import dev.halom.formats.util.Lists;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whole runs: those with some ids, and those that named some subjects in any of their events. */
final class Runs extends Target {
    static final int MAX_IDS = 10_000;

    /** Of the subjects, in one round. Any more are left for the next. */
    static final int MAX_RUNS = 200_000;

    private static final int MAX_HASHES = 500_000;
    private static final int TRACE_ID_CHARS = 32;

    /** The id of a run that was made from spans, and begins with its trace's. */
    private static final Pattern RUN_OF_TRACE = Pattern.compile("[0-9a-f]{32}-([0-9a-f]{16}|rest)");

    private record Salted(String subjectId, String namespace) {}

    private final Set<String> runIds;
    private final Set<String> subjectIds;
    private final Set<String> salts = new HashSet<>();
    private final Map<String, Salted> byHash = new HashMap<>();
    private final Map<String, Set<Scope>> scopesByRun = new HashMap<>();
    private final Map<String, Set<String>> namespacesById = new TreeMap<>();

    Runs(Collection<String> runIds, Collection<String> subjectIds, String namespace) {
        super(
                subjectIds.isEmpty() ? "run" : runIds.isEmpty() ? "subject" : "run and subject",
                Stream.concat(runIds.stream(), subjectIds.stream())
                        .distinct()
                        .sorted()
                        .toList(),
                namespace);
        if (values().size() > MAX_IDS) {
            throw new HalomException(
                    "one erasure takes at most %d ids; erase them in smaller groups".formatted(MAX_IDS));
        }
        this.runIds = new HashSet<>(runIds);
        this.subjectIds = new HashSet<>(subjectIds);
        List.of(Scope.DEFAULT_NAMESPACE, namespace).forEach(this::salt);
    }

    /**
     * An entry that names another namespace than its run carries the hash that was salted with the run's namespace, and
     * in older records no other. So every namespace's hash is tried on every run.
     */
    @Override
    void begin(Set<String> namespaces) {
        namespaces.forEach(this::salt);
        if (scopesByRun.size() >= MAX_RUNS) {
            scopesByRun.clear();
        }
    }

    private void salt(String namespace) {
        if (salts.add(namespace)) {
            if (byHash.size() + subjectIds.size() > MAX_HASHES) {
                throw new HalomException(
                        "there are too many namespaces for so many subjects; erase them in smaller groups");
            }
            subjectIds.forEach(id -> byHash.put(Run.subjectHash(namespace, id), new Salted(id, namespace)));
        }
    }

    @Override
    void note(Run run) {
        String namespace = run.scope().namespace();
        String asked = askedRunId(namespace, run.id());
        List<String> subjects = askedSubjects(run);
        if (!subjects.isEmpty() && (scopesByRun.size() < MAX_RUNS || scopesByRun.containsKey(run.id()))) {
            scopesByRun.computeIfAbsent(run.id(), first -> new HashSet<>(2)).add(run.scope());
        }
        for (String id : asked == null ? subjects : Lists.plus(subjects, asked)) {
            namespacesById.computeIfAbsent(id, first -> new TreeSet<>()).add(namespace);
        }
    }

    @Override
    boolean misses(Run run) {
        return !askedSubjects(run).isEmpty() && !coversRun(run.scope(), run.id());
    }

    private List<String> askedSubjects(Run run) {
        if (run.subjects().isEmpty() || subjectIds.isEmpty()) {
            return List.of();
        }
        salt(run.scope().namespace());
        return run.subjects().stream()
                .flatMap(hash -> Stream.ofNullable(byHash.get(hash)))
                .filter(found ->
                        looksIn(found.namespace()) || looksIn(run.scope().namespace()))
                .map(Salted::subjectId)
                .toList();
    }

    private @Nullable String askedRunId(String inNamespace, String runId) {
        if (!looksIn(inNamespace)) {
            return null;
        }
        if (runIds.contains(runId)) {
            return runId;
        }
        String trace = RUN_OF_TRACE.matcher(runId).matches() ? runId.substring(0, TRACE_ID_CHARS) : null;
        return runIds.contains(trace) ? trace : null;
    }

    @Override
    Map<String, Set<String>> namespacesById() {
        return namespacesById;
    }

    @Override
    boolean coversRun(Scope scope, String runId) {
        return askedRunId(scope.namespace(), runId) != null
                || scopesByRun.getOrDefault(runId, Set.of()).contains(scope);
    }

    @Override
    boolean isRunId(String inNamespace, String runId) {
        return askedRunId(inNamespace, runId) != null
                || scopesByRun.getOrDefault(runId, Set.of()).stream()
                        .anyMatch(scope -> scope.namespace().equals(inNamespace));
    }

    @Override
    boolean isNamedBy(String inNamespace, String text) {
        if (isRunId(inNamespace, text)) {
            return true;
        }
        if (!looksIn(inNamespace) || subjectIds.isEmpty()) {
            return false;
        }
        salt(inNamespace);
        Salted hashed = byHash.get(text);
        return subjectIds.contains(text)
                || (hashed != null && hashed.namespace().equals(inNamespace));
    }

    @Override
    boolean isRuns() {
        return true;
    }
}
