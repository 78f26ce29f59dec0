package dev.halom.formats.journal;

import dev.halom.formats.id.FormerId;
import dev.halom.formats.id.Scope;
import dev.halom.formats.item.Terms;
import dev.halom.formats.tagged.Tag;
import java.util.List;
import java.util.Objects;

/** An operator's own lesson. It starts pinned. */
@Tag(3)
public record Authored(
        @Tag(1) Scope scope,
        @Tag(2) String id,
        @Tag(3) List<FormerId> formerIds,
        @Tag(4) String content,
        @Tag(5) String tool,
        @Tag(6) String fix,
        @Tag(7) String by,
        @Tag(8) String reason,
        @Tag(9) Terms terms)
        implements Change {
    /** Format 1 has no terms. */
    public Authored {
        terms = Objects.requireNonNullElse(terms, Terms.NONE);
    }

    public Authored(
            Scope scope,
            String id,
            List<FormerId> formerIds,
            String content,
            String tool,
            String fix,
            String by,
            String reason) {
        this(scope, id, formerIds, content, tool, fix, by, reason, Terms.NONE);
    }

    @Override
    public String scopeKey() {
        return scope.key();
    }

    @Override
    public String namespace() {
        return scope.namespace();
    }
}
