package dev.halom.query.read;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.halom.formats.id.Scope;
import dev.halom.formats.json.InvalidFieldException;
import dev.halom.memory.lesson.LessonRenderer;
import dev.halom.memory.lesson.Read;
import dev.halom.memory.lesson.Selection;
import dev.halom.platform.http.WorkPool;
import dev.halom.query.replica.MemoryView;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps each read's answer until its task type's memory changes. Callers who miss together share one computation. */
final class Answers {
    /** Weights, and what is archived, move with the clock. */
    private static final long MAX_AGE_NANOS = Duration.ofSeconds(10).toNanos();

    static final int MAX_BYTES = 32 << 20;

    /** The objects of a question, its entry and its answer, without their texts. */
    private static final int BYTES_PER_ENTRY = 1_000;

    /**
     * A read as it was spelled, so that a hit costs no normalising or hashing.
     *
     * @param options the read without its tools
     * @param tools joined by commas, since a set of short names takes twenty times the heap
     */
    record Question(String namespace, String taskType, Read options, String tools, String labels) {
        static Question of(String namespace, String taskType, Read read, String labels) {
            return new Question(namespace, taskType, withTools(read, Set.of()), String.join(",", read.tools()), labels);
        }

        /** Not {@code Set.of}, which takes quadratic time over many short names. */
        Read read() {
            return tools.isEmpty() ? options : withTools(options, new HashSet<>(List.of(tools.split(","))));
        }

        private static Read withTools(Read read, Set<String> tools) {
            return new Read(read.limit(), read.kinds(), read.maxTokens(), read.minRuns(), tools, read.order());
        }

        int bytes() {
            return Character.BYTES * (namespace.length() + taskType.length() + tools.length() + labels.length());
        }
    }

    private static final class Entry {
        final CompletableFuture<Answer> answer = new CompletableFuture<>();
        final long madeAt = System.nanoTime();

        /** Null while the computation has not begun, and so will see all that is there now. */
        volatile MemoryView.@Nullable Stamp stamp;

        int bytes() {
            return answer.isDone() && !answer.isCompletedExceptionally()
                    ? answer.join().bytes()
                    : 0;
        }

        boolean serves(MemoryView memory) {
            MemoryView.Stamp taken = stamp;
            return !answer.isCompletedExceptionally()
                    && System.nanoTime() - madeAt < MAX_AGE_NANOS
                    && (taken == null || memory.isCurrent(taken));
        }
    }

    private final Supplier<MemoryView> served;
    private final WorkPool pool;
    private final Function<String, List<String>> labelsOf;
    private final Cache<Question, Entry> cache = Caffeine.newBuilder()
            .maximumWeight(MAX_BYTES)
            .weigher((Question question, Entry entry) -> BYTES_PER_ENTRY + question.bytes() + entry.bytes())
            .executor(Runnable::run)
            .build();

    /** @param labelsOf reads a question's labels, or throws */
    Answers(Supplier<MemoryView> served, WorkPool pool, Function<String, List<String>> labelsOf) {
        this.labelsOf = labelsOf;
        this.served = served;
        this.pool = pool;
    }

    CompletableFuture<Answer> to(Question question) {
        MemoryView memory = served.get();
        Entry cached = cache.getIfPresent(question);
        if (cached != null && cached.serves(memory)) {
            return cached.answer;
        }
        Entry entry = new Entry();
        cache.put(question, entry);
        var unused = pool.submit(question.namespace(), () -> compute(question, entry))
                .whenComplete((answer, failure) -> {
                    if (failure == null) {
                        entry.answer.complete(answer);
                        weighAgain(question, entry);
                    } else {
                        entry.answer.completeExceptionally(failure);
                    }
                });
        return entry.answer;
    }

    /** The cache weighs an entry only when it is put. */
    private void weighAgain(Question question, Entry entry) {
        cache.asMap().replace(question, entry, entry);
    }

    /** The estimated heap that the cache holds. */
    long bytes() {
        cache.cleanUp();
        return cache.policy().eviction().orElseThrow().weightedSize().orElseThrow();
    }

    private Answer compute(Question question, Entry entry) {
        Scope scope = Scope.of(question.namespace(), question.taskType());
        if (scope.taskType().isEmpty()) {
            throw new InvalidFieldException("task_type", "is required");
        }
        MemoryView memory = served.get();
        MemoryView.Stamp ofAllMemory = memory.stamp();
        entry.stamp = memory.stamp(scope.key(), scope.anyTaskType().key());
        Read read = question.read();
        Runnable onGrowth = () -> weighAgain(question, entry);
        LessonRenderer renderer = memory.renderer(scope, read.tools()).under(labelsOf.apply(question.labels()));
        if (renderer.source().totals().items() > 0) {
            return new Answer(scope, Selection.of(read, renderer), List.of(), onGrowth);
        }
        entry.stamp = ofAllMemory;
        return new Answer(scope, Selection.of(read, renderer), CloseNames.to(scope, memory), onGrowth);
    }
}
