package dev.halom.query.read;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.halom.formats.event.Cause;
import dev.halom.formats.event.Failure;
import dev.halom.formats.id.ItemIds;
import dev.halom.formats.id.Scope;
import dev.halom.formats.item.Rules;
import dev.halom.memory.lesson.BorrowedFix;
import dev.halom.memory.lesson.Lesson;
import dev.halom.memory.lesson.LessonRenderer;
import dev.halom.memory.lesson.Prompt;
import dev.halom.query.replica.MemoryView;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the lesson for a failure, also during an upgrade, while the served generation has another rules version. */
final class FailureLookup {
    private static final int MAX_BYTES = 8 * ResignedCauses.MAX_BYTES;
    private static final int BYTES_PER_INDEX = 500;

    /** A busy task type changes at every commit, which is too often to sign all its wording again. */
    private static final long REBUILD_AFTER_MILLIS = Duration.ofSeconds(30).toMillis();

    private record Index(ResignedCauses causes, MemoryView.Stamp stamp, long builtAt) {
        boolean serves(MemoryView memory, long now) {
            return memory.isCurrent(stamp) || (memory.hasSameSource(stamp) && now - builtAt < REBUILD_AFTER_MILLIS);
        }
    }

    private final Cache<String, Index> indexes = Caffeine.newBuilder()
            .maximumWeight(MAX_BYTES)
            .weigher((String scopeKey, Index index) ->
                    BYTES_PER_INDEX + index.causes().bytes())
            .executor(Runnable::run)
            .build();

    @Nullable
    Lesson find(MemoryView memory, Scope scope, List<String> labels, Failure failure, Cause cause) {
        LessonRenderer renderer = memory.renderer(scope).under(labels);
        Lesson own = inOwnTaskType(memory, renderer, scope, failure, cause);
        if (cause.signature().isEmpty() || !Prompt.hint(own).isEmpty()) {
            return own;
        }
        List<Scope> others = memory.othersWithFix(scope, ItemIds.failure(scope.key(), "", cause.signature()));
        Lesson borrowed = others.isEmpty()
                ? null
                : BorrowedFix.among(renderer, others.stream().map(memory::renderer), failure, cause);
        return borrowed == null ? own : borrowed;
    }

    private @Nullable Lesson inOwnTaskType(
            MemoryView memory, LessonRenderer renderer, Scope scope, Failure failure, Cause cause) {
        String scopeKey = scope.key();
        boolean sameRules = renderer.rules().codeVersion() == Rules.CODE_VERSION;
        if (sameRules && indexes.estimatedSize() > 0) {
            // The upgrade is over.
            indexes.invalidateAll();
        }
        // A fingerprint is the same signature under all rules.
        if (sameRules || !failure.fingerprint().isEmpty() || cause.signature().isEmpty()) {
            return renderer.match(scopeKey, failure, cause);
        }
        ResignedCauses causes = index(memory, scopeKey, renderer).causes();
        Lesson lesson = firstMatch(renderer, scopeKey, failure, causes.candidates(cause));
        return lesson != null
                ? lesson
                : firstMatch(renderer, scopeKey, failure, causes.candidatesOfParts(failure.error()));
    }

    private static @Nullable Lesson firstMatch(
            LessonRenderer renderer, String scopeKey, Failure failure, List<Cause> candidates) {
        for (Cause candidate : candidates) {
            Lesson lesson = renderer.match(scopeKey, failure, candidate);
            if (lesson != null) {
                return lesson;
            }
        }
        return null;
    }

    private Index index(MemoryView memory, String scopeKey, LessonRenderer renderer) {
        Index known = indexes.getIfPresent(scopeKey);
        if (known != null && known.serves(memory, renderer.now())) {
            return known;
        }
        // Built outside the cache's locks, which other task types share.
        MemoryView.Stamp stamp = memory.stamp(scopeKey);
        Index built = new Index(new ResignedCauses(renderer.source()), stamp, renderer.now());
        indexes.put(scopeKey, built);
        return built;
    }
}
